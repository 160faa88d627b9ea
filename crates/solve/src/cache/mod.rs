//! Keeps what solvers take long to make: a [`CacheFile`] between runs, and a [`lock`] so that it is made once.

mod file;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use hypertwist_puzzle::{Cancelled, Job};

pub(crate) use self::file::CacheFile;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Waits for a lock that another job may hold for minutes. It is polled, so that the wait can be cancelled.
pub(crate) fn lock<'a, T>(
    mutex: &'a Mutex<T>,
    job: &Job,
    while_waiting: impl Fn(),
) -> Result<MutexGuard<'a, T>, Cancelled> {
    loop {
        job.check()?;
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => while_waiting(),
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}
