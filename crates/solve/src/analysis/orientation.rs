//! The ways in which a piece can sit in its place.

use rustc_hash::FxHashMap;

use super::Permutation;
use super::subgroup::Subgroup;

/// A group of permutations of one piece's stickers, which need not commute. They are numbered from the
/// identity, 0.
#[derive(Debug)]
pub struct Orientations {
    elements: Vec<Permutation>,
    numbers: FxHashMap<Permutation, usize>,
    generators: Vec<Permutation>,
}

impl Orientations {
    pub(super) fn trivial(stickers: usize) -> Self {
        let identity = Permutation::identity(stickers);
        let numbers = [(identity.clone(), 0)].into_iter().collect();
        Self { elements: vec![identity], numbers, generators: Vec::new() }
    }

    /// Grows to hold a turn, unless that takes more than `limit` elements.
    pub(super) fn including(mut self, turn: Permutation, limit: usize) -> Option<Self> {
        if self.numbers.contains_key(&turn) {
            return Some(self);
        }
        self.generators.push(turn);
        let mut next = 0;
        while next < self.order() {
            for generator in &self.generators {
                self.numbers.entry(self.elements[next].then(generator)).or_insert_with_key(|found| {
                    self.elements.push(found.clone());
                    self.elements.len() - 1
                });
            }
            if self.order() > limit {
                return None;
            }
            next += 1;
        }
        Some(self)
    }

    /// The number of orientations.
    pub fn order(&self) -> usize {
        self.elements.len()
    }

    /// The orientations, in the order of their numbers.
    pub fn elements(&self) -> &[Permutation] {
        &self.elements
    }

    /// The number of `first` followed by `second`.
    pub fn product(&self, first: usize, second: usize) -> usize {
        self.number(&self.elements[first].then(&self.elements[second]))
    }

    pub(crate) fn number(&self, turn: &Permutation) -> usize {
        self.numbers[turn]
    }

    /// Grows a normal subgroup to hold an element, and with it all its conjugates.
    pub(super) fn include_conjugates(&self, subgroup: &mut Subgroup, element: usize) {
        if subgroup.include(element, |a, b| self.product(a, b)) {
            for by in &self.generators {
                let conjugate = by.inverse().then(&self.elements[element]).then(by);
                self.include_conjugates(subgroup, self.number(&conjugate));
            }
        }
    }

    /// The largest commutative quotient in which the `invisible` orientations count for nothing.
    pub(super) fn sums(&self, invisible: impl IntoIterator<Item = usize>) -> Sums {
        let pairs = self.generators.iter().flat_map(|a| self.generators.iter().map(move |b| (a, b)));
        let commutators = pairs.map(|(a, b)| self.number(&a.then(b).then(&b.then(a).inverse())));
        let mut kernel = Subgroup::trivial(self.order());
        commutators.chain(invisible).for_each(|element| self.include_conjugates(&mut kernel, element));

        let (mut values, mut examples) = (vec![None; self.order()], Vec::new());
        for element in 0..self.order() {
            if values[element].is_none() {
                for &member in kernel.members() {
                    values[self.product(element, member)] = Some(examples.len());
                }
                examples.push(element);
            }
        }
        let values: Vec<usize> = values.into_iter().flatten().collect();
        let row = |&a: &usize| Permutation::from_images(examples.iter().map(|&b| values[self.product(a, b)]));
        Sums { additions: examples.iter().map(row).collect(), values, examples }
    }
}

/// What orientations add up to, such as the thirds of a turn of a cube's corners. Values are numbered from 0.
#[derive(Debug)]
pub(super) struct Sums {
    /// For each orientation, its value.
    pub values: Vec<usize>,
    /// For each value, an orientation that has it.
    pub examples: Vec<usize>,
    /// For each value, what adding it does.
    pub additions: Vec<Permutation>,
}

impl Sums {
    pub fn count(&self) -> usize {
        self.examples.len()
    }

    /// The value of some orientations together.
    pub fn total(&self, orientations: impl IntoIterator<Item = usize>) -> usize {
        orientations
            .into_iter()
            .fold(0, |sum, orientation| self.additions[self.values[orientation]].image(sum))
    }
}
