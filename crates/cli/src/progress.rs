//! Progress on standard error, shown only on a terminal and only for work that takes a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use hypertwist_puzzle::Job;
use indicatif::{ProgressBar, ProgressStyle};

const REFRESH: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

/// Runs `work`, showing what it reports to its job.
pub fn watch<T>(work: impl FnOnce(&Job) -> T) -> T {
    let job = &Job::default();
    if !io::stderr().is_terminal() {
        return work(job);
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let bar = bar(STEPS, "{msg} [{bar:30}] {percent}%");
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let status = job.status();
                bar.set_message(status.label);
                bar.set_position((status.fraction * STEPS as f32) as u64);
            }
            bar.finish_and_clear();
        });
        work(job)
    })
}

/// Counts a batch's results, unless they go to the terminal and can be seen arriving.
pub fn counter(total: usize) -> ProgressBar {
    if io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    bar(total as u64, "Solving [{bar:30}] {pos} of {len}")
}

fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    ProgressBar::new(length).with_style(style.progress_chars("=> "))
}
