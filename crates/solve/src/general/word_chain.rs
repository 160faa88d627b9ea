//! A stabiliser chain that knows a short word for each entry, filled by Minkwitz's method.
//!
//! It settles the links: the parities and sums of the free orbits, and every piece of the others.

use std::collections::BTreeMap;

use hypertwist_puzzle::Job;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::moves::{MoveId, Moves, Word};
use crate::SolveError;
use crate::analysis::{Permutation, Structure};

/// Points moved and moves copied, before the chain is given up.
const WORK_LIMIT: u64 = 6_000_000_000;
/// Rounds spent on shorter words once the chain is complete.
const POLISHING_ROUNDS: usize = 12;
const LONGEST_WORD: usize = 20_000;

#[derive(Clone, Serialize, Deserialize)]
struct Element {
    permutation: Permutation,
    word: Word,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WordChain {
    /// The points that some move disturbs. The chain numbers them from 0.
    points: Vec<usize>,
    /// For each point and each image of it: an element that brings it back and fixes all earlier points.
    levels: Vec<BTreeMap<usize, Element>>,
    work: u64,
}

impl WordChain {
    pub fn new(structure: &Structure, moves: &Moves, job: &Job) -> Result<Self, SolveError> {
        const LABEL: &str = "Learning to settle parities";
        let mut by_cost: Vec<MoveId> = moves.ids().collect();
        by_cost.sort_by_key(|&id| moves.cost(&[id]));
        let (mut seen, mut actions) = (FxHashSet::default(), Vec::new());
        for (done, id) in by_cost.into_iter().enumerate() {
            job.check()?;
            job.report(LABEL, done as f32 / moves.len() as f32);
            let action =
                structure.on_links(&Permutation::from_images(moves.images(id).iter().map(|&to| to.into())));
            if !action.is_identity() && seen.insert(action.clone()) {
                actions.push((id, action));
            }
        }
        let degree = actions.first().map_or(0, |(_, action)| action.degree());
        let points: Vec<usize> = (0..degree)
            .filter(|&point| actions.iter().any(|(_, action)| action.image(point) != point))
            .collect();
        let mut chain = Self { levels: vec![BTreeMap::new(); points.len()], points, work: 0 };
        let generators: Vec<Element> = actions
            .iter()
            .map(|(id, action)| Element { permutation: chain.restrict(action), word: vec![*id] })
            .collect();
        if !generators.is_empty() {
            chain.fill(&generators, &structure.link_group_order(), moves, job)?;
        }
        Ok(chain)
    }

    fn restrict(&self, action: &Permutation) -> Permutation {
        let number = |point| self.points.partition_point(|&other| other < point);
        Permutation::from_images(self.points.iter().map(|&point| number(action.image(point))))
    }

    fn fill(
        &mut self,
        generators: &[Element],
        order: &BigUint,
        moves: &Moves,
        job: &Job,
    ) -> Result<(), SolveError> {
        let (mut dice, mut limit, mut polished) = (Dice::new(), 8, 0);
        generators.iter().for_each(|generator| self.offer(generator.clone(), limit, moves));
        while polished < POLISHING_ROUNDS {
            let entries: Vec<Element> = self.levels.iter().flat_map(BTreeMap::values).cloned().collect();
            for _ in 0..(40 * entries.len()).min(20_000) {
                job.check()?;
                let mut walk = generators[dice.below(generators.len())].clone();
                for _ in 0..dice.below(8) {
                    walk = self.product(&walk, &generators[dice.below(generators.len())], moves);
                }
                // Entries from one depth on multiply to something that is as deep, and so is still short there.
                let first = dice.below(entries.len());
                let (deep, deeper) = (&entries[first], &entries[first + dice.below(entries.len() - first)]);
                let turn = &generators[dice.below(generators.len())];
                let shifted = self.product(&turn.inverse(moves), deep, moves);
                let offers = [
                    walk,
                    self.product(deep, deeper, moves),
                    self.product(deeper, deep, moves),
                    self.product(&shifted, turn, moves),
                ];
                offers.into_iter().for_each(|element| self.offer(element, limit, moves));
            }
            let size: BigUint = self.levels.iter().map(|level| level.len() + 1).product();
            job.report("Learning the linked pieces", size.bits() as f32 / order.bits() as f32);
            match (size == *order, self.work > WORK_LIMIT) {
                (true, true) => break,
                (true, false) => polished += 1,
                (false, true) => return Err(SolveError::TooTangled),
                (false, false) => limit = (limit + limit / 4).min(LONGEST_WORD),
            }
        }
        Ok(())
    }

    fn product(&mut self, first: &Element, second: &Element, moves: &Moves) -> Element {
        self.work += (first.work() + second.word.len()) as u64;
        first.then(second, moves)
    }

    /// Sifts an element down, leaving it wherever it fills a gap or is shorter than what is there.
    fn offer(&mut self, mut element: Element, limit: usize, moves: &Moves) {
        for point in 0..self.points.len() {
            let image = element.permutation.image(point);
            if image == point {
                continue;
            }
            if element.word.len() > limit {
                return;
            }
            let level = &mut self.levels[point];
            let cost = moves.cost(&element.word);
            let is_beaten =
                |entry: Option<&Element>| entry.is_none_or(|entry| cost < moves.cost(&entry.word));
            let rest = level.get(&image).map(|entry| element.then(entry, moves));
            self.work += element.work() as u64;
            if is_beaten(level.get(&image)) {
                let inverse = element.inverse(moves);
                let source = inverse.permutation.image(point);
                level.insert(image, inverse);
                if is_beaten(level.get(&source)) {
                    level.insert(source, element);
                }
            }
            let Some(rest) = rest else { return };
            element = rest;
        }
    }

    /// Words that together do this to the links, each bringing one more point home.
    pub fn words_for(&self, action: &Permutation) -> Option<Vec<&[MoveId]>> {
        let (mut rest, mut words) = (self.restrict(action).inverse(), Vec::new());
        for (point, level) in self.levels.iter().enumerate() {
            if rest.image(point) != point {
                let entry = level.get(&rest.image(point))?;
                rest = rest.then(&entry.permutation);
                words.push(&entry.word[..]);
            }
        }
        Some(words)
    }
}

impl Element {
    fn then(&self, next: &Self, moves: &Moves) -> Self {
        Self {
            permutation: self.permutation.then(&next.permutation),
            word: moves.join(&[&self.word, &next.word]),
        }
    }

    fn inverse(&self, moves: &Moves) -> Self {
        Self { permutation: self.permutation.inverse(), word: moves.undo(&self.word) }
    }

    /// Roughly what a product with it costs.
    fn work(&self) -> usize {
        64 + self.permutation.degree() + 4 * self.word.len()
    }
}
