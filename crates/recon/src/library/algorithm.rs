//! An algorithm, and the cases that its inverse makes of a solved cube.

use crate::cube::masks::*;
use crate::cube::{self, Facelets, Pieces, Rotation, Turn, face};

/// What an algorithm is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AlgSet {
    /// Solves a pair, keeping the cross.
    Pair,
    /// Orients the last layer.
    Oll,
    /// Permutes it.
    Pll,
    /// Solves it, once its edges are oriented.
    Zbll,
    /// Solves the top corners, keeping Roux's blocks.
    Cmll,
}

impl AlgSet {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Pair, Self::Oll, Self::Pll, Self::Zbll, Self::Cmll];

    /// As the library's files write it.
    pub fn word(self) -> &'static str {
        ["f2l", "oll", "pll", "zbll", "cmll"][self as usize]
    }
}

/// What must agree between a cube and an algorithm's inverse for the algorithm to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// A slot, and where its edge and corner are.
    Pair(usize, [u8; 2]),
    /// Which stickers have the top colour.
    Orientation(u64),
    /// Where every piece is.
    Layer(Pieces),
    /// Where the corners are.
    Corners([u8; 8]),
}

impl Case {
    /// The cases of this kind on a cube: one for each unsolved pair, or else one at most.
    pub fn shown(purpose: AlgSet, plain: &Facelets) -> Vec<Self> {
        let (pieces, home) = (Pieces::of(plain), plain.at_home());
        let has = |mask: u64| home & mask == mask;
        match purpose {
            AlgSet::Pair if has(CROSS) => (0..4)
                .filter(|&slot| !has(PAIRS[slot]))
                .map(|slot| Self::Pair(slot, pieces.pair(slot)))
                .collect(),
            AlgSet::Oll if has(F2L) && !has(TOP_FACE) => vec![Self::Orientation(plain.showing(face::U))],
            AlgSet::Pll if has(F2L | TOP_FACE) && plain.top_turn_for(ALL).is_none() => {
                vec![Self::Layer(pieces)]
            }
            AlgSet::Zbll if has(F2L | TOP_CROSS) && !has(TOP_FACE) => vec![Self::Layer(pieces)],
            AlgSet::Cmll if has(BLOCKS) && plain.top_turn_for(TOP_CORNERS).is_none() => {
                vec![Self::Corners(pieces.corners)]
            }
            _ => Vec::new(),
        }
    }
}

/// A sequence that solves a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// What it is filed under.
    pub purpose: AlgSet,
    /// An OLL's number or a PLL's letter; the user's own label; or nothing.
    pub name: String,
    /// The shape that cubers group its case by, on the usual algorithm for an OLL or a PLL.
    pub group: String,
    /// Its moves.
    pub turns: Vec<Turn>,
}

impl Algorithm {
    /// The cases of this kind that it solves, up to a last turn of the top layer.
    pub fn cases(&self, purpose: AlgSet) -> Vec<Case> {
        let undo = cube::inverse(&self.turns);
        if purpose == AlgSet::Pair {
            return Case::shown(purpose, &Facelets::solved().after(&undo).centred());
        }
        // It may leave the cube held another way, and for Roux the middle slice turned.
        let kept = if purpose == AlgSet::Cmll { BLOCKS } else { F2L | CENTRES };
        let from = |end: Facelets, hold: &Rotation| end.held(hold).after(&undo);
        let Some(hold) = Rotation::all().iter().find(|hold| from(Facelets::solved(), hold).has(kept)) else {
            return Vec::new();
        };
        let ends = Turn::or_none(b'U').map(|turn| Facelets::solved().after(&turn));
        ends.into_iter().flat_map(|end| Case::shown(purpose, &from(end, hold))).collect()
    }

    /// "OLL 27" or "T perm", for a standard algorithm.
    pub fn case_name(&self) -> String {
        match self.purpose {
            AlgSet::Pll => format!("{} perm", self.name),
            _ => format!("{} {}", self.purpose.word().to_uppercase(), self.name),
        }
    }
}
