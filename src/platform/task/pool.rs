//! Jobs on the desktop: all of them run on the async pool, and nothing is copied.

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use hypertwist_jobs::Work;
use hypertwist_puzzle::{Job, Status};

pub struct Backend<T> {
    task: Task<T>,
    job: Job,
}

impl<T: Send + 'static> Backend<T> {
    pub fn local(work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        let job = Job::default();
        let handle = job.clone();
        Self { task: AsyncComputeTaskPool::get().spawn(async move { work(&handle) }), job }
    }

    pub fn spawn<W: Work>(
        work: W,
        then: impl FnOnce(Result<W::Output, String>) -> T + Send + 'static,
    ) -> Self {
        Self::local(move |job| then(work.run(job)))
    }

    pub fn poll(&mut self) -> Option<T> {
        check_ready(&mut self.task)
    }

    pub fn status(&self) -> Status {
        self.job.status()
    }
}

impl<T> Drop for Backend<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}
