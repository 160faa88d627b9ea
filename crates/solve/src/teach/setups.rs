//! Short set-ups, found by a search from both ends: from an algorithm in advance, and from a wanted effect on demand.

use std::collections::hash_map::Entry;
use std::sync::OnceLock;

use hypertwist_puzzle::{Cancelled, Job};
use rustc_hash::{FxHashMap, FxHashSet};

use super::effect::Effect;
use crate::general::moves::{MoveId, Moves, Word};
use crate::general::pieces::Pieces;
use crate::general::setups::Setups;

/// Set-up moves tried while a table is filled, for each entry that it has room for.
const TRIES_PER_ENTRY: usize = 12;
/// Divided by the places of an orbit, this gives the set-up moves that one search may try.
const SEARCH_EFFORT: usize = 12_000_000;
/// The goals that are compared when the search finds nothing.
const FETCHED_GOALS: usize = 64;
/// What one set-up move weighs against a [`Goal::penalty`].
const SETUP_WEIGHT: usize = 2;

/// An algorithm as it is made with the puzzle held in one way.
pub(super) struct Variant {
    pub word: Word,
    pub effect: Effect,
}

/// An effect that would serve, and how much worse it is than others.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub effect: Effect,
    pub penalty: usize,
}

/// A goal's effect, as a set-up and the algorithm that follows it.
pub(super) struct Conjugate<'a> {
    pub effect: Effect,
    pub setup: Word,
    pub algorithm: &'a [MoveId],
}

/// One algorithm's variants, and the effects that they have after the shortest set-ups.
pub(super) struct SetupTable {
    /// At least one.
    pub variants: Vec<Variant>,
    /// The length of each effect's set-up, and its first move; or 0, and the variant that needs none.
    entries: FxHashMap<Effect, (u16, u32)>,
}

impl SetupTable {
    /// Completes a set-up that has carried its goal to `effect`, which the table must hold.
    fn finish(&self, pieces: &Pieces, goal: Effect, mut setup: Word, mut effect: Effect) -> Conjugate<'_> {
        loop {
            match self.entries[&effect] {
                (0, variant) => {
                    return Conjugate {
                        effect: goal,
                        setup,
                        algorithm: &self.variants[variant as usize].word,
                    };
                }
                (_, id) => {
                    setup.push(id);
                    effect = effect.after(pieces, id);
                }
            }
        }
    }

    /// Whether some set-up gives the algorithm this effect.
    pub fn can_make(&self, pieces: &Pieces, effect: Effect) -> bool {
        effect.aligned_with(pieces, self.variants[0].effect).is_some()
    }
}

/// Finds the set-ups of one orbit.
pub(super) struct SetupSearch {
    /// The moves that set-ups are made of.
    pub movers: Vec<MoveId>,
    /// The entries that each table has room for.
    room: usize,
    cycle: Word,
    /// Longer set-ups that never fail. They are made when first needed, which on most puzzles is never.
    fetcher: OnceLock<Setups>,
}

impl SetupSearch {
    /// `cycle` is any three-cycle of the orbit.
    pub fn new(movers: Vec<MoveId>, room: usize, cycle: Word) -> Self {
        Self { movers, room, cycle, fetcher: OnceLock::new() }
    }

    /// Searches breadth first from the variants, until the table is full.
    pub fn table(
        &self,
        pieces: &Pieces,
        moves: &Moves,
        variants: Vec<Variant>,
        job: &Job,
    ) -> Result<SetupTable, Cancelled> {
        let (mut entries, mut queue) = (FxHashMap::default(), Vec::new());
        for (index, variant) in (0..).zip(&variants) {
            if let Entry::Vacant(entry) = entries.entry(variant.effect) {
                entry.insert((0, index));
                queue.push((variant.effect, 0));
            }
        }
        for next in 0..TRIES_PER_ENTRY * self.room / self.movers.len().max(1) {
            job.check()?;
            let Some(&(effect, length)) = queue.get(next).filter(|_| queue.len() < self.room) else { break };
            for &id in &self.movers {
                let moved = effect.after(pieces, id);
                if moved != effect
                    && let Entry::Vacant(entry) = entries.entry(moved)
                {
                    entry.insert((length + 1, moves.inverse(id)));
                    queue.push((moved, length + 1));
                }
            }
        }
        Ok(SetupTable { variants, entries })
    }

    /// The goal with the best sum of penalty and set-up. The table's algorithm must be able to make every goal.
    pub fn find<'a>(
        &self,
        pieces: &Pieces,
        moves: &Moves,
        table: &'a SetupTable,
        goals: &[Goal],
        job: &Job,
    ) -> Result<Option<Conjugate<'a>>, Cancelled> {
        if goals.is_empty() {
            return Ok(None);
        }
        job.check()?;
        match self.search(pieces, table, goals) {
            Some(found) => Ok(Some(found)),
            None => self.fetch(pieces, moves, table, goals, job),
        }
    }

    fn search<'a>(&self, pieces: &Pieces, table: &'a SetupTable, goals: &[Goal]) -> Option<Conjugate<'a>> {
        // Each node is an effect, its goal, and the node and move that it came from.
        let mut nodes: Vec<(Effect, usize, Option<(usize, MoveId)>)> =
            goals.iter().enumerate().map(|(index, goal)| (goal.effect, index, None)).collect();
        let mut seen = FxHashSet::default();
        let (mut level, mut expansions) =
            (0..nodes.len(), SEARCH_EFFORT / pieces.goal.len() / self.movers.len().max(1));
        while !level.is_empty() {
            let rank = |node: usize| {
                let (effect, goal, _) = nodes[node];
                Some((SETUP_WEIGHT * usize::from(table.entries.get(&effect)?.0) + goals[goal].penalty, node))
            };
            if let Some((_, node)) = level.clone().filter_map(rank).min() {
                let (effect, goal, last) = nodes[node];
                let path = std::iter::successors(last, |&(parent, _)| nodes[parent].2);
                let mut setup: Word = path.map(|(_, id)| id).collect();
                setup.reverse();
                return Some(table.finish(pieces, goals[goal].effect, setup, effect));
            }
            for parent in level.clone().take(expansions) {
                let (effect, goal, _) = nodes[parent];
                for &id in &self.movers {
                    let moved = effect.after(pieces, id);
                    if moved != effect && seen.insert(moved) {
                        nodes.push((moved, goal, Some((parent, id))));
                    }
                }
            }
            (expansions, level) = (expansions.saturating_sub(level.len()), level.end..nodes.len());
        }
        None
    }

    /// Brings a goal's pieces to the algorithm one after another.
    fn fetch<'a>(
        &self,
        pieces: &Pieces,
        moves: &Moves,
        table: &'a SetupTable,
        goals: &[Goal],
        job: &Job,
    ) -> Result<Option<Conjugate<'a>>, Cancelled> {
        let fetcher = match self.fetcher.get() {
            Some(fetcher) => fetcher,
            None => {
                let made = Setups::new(self.cycle.clone(), pieces, moves, job)?;
                self.fetcher.get_or_init(|| made)
            }
        };
        let Variant { word, effect: target } = &table.variants[0];
        let Some(back) = fetcher.fetch(Word::new(), &target.positions(pieces), pieces) else {
            return Ok(None);
        };
        let onward = moves.undo(&back);
        let conjugate = |goal: &Goal| {
            let there = fetcher.fetch(Word::new(), &goal.effect.aligned_with(pieces, *target)?, pieces)?;
            let setup = moves.join(&[&there, &onward]);
            let rank = SETUP_WEIGHT * setup.len() + goal.penalty;
            Some((rank, Conjugate { effect: goal.effect, setup, algorithm: word }))
        };
        let sample = goals.iter().step_by(goals.len().div_ceil(FETCHED_GOALS));
        Ok(sample.filter_map(conjugate).min_by_key(|(rank, _)| *rank).map(|(_, conjugate)| conjugate))
    }
}
