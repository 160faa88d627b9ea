//! The moves of a small cube, free of any puzzle file's notation.

use std::sync::LazyLock;

use hypertwist_puzzle::{Metric, Puzzle, Twist};
use serde::{Deserialize, Serialize};

use super::{Face, Place};

/// Which layers a [`Turn`] takes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Block {
    /// The layer of the face.
    Outer,
    /// That layer and the middle one.
    Wide,
    /// The middle layer alone.
    Middle,
    /// The whole cube.
    Whole,
}

/// Some quarter turns of a block, clockwise as seen from `face`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Turn {
    /// The layers that turn.
    pub block: Block,
    /// The face that is looked at.
    pub face: Face,
    /// From 0 to 3.
    pub quarters: u8,
}

/// Where each facelet of a 3×3×3 goes.
pub type Destinations = [u8; 54];

impl Turn {
    /// The slice that follows L.
    pub const M: Self = Self::new(Face::L, Block::Middle);
    /// The rotation that follows R.
    pub const X: Self = Self::new(Face::R, Block::Whole);
    /// The rotation that follows U.
    pub const Y: Self = Self::new(Face::U, Block::Whole);
    /// The rotation that follows F.
    pub const Z: Self = Self::new(Face::F, Block::Whole);

    /// The four ways to adjust the U face: no turn, `U`, `U'` and `U2`.
    pub const AUFS: [Option<Self>; 4] = {
        let up = Self::outer(Face::U);
        [None, Some(up), Some(up.inverse()), Some(up.twice())]
    };

    /// A clockwise quarter turn.
    pub const fn new(face: Face, block: Block) -> Self {
        Self { face, block, quarters: 1 }
    }

    /// A clockwise quarter turn of a face.
    pub const fn outer(face: Face) -> Self {
        Self::new(face, Block::Outer)
    }

    /// This turn, repeated.
    pub const fn times(self, count: u8) -> Self {
        Self { quarters: self.quarters * count % 4, ..self }
    }

    /// This turn, done twice.
    pub const fn twice(self) -> Self {
        self.times(2)
    }

    /// The turn that undoes this one.
    pub const fn inverse(self) -> Self {
        self.times(3)
    }

    /// The turn as it looks with left and right exchanged.
    pub const fn mirrored(self) -> Self {
        match (self.face, self.block) {
            (Face::R | Face::L, Block::Middle | Block::Whole) => self,
            (Face::R | Face::L, _) => Self { face: self.face.opposite(), ..self.inverse() },
            _ => self.inverse(),
        }
    }

    /// Whether it turns the whole cube.
    pub fn is_rotation(self) -> bool {
        self.block == Block::Whole
    }

    /// Whether a search by face turns should try it next: never the same face again, and opposite faces in
    /// one order only.
    #[inline]
    pub fn may_follow(self, last: Option<Self>) -> bool {
        last.is_none_or(|last| last.face.axis() != self.face.axis() || last.face < self.face)
    }

    /// The cost in moves: a middle layer slides along two cuts, the whole cube along none.
    pub fn length(self, metric: Metric) -> usize {
        let cuts = match self.block {
            Block::Outer | Block::Wide => 1,
            Block::Middle => 2,
            Block::Whole => 0,
        };
        match (self.quarters, metric) {
            (0, _) => 0,
            (2, Metric::Qtm) => 2 * cuts,
            _ => cuts,
        }
    }

    /// Where the sticker on `face` of `place` goes.
    pub fn carry(self, place: Place, face: Face) -> (Place, Face) {
        let moves = match self.block {
            Block::Outer => place.has(self.face),
            Block::Wide => !place.has(self.face.opposite()),
            Block::Middle => !place.has(self.face) && !place.has(self.face.opposite()),
            Block::Whole => true,
        };
        if !moves {
            return (place, face);
        }
        let turned = |face: Face| (0..self.quarters).fold(face, |face, _| face.turned(self.face));
        (place.faces().map(turned).collect(), turned(face))
    }

    /// The turn that does what a twist of a 3×3×3 does. `R0` and `{1,3}R` have none.
    pub fn of_twist(cube: &Puzzle, twist: Twist) -> Option<Self> {
        let mut sources: [u8; 54] = std::array::from_fn(|index| index as u8);
        cube.permute(&mut sources, twist);
        Self::all_written().find(|turn| *turn.inverse().destinations() == sources)
    }

    /// Moves a value for each facelet of a 3×3×3 as the turn moves the stickers.
    pub fn permute<T: Copy>(self, values: &[T; 54]) -> [T; 54] {
        let sources = self.inverse().destinations();
        std::array::from_fn(|index| values[usize::from(sources[index])])
    }

    /// Where the turn takes each facelet of a 3×3×3.
    pub fn destinations(self) -> &'static Destinations {
        static TABLE: LazyLock<[[[Destinations; 4]; 4]; 6]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                [Block::Outer, Block::Wide, Block::Middle, Block::Whole].map(|block| {
                    [0, 1, 2, 3].map(|quarters| {
                        std::array::from_fn(|index| {
                            let (place, side) = Place::of_facelet(index);
                            let (place, side) = Turn { face, block, quarters }.carry(place, side);
                            place.facelet(side, 3) as u8
                        })
                    })
                })
            })
        });
        &TABLE[self.face.index()][self.block as usize][usize::from(self.quarters)]
    }
}
