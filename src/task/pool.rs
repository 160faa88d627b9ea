//! Jobs on the desktop: all of them run on the async pool, and nothing is copied.

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use hypertwist_puzzle::{Job, Status};

use super::{Portable, Work};

pub struct Underway<T> {
    task: Task<T>,
    job: Job,
}

impl<T: Send + 'static> Underway<T> {
    pub fn here(work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        let job = Job::default();
        let handle = job.clone();
        Self { task: AsyncComputeTaskPool::get().spawn(async move { work(&handle) }), job }
    }

    pub fn apart<I: Portable, O: Portable>(
        input: I,
        work: Work<I, O>,
        then: impl FnOnce(Result<O, String>) -> T + Send + 'static,
    ) -> Self {
        Self::here(move |job| then(work(input, job)))
    }

    pub fn poll(&mut self) -> Option<T> {
        check_ready(&mut self.task)
    }

    pub fn status(&self) -> Status {
        self.job.status()
    }
}

impl<T> Drop for Underway<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}
