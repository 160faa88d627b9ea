//! Counts the colourings of a free orbit that a motion leaves as they are, without listing them.
//!
//! The motion takes the classes of look-alikes round in *families*, nearly always of one class. A cycle of places
//! holds pieces of one family, so the families share the cycles out among them.

use std::collections::BTreeMap;

use hypertwist_puzzle::{ColorId, Job};
use num_bigint::BigUint;

use super::{ColoringSet, OrbitCycle};
use crate::analysis::orientation::Sums;
use crate::analysis::{AnalysisError, Invariants, LookAlikes, Orbit, Permutation};

/// Partial ways of sharing the cycles out that are tried for one orbit.
const STEP_LIMIT: usize = 5_000_000;

/// Cycles that can stand in for each other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CycleKind {
    length: usize,
    /// For each family, the sum of orientations of each way in which it can fill the cycle.
    fillings: Vec<Vec<usize>>,
}

type Family<'a> = Vec<&'a LookAlikes>;

/// For each sum of orientations, a number of colourings.
type Tally = Vec<BigUint>;

/// One set for each value of the invariants that such colourings have.
pub(super) fn coloring_sets(
    orbit_cycle: &OrbitCycle,
    invariants: &Invariants,
    job: &Job,
) -> Result<Vec<ColoringSet>, AnalysisError> {
    let (orbit, sums) = (orbit_cycle.first, &invariants.sums);
    let width = orbit.width();
    let example = |value: usize| {
        let mut colors = orbit.solved().to_vec();
        let turned =
            orbit.orientations().elements()[sums.examples[value % sums.count()]].carry(&colors[..width]);
        colors[..width].copy_from_slice(&turned);
        if value >= sums.count() {
            colors[..2 * width].rotate_left(width);
        }
        colors
    };
    if let Some(count) = orbit.free_colorings().filter(|_| orbit_cycle.return_map.is_identity()) {
        let coloring_set = |value| ColoringSet { example: example(value), count: count.clone() };
        return Ok((0..invariants.values()).map(coloring_set).collect());
    }

    let family =
        |(first, _)| orbit_cycle.classes.cycle_from(first).map(|class| &orbit.classes()[class]).collect();
    let families: Vec<Family> = orbit_cycle.classes.cycles().into_iter().map(family).collect();
    let tally = share_out(&families, &cycle_kinds(orbit_cycle, &families, sums), sums, job)?;
    let coloring_sets: Vec<ColoringSet> = (0..sums.count())
        .map(example)
        .map(|example| ColoringSet {
            count: tally[sum_of(orbit, sums, example.chunks(width))].clone(),
            example,
        })
        .filter(|coloring_set| coloring_set.count != BigUint::ZERO)
        .collect();
    // The tally does not follow parity. That shows only if no two pieces are alike, when symmetry is rare.
    if invariants.shows_parity() && !coloring_sets.is_empty() {
        return Err(AnalysisError::TooSymmetric);
    }
    Ok(coloring_sets)
}

fn sum_of<'a>(orbit: &Orbit, sums: &Sums, pieces: impl Iterator<Item = &'a [ColorId]>) -> usize {
    sums.total(
        pieces.filter_map(|colors| orbit.piece_state(colors)).map(|piece_state| piece_state.orientation),
    )
}

/// Each kind of cycle, and how many there are of it.
fn cycle_kinds(orbit_cycle: &OrbitCycle, families: &[Family], sums: &Sums) -> BTreeMap<CycleKind, usize> {
    let (orbit, places) = (orbit_cycle.first, orbit_cycle.first.on_places(&orbit_cycle.return_map));
    let mut kinds = BTreeMap::new();
    for (first, length) in places.cycles() {
        let turns: Vec<Permutation> =
            places.cycle_from(first).map(|place| orbit.on_stickers(&orbit_cycle.return_map, place)).collect();
        let filling = |coloring: &Vec<ColorId>| {
            let mut pieces = vec![coloring.clone()];
            turns.iter().enumerate().for_each(|(step, turn)| pieces.push(turn.carry(&pieces[step])));
            (pieces[length] == *coloring).then(|| sum_of(orbit, sums, pieces[1..].iter().map(Vec::as_slice)))
        };
        let fillings = families.iter().map(|family| {
            let mut found: Vec<usize> =
                family.iter().flat_map(|class| &class.colorings).filter_map(filling).collect();
            found.sort_unstable();
            found
        });
        *kinds.entry(CycleKind { length, fillings: fillings.collect() }).or_default() += 1;
    }
    kinds
}

/// Lets each family in turn take cycles of each kind, until it has a place for all its pieces.
fn share_out(
    families: &[Family],
    kinds: &BTreeMap<CycleKind, usize>,
    sums: &Sums,
    job: &Job,
) -> Result<Tally, AnalysisError> {
    let nothing = || vec![BigUint::ZERO; sums.count()];
    let mut start = nothing();
    start[0] = 1_u8.into();
    // By the cycles left of each kind, and the pieces that the current family has placed.
    let mut ways: BTreeMap<(Vec<usize>, usize), Tally> =
        [((kinds.values().copied().collect(), 0), start)].into();
    let mut steps = 0;
    for (family, classes) in families.iter().enumerate() {
        let pieces: usize = classes.iter().map(|class| class.homes.len()).sum();
        for (index, kind) in kinds.keys().enumerate() {
            for ((mut left, mut placed), mut tally) in std::mem::take(&mut ways) {
                job.check()?;
                for taken in 1_usize.. {
                    let so_far = ways.entry((left.clone(), placed)).or_insert_with(nothing);
                    so_far.iter_mut().zip(&tally).for_each(|(sum, count)| *sum += count);
                    steps += sums.count();
                    if left[index] == 0 || placed + kind.length > pieces || kind.fillings[family].is_empty() {
                        break;
                    }
                    let mut longer = nothing();
                    for &filling in &kind.fillings[family] {
                        sums.additions[filling]
                            .images()
                            .zip(&tally)
                            .for_each(|(sum, count)| longer[sum] += count);
                    }
                    // Builds up the binomial coefficient for which of the cycles are taken.
                    tally = longer.into_iter().map(|count| count * left[index] / taken).collect();
                    left[index] -= 1;
                    placed += kind.length;
                }
                if steps > STEP_LIMIT {
                    return Err(AnalysisError::TooSymmetric);
                }
            }
        }
        let complete = ways.into_iter().filter(|((_, placed), _)| *placed == pieces);
        ways = complete.map(|((left, _), tally)| ((left, 0), tally)).collect();
    }
    Ok(ways.into_values().next().unwrap_or_else(nothing))
}
