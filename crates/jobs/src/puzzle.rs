//! A puzzle as the input of a job.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Threads share the puzzle. A worker is sent its source, and cuts it again unless it did for its last job.
#[derive(Clone)]
pub struct SharedPuzzle {
    /// What it was built from.
    pub source: PuzzleSource,
    /// The puzzle itself.
    pub puzzle: Arc<Puzzle>,
}

impl Deref for SharedPuzzle {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.puzzle
    }
}

impl Serialize for SharedPuzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SharedPuzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static LAST: Mutex<Option<(u64, Arc<Puzzle>)>> = Mutex::new(None);
        let source = PuzzleSource::deserialize(deserializer)?;
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let puzzle = match last.take().filter(|(fingerprint, _)| *fingerprint == source.fingerprint()) {
            Some((_, puzzle)) => puzzle,
            None => source.build(&Job::default()).map_err(de::Error::custom)?.into(),
        };
        *last = Some((source.fingerprint(), puzzle.clone()));
        Ok(Self { source, puzzle })
    }
}
