//! A stabiliser chain that knows a short word for each entry.
//!
//! It settles the links: the parities and sums of the free orbits, and every piece of the others. Its levels hold
//! colours still, not pieces, so no word is spent on which look-alike lies where.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::backtrack::Backtrack;
use super::links::{Fault, Links};
use super::moves::{MoveId, Word};
use super::sparse::{Point, Sparse};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Element {
    pub permutation: Sparse,
    pub word: Word,
    pub cost: usize,
}

/// By the [key](Links::key) of where a base lies, an element that brings it home and keeps all earlier bases.
pub(super) type Level = BTreeMap<u64, Element>;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct WordChain {
    levels: Vec<Level>,
    backtrack: Backtrack,
}

impl WordChain {
    /// From a complete level for each base.
    pub fn new(links: &Links, levels: Vec<Level>) -> Self {
        Self { backtrack: Backtrack::new(links, &levels), levels }
    }

    /// Words that settle the links of a state, found within so many steps of `backtracking`.
    pub fn settling(
        &self,
        links: &Links,
        state: &Sparse,
        backtracking: usize,
    ) -> Result<Vec<&[MoveId]>, Fault> {
        let (mut rest, mut words) = (Product::new(links), Vec::new());
        rest.times(state.pairs().iter().copied());
        let mut next = 0;
        while let Some((base, key)) = rest.first_astray(next).filter(|&(base, _)| base < links.first_choice) {
            let entry = self.levels[base].get(&key).ok_or(Fault::Arrangement(links.bases[base].orbit))?;
            rest.times(entry.permutation.pairs().iter().copied());
            words.push(&entry.word[..]);
            next = base + 1;
        }
        let shown: Vec<u32> = rest.sources.iter().map(|&source| links.tags[source as usize]).collect();
        let chosen = self.backtrack.search(links, &self.levels, &shown, backtracking)?;
        words.extend(chosen.into_iter().map(|entry| &entry.word[..]));
        Ok(words)
    }
}

/// A permutation of the links that is being sifted. Each operation costs only what it moves, since a large cuboid
/// has tens of thousands of points and most words move a few.
pub(super) struct Product<'a> {
    links: &'a Links,
    images: Vec<Point>,
    sources: Vec<Point>,
    /// A bit for each base that some factor has moved a point of.
    touched: Vec<u64>,
    lifted: Vec<(Point, Point)>,
    /// Points moved so far.
    pub work: u64,
}

impl<'a> Product<'a> {
    pub fn new(links: &'a Links) -> Self {
        let identity: Vec<Point> = (0..links.tags.len() as Point).collect();
        let touched = vec![0; links.bases.len().div_ceil(64)];
        Self { links, images: identity.clone(), sources: identity, touched, lifted: Vec::new(), work: 0 }
    }

    /// Follows it by the permutation with these pairs.
    pub fn times(&mut self, pairs: impl Iterator<Item = (Point, Point)>) {
        self.lifted.clear();
        self.lifted.extend(pairs.map(|(from, to)| (self.sources[from as usize], to)));
        for &(source, to) in &self.lifted {
            (self.images[source as usize], self.sources[to as usize]) = (to, source);
            let base = self.links.base_of[source as usize];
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
    pub fn first_astray(&self, first: usize) -> Option<(usize, u64)> {
        let links = self.links;
        let is_home = |base: usize| {
            let points = &links.bases[base].points;
            let fits = |point, image| {
                points.contains(&image) && links.tags[image as usize] == links.tags[point as usize]
            };
            points.clone().all(|point| fits(point, self.images[point as usize]))
        };
        let base = self.touched_from(first).find(|&base| !is_home(base))?;
        Some((base, links.key(base, |point| self.images[point as usize])))
    }

    /// A base's key under the inverse.
    pub fn inverse_key(&self, base: usize) -> u64 {
        self.links.key(base, |point| self.sources[point as usize])
    }

    pub fn to_sparse(&self) -> Sparse {
        let points = self.touched_from(0).flat_map(|base| self.links.bases[base].points.clone());
        Sparse::new(points.map(|point| (point, self.images[point as usize])))
    }

    /// Makes it the identity.
    pub fn clear(&mut self) {
        let mut next = 0;
        while let Some(base) = self.next_touched(next) {
            for point in self.links.bases[base].points.clone() {
                (self.images[point as usize], self.sources[point as usize]) = (point, point);
            }
            next = base + 1;
        }
        self.touched.fill(0);
    }
}
