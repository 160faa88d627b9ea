//! Why there is no challenge or no hint, in sentences for players.

use hypertwist_puzzle::catalogue::LoadError;
use hypertwist_puzzle::scramble::NeverMixes;
use hypertwist_solve::SolveError;

/// What went wrong.
#[derive(Debug, thiserror::Error)]
pub enum ChallengeError {
    /// The file cannot be read, or has a mistake.
    #[error(transparent)]
    File(#[from] LoadError),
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
