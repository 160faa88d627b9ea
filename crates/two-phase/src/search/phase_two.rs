//! Finishing a cube that is in the subgroup.

use hypertwist_puzzle::Metric;

use crate::moves::{MOVES, Move};
use crate::order::Order;
use crate::tables::{Near, Tables};

/// A branch with so many moves more than the filters see takes long enough to ask whether to stop.
const LONG_BRANCH: usize = 4;

pub struct PhaseTwo<'a> {
    near: Vec<Near<'a>>,
    orders: &'a [Order; MOVES],
    metric: Metric,
    is_over: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> PhaseTwo<'a> {
    pub fn new(tables: &'a Tables, metric: Metric, is_over: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { near: tables.near(), orders: &tables.orders[0], metric, is_over }
    }

    /// None if the filters do not see that far.
    pub fn near(&self, turns: usize) -> Option<Near<'a>> {
        self.near.get(turns).copied()
    }

    /// Some solution of at most `turns` moves that costs at most `cost`, last move first.
    pub fn solve(&self, order: Order, last: Move, turns: usize, cost: i32) -> Option<Vec<Move>> {
        if order.is_solved() {
            return Some(Vec::new());
        }
        let left = turns.checked_sub(1)?;
        if left >= self.near.len() + LONG_BRANCH && (self.is_over)() {
            return None;
        }
        let successors = last.subgroup_successors();
        let after = |next: Move| order.then(self.orders[next.index()]);
        // All are looked up before any is followed, so that the reads overlap.
        let mut open = match self.near(left) {
            Some(near) => successors
                .iter()
                .rev()
                .fold(0, |open, &next| open << 1 | u32::from(near.admits(after(next).hash()))),
            None => (1 << successors.len()) - 1,
        };
        while open != 0 {
            let next = successors[open.trailing_zeros() as usize];
            open &= open - 1;
            let cost = cost - next.cost(self.metric);
            if cost >= 0
                && let Some(mut solution) = self.solve(after(next), next, left.min(cost as usize), cost)
            {
                solution.push(next);
                return Some(solution);
            }
        }
        None
    }
}
