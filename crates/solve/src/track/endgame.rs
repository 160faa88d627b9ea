//! The distance of every position within a few slides of solved, on a puzzle small enough to list them.

use hypertwist_puzzle::{Cancelled, Job};
use rustc_hash::FxHashMap;

use super::rings::{FACES, Rings, Slide};
use crate::analysis::mix;

/// A shallower table tells the beam nothing that its score does not.
const DEPTH: u8 = 4;
const MOST_SEQUENCES: usize = 4_000_000;

/// Hashes positions without regard to which colour is which, so all solved states are one.
pub(super) struct Keys(Vec<u64>);

impl Keys {
    pub fn new(slots: usize) -> Self {
        Self((1..=slots as u64).map(mix).collect())
    }

    pub fn of(&self, colors: &[u8]) -> u64 {
        let mut sums = [0_u64; FACES];
        for (&color, &key) in colors.iter().zip(&self.0) {
            sums[usize::from(color)] = sums[usize::from(color)].wrapping_add(key);
        }
        sums.into_iter().map(mix).fold(0, u64::wrapping_add)
    }
}

/// The distance from solved of each position within [`DEPTH`] slides, by its key.
pub(super) struct Endgame<'a> {
    rings: &'a Rings,
    keys: Keys,
    distances: FxHashMap<u64, u8>,
}

impl<'a> Endgame<'a> {
    /// None if the puzzle has too many slides.
    pub fn new(rings: &'a Rings, solved: &[u8], job: &Job) -> Result<Option<Self>, Cancelled> {
        if rings.slides.len().saturating_pow(DEPTH.into()) > MOST_SEQUENCES {
            return Ok(None);
        }
        let keys = Keys::new(solved.len());
        let mut distances = FxHashMap::from_iter([(keys.of(solved), 0)]);
        let (mut level, mut after) = (solved.to_vec(), solved.to_vec());
        for distance in 1..=DEPTH {
            job.report("Listing the endings", f32::from(distance - 1) / f32::from(DEPTH));
            for before in std::mem::take(&mut level).chunks_exact(solved.len()) {
                job.check()?;
                for &slide in &rings.slides {
                    rings.apply(before, slide, &mut after);
                    distances.entry(keys.of(&after)).or_insert_with(|| {
                        if distance < DEPTH {
                            level.extend_from_slice(&after);
                        }
                        distance
                    });
                }
            }
        }
        Ok(Some(Self { rings, keys, distances }))
    }

    /// The slides that solve a position, if one slide takes it into the table.
    pub fn finish(&self, colors: &[u8]) -> Option<Vec<Slide>> {
        let (mut colors, mut slides) = (colors.to_vec(), Vec::new());
        for _ in 0..=DEPTH {
            let (distance, slide) = self.best_slide(&colors)?;
            slides.push(slide);
            if distance == 0 {
                return Some(slides);
            }
            colors = self.rings.after(&colors, &[slide]);
        }
        None
    }

    fn best_slide(&self, colors: &[u8]) -> Option<(u8, Slide)> {
        let mut after = colors.to_vec();
        let distance_after = |&slide: &Slide| {
            self.rings.apply(colors, slide, &mut after);
            Some((*self.distances.get(&self.keys.of(&after))?, slide))
        };
        self.rings.slides.iter().filter_map(distance_after).min_by_key(|&(distance, _)| distance)
    }
}
