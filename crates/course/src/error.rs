//! Why there is no challenge or no hint, in sentences for players.

use std::path::PathBuf;

use hypertwist_puzzle::TextError;
use hypertwist_puzzle::scramble::NeverMixes;
use hypertwist_puzzle::text::ReadError;
use hypertwist_solve::SolveError;

/// What went wrong.
#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    /// The file cannot be read as text.
    #[error("{}: {error}", .path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The cause.
        error: ReadError,
    },
    /// The file has a mistake.
    #[error("{}: {error}", .path.display())]
    Mistake {
        /// The file.
        path: PathBuf,
        /// The place and the cause.
        error: TextError,
    },
    /// A hint would take too long to find.
    #[error("This is too far from the goal for a hint. Undo a few moves, or Retry.")]
    TooFar,
    /// There is no next twist.
    #[error("The goal is reached already.")]
    AlreadyWon,
    /// No start could be drawn.
    #[error(transparent)]
    NeverMixes(#[from] NeverMixes),
    /// The search was cancelled, or refused the state.
    #[error(transparent)]
    Search(#[from] SolveError),
}

impl CourseError {
    /// The message with the file's name in place of its whole path.
    pub fn brief(&self) -> String {
        match self {
            Self::Mistake { path, error } => {
                format!("{}, {error}", path.file_name().unwrap_or_default().display())
            }
            _ => self.to_string(),
        }
    }
}
