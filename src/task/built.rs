//! A puzzle as the input of a job.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{Job, Puzzle};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::twisting::Session;

/// Threads share the puzzle. A worker is sent its source, and cuts it again unless it did for its last job.
pub struct Built {
    pub source: Source,
    pub puzzle: Arc<Puzzle>,
}

impl Built {
    pub fn of(session: &Session) -> Self {
        Self { source: session.source.clone(), puzzle: session.puzzle.clone() }
    }
}

impl Deref for Built {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.puzzle
    }
}

impl Serialize for Built {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Built {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static LAST: Mutex<Option<(u64, Arc<Puzzle>)>> = Mutex::new(None);
        let source = Source::deserialize(deserializer)?;
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let puzzle = match last.take().filter(|(fingerprint, _)| *fingerprint == source.fingerprint()) {
            Some((_, puzzle)) => puzzle,
            None => source.build(&Job::default()).map_err(de::Error::custom)?.into(),
        };
        *last = Some((source.fingerprint(), puzzle.clone()));
        Ok(Self { source, puzzle })
    }
}
