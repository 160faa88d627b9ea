//! The first twists: a beam search that places many pieces cheaply, and the words that then settle the links.

use std::cmp::Reverse;

use hypertwist_puzzle::{ColorId, Job};
use rustc_hash::FxHashSet;

use super::debt::{self, Forecast};
use super::moves::{MoveId, Word};
use super::plan::Plan;
use crate::SolveError;

/// Places looked at in one round of the beam.
const ROUND_WORK: usize = 12_000_000;
const WIDEST: usize = 1_500;
const MOST_ROUNDS: usize = 80;
/// Rounds without a better opening, after which the search ends.
const PATIENCE: usize = 6;
/// States of each round for which the links are settled on trial.
const TRIALS: usize = 24;

pub(super) struct Opening<'a> {
    /// Which of the starts it is for.
    pub start: usize,
    pub placing: Word,
    pub settling: Vec<&'a [MoveId]>,
    /// In half moves: its own length, and an estimate for the rest.
    outlook: usize,
}

impl Opening<'_> {
    /// One that leaves nothing to do.
    pub fn solving(start: usize, placing: Word) -> Self {
        Self { start, placing, settling: Vec::new(), outlook: 0 }
    }
}

struct Node {
    start: usize,
    colors: Vec<ColorId>,
    word: Word,
}

/// The best opening from any of some states, whose links can be settled with that much `backtracking`.
pub(super) fn find<'a>(
    plan: &'a Plan,
    starts: &[Vec<ColorId>],
    backtracking: usize,
    job: &Job,
) -> Result<Opening<'a>, SolveError> {
    let breadth = (ROUND_WORK / (plan.moves.len() * plan.prizes.len()).max(1)).min(WIDEST);
    let node =
        |(start, colors): (usize, &Vec<ColorId>)| Node { start, colors: colors.clone(), word: Word::new() };
    let mut beam: Vec<Node> = starts.iter().enumerate().map(node).collect();
    beam.sort_by_cached_key(|node| debt::of(plan, &node.colors));
    beam.truncate(breadth.max(1));
    let mut best = settle(plan, &beam[0], backtracking).ok_or(SolveError::WrongAnswer)?;
    let (mut idle, mut seen) = (0, FxHashSet::default());
    let mut forecast = None;
    for round in 0..MOST_ROUNDS {
        job.report("Placing the easy pieces", round as f32 / MOST_ROUNDS as f32);
        for node in beam.iter().take(TRIALS) {
            job.check()?;
            if let Some(opening) = settle(plan, node, backtracking)
                && opening.outlook < best.outlook
            {
                (best, idle) = (opening, 0);
            }
        }
        idle += 1;
        if idle > PATIENCE || breadth == 0 {
            break;
        }
        beam = advance(
            plan,
            forecast.get_or_insert_with(|| Forecast::new(plan)),
            &beam,
            breadth,
            &mut seen,
            job,
        )?;
    }
    Ok(best)
}

fn advance(
    plan: &Plan,
    forecast: &Forecast,
    beam: &[Node],
    breadth: usize,
    seen: &mut FxHashSet<u64>,
    job: &Job,
) -> Result<Vec<Node>, SolveError> {
    let (moves, mut children) = (&plan.moves, Vec::new());
    for (parent, node) in beam.iter().enumerate() {
        job.check()?;
        let spent = moves.cost(&node.word);
        forecast.each_move(plan, &node.colors, |id, debt| {
            // Packed, so that the heap compares one number.
            let outlook = (2 * (spent + moves.cost(&[id])) + debt) as u64;
            children.push(Reverse(outlook << 36 | (parent as u64) << 24 | u64::from(id)));
        });
    }
    let (mut children, mut next) = (std::collections::BinaryHeap::from(children), Vec::new());
    while let Some(Reverse(child)) = children.pop().filter(|_| next.len() < breadth) {
        let (parent, id) = (&beam[(child >> 24) as usize % (1 << 12)], child as MoveId % (1 << 24));
        let colors = moves.after(&parent.colors, &[id]);
        // States that differ only in pieces that do not count yet would crowd out the others.
        let counted =
            plan.prizes.iter().flat_map(|prize| &prize.slots).map(|&slot| colors[usize::from(slot)]);
        if seen.insert(super::hash(&counted.collect::<Vec<_>>())) {
            next.push(Node { start: parent.start, colors, word: moves.join(&[&parent.word, &[id]]) });
        }
    }
    Ok(next)
}

fn settle<'a>(plan: &'a Plan, node: &Node, backtracking: usize) -> Option<Opening<'a>> {
    let settling = plan.settling(|slot| node.colors[slot.index()], backtracking).ok()?;
    let word = settling.concat();
    let colors = plan.moves.after(&node.colors, &word);
    let outlook = 2 * (plan.moves.cost(&node.word) + plan.moves.cost(&word)) + debt::of(plan, &colors);
    Some(Opening { start: node.start, placing: node.word.clone(), settling, outlook })
}
