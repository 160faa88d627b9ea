//! Commutators of two crossing rings. Each cycles three stickers at both of the rings' crossings.

use hypertwist_puzzle::{Cancelled, Job};

use super::rings::{Rings, Slide};

/// Every commutator is tried after every single slide too, if that makes at most this many.
const MOST_TRIALS: usize = 5_000_000;

struct Commutator {
    slides: [Slide; 2],
    /// The slots from and to which it takes stickers.
    transfers: Vec<(u16, u16)>,
}

/// The commutator of every two slides that are not parallel.
pub(super) struct Commutators<'a> {
    rings: &'a Rings,
    all: Vec<Commutator>,
}

impl<'a> Commutators<'a> {
    pub fn new(rings: &'a Rings, job: &Job) -> Result<Self, Cancelled> {
        let mut all = Vec::new();
        for &a in &rings.slides {
            job.check()?;
            let ring = &rings.rings[a.ring];
            for &b in rings.slides.iter().filter(|b| rings.rings[b.ring].line != ring.line) {
                let crossings =
                    ring.slots.iter().filter(|&&slot| rings.rings[b.ring].place_of(slot).is_some());
                // Only a sticker that is at a crossing, or is brought to one, ends somewhere else.
                let word = word(rings, [a, b]);
                let touched = crossings
                    .flat_map(|&slot| [slot, rings.image(slot, word[2]), rings.image(slot, word[3])]);
                let end = |slot| word.iter().fold(slot, |slot, &slide| rings.image(slot, slide));
                let mut transfers: Vec<_> = touched.map(|slot| (slot as u16, end(slot) as u16)).collect();
                transfers.sort_unstable();
                transfers.dedup();
                all.push(Commutator { slides: [a, b], transfers });
            }
        }
        Ok(Self { rings, all })
    }

    /// For each setup, the commutator that makes the most stickers match `target`, if any makes more.
    pub fn improving(&self, colors: &[u8], target: &[u8], job: &Job) -> Result<Vec<Vec<Slide>>, Cancelled> {
        let rings = self.rings;
        let affordable = rings.slides.len().saturating_mul(self.all.len()) <= MOST_TRIALS;
        let setups = rings.slides.chunks(1).filter(|_| affordable);
        let mut found = Vec::new();
        for setup in [&[][..]].into_iter().chain(setups) {
            job.check()?;
            let (colors, target) = (rings.after(colors, setup), rings.after(target, setup));
            let matches =
                |from: u16, to: u16| i32::from(colors[usize::from(from)] == target[usize::from(to)]);
            let gain = |commutator: &Commutator| -> i32 {
                commutator.transfers.iter().map(|&(from, to)| matches(from, to) - matches(to, to)).sum()
            };
            let best =
                self.all.iter().max_by_key(|commutator| gain(commutator)).filter(|best| gain(best) > 0);
            found.extend(best.map(|best| rings.conjugate(setup, &word(rings, best.slides))));
        }
        Ok(found)
    }
}

fn word(rings: &Rings, [a, b]: [Slide; 2]) -> [Slide; 4] {
    [a, b, rings.inverse(a), rings.inverse(b)]
}
