//! Finds every way into the subgroup within one share of a search, and hands each to phase two.
//!
//! A solution is a *head*, which is searched for, a *tail*, which is looked up, phase two, and the
//! *pre-moves*. These last are put before the scramble while searching, and so end the solution.
//!
//! Nearly all the time would go in waiting for memory. So a share is worked through a move at a time, and
//! each step asks for all that it will read before it reads any of it.

use hypertwist_cube3::Cube;
use hypertwist_puzzle::Metric;

use super::pass::Share;
use super::phase_two::{Attempt, PhaseTwo};
use super::record::Record;
use crate::cosets::{Coset, Cosets};
use crate::moves::{self, MOVES, Move, Path};
use crate::order::Order;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

/// So many nodes are taken at once: enough to hide a read's delay, and few enough to stay in the cache.
const BATCH: usize = 32;

/// The cube after some pre-moves.
struct Root {
    order: Order,
    /// The last move of the solution first.
    premoves: Path,
}

#[derive(Clone, Copy)]
struct Node {
    head: Path,
    coset: Coset,
    root: u16,
}

impl Node {
    #[inline(always)]
    fn then(&self, next: Move, cosets: &Cosets) -> Self {
        Self { head: self.head.then(next), coset: cosets.moves(self.coset)(next), root: self.root }
    }
}

/// A move from a node of the batch, and the key that it leads to.
#[derive(Clone, Copy, Default)]
struct Child {
    key: u32,
    parent: u8,
    next: Move,
}

/// A way into the subgroup: a node of the batch, and a tail as the tables see it.
struct Arrival {
    node: usize,
    tail: Path,
}

/// An attempt's tag is its arrival's number, above a bit for each free half turn that it made: two for those
/// after the tail, and two for those before the pre-moves.
const HALF_TURN_BITS: u32 = 4;

pub struct PhaseOne<'a> {
    tables: &'a Tables,
    record: &'a Record<'a>,
    phase_two: PhaseTwo<'a>,
    roots: Vec<Root>,
    nodes: Vec<Node>,
    spare: Vec<Node>,
    children: Box<[Child; BATCH * MOVES]>,
    arrivals: Vec<Arrival>,
    attempts: Vec<Attempt>,
}

impl<'a> PhaseOne<'a> {
    pub fn new(tables: &'a Tables, record: &'a Record, is_over: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            tables,
            record,
            phase_two: PhaseTwo::new(tables, record.metric, is_over),
            roots: Vec::new(),
            nodes: Vec::new(),
            spare: Vec::new(),
            children: Box::new([Child::default(); BATCH * MOVES]),
            arrivals: Vec::new(),
            attempts: Vec::new(),
        }
    }

    /// Returns the number of ways into the subgroup that it tried.
    pub fn search(&mut self, share: &Share) -> u64 {
        self.roots.clear();
        self.nodes.clear();
        let cube = share.premoves.fold(share.strand.view.cube, |cube, premove| premove.cube().then(&cube));
        self.plant(share, &cube, share.premoves, share.strand.premoves - share.premoves.count());

        let mut left = share.strand.depth - share.head.count();
        if let Some(gate) = self.tables.gate(left) {
            let key = |node: &Node| self.tables.cosets.key(node.coset);
            self.nodes.iter().for_each(|node| gate.prefetch(key(node)));
            self.nodes.retain(|node| gate.admits(key(node)));
        }
        while left > self.tables.size.tails {
            left -= 1;
            let parents = std::mem::replace(&mut self.nodes, std::mem::take(&mut self.spare));
            self.nodes.clear();
            parents.chunks(BATCH).for_each(|batch| self.expand(batch, left));
            self.spare = parents;
        }
        let nodes = std::mem::take(&mut self.nodes);
        let mut arrivals = 0;
        for batch in nodes.chunks(BATCH) {
            self.finish(share, batch, left);
            arrivals += self.arrivals.len() as u64;
        }
        self.nodes = nodes;
        arrivals
    }

    /// Makes a root for each way to add so many pre-moves.
    fn plant(&mut self, share: &Share, cube: &Cube, premoves: Path, more: usize) {
        let cosets = &self.tables.cosets;
        if more == 0 {
            let coset = share.head.fold(cosets.of(cube), |coset, next| cosets.moves(coset)(next));
            self.nodes.push(Node { head: share.head, coset, root: self.roots.len() as u16 });
            return self.roots.push(Root { order: Order::of(cube), premoves });
        }
        let last = premoves.before_end(0);
        for &next in last.successors().iter().filter(|next| more > 1 || next.ends_phase_one(last)) {
            self.plant(share, &next.cube().then(cube), premoves.then(next), more - 1);
        }
    }

    /// Adds the children from which phase one may end in `left` more moves.
    #[inline(never)]
    fn expand(&mut self, batch: &[Node], left: usize) {
        let cosets = &self.tables.cosets;
        let Some(gate) = self.tables.gate(left) else {
            for parent in batch {
                self.nodes.extend(
                    parent.head.before_end(0).successors().iter().map(|&next| parent.then(next, cosets)),
                );
            }
            return;
        };
        let (children, mut count) = (&mut *self.children, 0);
        for (parent, node) in batch.iter().enumerate() {
            let (after, successors) = (cosets.moves(node.coset), node.head.before_end(0).successors());
            for (slot, &next) in children[count..].iter_mut().zip(successors) {
                let key = cosets.key(after(next));
                gate.prefetch(key);
                *slot = Child { key, parent: parent as u8, next };
            }
            count += successors.len();
        }
        // Without a branch, which would be mispredicted.
        let (mut kept, mut admitted) = ([0_u16; BATCH * MOVES], 0);
        for (child, index) in children[..count].iter().zip(0..) {
            kept[admitted] = index;
            admitted += usize::from(gate.admits(child.key));
        }
        let kept = kept[..admitted].iter().map(|&index| children[usize::from(index)]);
        self.nodes.extend(kept.map(|kept| batch[usize::from(kept.parent)].then(kept.next, cosets)));
    }

    /// Offers ever shorter solutions that go on from `batch` with a tail of `length` moves.
    fn finish(&mut self, share: &Share, batch: &[Node], length: usize) {
        self.arrive(share, batch, length);
        while let Some(turns) = share.phase_two_turns(self.record)
            && let Some((tag, middle)) = self.phase_two.solve(&self.attempts, turns, self.record.limit())
        {
            self.record.offer(share.strand.view.real_solution(self.solution(batch, tag, middle)));
            if share.pass.is_over(self.record) {
                break;
            }
        }
    }

    #[inline(never)]
    fn arrive(&mut self, share: &Share, batch: &[Node], length: usize) {
        let Tables { cosets, orders, .. } = self.tables;
        let (tails, upright) = (self.tables.tails(length), Symmetry::upright());
        let mut keys = [0; BATCH];
        for (key, node) in keys.iter_mut().zip(batch) {
            *key = cosets.key(node.coset);
            tails.prefetch_bucket(*key);
        }
        keys[..batch.len()].iter().for_each(|&key| tails.prefetch_entries(key));

        self.arrivals.clear();
        self.attempts.clear();
        for (index, (node, key)) in batch.iter().zip(keys).enumerate() {
            let (root, (_, symmetry)) = (&self.roots[usize::from(node.root)], cosets.class(node.coset));
            let (plain, seen) = (&orders[0], &orders[symmetry]);
            let start = node.head.fold(root.order, |order, next| order.then(plain[next.index()]));
            let (last, before) = (node.head.before_end(0), root.premoves.free_half_turns());
            for tail in tails.of(key) {
                if last != Move::NONE && !upright[symmetry].real_move(tail.first()).follows(last) {
                    continue;
                }
                let spent = match self.record.metric {
                    Metric::Htm => share.strand.round() as i32,
                    metric => node.head.chain(tail).chain(root.premoves).map(|made| made.cost(metric)).sum(),
                };
                let order = tail.fold(start, |order, next| order.then(seen[next.index()]));
                let (first, tag) = (self.attempts.len(), (self.arrivals.len() as u32) << HALF_TURN_BITS);
                self.arrivals.push(Arrival { node: index, tail });
                self.attempts.push(Attempt::new(order, tag, spent as i16));
                for (bit, half) in tail.free_half_turns().into_iter().enumerate() {
                    if let Some(half) = half {
                        vary(&mut self.attempts, first, bit, |order| order.then(seen[half.index()]));
                    }
                }
                for (bit, half) in before.into_iter().enumerate() {
                    if let Some(half) = half {
                        vary(&mut self.attempts, first, bit + 2, |order| plain[half.index()].then(order));
                    }
                }
            }
        }
    }

    /// All the moves of an attempt whose phase two is `middle`, which has the last move first.
    fn solution(&self, batch: &[Node], tag: u32, middle: Vec<Move>) -> Vec<Move> {
        let Arrival { node, tail } = self.arrivals[(tag >> HALF_TURN_BITS) as usize];
        let Node { head, coset, root } = batch[node];
        let symmetry = &Symmetry::upright()[self.tables.cosets.class(coset).1];
        let with_half_turns = |path: Path, bits: u32| {
            let free = path.free_half_turns().into_iter().zip([bits & 1, bits & 2]);
            path.chain(free.filter_map(|(half, bit)| half.filter(|_| bit != 0)))
        };
        let start = head.chain(with_half_turns(tail, tag).map(|seen| symmetry.real_move(seen)));
        let end: Vec<_> =
            with_half_turns(self.roots[usize::from(root)].premoves, tag >> 2).chain(middle).collect();
        moves::merged(start.chain(end.into_iter().rev()))
    }
}

/// Adds a copy of each attempt from `first` on, with one more free half turn.
#[inline(always)]
fn vary(attempts: &mut Vec<Attempt>, first: usize, bit: usize, turn: impl Fn(Order) -> Order) {
    for index in first..attempts.len() {
        let plain = attempts[index];
        attempts.push(Attempt::new(turn(plain.order()), plain.tag | 1 << bit, plain.spent));
    }
}
