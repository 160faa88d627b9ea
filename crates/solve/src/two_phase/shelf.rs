//! Keeps the tables for the life of the process, and the large ones in the cache between runs.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;
use std::{io, thread};

use hypertwist_puzzle::{Cancelled, Job};
use hypertwist_two_phase::{Size, Tables};

use crate::{Method, Request};

const FILE_NAME: &str = "cube3-large.tables";
/// How often a job that waits for another's tables looks whether it is cancelled.
const PATIENCE: Duration = Duration::from_millis(20);

static LARGE: OnceLock<Arc<Tables>> = OnceLock::new();

/// Why [`prepare_large_tables`] left no tables in the cache.
#[derive(Debug, thiserror::Error)]
pub enum TablesError {
    /// The job was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The tables serve until the process ends, but could not be written.
    #[error("The large tables could not be saved as {}: {cause}.", path.display())]
    NotSaved {
        /// The file that was to hold them.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Whether `cache` holds the large tables. This reads only their header; their first use checks the rest.
pub fn large_tables_ready(cache: &Path) -> bool {
    Tables::are_saved(Size::LARGE, &cache.join(FILE_NAME))
}

/// Makes sure that `cache` holds sound large tables, generating them on all cores if it does not.
pub fn prepare_large_tables(cache: &Path, job: &Job) -> Result<(), TablesError> {
    let _turn = wait_for_turn(job)?;
    if open(cache, job)?.is_some() {
        return Ok(());
    }
    let path = cache.join(FILE_NAME);
    let saved = generate(job)?.save(&path, job);
    job.check()?;
    saved.map_err(|cause| TablesError::NotSaved { path, cause })
}

/// They take too little time to be worth cancelling.
pub(super) fn small(threads: Option<NonZeroUsize>) -> Arc<Tables> {
    static SMALL: OnceLock<Arc<Tables>> = OnceLock::new();
    let make = || Tables::make(Size::SMALL, threads, &Job::default()).expect("no one else has the job");
    SMALL.get_or_init(|| Arc::new(make())).clone()
}

/// A named method waits for large tables to be made. `auto` makes do with small ones until they are.
pub(super) fn for_request(request: &Request, job: &Job) -> Result<Arc<Tables>, Cancelled> {
    let large = match (request.tables, LARGE.get(), request.cache.as_deref()) {
        (crate::Tables::Small, ..) => None,
        (_, Some(tables), _) => Some(tables.clone()),
        (_, None, Some(cache)) if request.method == Method::Auto => open(cache, job)?,
        (_, None, None) if request.method == Method::Auto => None,
        (_, None, Some(cache)) => match prepare_large_tables(cache, job) {
            Err(TablesError::Cancelled(cancelled)) => return Err(cancelled),
            Ok(()) | Err(TablesError::NotSaved { .. }) => LARGE.get().cloned(),
        },
        (_, None, None) => Some(wait_for_turn(job).and_then(|_turn| generate(job))?),
    };
    Ok(large.unwrap_or_else(|| small(request.threads)))
}

fn open(cache: &Path, job: &Job) -> Result<Option<Arc<Tables>>, Cancelled> {
    Ok(Tables::open(Size::LARGE, &cache.join(FILE_NAME), job)?.map(keep))
}

fn generate(job: &Job) -> Result<Arc<Tables>, Cancelled> {
    match LARGE.get() {
        Some(tables) => Ok(tables.clone()),
        None => Tables::make(Size::LARGE, None, job).map(keep),
    }
}

fn keep(tables: Tables) -> Arc<Tables> {
    LARGE.get_or_init(|| Arc::new(tables)).clone()
}

/// Only one job at a time generates the large tables.
fn wait_for_turn(job: &Job) -> Result<MutexGuard<'static, ()>, Cancelled> {
    static TURN: Mutex<()> = Mutex::new(());
    loop {
        job.check()?;
        match TURN.try_lock() {
            Ok(turn) => return Ok(turn),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => job.report("Waiting for the cube solver's tables", 0.0),
        }
        thread::sleep(PATIENCE);
    }
}
