//! The record of a solve, and the player's files.

mod achievements;
mod autosave;
mod document;
pub mod files;
mod history;
mod hsc;
pub mod macros;
mod mc4d;
mod ron_out;
mod save;
mod settings;
mod storage;
pub mod timer;
pub mod times;

pub use achievements::Achievements;
pub use autosave::{Autosave, AutosavedSolve, Resumed};
pub use document::{Document, DocumentFile};
pub use history::{
    Attempt, Author, Bookmark, Branch, Entry, History, NodeId, Pending, Progress, Revision, Scramble, Step,
};
pub use hypertwist_vfs::{create_atomically, write_atomically};
pub use save::{RecentFiles, Save};
pub use settings::{KeyPreset, Layout, LensSettings, NamedFilter, PuzzleSettings, Settings};
pub use storage::DataDir;
