//! An algorithm, and the cases that its inverse makes of a solved cube.

use hypertwist_cube3::{Corners, Cube, Face, Facelets, Rotation, Turn};

use crate::cube;
use crate::cube::masks::*;

/// A set of algorithms, by the step that they solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AlgSet {
    /// Solves a pair, keeping the cross.
    Pair,
    /// Orients the last layer.
    Oll,
    /// Permutes the last layer.
    Pll,
    /// Solves the last layer, once its edges are oriented.
    Zbll,
    /// Solves the top corners, keeping Roux's blocks.
    Cmll,
}

impl AlgSet {
    /// Every set.
    pub const ALL: [Self; 5] = [Self::Pair, Self::Oll, Self::Pll, Self::Zbll, Self::Cmll];

    /// The set's name in the library's files.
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
    Layer(Cube),
    /// Where the corners are.
    Corners(Corners),
}

impl Case {
    /// The cases of this set on a cube: one for each unsolved pair, or else one at most.
    pub fn shown(set: AlgSet, relative: &Facelets) -> Vec<Self> {
        let home = relative.at_home();
        let has = |mask: u64| home & mask == mask;
        let pieces = || relative.cubies().into_iter();
        match set {
            AlgSet::Pair if has(CROSS) => pieces()
                .flat_map(|pieces| {
                    let open = (0..4).filter(|&slot| !has(PAIRS[slot]));
                    open.map(move |slot| Self::Pair(slot, cube::pair_positions(&pieces, slot)))
                })
                .collect(),
            AlgSet::Oll if has(F2L) && !has(TOP_FACE) => vec![Self::Orientation(relative.showing(Face::U))],
            AlgSet::Pll if has(F2L | TOP_FACE) && relative.auf_for(ALL).is_none() => {
                pieces().map(Self::Layer).collect()
            }
            AlgSet::Zbll if has(F2L | TOP_CROSS) && !has(TOP_FACE) => pieces().map(Self::Layer).collect(),
            AlgSet::Cmll if has(BLOCKS) && relative.auf_for(TOP_CORNERS).is_none() => {
                pieces().map(|pieces| Self::Corners(pieces.corners)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A sequence that solves a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// The set that it is filed under.
    pub set: AlgSet,
    /// An OLL's number or a PLL's letter; the user's own label; or nothing.
    pub name: String,
    /// The shape that cubers group its case by, on the usual algorithm for an OLL or a PLL.
    pub group: String,
    /// Its moves.
    pub turns: Vec<Turn>,
}

impl Algorithm {
    /// The cases of this set that it solves, up to a last AUF.
    pub fn cases(&self, set: AlgSet) -> Vec<Case> {
        let undo = cube::inverse(&self.turns);
        if set == AlgSet::Pair {
            return Case::shown(set, &Facelets::SOLVED.after(&undo).centred());
        }
        // The algorithm may leave the cube rotated, and for Roux the middle slice turned.
        let kept = if set == AlgSet::Cmll { BLOCKS } else { F2L | CENTRES };
        let from = |end: Facelets, rotation: &Rotation| end.rotated(rotation).after(&undo);
        let Some(rotation) =
            Rotation::all().iter().find(|rotation| from(Facelets::SOLVED, rotation).has(kept))
        else {
            return Vec::new();
        };
        let ends = Turn::AUFS.map(|turn| Facelets::SOLVED.after(&turn));
        ends.into_iter().flat_map(|end| Case::shown(set, &from(end, rotation))).collect()
    }

    /// "OLL 27" or "T perm", for a standard algorithm.
    pub fn case_name(&self) -> String {
        match self.set {
            AlgSet::Pll => format!("{} perm", self.name),
            _ => format!("{} {}", self.set.word().to_uppercase(), self.name),
        }
    }
}
