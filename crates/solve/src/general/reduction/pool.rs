//! The words with the smallest supports for their length, and the three-cycles that have turned up among them.

use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::rc::Rc;

use crate::general::constraints::ConstraintActions;
use crate::general::moves::Word;
use crate::general::plan::Plan;

/// The words that a bucket keeps, and how many of them may have one size.
pub(super) const BUCKET_SIZE: usize = 16;
const SAME_SIZE: usize = 3;

pub(super) type Pairs = Vec<(u16, u16)>;

/// A word, and its permutation of the slots that count.
pub(super) struct Element {
    /// The slots that count and that it moves, each with its image.
    pub pairs: Pairs,
    pub word: Word,
    pub cost: usize,
}

/// Whether a slot counts in supports, and why.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ignored,
    Linked,
    /// In a free orbit that has no cycle yet.
    Free {
        orbit: u16,
        place: u16,
    },
}

/// The best words of each length, in buckets.
pub(super) struct Pool<'a> {
    plan: &'a Plan,
    constraints: &'a ConstraintActions,
    roles: Vec<Role>,
    /// By cost, and in each the smallest supports first.
    buckets: BTreeMap<usize, Vec<Rc<Element>>>,
    /// For some of the orbits that are left, the cheapest cycle so far.
    finds: BTreeMap<usize, Word>,
}

impl<'a> Pool<'a> {
    pub fn new(plan: &'a Plan, constraints: &'a ConstraintActions, free: &[usize]) -> Self {
        let mut roles = vec![Role::Ignored; plan.solved.len()];
        let linked = plan.orbits.iter().filter(|orbit| orbit.is_linked());
        linked.flat_map(|orbit| orbit.slots()).for_each(|slot| roles[slot.index()] = Role::Linked);
        for &orbit in free {
            for (place, slots) in (0..).zip(plan.orbits[orbit].places()) {
                slots.iter().for_each(|slot| roles[slot.index()] = Role::Free { orbit: orbit as u16, place });
            }
        }
        Self { plan, constraints, roles, buckets: BTreeMap::new(), finds: BTreeMap::new() }
    }

    pub fn buckets(&self, costs: impl RangeBounds<usize>) -> impl Iterator<Item = (usize, &[Rc<Element>])> {
        self.buckets.range(costs).map(|(&cost, bucket)| (cost, &bucket[..]))
    }

    /// Removes and returns an orbit's cycle. The orbit's slots no longer count in any support.
    pub fn take_find(&mut self, orbit: usize) -> Word {
        self.plan.orbits[orbit].slots().iter().for_each(|slot| self.roles[slot.index()] = Role::Ignored);
        for element in std::mem::take(&mut self.buckets).into_values().flatten() {
            let pairs = element.pairs.iter().copied().filter(|&(slot, _)| self.counts(slot)).collect();
            self.offer(pairs, element.word.clone());
        }
        self.finds.remove(&orbit).expect("the orbit has a cycle")
    }

    pub fn is_free(&self, slot: u16) -> bool {
        matches!(self.roles[usize::from(slot)], Role::Free { .. })
    }

    /// The orbit and the cost of the cheapest cycle so far.
    pub fn cheapest_find(&self) -> Option<(usize, usize)> {
        self.finds
            .iter()
            .map(|(&orbit, word)| (orbit, self.plan.moves.cost(word)))
            .min_by_key(|&(_, cost)| cost)
    }

    pub fn counts(&self, slot: u16) -> bool {
        self.roles[usize::from(slot)] != Role::Ignored
    }

    pub fn would_keep(&self, size: usize, cost: usize) -> bool {
        let worst = self.buckets.get(&bucket_of(cost)).and_then(|bucket| bucket.get(BUCKET_SIZE - 1));
        worst.is_none_or(|worst| size <= worst.pairs.len())
    }

    /// Words that only turn free pieces in place, or move only linked ones, never lead to a cycle.
    pub fn moves_a_free_piece(&self, pairs: &Pairs) -> bool {
        pairs.iter().any(|&(from, to)| self.roles[usize::from(from)] != self.roles[usize::from(to)])
    }

    /// Keeps a word if it is a cycle, or among the best of its bucket.
    pub fn offer(&mut self, pairs: Pairs, word: Word) {
        if !self.moves_a_free_piece(&pairs) {
            return;
        }
        let cost = self.plan.moves.cost(&word);
        if let Some(orbit) = self.orbit_cycled_by(&pairs)
            && self.finds.get(&orbit).is_none_or(|known| cost < self.plan.moves.cost(known))
            && self.constraints.are_kept_by(&word)
        {
            self.finds.insert(orbit, self.plan.moves.without_setup(word.clone()));
        }
        // Words of one size tend to be rotations of each other. The newest stay, so that the pool keeps changing.
        let bucket = self.buckets.entry(bucket_of(cost)).or_default();
        let (size, at) = (pairs.len(), bucket.partition_point(|other| other.pairs.len() < pairs.len()));
        bucket.insert(at, Rc::new(Element { pairs, word, cost }));
        if bucket.get(at + SAME_SIZE).is_some_and(|other| other.pairs.len() == size) {
            bucket.remove(at + SAME_SIZE);
        }
        bucket.truncate(BUCKET_SIZE);
    }

    /// The orbit, if these pairs only take three of its pieces round, and a third time would bring them back unturned.
    fn orbit_cycled_by(&self, pairs: &Pairs) -> Option<usize> {
        let place = |slot: u16| match self.roles[usize::from(slot)] {
            Role::Free { orbit, place } => Some((usize::from(orbit), place)),
            _ => None,
        };
        let (orbit, _) = place(pairs[0].0)?;
        let image = |slot| pairs.iter().find(|&&(from, _)| from == slot).map_or(slot, |&(_, to)| to);
        let is_cycled = |&(from, to): &(u16, u16)| {
            place(from).is_some_and(|(other, _)| other == orbit)
                && place(from) != place(to)
                && image(image(to)) == from
        };
        (pairs.len() == 3 * self.plan.orbits[orbit].width() && pairs.iter().all(is_cycled)).then_some(orbit)
    }
}

/// The bucket of a cost: the cost rounded down to two significant bits.
pub(super) fn bucket_of(cost: usize) -> usize {
    let dropped = cost.max(1).ilog2().saturating_sub(1);
    cost >> dropped << dropped
}
