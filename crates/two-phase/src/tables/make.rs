//! Generating the tables.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use hypertwist_puzzle::{Cancelled, Job};

use super::words::Words;
use super::{Size, Tables, gate, near, tails};
use crate::cosets::{Borders, CLASSES};
use crate::workers;

impl Tables {
    /// Generates tables, on all cores unless `threads` says fewer. They are the same however many it takes.
    pub fn make(size: Size, threads: Option<NonZeroUsize>, job: &Job) -> Result<Self, Cancelled> {
        let mut tables = Self::without_contents(size);
        let borders = Borders::new(&tables.cosets);
        let maker = Maker { tables: &tables, borders, threads: workers::count(threads), job, done: 0.into() };
        // The gates come first, so that their lists of cosets are gone before the rest takes its memory.
        let gates = maker.gates();
        let (tails, near) = maker.tails_and_near();
        (tables.gates, tables.tails, tables.near) = (gates, tails, near);
        job.check().map(|()| tables)
    }
}

/// Once its job is cancelled it skips the work, and what it returns is worthless.
struct Maker<'a> {
    tables: &'a Tables,
    borders: Borders<'a>,
    threads: usize,
    job: &'a Job,
    done: AtomicUsize,
}

/// Nearly all the time goes in the deepest gate and the longest tails, in about this proportion.
const GATE_EFFORT: usize = 1;
const TAILS_EFFORT: usize = 4;

impl Maker<'_> {
    fn each<T>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        workers::each(self.threads, items.take_while(|_| self.job.check().is_ok()), work);
    }

    fn report(&self, effort: usize) {
        let done = self.done.fetch_add(effort, Ordering::Relaxed) + effort;
        let fraction = done as f32 / (CLASSES * (GATE_EFFORT + TAILS_EFFORT)) as f32;
        self.job.report("Making the cube solver's tables", fraction);
    }

    /// A breadth-first search outwards from the subgroup.
    fn gates(&self) -> Vec<Words> {
        let (size, (goal_class, goal)) = (self.tables.size, self.tables.cosets.goal());
        let mut known = vec![Vec::new(); CLASSES];
        known[goal_class].push(goal);
        let gate = |moves| {
            let (fold, per_class) = (size.fold(moves), gate::words_per_class(size.fold(moves)));
            let (mut words, mut reached) = (Words::zeroed(CLASSES * per_class), vec![Vec::new(); CLASSES]);
            self.each(
                words.fill().chunks_mut(per_class).zip(&mut reached).enumerate(),
                |(class, (words, own))| {
                    let further = gate::next_to(&known, &self.borders, class);
                    if moves == size.gates {
                        gate::fill(words, fold, further);
                        return self.report(GATE_EFFORT);
                    }
                    *own = if moves == 0 { known[class].clone() } else { gate::distinct(further) };
                    gate::fill(words, fold, own.iter().copied());
                },
            );
            known = reached;
            words
        };
        (0..=size.gates).map(gate).collect()
    }

    /// A filter of phase two is one thread's work, so the filters are made beside the longest tails.
    fn tails_and_near(&self) -> (Vec<[Words; 2]>, Vec<Words>) {
        enum Task<'a> {
            Near(usize, &'a mut Words),
            Tails(usize, &'a mut Vec<u64>),
        }
        let size = self.tables.size;
        let mut near: Vec<_> = near::WORDS[..=size.near].iter().map(|&count| Words::zeroed(count)).collect();
        let mut filed = vec![tails::file(0, tails::empty(&self.tables.cosets))];
        for moves in 1..=size.tails {
            let (shorter, is_longest) =
                (tails::Tails::new(moves - 1, &filed[moves - 1]), moves == size.tails);
            let mut classes = vec![Vec::new(); CLASSES];
            let filters = near.iter_mut().enumerate().rev().filter(|_| is_longest);
            let tasks = (filters.map(|(moves, words)| Task::Near(moves, words)))
                .chain(classes.iter_mut().enumerate().map(|(class, entries)| Task::Tails(class, entries)));
            self.each(tasks, |task| match task {
                Task::Near(moves, words) => near::fill(words.fill(), moves, &self.tables.orders[0], self.job),
                Task::Tails(class, entries) => {
                    *entries = shorter.longer(&self.borders, class);
                    self.report(if is_longest { TAILS_EFFORT } else { 0 });
                }
            });
            filed.push(tails::file(moves, classes));
        }
        (filed, near)
    }
}
