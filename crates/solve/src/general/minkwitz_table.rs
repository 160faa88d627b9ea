//! A stabiliser chain that knows a short word for each entry.
//!
//! It solves the constraints: the parities and sums of the free orbits, and every piece of the others. Its levels fix
//! colours, not pieces, so no word is spent on which look-alike lies where.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::backtrack::Backtrack;
use super::constraints::{ConstraintError, ConstraintPoints};
use super::moves::{MoveId, Word};
use super::sparse::{Point, SparsePermutation};

/// A permutation of the constraint points, and a word that makes it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Element {
    pub permutation: SparsePermutation,
    pub word: Word,
    pub cost: usize,
}

/// By the [key](ConstraintPoints::key) of where a base lies, an element that brings it home and keeps all earlier bases.
pub(super) type Level = BTreeMap<u64, Element>;

/// A level for each base, and the search over the last levels.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct MinkwitzTable {
    levels: Vec<Level>,
    backtrack: Backtrack,
}

impl MinkwitzTable {
    /// `levels` holds a complete level for each base.
    pub fn new(constraints: &ConstraintPoints, levels: Vec<Level>) -> Self {
        Self { backtrack: Backtrack::new(constraints, &levels), levels }
    }

    /// Words that solve the constraints of a state, found within so many steps of `backtracking`.
    pub fn constraint_words(
        &self,
        constraints: &ConstraintPoints,
        state: &SparsePermutation,
        backtracking: usize,
    ) -> Result<Vec<&[MoveId]>, ConstraintError> {
        let (mut rest, mut words) = (Product::new(constraints), Vec::new());
        rest.times(state.pairs().iter().copied());
        let mut next = 0;
        while let Some((base, key)) =
            rest.first_unsolved_base(next).filter(|&(base, _)| base < constraints.first_choice)
        {
            let entry = self.levels[base]
                .get(&key)
                .ok_or(ConstraintError::Arrangement(constraints.bases[base].orbit))?;
            rest.times(entry.permutation.pairs().iter().copied());
            words.push(&entry.word[..]);
            next = base + 1;
        }
        let shown: Vec<u32> = rest.sources.iter().map(|&source| constraints.tags[source as usize]).collect();
        let chosen = self.backtrack.search(constraints, &self.levels, &shown, backtracking)?;
        words.extend(chosen.into_iter().map(|entry| &entry.word[..]));
        Ok(words)
    }
}

/// A permutation of the constraints that is being sifted. Each operation costs only what it moves, since a large cuboid
/// has tens of thousands of points and most words move a few.
pub(super) struct Product<'a> {
    constraints: &'a ConstraintPoints,
    images: Vec<Point>,
    sources: Vec<Point>,
    /// A bit for each base that some factor has moved a point of.
    touched: Vec<u64>,
    lifted: Vec<(Point, Point)>,
    /// Points moved so far.
    pub work: u64,
}

impl<'a> Product<'a> {
    pub fn new(constraints: &'a ConstraintPoints) -> Self {
        let identity: Vec<Point> = (0..constraints.tags.len() as Point).collect();
        let touched = vec![0; constraints.bases.len().div_ceil(64)];
        Self {
            constraints,
            images: identity.clone(),
            sources: identity,
            touched,
            lifted: Vec::new(),
            work: 0,
        }
    }

    /// Multiplies on the right by the permutation with these pairs.
    pub fn times(&mut self, pairs: impl Iterator<Item = (Point, Point)>) {
        self.lifted.clear();
        self.lifted.extend(pairs.map(|(from, to)| (self.sources[from as usize], to)));
        for &(source, to) in &self.lifted {
            (self.images[source as usize], self.sources[to as usize]) = (to, source);
            let base = self.constraints.base_of[source as usize];
            self.touched[base / 64] |= 1 << (base % 64);
        }
        self.work += self.lifted.len() as u64;
    }

    fn next_touched(&self, first: usize) -> Option<usize> {
        let mask = |index| if index == first / 64 { u64::MAX << (first % 64) } else { u64::MAX };
        let mut words =
            (first / 64..self.touched.len()).map(|index| (index, self.touched[index] & mask(index)));
        words.find(|&(_, bits)| bits != 0).map(|(index, bits)| 64 * index + bits.trailing_zeros() as usize)
    }

    fn touched_from(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next_touched(first), |&base| self.next_touched(base + 1))
    }

    /// The first base from this one on that is not home, and its key.
    pub fn first_unsolved_base(&self, first: usize) -> Option<(usize, u64)> {
        let constraints = self.constraints;
        let is_home = |base: usize| {
            let points = &constraints.bases[base].points;
            let fits = |point, image| {
                points.contains(&image)
                    && constraints.tags[image as usize] == constraints.tags[point as usize]
            };
            points.clone().all(|point| fits(point, self.images[point as usize]))
        };
        let base = self.touched_from(first).find(|&base| !is_home(base))?;
        Some((base, constraints.key(base, |point| self.images[point as usize])))
    }

    /// A base's key under the inverse.
    pub fn inverse_key(&self, base: usize) -> u64 {
        self.constraints.key(base, |point| self.sources[point as usize])
    }

    pub fn to_sparse(&self) -> SparsePermutation {
        let points = self.touched_from(0).flat_map(|base| self.constraints.bases[base].points.clone());
        SparsePermutation::new(points.map(|point| (point, self.images[point as usize])))
    }

    /// Makes it the identity.
    pub fn clear(&mut self) {
        let mut next = 0;
        while let Some(base) = self.next_touched(next) {
            for point in self.constraints.bases[base].points.clone() {
                (self.images[point as usize], self.sources[point as usize]) = (point, point);
            }
            next = base + 1;
        }
        self.touched.fill(0);
    }
}
