//! Subgroups of a group whose elements are numbered, with the identity as 0.

/// A subgroup with all its members listed.
#[derive(Debug)]
pub(super) struct Subgroup {
    generators: Vec<usize>,
    members: Vec<usize>,
    contains: Vec<bool>,
}

impl Subgroup {
    /// The identity alone, in a group of this order.
    pub fn trivial(order: usize) -> Self {
        let contains = (0..order).map(|element| element == 0).collect();
        Self { generators: Vec::new(), members: vec![0], contains }
    }

    pub fn generators(&self) -> &[usize] {
        &self.generators
    }

    /// The members, the identity first.
    pub fn members(&self) -> &[usize] {
        &self.members
    }

    pub fn contains(&self, element: usize) -> bool {
        self.contains[element]
    }

    /// Grows to hold an element. Says whether that was new.
    pub fn include(&mut self, element: usize, product: impl Fn(usize, usize) -> usize) -> bool {
        if self.contains(element) {
            return false;
        }
        self.generators.push(element);
        let mut next = 0;
        while let Some(&member) = self.members.get(next) {
            for &generator in &self.generators {
                let found = product(member, generator);
                if !std::mem::replace(&mut self.contains[found], true) {
                    self.members.push(found);
                }
            }
            next += 1;
        }
        true
    }
}
