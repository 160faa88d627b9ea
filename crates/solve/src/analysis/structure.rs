//! What a solver keeps of an analysis: the orbits and their links, without the puzzle.

use hypertwist_puzzle::{ColorId, Slot};
use num_bigint::BigUint;

use super::links::{self, Links};
use super::{Analysis, Orbit, Permutation};

#[derive(Debug)]
pub(crate) struct Structure {
    /// The smallest come first.
    pub orbits: Vec<Orbit>,
    links: Links,
}

/// Why twists do not reach some colours, with the number of the orbit at fault. A greater one was found later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    /// The orbit does not show its own pieces.
    Pieces(usize),
    /// It shows them as twists cannot arrange them.
    Arrangement(usize),
}

impl From<Analysis<'_>> for Structure {
    fn from(analysis: Analysis) -> Self {
        Self { orbits: analysis.orbits, links: analysis.links }
    }
}

impl Structure {
    /// The size of the group that acts on the links: the free orbits' invariants and the others' slots.
    pub fn link_group_order(&self) -> BigUint {
        self.links.order()
    }

    /// What a twist, given as a permutation of all slots, does to the links.
    pub fn on_links(&self, twist: &Permutation) -> Permutation {
        let motions: Vec<_> = self.orbits.iter().map(|orbit| orbit.motion_of(twist)).collect();
        links::reduce(&self.orbits, &motions)
    }

    /// What twists can do to the links that leaves only the free orbits to solve, each by itself.
    pub fn settling(&self, color: impl Fn(Slot) -> ColorId) -> Result<Permutation, Fault> {
        let motion = |(index, orbit): (usize, &Orbit)| orbit.motion_to(&color).ok_or(Fault::Pieces(index));
        let motions: Vec<_> = self.orbits.iter().enumerate().map(motion).collect::<Result<_, _>>()?;
        self.links.undoing(&self.orbits, &motions).map_err(Fault::Arrangement)
    }
}
