//! One bit for each coset: may phase one end in exactly so many moves? A "no" is always right.

use super::tails::Tails;
use crate::cosets::{Coset, Cosets, EDGE_BITS};
use crate::cpu::prefetch;
use crate::moves::{Move, Path};
use crate::symmetry::Symmetry;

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

/// Makes the part of a gate that belongs to one class.
pub struct GateMaker<'a> {
    pub cosets: &'a Cosets,
    pub tails: Tails<'a>,
    pub words: &'a mut [u64],
    pub fold: u32,
}

impl GateMaker<'_> {
    /// Admits whatever `extra` moves and then a tail solve.
    pub fn fill(&mut self, class: usize, extra: usize) {
        self.extend(self.cosets.first_of(class), Path::default(), extra);
    }

    fn extend(&mut self, coset: Coset, lead: Path, extra: usize) {
        let last = lead.before_end(0);
        if extra > 0 {
            let after = self.cosets.moves(coset);
            return last
                .successors()
                .iter()
                .for_each(|&next| self.extend(after(next), lead.then(next), extra - 1));
        }
        let (class, symmetry) = self.cosets.class(coset);
        let back = self.cosets.way_back(symmetry, lead);
        let real = |seen| Symmetry::upright()[symmetry].real_move(seen);
        let allowed = Move::all().filter(|&seen| real(seen).follows(last));
        let allowed = allowed.fold(1_u64 << Move::NONE.0, |set, seen| set | 1 << seen.0);
        for (key, tail) in self.tails.of_class(class) {
            let bit = (back(key) >> self.fold) as usize;
            self.words[bit / 64] |= (allowed >> tail.first().0 & 1) << (bit % 64);
        }
    }
}
