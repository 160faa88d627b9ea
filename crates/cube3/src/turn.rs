//! The moves of a small cube, free of any puzzle file's notation.

use std::sync::LazyLock;

use hypertwist_puzzle::Metric;

use super::{Face, Place};

/// Which layers a [`Turn`] takes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The face that is looked at.
    pub face: Face,
    /// The layers that turn.
    pub block: Block,
    /// From 0 to 3.
    pub quarters: u8,
}

/// Where each facelet of a 3×3×3 goes.
pub type Destinations = [u8; 54];

impl Turn {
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
        match self.face {
            Face::R | Face::L => Self { face: self.face.opposite(), ..self.inverse() },
            _ => self.inverse(),
        }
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
