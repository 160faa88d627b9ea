//! Permutations that list only the points that they move, and products of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(super) type Point = u32;

/// Each point that moves, in rising order, and its image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct SparsePermutation(Box<[(Point, Point)]>);

impl SparsePermutation {
    /// From pairs in any order, among which may be fixed points.
    pub fn new(pairs: impl IntoIterator<Item = (Point, Point)>) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().filter(|(from, to)| from != to).collect();
        pairs.sort_unstable();
        Self(pairs.into())
    }

    pub fn pairs(&self) -> &[(Point, Point)] {
        &self.0
    }

    /// The pairs of the inverse.
    pub fn undone(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().map(|&(from, to)| (to, from))
    }

    pub fn moves_any(&self, points: &Range<Point>) -> bool {
        let first = self.0.partition_point(|&(from, _)| from < points.start);
        self.0.get(first).is_some_and(|(from, _)| points.contains(from))
    }

    pub fn image(&self, point: Point) -> Point {
        self.0.binary_search_by_key(&point, |&(from, _)| from).map_or(point, |index| self.0[index].1)
    }
}

/// Moves one value per point as some pairs of a permutation move the points.
pub(super) fn carry<T: Copy>(values: &mut [T], pairs: impl Iterator<Item = (Point, Point)>) {
    let lifted: Vec<_> = pairs.map(|(from, to)| (values[from as usize], to)).collect();
    lifted.into_iter().for_each(|(value, to)| values[to as usize] = value);
}
