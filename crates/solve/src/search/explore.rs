//! Visits every sequence of moves up to a cost, depth first.

use std::ops::ControlFlow;

use super::moves::{Direction, MoveId, Moves};
use super::position::{Position, SlotKeys};

/// A depth-first walk in one direction, which skips redundant pairs of moves.
pub(super) struct Explorer<'a> {
    pub moves: &'a Moves,
    pub keys: &'a SlotKeys,
    pub direction: Direction,
    /// A sequence that costs this much is not extended.
    pub reach: usize,
    /// No sequence costs more than this. It may pass `reach` by a last move that costs more than one.
    pub max_cost: usize,
}

impl Explorer<'_> {
    /// Calls `visit` with each sequence after its prefixes, its cost, and the key of where it leads.
    pub fn explore<B>(
        &self,
        start: &Position,
        visit: &mut impl FnMut(&[MoveId], usize, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.extend(start, &mut vec![start.clone(); self.reach], &mut Vec::new(), 0, visit)
    }

    fn extend<B>(
        &self,
        position: &Position,
        spare: &mut [Position],
        path: &mut Vec<MoveId>,
        cost: usize,
        visit: &mut impl FnMut(&[MoveId], usize, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((next, spare)) = spare.split_first_mut() else { return ControlFlow::Continue(()) };
        for &id in self.moves.after(path.last().copied(), self.direction) {
            let step = self.moves.get(id);
            let cost = cost + step.cost;
            if cost > self.max_cost {
                continue;
            }
            path.push(id);
            next.follow_key(position, step, self.direction, self.keys);
            visit(path, cost, next.key())?;
            if cost < self.reach {
                next.follow_colors(position, step, self.direction);
                self.extend(next, spare, path, cost, visit)?;
            }
            path.pop();
        }
        ControlFlow::Continue(())
    }
}
