//! The plans of the puzzles that were solved last, so that a batch or a game prepares each once.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use hypertwist_puzzle::{Job, Puzzle};

use super::plan::Plan;
use crate::SolveError;

/// The largest plans take a few hundred megabytes each.
const PLANS_KEPT: usize = 2;
const WAIT: Duration = Duration::from_millis(10);

/// Locked while its plan is being made.
type Berth = Arc<Mutex<Option<Arc<Plan>>>>;

/// The most recently used comes last.
static SHELF: Mutex<Vec<(u64, Berth)>> = Mutex::new(Vec::new());

pub(super) fn plan_for(puzzle: &Puzzle, job: &Job) -> Result<Arc<Plan>, SolveError> {
    let berth = berth(fingerprint(puzzle));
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
        None => Ok(Arc::clone(held.insert(Arc::new(Plan::new(puzzle, job)?)))),
    }
}

fn berth(key: u64) -> Berth {
    let mut shelf = SHELF.lock().unwrap_or_else(PoisonError::into_inner);
    let known = shelf.iter().position(|(other, _)| *other == key);
    let berth = known.map(|index| shelf.remove(index).1).unwrap_or_default();
    if shelf.len() == PLANS_KEPT {
        shelf.remove(0);
    }
    shelf.push((key, Arc::clone(&berth)));
    berth
}

/// Covers all that a plan depends on, so an edited file gets a new one.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    (puzzle.is_track(), puzzle.symmetries().len(), puzzle.solved()).hash(&mut hasher);
    for sticker in puzzle.stickers() {
        (sticker.piece, sticker.centre.to_array().map(f64::to_bits)).hash(&mut hasher);
    }
    for axis in puzzle.axes() {
        axis.direction
            .to_array()
            .iter()
            .chain(&axis.cuts)
            .for_each(|value| value.to_bits().hash(&mut hasher));
    }
    for grip in puzzle.grips() {
        (grip.axis, grip.order, grip.plane.map(|side| side.to_array().map(f64::to_bits))).hash(&mut hasher);
    }
    hasher.finish()
}
