//! Finishing cubes that are in the subgroup, many at a time so that their reads of memory overlap.

use hypertwist_puzzle::Metric;

use crate::moves::{MOVES, Move};
use crate::order::Order;
use crate::tables::{Near, Tables};

/// About so many cubes go on to the next move together.
const BATCH: usize = 128;
/// A branch with so many moves more than the filters see takes long enough to ask whether to stop.
const LONG_BRANCH: usize = 2;

/// A cube in the subgroup.
#[derive(Clone, Copy)]
pub struct Attempt {
    order: Order,
    hash: u64,
    /// Tells whoever made the attempt which one it is.
    pub tag: u32,
    /// The length of all the other moves of its solution.
    pub spent: i16,
    last: Move,
}

impl Attempt {
    #[inline(always)]
    pub fn new(order: Order, tag: u32, spent: i16) -> Self {
        Self { order, hash: order.hash(), tag, spent, last: Move::NONE }
    }

    pub fn order(&self) -> Order {
        self.order
    }
}

pub struct PhaseTwo<'a> {
    near: Vec<Near<'a>>,
    orders: &'a [Order; MOVES],
    metric: Metric,
    is_over: &'a (dyn Fn() -> bool + Sync),
    spare: Vec<Vec<Attempt>>,
}

impl<'a> PhaseTwo<'a> {
    pub fn new(tables: &'a Tables, metric: Metric, is_over: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { near: tables.near(), orders: &tables.orders[0], metric, is_over, spare: Vec::new() }
    }

    /// The tag of an attempt that at most `turns` moves finish within a whole length of `limit`, and those
    /// moves, the last first.
    pub fn solve(&mut self, attempts: &[Attempt], turns: usize, limit: i32) -> Option<(u32, Vec<Move>)> {
        attempts.iter().for_each(|attempt| self.prefetch(attempt, turns, limit));
        self.descend(attempts, turns, limit)
    }

    /// None if the filters do not see that far, or if the attempt is too long already.
    #[inline(always)]
    fn filter(&self, attempt: &Attempt, turns: usize, limit: i32) -> Option<&Near<'a>> {
        self.near.get((limit - i32::from(attempt.spent)).min(turns as i32) as usize)
    }

    #[inline(always)]
    fn prefetch(&self, attempt: &Attempt, turns: usize, limit: i32) {
        if let Some(near) = self.filter(attempt, turns, limit) {
            near.prefetch(attempt.hash);
        }
    }

    fn descend(&mut self, attempts: &[Attempt], turns: usize, limit: i32) -> Option<(u32, Vec<Move>)> {
        if turns > self.near.len() + LONG_BRANCH && (self.is_over)() {
            return None;
        }
        let mut children = self.spare.pop().unwrap_or_default();
        let (mut rest, mut found) = (attempts.iter().zip(0..).peekable(), None);
        while found.is_none() && rest.peek().is_some() {
            children.clear();
            for (attempt, index) in rest.by_ref() {
                let is_far =
                    self.filter(attempt, turns, limit).is_some_and(|near| !near.admits(attempt.hash));
                if is_far || i32::from(attempt.spent) > limit {
                    continue;
                }
                if attempt.order.is_solved() {
                    return Some((attempt.tag, Vec::new()));
                }
                if turns > 0 {
                    self.branch(attempt, index, turns - 1, limit, &mut children);
                }
                if children.len() >= BATCH {
                    break;
                }
            }
            if !children.is_empty() {
                found = self.descend(&children, turns - 1, limit);
            }
        }
        self.spare.push(children);
        found.map(|(tag, mut moves)| {
            moves.push(Move((tag % MOVES as u32) as u8));
            (attempts[tag as usize / MOVES].tag, moves)
        })
    }

    #[inline(always)]
    fn branch(&self, attempt: &Attempt, index: u32, turns: usize, limit: i32, children: &mut Vec<Attempt>) {
        children.extend(attempt.last.subgroup_successors().iter().map(|&next| {
            let order = attempt.order.then(self.orders[next.index()]);
            let (tag, spent) =
                (index * MOVES as u32 + u32::from(next.0), attempt.spent + next.cost(self.metric) as i16);
            let child = Attempt { last: next, ..Attempt::new(order, tag, spent) };
            self.prefetch(&child, turns, limit);
            child
        }));
    }
}
