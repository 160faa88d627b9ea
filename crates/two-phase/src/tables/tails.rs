//! Every way to end phase one in a given number of moves, filed under the key of the coset that it solves.

use std::ops::Range;

use super::words::Words;
use crate::cosets::{CLASSES, Cosets, EDGE_BITS};
use crate::cpu::prefetch;
use crate::cube::Cube;
use crate::moves::{Move, Path};
use crate::symmetry::Symmetry;

/// The most moves that fit in an entry, below the edges' part of the key.
pub const LONGEST: usize = 8;
const PATH_BITS: u32 = LONGEST as u32 * Path::BITS;

/// The tails of one length, as seen through their cosets' symmetries.
#[derive(Clone, Copy)]
pub struct Tails<'a> {
    entries: &'a [u64],
    /// Where the entries of each run of keys start.
    buckets: &'a [u32],
    shift: u32,
}

/// A bucket spans so many bits of the key, which leaves it a few entries.
fn bucket_shift(length: usize) -> u32 {
    (5 + 3 * (LONGEST - length) as u32).min(14)
}

fn entry(key: u32, path: Path) -> u64 {
    u64::from(key % (1 << EDGE_BITS)) << PATH_BITS | path.0
}

#[inline(always)]
fn parts(entry: u64) -> (u32, Path) {
    ((entry >> PATH_BITS) as u32, Path(entry % (1 << PATH_BITS)))
}

impl<'a> Tails<'a> {
    pub fn new(length: usize, [entries, buckets]: &'a [Words; 2]) -> Self {
        Self { entries, buckets: bytemuck::cast_slice(buckets), shift: bucket_shift(length) }
    }

    #[inline(always)]
    pub fn prefetch_bucket(&self, key: u32) {
        prefetch(self.buckets, (key >> self.shift) as usize);
    }

    #[inline(always)]
    pub fn prefetch_entries(&self, key: u32) {
        let Range { start, end } = self.bucket(key);
        prefetch(self.entries, start);
        prefetch(self.entries, end.wrapping_sub(1));
    }

    #[inline(always)]
    fn bucket(&self, key: u32) -> Range<usize> {
        let bucket = (key >> self.shift) as usize;
        self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, key: u32) -> impl Iterator<Item = Path> {
        let entries = self.entries[self.bucket(key)].iter().map(|&entry| parts(entry));
        entries.filter(move |&(edges, _)| edges == key % (1 << EDGE_BITS)).map(|(_, path)| path)
    }

    /// Each tail of a class, after the edges' part of its key.
    pub fn of_class(&self, class: usize) -> impl Iterator<Item = (u32, Path)> {
        let start = |class: usize| self.buckets[class << (EDGE_BITS - self.shift)] as usize;
        self.entries[start(class)..start(class + 1)].iter().map(|&entry| parts(entry))
    }

    /// The sorted entries of `class` that are one move longer than these.
    ///
    /// A class gathers them from its neighbours, so that a symmetric coset needs no special care.
    pub fn longer(&self, cosets: &Cosets, class: usize) -> Vec<u64> {
        let mut entries = Vec::new();
        for first in Move::all() {
            let (neighbour, symmetry) = cosets.class(cosets.moves(cosets.first_of(class))(first));
            let back = cosets.way_back(symmetry, [first].into_iter());
            let symmetry = &Symmetry::upright()[symmetry];
            for (key, seen) in self.of_class(neighbour) {
                let real = seen.zip(0..).map(|(seen, place)| {
                    Path::default().after(symmetry.real_move(seen)).0 << (place * Path::BITS)
                });
                let rest = Path(real.sum());
                if may_lead(first, rest) {
                    entries.push(entry(back(key), rest.after(first)));
                }
            }
        }
        entries.sort_unstable();
        entries
    }
}

/// A symmetry may have exchanged two opposite faces in `rest`, so their order is not relied on.
fn may_lead(first: Move, mut rest: Path) -> bool {
    match (rest.next(), rest.next()) {
        (None, _) => first.ends_phase_one(Move::NONE),
        (Some(last), None) => last.follows(first) && (!first.shares_axis(last) || first.quarters() == 1),
        (Some(second), Some(third)) => {
            second.follows(first) && !(first.shares_axis(second) && first.shares_axis(third))
        }
    }
}

/// The entries of length nought, by class.
pub fn empty(cosets: &Cosets) -> Vec<Vec<u64>> {
    let key = cosets.key(cosets.of(&Cube::solved()));
    let mut classes = vec![Vec::new(); CLASSES];
    classes[(key >> EDGE_BITS) as usize].push(entry(key, Path::default()));
    classes
}

/// Joins the classes' entries, and indexes them.
pub fn file(length: usize, classes: Vec<Vec<u64>>) -> [Words; 2] {
    let shift = bucket_shift(length);
    let per_class = 1 << (EDGE_BITS - shift);
    let mut entries = Words::zeroed(classes.iter().map(Vec::len).sum());
    let mut buckets = Words::zeroed(CLASSES * per_class / 2 + 1);
    let starts: &mut [u32] = bytemuck::cast_slice_mut(buckets.fill());
    let mut filed = 0;
    for (class, own) in classes.into_iter().enumerate() {
        entries.fill()[filed..][..own.len()].copy_from_slice(&own);
        filed += own.len();
        for entry in own {
            starts[class * per_class + (parts(entry).0 >> shift) as usize + 1] += 1;
        }
    }
    for bucket in 1..starts.len() {
        starts[bucket] += starts[bucket - 1];
    }
    [entries, buckets]
}
