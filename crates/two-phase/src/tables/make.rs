//! Generating the tables.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use hypertwist_puzzle::{Cancelled, Job};

use super::gate::{self, GateMaker};
use super::words::Words;
use super::{Size, Tables, near, tails};
use crate::cosets::CLASSES;
use crate::workers;

enum Task<'a> {
    Near { moves: usize, words: &'a mut [u64] },
    Gate { moves: usize, class: usize, words: &'a mut [u64] },
}

/// Nearly all the work is in the longest tails and the deepest gate, which count for half each.
struct Progress<'a> {
    job: &'a Job,
    classes: AtomicUsize,
}

impl Progress<'_> {
    fn count_class(&self) {
        let done = self.classes.fetch_add(1, Ordering::Relaxed) + 1;
        self.job.report("Making the cube solver's tables", done as f32 / (2 * CLASSES) as f32);
    }
}

impl Tables {
    /// Generates tables, on all cores unless `threads` says fewer. They are the same however many it takes.
    pub fn make(size: Size, threads: Option<NonZeroUsize>, job: &Job) -> Result<Self, Cancelled> {
        let (threads, progress) = (workers::count(threads), Progress { job, classes: AtomicUsize::new(0) });
        let mut tables = Self::without_contents(size);
        tables.tails.push(tails::file(0, tails::empty(&tables.cosets)));
        for moves in 1..=size.tails {
            let classes = tables.longer_tails(moves, threads, &progress);
            job.check()?;
            tables.tails.push(tails::file(moves, classes));
        }
        (tables.gates, tables.near) = tables.filters(threads, &progress);
        job.check().map(|()| tables)
    }

    fn longer_tails(&self, moves: usize, threads: usize, progress: &Progress) -> Vec<Vec<u64>> {
        let mut classes = vec![Vec::new(); CLASSES];
        let wanted = classes.iter_mut().enumerate().take_while(|_| progress.job.check().is_ok());
        workers::each(threads, wanted, |(class, entries)| {
            *entries = self.tails(moves - 1).longer(&self.cosets, class);
            if moves == self.size.tails {
                progress.count_class();
            }
        });
        classes
    }

    fn filters(&self, threads: usize, progress: &Progress) -> (Vec<Words>, Vec<Words>) {
        let size = self.size;
        let per_class = |moves| gate::words_per_class(size.fold(moves));
        let mut gates: Vec<_> =
            (0..=size.gates).map(|moves| Words::zeroed(CLASSES * per_class(moves))).collect();
        let mut near: Vec<_> = near::WORDS[..=size.near].iter().map(|&count| Words::zeroed(count)).collect();

        // The longest task cannot be shared, so it starts first.
        let near_tasks =
            near.iter_mut().enumerate().rev().map(|(moves, words)| Task::Near { moves, words: words.fill() });
        let gate_tasks = gates.iter_mut().enumerate().flat_map(|(moves, words)| {
            let classes = words.fill().chunks_mut(per_class(moves)).enumerate();
            classes.map(move |(class, words)| Task::Gate { moves, class, words })
        });
        let tasks = near_tasks.chain(gate_tasks).take_while(|_| progress.job.check().is_ok());
        workers::each(threads, tasks, |task| match task {
            Task::Near { moves, words } => near::fill(words, moves, &self.orders[0], progress.job),
            Task::Gate { moves, class, words } => {
                let known = moves.min(size.tails);
                GateMaker { cosets: &self.cosets, tails: self.tails(known), words, fold: size.fold(moves) }
                    .fill(class, moves - known);
                if moves == size.gates {
                    progress.count_class();
                }
            }
        });
        (gates, near)
    }
}
