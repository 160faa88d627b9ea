//! The record of a solve, and the player's files.

mod history;
mod storage;

pub use history::{Author, History, Progress, Step};
pub use storage::Home;
