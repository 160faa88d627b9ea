//! What the searches look up. Small and large tables are the same but for how far they see.

mod bytes;
mod gate;
mod make;
mod near;
mod tails;
mod words;

pub(crate) use self::gate::Gate;
pub(crate) use self::near::Near;
pub(crate) use self::tails::Tails;
use self::words::Words;
use crate::cosets::Cosets;
use crate::moves::{MOVES, Move};
use crate::order::Order;
use crate::symmetry::{Symmetry, UPRIGHT};

/// How far a set of tables sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The last moves of phase one that are looked up, not searched for.
    pub(crate) tails: usize,
    /// The last moves of phase one in which hopeless branches are dropped.
    pub(crate) gates: usize,
    /// The same for phase two.
    pub(crate) near: usize,
    /// A proof tries every solution of up to this many moves, and no more.
    pub(crate) reach: usize,
    /// The last round of a hunt that has nothing to show yet.
    pub(crate) patience: usize,
}

impl Size {
    /// For tests: made in a moment, and slow to search with.
    pub const TINY: Self = Self { tails: 4, gates: 6, near: 6, reach: 12, patience: 11 };
    /// Made whenever they are needed.
    pub const SMALL: Self = Self { tails: 6, gates: 8, near: 8, reach: 15, patience: 15 };
    /// Worth keeping in a file.
    pub const LARGE: Self = Self { tails: tails::LONGEST, gates: 9, near: 9, reach: 17, patience: 15 };

    /// See [`Gate::fold`]. Few cosets are near the subgroup, so their gates can be small.
    fn fold(self, moves: usize) -> u32 {
        let eight = u32::from(self != Self::LARGE);
        [14, 14, 14, 14, 11, 8, 5, 3, eight, 0][moves]
    }
}

/// A set of tables, in memory or mapped from a file.
pub struct Tables {
    pub(crate) size: Size,
    pub(crate) cosets: Cosets,
    /// What each move does when it is seen through each upright symmetry.
    pub(crate) orders: [[Order; MOVES]; UPRIGHT],
    /// Each of these has an item for each number of moves, from nought.
    tails: Vec<[Words; 2]>,
    gates: Vec<Words>,
    near: Vec<Words>,
}

impl Tables {
    fn without_contents(size: Size) -> Self {
        let orders = Symmetry::upright().each_ref().map(|symmetry| {
            std::array::from_fn(|seen| Order::of(symmetry.real_move(Move(seen as u8)).cube()))
        });
        Self { size, cosets: Cosets::new(), orders, tails: Vec::new(), gates: Vec::new(), near: Vec::new() }
    }

    /// The memory that they take, but for half a megabyte that is the same at every size.
    pub fn bytes(&self) -> usize {
        self.sections().map(size_of_val).sum()
    }

    fn sections(&self) -> impl Iterator<Item = &[u64]> {
        self.tails.iter().flatten().chain(&self.gates).chain(&self.near).map(|words| &**words)
    }

    pub(crate) fn tails(&self, moves: usize) -> Tails<'_> {
        Tails::new(moves, &self.tails[moves])
    }

    /// None if the tables do not see that far.
    pub(crate) fn gate(&self, moves: usize) -> Option<Gate<'_>> {
        self.gates.get(moves).map(|words| Gate { words, fold: self.size.fold(moves) })
    }

    pub(crate) fn near(&self) -> Vec<Near<'_>> {
        self.near.iter().map(|words| Near(words)).collect()
    }
}
