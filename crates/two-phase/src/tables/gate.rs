//! One bit for each coset: may phase one end within so many moves? A "no" is always right.

use crate::cosets::{Borders, EDGE_BITS};
use crate::cpu::prefetch;

#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub words: &'a [u64],
    /// So many low bits of the key are dropped, which saves memory and lets some cosets through in vain.
    pub fold: u32,
}

pub fn words_per_class(fold: u32) -> usize {
    (1 << (EDGE_BITS - fold)) / 64
}

impl Gate<'_> {
    #[inline(always)]
    pub fn prefetch(&self, key: u32) {
        prefetch(self.words, (key >> self.fold) as usize / 64);
    }

    #[inline(always)]
    pub fn admits(&self, key: u32) -> bool {
        let bit = (key >> self.fold) as usize;
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }
}

/// Opens one class's part of a gate to these cosets.
pub fn fill(words: &mut [u64], fold: u32, edges: impl Iterator<Item = u32>) {
    edges.for_each(|edges| {
        let bit = (edges >> fold) as usize;
        words[bit / 64] |= 1 << (bit % 64);
    });
}

/// The cosets of `class` that are a move from one in `known`, most of them several times.
pub fn next_to<'a>(known: &'a [Vec<u32>], borders: &'a Borders, class: usize) -> impl Iterator<Item = u32> {
    borders.of(class).flat_map(|side| known[side.class].iter().map(move |&edges| side.way_back.edges(edges)))
}

pub fn distinct(edges: impl Iterator<Item = u32>) -> Vec<u32> {
    let (mut seen, mut kept) = (vec![0_u64; words_per_class(0)], Vec::new());
    edges.for_each(|edges| {
        let (word, bit) = (&mut seen[edges as usize / 64], 1 << (edges % 64));
        if *word & bit == 0 {
            *word |= bit;
            kept.push(edges);
        }
    });
    kept.shrink_to_fit();
    kept
}
