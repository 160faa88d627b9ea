//! Fills a [`MinkwitzTable`] by Minkwitz's method: short words are sifted, and each entry keeps the shortest that fits.
//!
//! Words over a limit are dropped, and the limit grows until the chain is complete. Random walks are among the
//! words, and with no limit those alone would complete it, so the filling always ends.

use std::collections::BTreeMap;
use std::rc::Rc;

use hypertwist_puzzle::{Cancelled, Job};
use rustc_hash::FxHashSet;

use super::constraints::{ConstraintActions, ConstraintPoints};
use super::minkwitz_table::{Element, MinkwitzTable, Product};
use super::moves::{MoveId, Moves, Word};
use super::rng::SeededRng;
use super::sparse::{Point, SparsePermutation};
use crate::analysis::{Permutation, random_products};

const FIRST_LIMIT: usize = 8;
/// The trials in a round, unless the table is very small or very large.
const TRIALS: usize = 6_000;
/// Entries that move more points than this are tried less often, in proportion, since they are slow to sift.
const ALWAYS_TRIED: usize = 200;
/// Trials aimed at one gap, and how often in a row they may fill none before the limit grows.
const GAP_TRIALS: usize = 32;
const GAP_MISSES: usize = 16;
/// Rounds spent on shorter words once the chain is complete, unless they pass so much work.
const POLISHING_ROUNDS: usize = 12;
const POLISHING_WORK: u64 = 300_000_000;
/// The chain is complete when this many random elements in a row sift, for each entry of its largest level. Were one
/// entry missing, they would all miss it about once in 10¹⁴ times.
const TESTS_PER_ENTRY: usize = 32;
/// Beyond the levels of look-alikes, which are small, a chain that is incomplete fails at least every second test.
const TESTS: std::ops::RangeInclusive<usize> = 256..=16_000;

pub(super) fn fill(
    constraints: &ConstraintPoints,
    actions: &ConstraintActions,
    moves: &Moves,
    job: &Job,
) -> Result<MinkwitzTable, Cancelled> {
    let mut builder = TableBuilder::new(constraints, actions, moves);
    if !builder.generators.is_empty() {
        builder.run(job)?;
    }
    let owned = |level: BTreeMap<_, _>| {
        level.into_iter().map(|(key, entry)| (key, Rc::unwrap_or_clone(entry))).collect()
    };
    Ok(MinkwitzTable::new(constraints, builder.levels.into_iter().map(owned).collect()))
}

/// A table while it is being filled.
struct TableBuilder<'a> {
    constraints: &'a ConstraintPoints,
    actions: &'a ConstraintActions,
    moves: &'a Moves,
    /// The cheapest move for each effect on the constraints.
    generators: Vec<MoveId>,
    /// For each point, the generators that move it.
    movers: Vec<Vec<MoveId>>,
    levels: Vec<BTreeMap<u64, Rc<Element>>>,
    /// The element that is being made or sifted, and its word.
    product: Product<'a>,
    word: Word,
    limit: usize,
    rng: SeededRng,
}

impl<'a> TableBuilder<'a> {
    fn new(constraints: &'a ConstraintPoints, actions: &'a ConstraintActions, moves: &'a Moves) -> Self {
        let mut generators: Vec<MoveId> = moves.ids().collect();
        generators.sort_by_key(|&id| moves.cost(&[id]));
        let mut seen = FxHashSet::default();
        generators.retain(|&id| !actions.of(id).pairs().is_empty() && seen.insert(actions.of(id)));
        let mut movers = vec![Vec::new(); constraints.tags.len()];
        for &id in &generators {
            actions.of(id).pairs().iter().for_each(|&(point, _)| movers[point as usize].push(id));
        }
        let (levels, product) = (vec![BTreeMap::new(); constraints.bases.len()], Product::new(constraints));
        let (word, limit, rng) = (Word::new(), FIRST_LIMIT, SeededRng::new());
        Self { constraints, actions, moves, generators, movers, levels, product, word, limit, rng }
    }

    fn run(&mut self, job: &Job) -> Result<(), Cancelled> {
        let (actions, generators) = (self.actions, self.generators.clone());
        let times = |product: &Permutation, index: usize| {
            let mut images: Vec<usize> = product.images().collect();
            super::sparse::carry(&mut images, actions.of(generators[index]).undone());
            Permutation::from_images(images)
        };
        let mut random = random_products(self.constraints.tags.len(), generators.len(), times, job)?;
        let mut effort = 2 * self.levels.len();
        loop {
            let before = self.size();
            self.round(effort, job)?;
            let Some(gap) = self.first_gap(&mut random, job)? else { break };
            job.report("Learning the linked pieces", gap as f32 / self.levels.len() as f32);
            // When a round adds next to nothing, what is missing is long, and more short words would not help.
            let has_stalled = self.size() - before <= before / 32;
            if has_stalled && self.close_gaps(&mut random, job)? {
                break;
            }
            self.limit = self.limit.saturating_add(if has_stalled { self.limit } else { self.limit / 4 });
            effort = if has_stalled { effort / 2 } else { 2 * self.size() };
        }
        let enough = self.product.work + POLISHING_WORK;
        for _ in 0..POLISHING_ROUNDS {
            if self.product.work < enough {
                self.round(self.size(), job)?;
            }
        }
        Ok(())
    }

    /// Tries words that move the very points at which the chain has gaps. Says whether that completed it.
    fn close_gaps(
        &mut self,
        random: &mut impl Iterator<Item = Permutation>,
        job: &Job,
    ) -> Result<bool, Cancelled> {
        let mut misses = 0;
        while misses < GAP_MISSES {
            let Some(gap) = self.first_gap(random, job)? else { return Ok(true) };
            let (points, before) = (self.constraints.bases[gap].points.clone(), self.size());
            let is_near = |entry: &&Rc<Element>| entry.permutation.moves_any(&points);
            let near: Vec<_> =
                self.levels[..=gap].iter().flat_map(BTreeMap::values).filter(is_near).cloned().collect();
            let movers: Vec<MoveId> =
                points.flat_map(|point| &self.movers[point as usize]).copied().collect();
            for _ in 0..GAP_TRIALS {
                job.check()?;
                self.offer_walk(&movers);
                if !near.is_empty() {
                    // The deepest entries leave the fewest levels to restore, so they are drawn most often.
                    let [entry, other] = [(); 2].map(|()| {
                        let among = near.len().min(1 << self.rng.below(16));
                        &near[near.len() - 1 - self.rng.below(among)]
                    });
                    self.offer_relatives(entry, other);
                }
            }
            misses = if self.size() > before { 0 } else { misses + 1 };
        }
        Ok(false)
    }

    fn size(&self) -> usize {
        self.levels.iter().map(BTreeMap::len).sum()
    }

    /// The level at which a random element fails to sift, if one does.
    fn first_gap(
        &mut self,
        random: &mut impl Iterator<Item = Permutation>,
        job: &Job,
    ) -> Result<Option<usize>, Cancelled> {
        let largest = self.levels.iter().map(BTreeMap::len).max().unwrap_or(0);
        for element in random.take((TESTS_PER_ENTRY * (largest + 2)).clamp(*TESTS.start(), *TESTS.end())) {
            job.check()?;
            let mut rest = Product::new(self.constraints);
            rest.times((0..).zip(element.images().map(|image| image as Point)));
            let mut next = 0;
            while let Some((base, key)) = rest.first_unsolved_base(next) {
                let Some(entry) = self.levels[base].get(&key) else { return Ok(Some(base)) };
                rest.times(entry.permutation.pairs().iter().copied());
                next = base + 1;
            }
        }
        Ok(None)
    }

    /// Sifts every generator, and at least `effort` walks and as many entries' relatives.
    fn round(&mut self, effort: usize, job: &Job) -> Result<(), Cancelled> {
        let generators = self.generators.clone();
        for &id in &generators {
            self.push_move(id);
            self.sift();
        }
        let entries: Vec<Rc<Element>> = self.levels.iter().flat_map(BTreeMap::values).cloned().collect();
        for _ in 0..(40 * entries.len()).min(TRIALS).max(effort) {
            job.check()?;
            self.offer_walk(&generators);
            if !entries.is_empty() {
                // Entries from one depth on multiply to something that is as deep, and so is still short there.
                let first = self.rng.below(entries.len());
                let deeper = &entries[first + self.rng.below(entries.len() - first)];
                let size = entries[first].permutation.pairs().len() + deeper.permutation.pairs().len();
                if self.rng.below(size) < ALWAYS_TRIED {
                    self.offer_relatives(&entries[first], deeper);
                }
            }
        }
        Ok(())
    }

    /// A commutator of two moves that meet, or a few moves at random.
    fn offer_walk(&mut self, among: &[MoveId]) {
        let mut id = self.rng.pick(among);
        if self.rng.below(2) == 0 {
            let other = self.mover_of(self.actions.of(id));
            [id, other, self.moves.inverse(id), self.moves.inverse(other)]
                .into_iter()
                .for_each(|id| self.push_move(id));
            return self.sift();
        }
        let longest = if self.rng.below(8) == 0 { self.limit.isqrt() } else { 0 };
        for _ in 0..=self.rng.below(longest.max(FIRST_LIMIT)) {
            self.push_move(id);
            id = if self.rng.below(2) == 0 {
                self.mover_of(self.actions.of(id))
            } else {
                self.rng.pick(among)
            };
        }
        self.sift();
    }

    /// Products, conjugates and commutators. The last two move few points if the entry does.
    fn offer_relatives(&mut self, entry: &Element, deeper: &Element) {
        let turn = self.mover_of(&entry.permutation);
        let conjugate = self.conjugate(entry, turn);
        self.offer(&[(&conjugate, false)]);
        self.offer(&[(&conjugate, false), (entry, true)]);
        self.offer(&[(entry, false), (deeper, false)]);
        self.offer(&[(deeper, false), (entry, false)]);
        // In a long chain, two entries that are drawn at random seldom meet.
        let (point, _) = self.rng.pick(entry.permutation.pairs());
        let level = &self.levels[self.constraints.base_of[point as usize]];
        if let Some(other) = level.values().nth(self.rng.below(level.len())).cloned() {
            self.offer(&[(entry, false), (&other, false)]);
            self.offer(&[(entry, false), (&other, false), (entry, true), (&other, true)]);
        }
    }

    fn mover_of(&mut self, permutation: &SparsePermutation) -> MoveId {
        let (point, _) = self.rng.pick(permutation.pairs());
        self.rng.pick(&self.movers[point as usize])
    }

    fn conjugate(&self, entry: &Element, turn: MoveId) -> Element {
        let action = self.actions.of(turn);
        let pairs =
            entry.permutation.pairs().iter().map(|&(from, to)| (action.image(from), action.image(to)));
        let word = self.moves.conjugate(&[self.moves.inverse(turn)], &entry.word);
        Element { permutation: SparsePermutation::new(pairs), cost: self.moves.cost(&word), word }
    }

    /// Sifts the product of some elements, each of which may be inverted.
    fn offer(&mut self, factors: &[(&Element, bool)]) {
        for &(element, is_inverted) in factors {
            self.push_word(element, is_inverted);
        }
        if self.word.len() <= self.limit {
            for &(element, is_inverted) in factors {
                if is_inverted {
                    self.product.times(element.permutation.undone());
                } else {
                    self.product.times(element.permutation.pairs().iter().copied());
                }
            }
        }
        self.sift();
    }

    fn push_word(&mut self, element: &Element, is_inverted: bool) {
        let (moves, word) = (self.moves, &mut self.word);
        if is_inverted {
            element.word.iter().rev().for_each(|&id| moves.push(word, moves.inverse(id)));
        } else {
            element.word.iter().for_each(|&id| moves.push(word, id));
        }
        self.product.work += element.word.len() as u64;
    }

    fn push_move(&mut self, id: MoveId) {
        self.moves.push(&mut self.word, id);
        self.product.times(self.actions.of(id).pairs().iter().copied());
    }

    /// Sifts the product down, leaving it wherever it fills a gap or is shorter than what is there.
    fn sift(&mut self) {
        let mut next = 0;
        while let Some((base, key)) = self.product.first_unsolved_base(next) {
            let level = &mut self.levels[base];
            let known = level.get(&key).cloned();
            // No word costs less than its length, which spares adding up most long ones.
            let is_longer = known.as_ref().is_some_and(|entry| self.word.len() >= entry.cost);
            let cost = if is_longer { usize::MAX } else { self.moves.cost(&self.word) };
            if known.as_ref().is_none_or(|entry| cost < entry.cost) {
                let permutation = self.product.to_sparse();
                let inverse = Element {
                    permutation: SparsePermutation::new(permutation.undone()),
                    word: self.moves.undo(&self.word),
                    cost,
                };
                level.insert(key, Rc::new(inverse));
                let key = self.product.inverse_key(base);
                if level.get(&key).is_none_or(|entry| cost < entry.cost) {
                    level.insert(key, Rc::new(Element { permutation, word: self.word.clone(), cost }));
                }
            }
            let Some(entry) = known else { break };
            self.push_word(&entry, false);
            if self.word.len() > self.limit {
                break;
            }
            self.product.times(entry.permutation.pairs().iter().copied());
            next = base + 1;
        }
        self.product.clear();
        self.word.clear();
    }
}
