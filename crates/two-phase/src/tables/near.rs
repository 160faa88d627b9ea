//! A Bloom filter of the cubes that phase two solves within so many moves. A "no" is always right.

use hypertwist_cube3::Cube;
use hypertwist_puzzle::Job;

use crate::cpu::prefetch;
use crate::moves::{MOVES, Move};
use crate::order::Order;

/// The size of the filter for each number of moves. The cubes within them grow about sixfold with each.
/// The deepest filters have eight bits or more for a cube.
pub const WORDS: [usize; 10] = [8, 16, 64, 512, 2048, 8192, 49_152, 196_608, 655_360, 6_291_456];

/// So many cubes wait for their words to arrive from memory.
const QUEUE: usize = 64;

#[derive(Clone, Copy)]
pub struct Near<'a>(pub &'a [u64]);

#[inline(always)]
fn word(hash: u64, words: usize) -> usize {
    (((hash >> 32) * words as u64) >> 32) as usize
}

#[inline(always)]
fn bits(hash: u64) -> u64 {
    1 << (hash % 64) | 1 << ((hash >> 6) % 64) | 1 << ((hash >> 12) % 64)
}

impl Near<'_> {
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.0, word(hash, self.0.len()));
    }

    #[inline(always)]
    pub fn admits(&self, hash: u64) -> bool {
        !self.0[word(hash, self.0.len())] & bits(hash) == 0
    }
}

/// Stops short if the job is cancelled.
pub fn fill(words: &mut [u64], moves: usize, orders: &[Order; MOVES], job: &Job) {
    let solved = Order::of(&Cube::solved());
    let mut maker = Maker { words, orders, job, queue: [solved.hash(); QUEUE], count: 0 };
    if moves > 0 {
        maker.extend(solved, Move::NONE, moves);
    }
    (0..QUEUE).for_each(|_| maker.add(solved));
}

struct Maker<'a> {
    words: &'a mut [u64],
    orders: &'a [Order; MOVES],
    job: &'a Job,
    queue: [u64; QUEUE],
    count: usize,
}

impl Maker<'_> {
    fn extend(&mut self, order: Order, last: Move, left: usize) {
        for &next in last.subgroup_successors() {
            let order = order.then(self.orders[next.index()]);
            self.add(order);
            if left > 1 && self.job.check().is_ok() {
                self.extend(order, next, left - 1);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, order: Order) {
        let hash = order.hash();
        Near(self.words).prefetch(hash);
        let due = std::mem::replace(&mut self.queue[self.count % QUEUE], hash);
        self.words[word(due, self.words.len())] |= bits(due);
        self.count += 1;
    }
}
