//! The search for words that cycle three pieces of one orbit and keep the orbits solved before it.
//!
//! Words are taken in order of length. Each gives longer ones: its commutator with the move that leaves fewest
//! stickers disturbed, its powers, and its conjugates. Of each length, only those that disturb least are expanded.

use std::cell::Cell;
use std::collections::BTreeMap;

use hypertwist_puzzle::{Cancelled, Job};

use super::constraints::ConstraintActions;
use super::moves::{MoveId, Moves, Word};
use super::pieces::Pieces;
use super::rng::SeededRng;
use crate::analysis::Orbit;

/// Longer words are left to the [reduction of supports](super::reduction), which is quicker at them.
const LONGEST_WORD: usize = 40;
/// The first attempts follow only words up to this length, and are at most this broad.
const SHORT_WORD: usize = 7;
const SHORT_BREADTH: usize = 800;
/// Words of up to this many moves are also drawn at random.
const LONGEST_RANDOM: usize = 8;
/// The most moves that one word is tried against.
const PARTNERS: usize = 300;
const MOST_FINDS: usize = 1_500;
/// Cycles this much longer than the best are kept too: they may spare a set-up.
const SLACK: usize = 2;
/// This many of the shortest cycles are also tried under every rotation of the puzzle.
const ROTATED_FINDS: usize = 24;

/// Words of about one length, each with the number of stickers that it disturbs.
#[derive(Default)]
struct LengthBucket {
    fresh: Vec<(usize, Word)>,
    conjugates: Vec<(usize, Word)>,
}

/// The search for one orbit's three-cycles.
pub(super) struct CommutatorSearch<'a> {
    moves: &'a Moves,
    pieces: &'a Pieces,
    constraints: &'a ConstraintActions,
    orbit: &'a Orbit,
    /// For each slot, whether it must stay as it is.
    kept: &'a [bool],
    /// The place of each of the orbit's slots.
    places: Vec<u16>,
    /// For each place, the moves that disturb it.
    movers: Vec<Vec<MoveId>>,
    rng: SeededRng,
    buckets: BTreeMap<usize, LengthBucket>,
    bucket: usize,
    found: Vec<Word>,
    best: usize,
    /// The work left, in stickers moved or compared.
    budget: Cell<u64>,
}

/// What a word does.
struct Effect {
    images: Vec<u16>,
    /// The disturbed slots of the orbit.
    own: Vec<u16>,
    /// The disturbed slots that must be kept.
    foreign: Vec<u16>,
}

impl<'a> CommutatorSearch<'a> {
    pub fn new(
        moves: &'a Moves,
        pieces: &'a Pieces,
        constraints: &'a ConstraintActions,
        orbit: &'a Orbit,
        kept: &'a [bool],
        budget: u64,
    ) -> Self {
        let (mut places, mut movers) = (vec![0; kept.len()], vec![Vec::new(); orbit.places().len()]);
        for (place, slots) in orbit.places().enumerate() {
            slots.iter().for_each(|slot| places[slot.index()] = place as u16);
        }
        for &id in &pieces.movers {
            pieces.move_table.moved(id).for_each(|(place, _)| movers[usize::from(place)].push(id));
        }
        let (buckets, found) = Default::default();
        Self {
            constraints,
            moves,
            pieces,
            orbit,
            kept,
            places,
            movers,
            rng: SeededRng::new(),
            buckets,
            bucket: 0,
            found,
            best: usize::MAX / 2,
            budget: budget.into(),
        }
    }

    /// The cycles that it finds, the shortest first. None is much longer than `known`. `rotations` holds, for some
    /// rotations of the puzzle, what each move becomes.
    pub fn run(
        mut self,
        known: Option<Word>,
        breadth: usize,
        rotations: &[Vec<MoveId>],
        job: &Job,
    ) -> Result<Vec<Word>, Cancelled> {
        // Where a narrow search misses a short cycle, a broader one is cheaper than going on to long words.
        let breadths = std::iter::successors(Some(breadth), |breadth| Some(4 * breadth));
        let short =
            breadths.take_while(|&breadth| breadth <= SHORT_BREADTH).map(|breadth| (breadth, SHORT_WORD));
        known.into_iter().for_each(|word| self.record(word));
        let attempts = short.filter(|_| self.found.is_empty()).chain([(breadth, LONGEST_WORD)]);
        for (breadth, longest) in attempts.collect::<Vec<_>>() {
            self.attempt(breadth, longest, job)?;
            if !self.found.is_empty() {
                self.prune_found();
                self.add_rotations(rotations);
                self.prune_found();
                break;
            }
        }
        Ok(self.found)
    }

    fn attempt(&mut self, breadth: usize, longest: usize, job: &Job) -> Result<(), Cancelled> {
        self.buckets = (1..=LONGEST_RANDOM).map(|length| (length, LengthBucket::default())).collect();
        while let Some((bucket, LengthBucket { fresh, conjugates })) = self.buckets.pop_first() {
            if bucket > longest || 2 * bucket + 2 > self.best + 1 || self.budget.get() == 0 {
                break;
            }
            self.bucket = bucket;
            let mut words = least_disturbing(fresh, breadth);
            if bucket == 1 {
                words.extend(
                    self.partners(&self.own_slots().collect::<Vec<_>>()).into_iter().map(|id| vec![id]),
                );
            }
            words.extend(least_disturbing(conjugates, breadth));
            let setups = (2 * breadth).div_ceil(words.len().max(1)).min(PARTNERS);
            for word in words {
                job.check()?;
                self.expand(&word, setups);
            }
            for _ in 0..if (2..=LONGEST_RANDOM).contains(&bucket) { breadth / 2 } else { 0 } {
                job.check()?;
                let word: Word = (0..bucket).map(|_| self.rng.pick(&self.pieces.movers)).collect();
                self.expand(&self.moves.join(&[&word]), 0);
            }
        }
        Ok(())
    }

    fn spend(&self, work: usize) {
        self.budget.set(self.budget.get().saturating_sub(work as u64));
    }

    fn own_slots(&self) -> impl Iterator<Item = u16> {
        self.orbit.slots().iter().map(|slot| slot.index() as u16)
    }

    fn effect(&self, word: &[MoveId]) -> Effect {
        let mut images: Vec<u16> = (0..self.places.len() as u16).collect();
        self.moves.apply(&mut images, &self.moves.undo(word));
        let is_disturbed = |&slot: &u16| images[usize::from(slot)] != slot;
        let own = self.own_slots().filter(is_disturbed).collect();
        let is_foreign = |slot: &u16| self.kept[usize::from(*slot)] && is_disturbed(slot);
        // On a puzzle with many layers, a short word comes near few of the slots.
        let near: usize = word.iter().map(|&id| self.moves.slots(id).len()).sum();
        self.spend(near + images.len() / 8);
        let foreign = if near < images.len() {
            let mut seen = vec![false; images.len()];
            let near = word.iter().flat_map(|&id| self.moves.slots(id)).copied().filter(is_foreign);
            near.filter(|&slot| !std::mem::replace(&mut seen[usize::from(slot)], true)).collect()
        } else {
            (0..images.len() as u16).filter(is_foreign).collect()
        };
        Effect { images, own, foreign }
    }

    fn expand(&mut self, word: &[MoveId], setups: usize) {
        if self.budget.get() == 0 {
            return;
        }
        let effect = self.effect(word);
        if effect.own.is_empty() {
            return;
        }
        if effect.foreign.is_empty() && effect.own.len() == self.cycle_size() {
            self.record_if_constraints_hold(word);
        }
        self.spend(4 * (effect.own.len() + effect.foreign.len()));
        self.offer_powers(word, &effect);
        self.offer_commutators(word, &effect);
        for _ in 0..setups {
            let setup = self.mover_of(&effect.own);
            let conjugate = self.moves.conjugate(&[setup], word);
            if let Some(bucket) = self.bucket_for(&conjugate) {
                bucket.conjugates.push((effect.own.len() + effect.foreign.len(), conjugate));
            }
        }
    }

    fn cycle_size(&self) -> usize {
        3 * self.orbit.width()
    }

    fn mover_of(&mut self, slots: &[u16]) -> MoveId {
        let place = self.places[usize::from(self.rng.pick(slots))];
        self.rng.pick(&self.movers[usize::from(place)])
    }

    /// Moves to try against a word that disturbs these slots, starting anywhere so that ties fall evenly.
    fn partners(&mut self, slots: &[u16]) -> Vec<MoveId> {
        if self.pieces.movers.len() > PARTNERS {
            return (0..PARTNERS).map(|_| self.mover_of(slots)).collect();
        }
        let mut partners = self.pieces.movers.clone();
        partners.rotate_left(self.rng.below(self.pieces.movers.len()));
        partners
    }

    fn offer_commutators(&mut self, word: &[MoveId], effect: &Effect) {
        let moves = self.moves;
        let commutator = |id| moves.join(&[word, &[id], &moves.undo(word), &[moves.inverse(id)]]);
        let (mut limit, mut least_disturbing) = (usize::MAX, None);
        for id in self.partners(&effect.own) {
            match self.commutator_size(effect, id, limit) {
                Some((own, 0)) if own == self.cycle_size() => {
                    limit = own;
                    if self.wants(2 * (moves.cost(word) + moves.cost(&[id]))) {
                        self.record(commutator(id));
                    }
                }
                Some((own, foreign)) => {
                    limit = (own + foreign - 1).max(self.cycle_size());
                    least_disturbing = Some((own + foreign, id));
                }
                None => {}
            }
        }
        if let Some((size, id)) = least_disturbing {
            self.offer(size, commutator(id));
        }
    }

    /// The own and foreign stickers that a commutator disturbs, if it moves a piece and they are within `limit`.
    fn commutator_size(&self, effect: &Effect, id: MoveId, limit: usize) -> Option<(usize, usize)> {
        let (word, turn) = (&effect.images, self.moves.images(id));
        // It disturbs each slot for which the order of the two matters. As many of those lie outside the word's
        // own slots as the move takes out of them.
        let compare = |slot: u16| {
            let turned = turn.of(slot);
            let ends = [word[usize::from(turned)], turn.of(word[usize::from(slot)])];
            (usize::from(ends[0] != ends[1]) + usize::from(ends[0] == turned), ends)
        };
        let (mut own, mut foreign, mut moves_a_piece) = (0, 0, false);
        for (done, &slot) in effect.own.iter().enumerate() {
            let (count, ends) = compare(slot);
            own += count;
            moves_a_piece |= self.places[usize::from(ends[0])] != self.places[usize::from(ends[1])];
            if own > limit {
                self.spend(done);
                return None;
            }
        }
        self.spend(effect.own.len());
        if !moves_a_piece {
            return None;
        }
        let is_too_large = |&slot: &u16| {
            foreign += compare(slot).0;
            own + foreign > limit
        };
        let stop = effect.foreign.iter().position(is_too_large);
        self.spend(stop.unwrap_or(effect.foreign.len()));
        stop.is_none().then_some((own, foreign))
    }

    fn offer_powers(&mut self, word: &[MoveId], effect: &Effect) {
        // By the length of their cycles, how many stickers there are; and the lengths of the pieces' cycles.
        let (mut stickers, mut piece_periods) = (BTreeMap::new(), Vec::new());
        let mut seen = vec![false; effect.images.len()];
        for (index, &first) in effect.own.iter().chain(&effect.foreign).enumerate() {
            let (mut slot, mut length, mut piece_period) = (usize::from(first), 0, None);
            while !std::mem::replace(&mut seen[slot], true) {
                (slot, length) = (usize::from(effect.images[slot]), length + 1);
                if index < effect.own.len() && self.places[slot] == self.places[usize::from(first)] {
                    piece_period.get_or_insert(length);
                }
            }
            if length > 0 {
                *stickers.entry(length).or_insert(0) += length;
                piece_periods.extend(piece_period);
            }
        }
        let stickers: Vec<(usize, usize)> = stickers.into_iter().collect();
        let mut least = effect.own.len() + effect.foreign.len();
        for power in 2..=self.best.min(2 * LONGEST_WORD) / word.len() {
            let left = stickers.iter().filter(|&&(length, _)| !power.is_multiple_of(length));
            let size = left.map(|&(_, count)| count).sum();
            if size < least && piece_periods.iter().any(|&piece_period| !power.is_multiple_of(piece_period)) {
                least = size;
                let repeated = self.moves.join(&vec![word; power]);
                if size == self.cycle_size() {
                    // Three pieces of the orbit would account for every disturbed sticker.
                    self.record_if_constraints_hold(&repeated);
                }
                self.offer(size, repeated);
            }
        }
    }

    fn offer(&mut self, size: usize, word: Word) {
        if let Some(bucket) = self.bucket_for(&word) {
            bucket.fresh.push((size, word));
        }
    }

    /// The bucket for a word, unless it is too long to help. Lengths are rounded up to three significant bits.
    fn bucket_for(&mut self, word: &[MoveId]) -> Option<&mut LengthBucket> {
        let cost = self.moves.cost(word).max(self.bucket + 1);
        let bucket = cost.next_multiple_of(1 << cost.ilog2().saturating_sub(2));
        (bucket <= LONGEST_WORD && 2 * bucket < self.best).then(|| self.buckets.entry(bucket).or_default())
    }

    fn wants(&self, cost: usize) -> bool {
        cost < self.best || cost <= self.best + SLACK && self.found.len() < MOST_FINDS
    }

    /// Unlike a commutator, a power may change the parity or the sum of an orbit that is still to be solved.
    fn record_if_constraints_hold(&mut self, word: &[MoveId]) {
        if self.wants(self.moves.cost(word)) && self.constraints.are_kept_by(word) {
            self.record(word.to_vec());
        }
    }

    /// Keeps a word that leaves the kept slots alone, if it is a cycle.
    fn record(&mut self, word: Word) {
        // A set-up round the word adds nothing that the table of cycles will not.
        let word = self.moves.without_setup(word);
        let cost = self.moves.cost(&word);
        if self.wants(cost) && self.pieces.cycle_of(&word).is_some() {
            self.best = self.best.min(cost);
            self.found.push(word);
        }
    }

    fn prune_found(&mut self) {
        self.found.retain(|word| self.moves.cost(word) <= self.best + SLACK);
        self.found.sort_by_cached_key(|word| (self.moves.cost(word), word.clone()));
        self.found.dedup();
    }

    fn add_rotations(&mut self, rotations: &[Vec<MoveId>]) {
        let shortest = self.found.partition_point(|word| self.moves.cost(word) == self.best);
        for index in (0..shortest).step_by(shortest.div_ceil(ROTATED_FINDS)) {
            for rotation in rotations {
                let word: Word = self.found[index].iter().map(|&id| rotation[id as usize]).collect();
                // A rotation may take the orbit, or those that are kept, to others.
                if self.pieces.cycle_of(&word).is_some() && self.effect(&word).foreign.is_empty() {
                    self.found.push(word);
                }
            }
        }
    }
}

/// The `count` words that disturb least, but not too many of one size, since those tend to be rotations of each
/// other.
fn least_disturbing(mut words: Vec<(usize, Word)>, count: usize) -> Vec<Word> {
    // Ties fall in a scattered order, for which the low bits of the moves are enough.
    let scatter = |word: &Word| super::hash(&word.iter().map(|&id| id as u16).collect::<Vec<_>>());
    words.sort_by_cached_key(|(size, word)| (*size, scatter(word)));
    words.dedup();
    let sizes = words.chunk_by(|a, b| a.0 == b.0);
    let quota = count.div_ceil(sizes.clone().count().clamp(1, 6));
    sizes.flat_map(|same| same.iter().take(quota)).take(count).map(|(_, word)| word.clone()).collect()
}
