//! A beam search for a cheap series of three-cycles that solves one free orbit.

use std::rc::Rc;

use hypertwist_puzzle::Job;
use rustc_hash::FxHashSet;

use super::canceller::MoveCanceller;
use super::cycle_algs::CycleAlgs;
use super::endgame;
use super::insertions::{self, Algorithm};
use super::moves::Word;
use super::pieces::{Cycle, OrientedPosition, PieceState, Pieces};
use crate::SolveError;

/// Rounds without progress, after which the endgame takes over.
const STALL_LIMIT: usize = 3;
/// With so few pieces left, cycles that solve fewer than two are tried as well.
const FEW: usize = 4;
/// The most cycles that are tried from one state.
const MOST_CYCLES: usize = 3_000;
const MOST_UNLISTED_CYCLES: usize = 400;
/// The most cycles that are inserted into one step. More would save moves, but be harder to follow.
const CYCLES_PER_STEP: usize = 3;
/// The children that are ranked in full: for each place in the beam, and at least.
const RANKED_PER_PLACE: usize = 8;
const LEAST_RANKED: usize = 16;
/// The weights of unsolved pieces in a node's `disorder`. A good cycle solves two misplaced pieces.
const MISPLACED: usize = 2;
const TURNED_IN_PLACE: usize = 3;

/// A state of the orbit in the beam, and the algorithms that lead to it.
#[derive(Clone)]
struct Node {
    piece_states: Vec<PieceState>,
    algorithms: Vec<Rc<Algorithm>>,
    cost: usize,
    disorder: usize,
}

/// A node and one more cycle.
struct Child {
    parent: usize,
    cycle: Cycle,
    cost: usize,
    disorder: usize,
    /// The parent's last word with the cycle inserted, where that is cheaper than a word of its own.
    with_insertion: Option<Word>,
}

/// The algorithms that solve an orbit whose places show `piece_states`.
pub(super) fn solve(
    algs: &CycleAlgs,
    canceller: &mut MoveCanceller,
    piece_states: Vec<PieceState>,
    breadth: usize,
    job: &Job,
) -> Result<Vec<Algorithm>, SolveError> {
    let pieces = &algs.pieces;
    let (breadth, most) = if algs.is_listed() { (breadth, MOST_CYCLES) } else { (1, MOST_UNLISTED_CYCLES) };
    let rank = |child: &Child| {
        let estimated_total = 2 * MISPLACED * child.cost + child.disorder * (algs.least_cost + 2);
        // A finished series ranks before all unfinished ones. The last fields break ties, so that the sorting
        // algorithm does not.
        (child.disorder.min(1) * estimated_total, child.cost, child.parent, child.cycle)
    };
    let total = pieces
        .places()
        .zip(&piece_states)
        .map(|(place, &piece_state)| disorder(pieces, place, piece_state))
        .sum();
    let mut best = Node { piece_states, algorithms: Vec::new(), cost: 0, disorder: total };
    let (mut beam, mut idle, mut seen, mut round) = (vec![best.clone()], 0, FxHashSet::default(), 0);
    while idle < STALL_LIMIT && total > 0 {
        let mut children = Vec::new();
        for (parent, node) in beam.iter().enumerate() {
            job.check()?;
            let cycles = promising(pieces, &node.piece_states, most).into_iter();
            children.extend(cycles.filter_map(|cycle| node.child(parent, cycle, algs, canceller)));
        }
        let ranked = (RANKED_PER_PLACE * breadth).max(LEAST_RANKED);
        if children.len() > ranked {
            children.select_nth_unstable_by_key(ranked, rank);
            children.truncate(ranked);
        }
        // All nodes start a step in the same round, so that their costs compare fairly.
        if round % CYCLES_PER_STEP > 0 {
            children.iter_mut().for_each(|child| beam[child.parent].try_insertion(child, algs, canceller));
        }
        children.retain(|child| {
            best.disorder > 0 || child.cost + child.disorder.min(1) * algs.least_cost / 2 < best.cost
        });
        children.sort_by_key(rank);
        let grown = children.into_iter().filter_map(|child| {
            let (parent, mut piece_states) = (&beam[child.parent], beam[child.parent].piece_states.clone());
            pieces.apply(&mut piece_states, child.cycle);
            let is_new = child.disorder == 0 || seen.insert(super::hash(&piece_states));
            is_new.then(|| parent.grow(child, piece_states, algs, canceller))?
        });
        beam = grown.take(breadth).collect();
        (idle, round) = (idle + 1, round + 1);
        let progress = |node: &&Node| (node.disorder, node.cost);
        if let Some(node) = beam.iter().min_by_key(progress).filter(|node| progress(node) < progress(&&best))
        {
            (best, idle) = (node.clone(), 0);
        }
    }
    let mut algorithms: Vec<_> = best.algorithms.into_iter().map(Rc::unwrap_or_clone).collect();
    for cycle in endgame::finish(pieces, &best.piece_states).ok_or(SolveError::WrongAnswer)? {
        algorithms.push(Algorithm::of(cycle, algs, canceller).ok_or(SolveError::WrongAnswer)?);
    }
    Ok(insertions::fuse(algorithms, canceller))
}

impl Node {
    fn child(
        &self,
        parent: usize,
        cycle: Cycle,
        algs: &CycleAlgs,
        canceller: &MoveCanceller,
    ) -> Option<Child> {
        let pieces = &algs.pieces;
        let cost = self.cost + algs.cost(canceller.moves, cycle)?;
        let left = pieces.outcome(&self.piece_states, cycle).iter().fold(
            self.disorder,
            |sum, &(place, piece_state)| {
                sum + disorder(pieces, place, piece_state)
                    - disorder(pieces, place, self.piece_states[usize::from(place)])
            },
        );
        Some(Child { parent, cycle, cost, disorder: left, with_insertion: None })
    }

    fn try_insertion(&self, child: &mut Child, algs: &CycleAlgs, canceller: &mut MoveCanceller) {
        let Some(last) = self.algorithms.last() else { return };
        let Some(word) = insertions::insert(&last.word, child.cycle, algs, canceller) else { return };
        let cost = self.cost - canceller.moves.cost(&last.word) + canceller.moves.cost(&word);
        if cost < child.cost {
            (child.cost, child.with_insertion) = (cost, Some(word));
        }
    }

    fn grow(
        &self,
        child: Child,
        piece_states: Vec<PieceState>,
        algs: &CycleAlgs,
        canceller: &mut MoveCanceller,
    ) -> Option<Self> {
        let mut algorithms = self.algorithms.clone();
        let (algorithm, cost) = match child.with_insertion {
            Some(word) => (algorithms.pop()?.extended(&[child.cycle], word), child.cost),
            None => {
                let algorithm = Algorithm::of(child.cycle, algs, canceller)?;
                let cost = self.cost + canceller.moves.cost(&algorithm.word);
                (algorithm, cost)
            }
        };
        algorithms.push(Rc::new(algorithm));
        Some(Self { piece_states, algorithms, cost, disorder: child.disorder })
    }
}

fn disorder(pieces: &Pieces, place: u16, piece_state: PieceState) -> usize {
    match pieces.goal[usize::from(place)] {
        goal if goal == piece_state => 0,
        goal if goal.class == piece_state.class => TURNED_IN_PLACE,
        _ => MISPLACED,
    }
}

/// Cycles that solve two pieces or three, and weaker ones where those run short.
fn promising(pieces: &Pieces, piece_states: &[PieceState], most: usize) -> Vec<Cycle> {
    let is_wrong = move |place: u16| !pieces.fits(piece_states[usize::from(place)], place);
    let wrong: Vec<u16> = pieces.places().filter(|&place| is_wrong(place)).collect();
    let positions = |place: u16| {
        (0..pieces.orientation_count).map(move |orientation| OrientedPosition { place, orientation })
    };
    // The positions that, coming next in a cycle, solve the piece at `from`.
    let homes = move |from: OrientedPosition| {
        let piece_state = piece_states[usize::from(from.place)];
        let homes = pieces.homes[usize::from(piece_state.class)].iter().copied();
        homes.filter(move |&home| home != from.place && is_wrong(home)).flat_map(positions).filter(
            move |to| {
                pieces.fits(
                    pieces.turned(
                        piece_state,
                        pieces.product(pieces.inverse(from.orientation), to.orientation),
                    ),
                    to.place,
                )
            },
        )
    };
    let is_cycle = |[a, b, c]: &Cycle| a.place != b.place && b.place != c.place && c.place != a.place;
    let starts = || wrong.iter().map(|&place| OrientedPosition { place, orientation: 0 });
    let pairs = || starts().flat_map(|a| homes(a).map(move |b| (a, b)));
    let mut cycles: Vec<Cycle> =
        pairs().flat_map(|(a, b)| homes(b).map(move |c| [a, b, c])).filter(is_cycle).take(most).collect();
    if cycles.is_empty() || wrong.len() <= FEW {
        let thirds: Vec<u16> = if wrong.len() > 2 { wrong.clone() } else { pieces.places().collect() };
        let close = |(a, b): (OrientedPosition, OrientedPosition)| {
            thirds.iter().copied().flat_map(positions).map(move |c| [a, b, c])
        };
        cycles.extend(pairs().flat_map(close).filter(is_cycle).take(most));
        if cycles.is_empty() {
            // Every piece is in its place, and some must leave it to be turned.
            let any_pairs =
                starts().flat_map(|a| starts().flat_map(|b| positions(b.place)).map(move |b| (a, b)));
            cycles.extend(
                any_pairs.filter(|(a, b)| a.place != b.place).flat_map(close).filter(is_cycle).take(most),
            );
        }
    }
    cycles
}
