//! Works through a list on several threads, and hands the results over in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use hypertwist_puzzle::Job;

/// Passes each item's index and result to `take` as soon as those before it are done.
/// An error from `take` cancels the rest.
pub fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    threads: NonZeroUsize,
    work: impl Fn(&T, &Job) -> R + Sync,
    mut take: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let (job, claimed) = (Job::default(), AtomicUsize::new(0));
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads.get().min(items.len()) {
            let (sender, job, claimed, work) = (sender.clone(), &job, &claimed, &work);
            scope.spawn(move || {
                while job.check().is_ok() {
                    let index = claimed.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(item, job))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(due, result).inspect_err(|_| job.cancel())?;
                due += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

    #[test]
    fn results_keep_their_order_when_a_later_item_finishes_first() {
        // Item 0 waits for item 2, which the other thread starts only after finishing item 1.
        let barrier = Barrier::new(2);
        let work = |&item: &usize, _: &Job| {
            if item != 1 {
                barrier.wait();
            }
            item * 10
        };
        let mut taken = Vec::new();
        let outcome = in_order(&[0, 1, 2], TWO, work, |index, result| {
            taken.push((index, result));
            Ok::<_, ()>(())
        });
        assert_eq!((outcome, taken), (Ok(()), vec![(0, 0), (1, 10), (2, 20)]));
    }

    #[test]
    fn an_error_cancels_the_work_in_progress() {
        let work = |&item: &usize, job: &Job| {
            while item > 0 && job.check().is_ok() {
                thread::yield_now();
            }
        };
        assert_eq!(in_order(&[0, 1, 2, 3], TWO, work, |index, ()| Err(index)), Err(0));
    }
}
