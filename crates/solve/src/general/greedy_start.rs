//! The first twists: a beam search that places many pieces cheaply, and the words that then solve the constraints.

use std::cmp::Reverse;

use hypertwist_puzzle::{ColorId, Job};
use rustc_hash::FxHashSet;

use super::heuristic::{self, MoveScorer};
use super::moves::{MoveId, Word};
use super::plan::Plan;
use crate::SolveError;

/// The pieces scored in one round of the beam.
const ROUND_WORK: usize = 12_000_000;
const WIDEST: usize = 1_500;
const MOST_ROUNDS: usize = 80;
/// Rounds without a better result, after which the search ends.
const STALL_LIMIT: usize = 6;
/// The best states of each round, for which the constraints are solved to see what that costs.
const TRIALS: usize = 24;

/// The part of a solution before the three-cycles.
pub(super) struct GreedyStart<'a> {
    /// The index of the start orientation that it is for.
    pub start: usize,
    /// The twists that place easy pieces.
    pub placing: Word,
    pub constraint_words: Vec<&'a [MoveId]>,
    /// Twice the sum of its own length and the estimated moves left.
    estimated_total: usize,
}

impl GreedyStart<'_> {
    /// A start that solves the whole puzzle.
    pub fn solving(start: usize, placing: Word) -> Self {
        Self { start, placing, constraint_words: Vec::new(), estimated_total: 0 }
    }
}

struct Node {
    start: usize,
    colors: Vec<ColorId>,
    word: Word,
}

/// The best start from any of some states, whose constraints can be solved in so many steps of `backtracking`.
pub(super) fn find<'a>(
    plan: &'a Plan,
    starts: &[Vec<ColorId>],
    backtracking: usize,
    job: &Job,
) -> Result<GreedyStart<'a>, SolveError> {
    let breadth = (ROUND_WORK / (plan.moves.len() * plan.scored_pieces.len()).max(1)).min(WIDEST);
    let node =
        |(start, colors): (usize, &Vec<ColorId>)| Node { start, colors: colors.clone(), word: Word::new() };
    let mut beam: Vec<Node> = starts.iter().enumerate().map(node).collect();
    beam.sort_by_cached_key(|node| heuristic::estimate(plan, &node.colors));
    beam.truncate(breadth.max(1));
    let mut best = evaluate(plan, &beam[0], backtracking).ok_or(SolveError::WrongAnswer)?;
    let (mut idle, mut seen) = (0, FxHashSet::default());
    let mut scorer = None;
    for round in 0..MOST_ROUNDS {
        job.report("Placing the easy pieces", round as f32 / MOST_ROUNDS as f32);
        for node in beam.iter().take(TRIALS) {
            job.check()?;
            if let Some(greedy_start) = evaluate(plan, node, backtracking)
                && greedy_start.estimated_total < best.estimated_total
            {
                (best, idle) = (greedy_start, 0);
            }
        }
        idle += 1;
        if idle > STALL_LIMIT || breadth == 0 {
            break;
        }
        beam = advance(
            plan,
            scorer.get_or_insert_with(|| MoveScorer::new(plan)),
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
    scorer: &MoveScorer,
    beam: &[Node],
    breadth: usize,
    seen: &mut FxHashSet<u64>,
    job: &Job,
) -> Result<Vec<Node>, SolveError> {
    let (moves, mut children) = (&plan.moves, Vec::new());
    for (parent, node) in beam.iter().enumerate() {
        job.check()?;
        let spent = moves.cost(&node.word);
        scorer.each_move(plan, &node.colors, |id, remaining| {
            // The fields are packed, so that the heap compares one number.
            let estimated_total = (2 * (spent + moves.cost(&[id])) + remaining) as u64;
            children.push(Reverse(estimated_total << 36 | (parent as u64) << 24 | u64::from(id)));
        });
    }
    let (mut children, mut next) = (std::collections::BinaryHeap::from(children), Vec::new());
    while let Some(Reverse(child)) = children.pop().filter(|_| next.len() < breadth) {
        let (parent, id) = (&beam[(child >> 24) as usize % (1 << 12)], child as MoveId % (1 << 24));
        let colors = moves.after(&parent.colors, &[id]);
        // States that differ only in pieces that are not scored would crowd out the others.
        let counted =
            plan.scored_pieces.iter().flat_map(|piece| &piece.slots).map(|&slot| colors[usize::from(slot)]);
        if seen.insert(super::hash(&counted.collect::<Vec<_>>())) {
            next.push(Node { start: parent.start, colors, word: moves.join(&[&parent.word, &[id]]) });
        }
    }
    Ok(next)
}

/// Completes a node by solving its constraints, and estimates the whole solution's length.
fn evaluate<'a>(plan: &'a Plan, node: &Node, backtracking: usize) -> Option<GreedyStart<'a>> {
    let constraint_words = plan.constraint_words(|slot| node.colors[slot.index()], backtracking).ok()?;
    let word = constraint_words.concat();
    let colors = plan.moves.after(&node.colors, &word);
    let estimated_total =
        2 * (plan.moves.cost(&node.word) + plan.moves.cost(&word)) + heuristic::estimate(plan, &colors);
    Some(GreedyStart { start: node.start, placing: node.word.clone(), constraint_words, estimated_total })
}
