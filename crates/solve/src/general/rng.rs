//! Random choices that are the same on every run, so that a state always gets the same solution.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A random generator with a fixed seed. Its sampling is written out, since `rand` may change its own.
pub(super) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    pub fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// One of some items, of which there must be at least one.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
