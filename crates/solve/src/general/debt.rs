//! What the unsolved pieces that count in the opening will cost, in half moves.

use hypertwist_puzzle::ColorId;

use super::moves::{self, MoveId};
use super::plan::{Plan, Prize};

pub(super) fn of(plan: &Plan, colors: &[ColorId]) -> usize {
    let is_wrong = |&slot: &u16| colors[usize::from(slot)] != plan.solved[usize::from(slot)];
    plan.prizes.iter().map(|prize| prize.worth * usize::from(prize.slots.iter().any(is_wrong))).sum()
}

/// One sticker of a prize. The last of each carries its worth.
struct Check {
    source: u16,
    wanted: ColorId,
    worth: u32,
}

/// Moves of the same layers, with checks for only the prizes in those layers.
struct Block {
    before: Vec<Check>,
    after: Vec<(MoveId, Vec<Check>)>,
}

/// Gives the debt after every move without making any.
pub(super) struct Forecast(Vec<Block>);

impl Forecast {
    pub fn new(plan: &Plan) -> Self {
        let moves = &plan.moves;
        let block = |block: &moves::Block| {
            let is_inside = |&slot: &u16| block.contains(slot);
            let prizes: Vec<_> =
                plan.prizes.iter().filter(|prize| prize.slots.iter().any(is_inside)).collect();
            let after = |id| {
                let sources = moves.images(moves.inverse(id));
                (id, checks(plan, &prizes, |slot| sources.of(slot)))
            };
            Block {
                before: checks(plan, &prizes, |slot| slot),
                after: block.ids.clone().map(after).collect(),
            }
        };
        Self(moves.blocks().iter().map(block).collect())
    }

    pub fn each_move(&self, plan: &Plan, colors: &[ColorId], mut visit: impl FnMut(MoveId, usize)) {
        let debt = of(plan, colors);
        for block in &self.0 {
            let elsewhere = debt - failed(&block.before, colors);
            block.after.iter().for_each(|(id, checks)| visit(*id, elsewhere + failed(checks, colors)));
        }
    }
}

fn checks(plan: &Plan, prizes: &[&Prize], source: impl Fn(u16) -> u16) -> Vec<Check> {
    let mut checks = Vec::new();
    for prize in prizes {
        checks.extend((1..).zip(&prize.slots).map(|(count, &slot)| Check {
            source: source(slot),
            wanted: plan.solved[usize::from(slot)],
            worth: if count == prize.slots.len() { prize.worth as u32 } else { 0 },
        }));
    }
    checks
}

/// Without branches, since a mixed puzzle's would be unpredictable.
fn failed(checks: &[Check], colors: &[ColorId]) -> usize {
    let (mut debt, mut wrong) = (0_u32, false);
    for check in checks {
        wrong |= colors[usize::from(check.source)] != check.wanted;
        debt = debt.wrapping_add(check.worth & u32::from(wrong).wrapping_neg());
        wrong &= check.worth == 0;
    }
    debt as usize
}
