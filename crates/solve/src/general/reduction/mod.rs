//! Finds three-cycles on any puzzle, by reducing the support of words: the stickers that they disturb.
//!
//! Two words whose supports barely overlap have a commutator with a small support, two that nearly agree have a small
//! quotient, and a power drops the cycles whose length divides it. A pool keeps the words with the smallest supports
//! for their length, and combines them until one only cycles three pieces. That orbit can be solved last. It then
//! stops counting, which shrinks every support, and the search goes on for the orbit before it.
//!
//! A sweep of the pool that finds nothing is followed by one with more work, longer set-ups and longer words. Every
//! free orbit has such cycles, and random words are among those tried, so the search always ends.

mod pool;

use std::collections::BTreeMap;
use std::rc::Rc;

use hypertwist_puzzle::{Cancelled, Job};

use self::pool::{BUCKET_SIZE, Element, Pairs, Pool, bucket_of};
use super::constraints::ConstraintActions;
use super::moves::{MoveId, Moves, Word};
use super::plan::Plan;
use super::rng::SeededRng;

/// The stickers compared for one bucket in one sweep, divided among the orbits, and the least that one orbit gets.
const BUCKET_WORK: usize = 12_000_000;
const LEAST_BUCKET_WORK: usize = 200_000;
/// What a trial costs beyond the stickers that it compares.
const TRIAL_WORK: usize = 24;
/// The limits on lengths in the first sweep. All three grow with each sweep that fails.
const LONGEST_WORD: usize = 4_096;
const LONGEST_SEED: usize = 8;
const LONGEST_SETUP: usize = 6;
const HIGHEST_POWER: usize = 420;

/// The search, which gives the orbits one at a time from the last to be solved.
pub(super) struct Reduction<'a> {
    moves: &'a Moves,
    pool: Pool<'a>,
    /// For each slot, the blocks of moves that hold it.
    blocks: Vec<Vec<u32>>,
    bucket_work: usize,
    /// Sweeps that have found nothing for the present orbit.
    failures: usize,
    rng: SeededRng,
    /// The images under the word that is being expanded, and under its partner. Otherwise the identity.
    first: Vec<u16>,
    second: Vec<u16>,
}

impl<'a> Reduction<'a> {
    pub fn new(plan: &'a Plan, constraints: &'a ConstraintActions, free: &[usize]) -> Self {
        let (moves, degree) = (&plan.moves, plan.solved.len());
        let mut blocks = vec![Vec::new(); degree];
        for (index, block) in (0..).zip(moves.blocks()) {
            block.slots.iter().for_each(|&slot| blocks[usize::from(slot)].push(index));
        }
        let identity: Vec<u16> = (0..degree as u16).collect();
        Self {
            moves,
            pool: Pool::new(plan, constraints, free),
            blocks,
            bucket_work: (BUCKET_WORK / free.len()).max(LEAST_BUCKET_WORK),
            failures: 0,
            rng: SeededRng::new(),
            first: identity.clone(),
            second: identity,
        }
    }

    /// One of the orbits that are left, and a cycle of it that keeps all the others.
    pub fn last_orbit(&mut self, job: &Job) -> Result<(usize, Word), Cancelled> {
        self.failures = 0;
        let mut sweeps = 0;
        loop {
            self.sweep(job)?;
            sweeps += 1;
            match self.pool.cheapest_find() {
                // The longer a cycle, the more there is to gain by looking further.
                Some((orbit, cost)) if cost < 32 << sweeps => return Ok((orbit, self.pool.take_find(orbit))),
                Some(_) => {}
                None => self.failures += 1,
            }
        }
    }

    /// The most that a word may cost and still be of use.
    fn cost_limit(&self) -> usize {
        self.pool
            .cheapest_find()
            .map_or(LONGEST_WORD << (self.failures / 2).min(16), |(_, cost)| cost + cost / 4)
    }

    fn sweep(&mut self, job: &Job) -> Result<(), Cancelled> {
        let work = self.bucket_work.saturating_mul(1 + self.failures * self.failures / 4);
        self.seed(2 * work, job)?;
        let mut next = 0;
        loop {
            let bucket = self.pool.buckets(next..=next.max(self.cost_limit() / 2)).next();
            let Some((bucket, elements)) = bucket.map(|(cost, bucket)| (cost, bucket.to_vec())) else {
                return Ok(());
            };
            for element in elements {
                job.check()?;
                self.expand(&element, work / BUCKET_SIZE);
            }
            next = bucket + 1;
        }
    }

    /// Offers random words and their powers.
    fn seed(&mut self, work: usize, job: &Job) -> Result<(), Cancelled> {
        let free: Vec<u16> = (0..self.first.len() as u16).filter(|&slot| self.pool.is_free(slot)).collect();
        let mut done = 0;
        while done < work {
            job.check()?;
            let (mut slot, mut word) = (self.rng.pick(&free), Word::new());
            for _ in 0..=self.rng.below(LONGEST_SEED + self.failures) {
                let id = self.mover_of(slot);
                self.moves.push(&mut word, id);
                slot = self.rng.pick(self.moves.slots(id));
                done += self.moves.slots(id).len() + TRIAL_WORK;
            }
            let sources = self.moves.after(&self.second, &word);
            let pairs: Pairs = sources
                .into_iter()
                .zip(0..)
                .filter(|&(from, to)| from != to && self.pool.counts(to))
                .collect();
            done += self.first.len() / 4 + 4 * pairs.len();
            let element = Element { cost: self.moves.cost(&word), pairs, word };
            load(&mut self.first, &element.pairs);
            self.offer_powers(&element);
            unload(&mut self.first, &element.pairs);
            self.pool.offer(element.pairs, element.word);
        }
        Ok(())
    }

    fn mover_of(&mut self, slot: u16) -> MoveId {
        let block = self.rng.pick(&self.blocks[usize::from(slot)]);
        let ids = &self.moves.blocks()[block as usize].ids;
        ids.start + self.rng.below(ids.len()) as MoveId
    }

    /// Combines a word with many partners, each under a growing set-up, and offers the best of each cost.
    fn expand(&mut self, element: &Element, work: usize) {
        load(&mut self.first, &element.pairs);
        self.offer_powers(element);
        let cheaper: Vec<Rc<Element>> =
            self.pool.buckets(..=bucket_of(element.cost)).flat_map(|(_, bucket)| bucket).cloned().collect();
        let (mut best, mut done, limit) = (BTreeMap::new(), 0, self.cost_limit());
        while done < work {
            let (mut pairs, word) = match self.rng.below(3) {
                0 => (element.pairs.clone(), element.word.clone()),
                1 if !cheaper.is_empty() => {
                    let other = &cheaper[self.rng.below(cheaper.len())];
                    (other.pairs.clone(), other.word.clone())
                }
                _ => {
                    let (slot, _) = self.rng.pick(&element.pairs);
                    let id = self.mover_of(slot);
                    (
                        self.moves
                            .pairs(id)
                            .filter(|&(from, to)| from != to && self.pool.counts(from))
                            .collect(),
                        vec![id],
                    )
                }
            };
            let (mut setup, cost) = (Word::new(), self.moves.cost(&word));
            done += pairs.len() + TRIAL_WORK + word.len() / 2;
            for _ in 0..=self.rng.below(LONGEST_SETUP + 2 * self.failures) {
                let cost = element.cost + cost + 2 * self.moves.cost(&setup);
                if pairs.is_empty() || cost > limit {
                    break;
                }
                load(&mut self.second, &pairs);
                let partner = || self.moves.conjugate(&self.moves.undo(&setup), &word);
                self.combine(element, &pairs, partner, cost, limit, &mut best);
                unload(&mut self.second, &pairs);
                done += pairs.len() + TRIAL_WORK;

                let (slot, _) = self.rng.pick(&pairs);
                let id = self.mover_of(slot);
                let images = self.moves.images(id);
                pairs.iter_mut().for_each(|pair| *pair = (images.of(pair.0), images.of(pair.1)));
                self.moves.push(&mut setup, id);
            }
        }
        unload(&mut self.first, &element.pairs);
        best.into_values().for_each(|(pairs, word)| self.pool.offer(pairs, word));
    }

    /// Keeps the products and the commutator of the two loaded words, which together cost so much, where they are best.
    fn combine(
        &self,
        element: &Element,
        pairs: &Pairs,
        partner: impl Fn() -> Word,
        cost: usize,
        limit: usize,
        best: &mut BTreeMap<usize, (Pairs, Word)>,
    ) {
        let (first, second) =
            (|slot: u16| self.first[usize::from(slot)], |slot: u16| self.second[usize::from(slot)]);
        let (mut shared, mut product, mut quotient, mut commutator) = (0, 0, 0, 0);
        for &(from, to) in pairs {
            let (moved, both) = (first(from), first(to));
            shared += usize::from(moved != from);
            product += usize::from(both != from);
            quotient += usize::from(moved != to);
            // A commutator disturbs each slot for which the order matters. As many of those lie outside the
            // partner's support as the first word takes out of it.
            commutator += usize::from(both != second(moved)) + usize::from(second(moved) == moved);
        }
        if shared == 0 {
            return;
        }
        let moves = self.moves;
        let support = || {
            let others = pairs.iter().filter(|&&(slot, _)| first(slot) == slot);
            element.pairs.iter().chain(others).map(|&(slot, _)| slot)
        };
        let mut keep =
            |size: usize, cost: usize, pair: &dyn Fn(u16) -> (u16, u16), word: &dyn Fn() -> Word| {
                let bucket = bucket_of(cost);
                let is_best = best.get(&bucket).is_none_or(|(pairs, _)| size < pairs.len());
                // The last step to a cycle may enlarge a support, as from a swap of two pieces.
                if size > 0
                    && cost <= limit
                    && is_best
                    && size <= element.pairs.len().max(3 * pairs.len().min(32))
                {
                    let pairs: Pairs = support().map(pair).filter(|(from, to)| from != to).collect();
                    if self.pool.moves_a_free_piece(&pairs) {
                        best.insert(bucket, (pairs, word()));
                    }
                }
            };
        let (own, rest) = (&element.word[..], element.pairs.len() - shared);
        keep(rest + product, cost, &|slot| (slot, first(second(slot))), &|| moves.join(&[&partner(), own]));
        keep(rest + quotient, cost, &|slot| (second(slot), first(slot)), &|| {
            moves.join(&[&moves.undo(&partner()), own])
        });
        keep(commutator, 2 * cost, &|slot| (second(first(slot)), first(second(slot))), &|| {
            let partner = partner();
            moves.join(&[&moves.undo(&partner), &moves.undo(own), &partner, own])
        });
    }

    /// Offers each power of the loaded word that has a smaller support than the lower ones.
    fn offer_powers(&mut self, element: &Element) {
        let mut cycles: Vec<Vec<u16>> = Vec::new();
        let mut seen = vec![false; self.first.len()];
        for &(start, _) in &element.pairs {
            let slots = std::iter::successors(Some(start), |&slot| Some(self.first[usize::from(slot)]));
            let cycle: Vec<u16> =
                slots.take_while(|&slot| !std::mem::replace(&mut seen[usize::from(slot)], true)).collect();
            cycles.extend(Some(cycle).filter(|cycle| !cycle.is_empty()));
        }
        let mut stickers = BTreeMap::new();
        cycles.iter().for_each(|cycle| *stickers.entry(cycle.len()).or_insert(0) += cycle.len());
        let stickers: Vec<(usize, usize)> = stickers.into_iter().collect();
        let mut least = element.pairs.len();
        let highest = (HIGHEST_POWER << self.failures.min(8)).min(self.cost_limit() / element.cost.max(1));
        for power in
            (2..=highest).filter(|power| stickers.iter().any(|(length, _)| power.is_multiple_of(*length)))
        {
            let left = stickers.iter().filter(|(length, _)| !power.is_multiple_of(*length));
            let size: usize = left.map(|(_, count)| count).sum();
            if 0 < size && size < least && self.pool.would_keep(size, power * element.cost) {
                let left = cycles.iter().filter(|cycle| !power.is_multiple_of(cycle.len()));
                let turned =
                    |cycle: &[u16], index: usize| (cycle[index], cycle[(index + power) % cycle.len()]);
                let pairs: Pairs =
                    left.flat_map(|cycle| (0..cycle.len()).map(|index| turned(cycle, index))).collect();
                if self.pool.moves_a_free_piece(&pairs) {
                    least = size;
                    self.pool.offer(pairs, self.moves.join(&vec![&element.word[..]; power]));
                }
            }
        }
    }
}

fn load(images: &mut [u16], pairs: &Pairs) {
    pairs.iter().for_each(|&(from, to)| images[usize::from(from)] = to);
}

fn unload(images: &mut [u16], pairs: &Pairs) {
    pairs.iter().for_each(|&(from, _)| images[usize::from(from)] = from);
}
