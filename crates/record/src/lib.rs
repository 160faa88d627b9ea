//! The record of a solve, and the player's files.

mod achievements;
mod document;
mod history;
mod settings;
mod storage;
pub mod timer;
pub mod times;

pub use achievements::Achievements;
pub use document::{Document, Keeper};
pub use history::{Author, History, Progress, Step};
pub use settings::{KeyPreset, Layout, LensSettings, NamedFilter, PuzzleSettings, Settings};
pub use storage::Home;
