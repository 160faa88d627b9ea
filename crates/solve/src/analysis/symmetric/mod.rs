//! Counts the reachable colourings that a rotation leaves as they are.
//!
//! The rotation takes orbits round in rings. The colours of a ring's first orbit settle the others', and
//! must themselves survive a whole lap.

mod free;

use hypertwist_puzzle::{ColorId, Job, StickerPosition};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{Analysis, AnalysisError, Orbit, Permutation, twists};

/// Stickers in the colourings that are listed for one orbit, or tried for one rotation.
const STICKER_LIMIT: usize = 50_000_000;

/// Colourings of an orbit that are all reachable or all not, whatever the other orbits show.
struct Batch {
    /// Is reachable just when they are.
    example: Vec<ColorId>,
    count: BigUint,
}

struct Ring<'a> {
    first: &'a Orbit,
    length: usize,
    /// What `length` rotations do to the first orbit.
    lap: Permutation,
    /// What they do to its classes of look-alikes. They may turn a piece as no twist can, into another's look.
    classes: Permutation,
}

impl Ring<'_> {
    /// A piece like no other needs a place that stays. This settles nearly every puzzle at once.
    fn displaces_a_unique_piece(&self) -> bool {
        let classes = self.first.classes().iter().enumerate();
        let unique =
            classes.filter(|&(index, class)| class.homes.len() == 1 && self.classes.image(index) == index);
        let places = self.first.on_places(&self.lap);
        unique.count() > places.images().enumerate().filter(|(place, image)| place == image).count()
    }
}

/// The rotation must keep the solved state within reach.
pub(super) fn count(
    analysis: &Analysis,
    rotation: &Permutation,
    job: &Job,
) -> Result<BigUint, AnalysisError> {
    let rings = rings(analysis.orbits(), rotation)?;
    if rings.iter().any(Ring::displaces_a_unique_piece) {
        return Ok(BigUint::ZERO);
    }

    let generators = twists::permutations(analysis.puzzle, analysis.generators(), job)?;
    let mut choices = Vec::new();
    for ring in &rings {
        choices.push(match ring.first.invariants() {
            Some(invariants) => free::batches(ring, invariants, job),
            None => list(ring, &generators, job),
        });
        // This settles it even if another ring was beyond the limits.
        if choices.last().is_some_and(|batches| batches.as_ref().is_ok_and(Vec::is_empty)) {
            return Ok(BigUint::ZERO);
        }
    }
    let choices: Vec<Vec<Batch>> = choices.into_iter().collect::<Result<_, _>>()?;

    let combinations = choices.iter().fold(1, |all: usize, batches| all.saturating_mul(batches.len()));
    if combinations.saturating_mul(rotation.degree()) > STICKER_LIMIT {
        return Err(AnalysisError::TooSymmetric);
    }
    let mut colors = vec![ColorId::default(); rotation.degree()];
    let mut total = BigUint::ZERO;
    for mut combination in 0..combinations {
        job.check()?;
        let mut count = BigUint::from(1_u8);
        for (ring, batches) in rings.iter().zip(&choices) {
            let batch = &batches[combination % batches.len()];
            combination /= batches.len();
            count *= &batch.count;
            for (slot, &color) in ring.first.slots().iter().zip(&batch.example) {
                rotation.cycle_from(slot.index()).take(ring.length).for_each(|slot| colors[slot] = color);
            }
        }
        if analysis.reaches_colors(|slot| colors[slot.index()]) {
            total += count;
        }
    }
    Ok(total)
}

fn rings<'a>(orbits: &'a [Orbit], rotation: &Permutation) -> Result<Vec<Ring<'a>>, AnalysisError> {
    let mut owners = vec![0; rotation.degree()];
    for (index, orbit) in orbits.iter().enumerate() {
        orbit.slots().iter().for_each(|slot| owners[slot.index()] = index);
    }
    let owner_after = |slot: &StickerPosition| owners[rotation.image(slot.index())];
    let next = Permutation::from_images(orbits.iter().map(|orbit| owner_after(&orbit.slots()[0])));
    // Orbits of one ring are alike, but a proof might have been found for only some of them.
    let treated_alike = orbits.iter().zip(next.images()).all(|(orbit, next)| {
        orbit.slots().iter().all(|slot| owner_after(slot) == next)
            && orbit.invariants().is_some() == orbits[next].invariants().is_some()
    });
    if !treated_alike {
        return Err(AnalysisError::TooSymmetric);
    }
    let ring = |(first, length): (usize, usize)| {
        let first = &orbits[first];
        let lap = first.motion_of(&rotation.pow(length));
        let turn = first.on_stickers(&lap, 0);
        let turned = first.classes().iter().map(|class| first.look(&turn.carry(&class.looks[0])));
        let classes = turned.map(|look| look.expect("reachable states show the same pieces").class);
        Ring { first, length, classes: Permutation::from_images(classes), lap }
    };
    Ok(next.cycles().into_iter().map(ring).collect())
}

/// Goes through every colouring that twists give an orbit, and keeps those that survive a lap.
fn list(ring: &Ring, generators: &[Permutation], job: &Job) -> Result<Vec<Batch>, AnalysisError> {
    let motions: FxHashSet<_> = generators.iter().map(|generator| ring.first.motion_of(generator)).collect();
    let mut waiting = vec![ring.first.solved().to_vec()];
    let mut seen: FxHashSet<_> = waiting.iter().cloned().collect();
    while let Some(colors) = waiting.pop() {
        job.check()?;
        if seen.len() * colors.len() > STICKER_LIMIT {
            return Err(AnalysisError::TooSymmetric);
        }
        let moved = motions.iter().map(|motion| motion.carry(&colors));
        waiting.extend(moved.filter(|moved| !seen.contains(moved) && seen.insert(moved.clone())));
    }
    let survivors = seen.into_iter().filter(|colors| ring.lap.carry(colors) == *colors);
    Ok(survivors.map(|example| Batch { example, count: 1_u8.into() }).collect())
}
