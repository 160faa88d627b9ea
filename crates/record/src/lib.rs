//! The record of a solve.

mod history;

pub use history::{Author, History, Progress, Step};
