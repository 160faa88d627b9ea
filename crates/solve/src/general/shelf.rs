//! The plans of the puzzles that were solved last, so that a batch or a game prepares each once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use hypertwist_puzzle::{Job, Puzzle};

use super::plan::{Plan, fingerprint};
use crate::SolveError;

/// The largest plans take a few hundred megabytes each.
const PLANS_KEPT: usize = 2;
const WAIT: Duration = Duration::from_millis(10);

/// Locked while its plan is being made.
type Berth = Arc<Mutex<Option<Arc<Plan>>>>;

/// A puzzle's fingerprint, and the cache that has been offered its plan.
type Key = (u64, Option<PathBuf>);

/// The most recently used comes last.
static SHELF: Mutex<Vec<(Key, Berth)>> = Mutex::new(Vec::new());

pub(super) fn plan_for(puzzle: &Puzzle, cache: Option<&Path>, job: &Job) -> Result<Arc<Plan>, SolveError> {
    let berth = berth((fingerprint(puzzle), cache.map(Into::into)));
    // Polled, so that a job that waits for another's plan can still be cancelled.
    let mut held = loop {
        match berth.try_lock() {
            Ok(held) => break held,
            Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => job.check().map(|()| std::thread::sleep(WAIT))?,
        }
    };
    match &*held {
        Some(plan) => Ok(Arc::clone(plan)),
        None => Ok(Arc::clone(held.insert(Arc::new(Plan::new(puzzle, cache, job)?)))),
    }
}

fn berth(key: Key) -> Berth {
    let mut shelf = SHELF.lock().unwrap_or_else(PoisonError::into_inner);
    let known = shelf.iter().position(|(other, _)| *other == key);
    let berth = known.map(|index| shelf.remove(index).1).unwrap_or_default();
    if shelf.len() == PLANS_KEPT {
        shelf.remove(0);
    }
    shelf.push((key, Arc::clone(&berth)));
    berth
}
