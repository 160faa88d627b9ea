//! The handle through which long work shows progress and is cancelled.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// Shared between a blocking function and whoever waits for it. Clones refer to the same job.
#[derive(Clone, Debug, Default)]
pub struct Job(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    status: Mutex<Status>,
    listener: Option<fn(&Status)>,
}

/// What a job is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// A few words for the player.
    pub label: String,
    /// How much of that is done, from 0 to 1.
    pub fraction: f32,
}

/// The job was asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Job {
    /// A job that passes on each report, for a caller that cannot poll [`Self::status`].
    pub fn reporting_to(listener: fn(&Status)) -> Self {
        Self(Arc::new(Shared { listener: Some(listener), ..Shared::default() }))
    }

    /// Asks the work to stop at its next [`check`](Self::check).
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled. Cheap enough for inner loops.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Says what the work is doing, and how far it has got.
    pub fn report(&self, label: &str, fraction: f32) {
        let mut status = self.0.status.lock().unwrap_or_else(PoisonError::into_inner);
        label.clone_into(&mut status.label);
        status.fraction = fraction.clamp(0.0, 1.0);
        self.0.listener.inspect(|listener| listener(&status));
    }

    /// The latest report.
    pub fn status(&self) -> Status {
        self.0.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
