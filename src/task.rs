//! Long work on the async pool, so that the window never stalls.

use std::time::Duration;

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use hypertwist_puzzle::{Job, Status};
use web_time::Instant;

use crate::redraw::Redraw;

/// Work that is over sooner than this shows no progress bar.
const UNNOTICED: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_millis(40);

/// A job under way. Dropping it cancels the job.
pub struct Running<T> {
    task: Task<T>,
    job: Job,
    started: Instant,
}

impl<T: Send + 'static> Running<T> {
    pub fn start(work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        let job = Job::default();
        let handle = job.clone();
        Self {
            task: AsyncComputeTaskPool::get().spawn(async move { work(&handle) }),
            job,
            started: Instant::now(),
        }
    }

    /// Takes the result out of `slot` once there is one, and until then asks for frames.
    pub fn finish(slot: &mut Option<Self>, redraw: &mut Redraw) -> Option<T> {
        let result = check_ready(&mut slot.as_mut()?.task);
        if result.is_some() {
            *slot = None;
            redraw.keep_drawing();
        } else {
            redraw.wake_every(POLL);
        }
        result
    }

    /// Blocks until it is done.
    pub fn wait(mut self) -> T {
        block_on(&mut self.task)
    }

    /// Its progress, once it has run long enough to need showing.
    pub fn status(&self) -> Option<Status> {
        (self.started.elapsed() > UNNOTICED).then(|| self.job.status())
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}
