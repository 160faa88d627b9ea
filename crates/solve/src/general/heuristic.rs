//! The heuristic of the greedy start's beam search: an estimate of the moves left, doubled to keep it whole.

use hypertwist_puzzle::ColorId;

use super::moves::{self, MoveId};
use super::plan::{Plan, ScoredPiece};

/// The sum of the weights of the unsolved [`ScoredPiece`]s.
pub(super) fn estimate(plan: &Plan, colors: &[ColorId]) -> usize {
    let is_wrong = |&slot: &u16| colors[usize::from(slot)] != plan.solved[usize::from(slot)];
    plan.scored_pieces.iter().map(|piece| piece.weight * usize::from(piece.slots.iter().any(is_wrong))).sum()
}

/// The test of one sticker of a scored piece. Only the piece's last check has its weight; the others have 0.
struct Check {
    source: u16,
    wanted: ColorId,
    weight: u32,
}

/// Moves of the same layers, with checks for only the scored pieces in those layers.
struct Block {
    before: Vec<Check>,
    after: Vec<(MoveId, Vec<Check>)>,
}

/// Gives the estimate after every move without making any.
pub(super) struct MoveScorer(Vec<Block>);

impl MoveScorer {
    pub fn new(plan: &Plan) -> Self {
        let moves = &plan.moves;
        let block = |block: &moves::Block| {
            let is_inside = |&slot: &u16| block.contains(slot);
            let scored_pieces: Vec<_> =
                plan.scored_pieces.iter().filter(|piece| piece.slots.iter().any(is_inside)).collect();
            let after = |id| {
                let sources = moves.images(moves.inverse(id));
                (id, checks(plan, &scored_pieces, |slot| sources.of(slot)))
            };
            Block {
                before: checks(plan, &scored_pieces, |slot| slot),
                after: block.ids.clone().map(after).collect(),
            }
        };
        Self(moves.blocks().iter().map(block).collect())
    }

    pub fn each_move(&self, plan: &Plan, colors: &[ColorId], mut visit: impl FnMut(MoveId, usize)) {
        let remaining = estimate(plan, colors);
        for block in &self.0 {
            let elsewhere = remaining - failed(&block.before, colors);
            block.after.iter().for_each(|(id, checks)| visit(*id, elsewhere + failed(checks, colors)));
        }
    }
}

fn checks(plan: &Plan, scored_pieces: &[&ScoredPiece], source: impl Fn(u16) -> u16) -> Vec<Check> {
    let mut checks = Vec::new();
    for piece in scored_pieces {
        checks.extend((1..).zip(&piece.slots).map(|(count, &slot)| Check {
            source: source(slot),
            wanted: plan.solved[usize::from(slot)],
            weight: if count == piece.slots.len() { piece.weight as u32 } else { 0 },
        }));
    }
    checks
}

/// The total weight of the pieces that fail a check. It has no branches, which a scrambled puzzle makes
/// unpredictable.
fn failed(checks: &[Check], colors: &[ColorId]) -> usize {
    let (mut remaining, mut wrong) = (0_u32, false);
    for check in checks {
        wrong |= colors[usize::from(check.source)] != check.wanted;
        remaining = remaining.wrapping_add(check.weight & u32::from(wrong).wrapping_neg());
        wrong &= check.weight == 0;
    }
    remaining as usize
}
