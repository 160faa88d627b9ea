//! A beam search for a cheap series of three-cycles that solves one free orbit.

use hypertwist_puzzle::Job;
use rustc_hash::FxHashSet;

use super::endgame;
use super::library::Library;
use super::moves::Moves;
use super::pieces::{Cycle, Look, Pieces, Spot};
use crate::SolveError;

/// Rounds without progress, after which the endgame takes over.
const PATIENCE: usize = 3;
/// With so few pieces left, cycles that solve fewer than two are tried as well.
const FEW: usize = 4;
/// The most cycles that are tried from one state.
const MOST_CYCLES: usize = 3_000;
const MOST_UNLISTED_CYCLES: usize = 400;
/// What is still to do, in units of which a good cycle removes two misplaced pieces' worth.
const MISPLACED: usize = 2;
const TURNED_IN_PLACE: usize = 3;

#[derive(Clone)]
struct Node {
    looks: Vec<Look>,
    cycles: Vec<Cycle>,
    cost: usize,
    disorder: usize,
}

pub(super) fn solve(
    library: &Library,
    moves: &Moves,
    looks: Vec<Look>,
    breadth: usize,
    job: &Job,
) -> Result<Vec<Cycle>, SolveError> {
    let pieces = &library.pieces;
    let (breadth, most) =
        if library.is_listed() { (breadth, MOST_CYCLES) } else { (1, MOST_UNLISTED_CYCLES) };
    let outlook = |cost: usize, disorder: usize| 2 * MISPLACED * cost + disorder * (library.least_cost + 2);
    let total = pieces.places().zip(&looks).map(|(place, &look)| disorder(pieces, place, look)).sum();
    let mut best = Node { looks, cycles: Vec::new(), cost: 0, disorder: total };
    let (mut beam, mut idle, mut seen) = (vec![best.clone()], 0, FxHashSet::default());
    while idle < PATIENCE && total > 0 {
        let mut children = Vec::new();
        for (parent, node) in beam.iter().enumerate() {
            job.check()?;
            for cycle in promising(pieces, &node.looks, most) {
                let Some(cost) = library.cost(moves, cycle).map(|cost| node.cost + cost) else { continue };
                let left =
                    pieces.outcome(&node.looks, cycle).iter().fold(node.disorder, |sum, &(place, look)| {
                        sum + disorder(pieces, place, look)
                            - disorder(pieces, place, node.looks[usize::from(place)])
                    });
                if best.disorder > 0 || cost + left.min(1) * library.least_cost < best.cost {
                    // A finished series must not be crowded out by hopeful ones.
                    children.push((left.min(1) * outlook(cost, left), cost, left, parent, cycle));
                }
            }
        }
        let rank = |&(outlook, cost, ..): &(usize, usize, usize, usize, Cycle)| (outlook, cost);
        if children.len() > 8 * breadth {
            children.select_nth_unstable_by_key(8 * breadth, rank);
            children.truncate(8 * breadth);
        }
        children.sort_by_key(rank);
        let grown = children.into_iter().filter_map(|(_, cost, disorder, parent, cycle)| {
            let mut looks = beam[parent].looks.clone();
            pieces.apply(&mut looks, cycle);
            let is_new = disorder == 0 || seen.insert(super::hash(&looks));
            is_new.then(|| Node {
                looks,
                cycles: [&beam[parent].cycles[..], &[cycle]].concat(),
                cost,
                disorder,
            })
        });
        beam = grown.take(breadth).collect();
        idle += 1;
        let progress = |node: &&Node| (node.disorder, node.cost);
        if let Some(node) = beam.iter().min_by_key(progress).filter(|node| progress(node) < progress(&&best))
        {
            (best, idle) = (node.clone(), 0);
        }
    }
    best.cycles.extend(endgame::finish(pieces, &best.looks).ok_or(SolveError::WrongAnswer)?);
    Ok(best.cycles)
}

fn disorder(pieces: &Pieces, place: u16, look: Look) -> usize {
    match pieces.goal[usize::from(place)] {
        goal if goal == look => 0,
        goal if goal.class == look.class => TURNED_IN_PLACE,
        _ => MISPLACED,
    }
}

/// Cycles that solve two pieces or three, and weaker ones where those run short.
fn promising(pieces: &Pieces, looks: &[Look], most: usize) -> Vec<Cycle> {
    let is_wrong = move |place: u16| !pieces.fits(looks[usize::from(place)], place);
    let wrong: Vec<u16> = pieces.places().filter(|&place| is_wrong(place)).collect();
    let spots = |place: u16| (0..pieces.turns).map(move |turn| Spot { place, turn });
    // The spots that, coming next in a cycle, solve the piece at `from`.
    let homes = move |from: Spot| {
        let look = looks[usize::from(from.place)];
        let homes = pieces.homes[usize::from(look.class)].iter().copied();
        homes.filter(move |&home| home != from.place && is_wrong(home)).flat_map(spots).filter(move |to| {
            pieces.fits(pieces.turned(look, pieces.product(pieces.inverse(from.turn), to.turn)), to.place)
        })
    };
    let is_cycle = |[a, b, c]: &Cycle| a.place != b.place && b.place != c.place && c.place != a.place;
    let starts = || wrong.iter().map(|&place| Spot { place, turn: 0 });
    let pairs = || starts().flat_map(|a| homes(a).map(move |b| (a, b)));
    let mut cycles: Vec<Cycle> =
        pairs().flat_map(|(a, b)| homes(b).map(move |c| [a, b, c])).filter(is_cycle).take(most).collect();
    if cycles.is_empty() || wrong.len() <= FEW {
        let thirds: Vec<u16> = if wrong.len() > 2 { wrong.clone() } else { pieces.places().collect() };
        let close = |(a, b): (Spot, Spot)| thirds.iter().copied().flat_map(spots).map(move |c| [a, b, c]);
        cycles.extend(pairs().flat_map(close).filter(is_cycle).take(most));
        if cycles.is_empty() {
            // Every piece is in its place, and some must leave it to be turned.
            let any_pairs = starts().flat_map(|a| starts().flat_map(|b| spots(b.place)).map(move |b| (a, b)));
            cycles.extend(
                any_pairs.filter(|(a, b)| a.place != b.place).flat_map(close).filter(is_cycle).take(most),
            );
        }
    }
    cycles
}
