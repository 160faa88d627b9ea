//! A beam search for a cheap series of three-cycles that solves one free orbit.

use std::rc::Rc;

use hypertwist_puzzle::Job;
use rustc_hash::FxHashSet;

use super::endgame;
use super::joiner::Joiner;
use super::library::Library;
use super::moves::Word;
use super::pieces::{Cycle, Look, Pieces, Spot};
use super::weaving::{self, Routine};
use crate::SolveError;

/// Rounds without progress, after which the endgame takes over.
const PATIENCE: usize = 3;
/// With so few pieces left, cycles that solve fewer than two are tried as well.
const FEW: usize = 4;
/// The most cycles that are tried from one state.
const MOST_CYCLES: usize = 3_000;
const MOST_UNLISTED_CYCLES: usize = 400;
/// The most cycles that are woven into one step. More would save moves, but be harder to follow.
const WOVEN: usize = 3;
/// The children that are ranked in full: for each place in the beam, and at least.
const RANKED_PER_PLACE: usize = 8;
const LEAST_RANKED: usize = 16;
/// What is still to do, in units of which a good cycle removes two misplaced pieces' worth.
const MISPLACED: usize = 2;
const TURNED_IN_PLACE: usize = 3;

#[derive(Clone)]
struct Node {
    looks: Vec<Look>,
    routines: Vec<Rc<Routine>>,
    cost: usize,
    disorder: usize,
}

/// A node and one more cycle.
struct Child {
    parent: usize,
    cycle: Cycle,
    cost: usize,
    disorder: usize,
    /// The parent's last word with the cycle woven in, where that is cheaper than a word of its own.
    woven: Option<Word>,
}

pub(super) fn solve(
    library: &Library,
    joiner: &mut Joiner,
    looks: Vec<Look>,
    breadth: usize,
    job: &Job,
) -> Result<Vec<Routine>, SolveError> {
    let pieces = &library.pieces;
    let (breadth, most) =
        if library.is_listed() { (breadth, MOST_CYCLES) } else { (1, MOST_UNLISTED_CYCLES) };
    let rank = |child: &Child| {
        let outlook = 2 * MISPLACED * child.cost + child.disorder * (library.least_cost + 2);
        // A finished series must not be crowded out by hopeful ones. Ties never fall to the sorting algorithm.
        (child.disorder.min(1) * outlook, child.cost, child.parent, child.cycle)
    };
    let total = pieces.places().zip(&looks).map(|(place, &look)| disorder(pieces, place, look)).sum();
    let mut best = Node { looks, routines: Vec::new(), cost: 0, disorder: total };
    let (mut beam, mut idle, mut seen, mut round) = (vec![best.clone()], 0, FxHashSet::default(), 0);
    while idle < PATIENCE && total > 0 {
        let mut children = Vec::new();
        for (parent, node) in beam.iter().enumerate() {
            job.check()?;
            let cycles = promising(pieces, &node.looks, most).into_iter();
            children.extend(cycles.filter_map(|cycle| node.child(parent, cycle, library, joiner)));
        }
        let ranked = (RANKED_PER_PLACE * breadth).max(LEAST_RANKED);
        if children.len() > ranked {
            children.select_nth_unstable_by_key(ranked, rank);
            children.truncate(ranked);
        }
        // All nodes start a step in the same round, so that their costs compare fairly.
        if round % WOVEN > 0 {
            children.iter_mut().for_each(|child| beam[child.parent].weave(child, library, joiner));
        }
        children.retain(|child| {
            best.disorder > 0 || child.cost + child.disorder.min(1) * library.least_cost / 2 < best.cost
        });
        children.sort_by_key(rank);
        let grown = children.into_iter().filter_map(|child| {
            let (parent, mut looks) = (&beam[child.parent], beam[child.parent].looks.clone());
            pieces.apply(&mut looks, child.cycle);
            let is_new = child.disorder == 0 || seen.insert(super::hash(&looks));
            is_new.then(|| parent.grow(child, looks, library, joiner))?
        });
        beam = grown.take(breadth).collect();
        (idle, round) = (idle + 1, round + 1);
        let progress = |node: &&Node| (node.disorder, node.cost);
        if let Some(node) = beam.iter().min_by_key(progress).filter(|node| progress(node) < progress(&&best))
        {
            (best, idle) = (node.clone(), 0);
        }
    }
    let mut routines: Vec<_> = best.routines.into_iter().map(Rc::unwrap_or_clone).collect();
    for cycle in endgame::finish(pieces, &best.looks).ok_or(SolveError::WrongAnswer)? {
        routines.push(Routine::of(cycle, library, joiner).ok_or(SolveError::WrongAnswer)?);
    }
    Ok(weaving::fuse(routines, joiner))
}

impl Node {
    fn child(&self, parent: usize, cycle: Cycle, library: &Library, joiner: &Joiner) -> Option<Child> {
        let pieces = &library.pieces;
        let cost = self.cost + library.cost(joiner.moves, cycle)?;
        let left = pieces.outcome(&self.looks, cycle).iter().fold(self.disorder, |sum, &(place, look)| {
            sum + disorder(pieces, place, look) - disorder(pieces, place, self.looks[usize::from(place)])
        });
        Some(Child { parent, cycle, cost, disorder: left, woven: None })
    }

    fn weave(&self, child: &mut Child, library: &Library, joiner: &mut Joiner) {
        let Some(last) = self.routines.last() else { return };
        let Some(word) = weaving::weave(&last.word, child.cycle, library, joiner) else { return };
        let cost = self.cost - joiner.moves.cost(&last.word) + joiner.moves.cost(&word);
        if cost < child.cost {
            (child.cost, child.woven) = (cost, Some(word));
        }
    }

    fn grow(&self, child: Child, looks: Vec<Look>, library: &Library, joiner: &mut Joiner) -> Option<Self> {
        let mut routines = self.routines.clone();
        let (routine, cost) = match child.woven {
            Some(word) => (routines.pop()?.extended(&[child.cycle], word), child.cost),
            None => {
                let routine = Routine::of(child.cycle, library, joiner)?;
                let cost = self.cost + joiner.moves.cost(&routine.word);
                (routine, cost)
            }
        };
        routines.push(Rc::new(routine));
        Some(Self { looks, routines, cost, disorder: child.disorder })
    }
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
