//! Everything that the method asks a person to learn by heart.

use crate::cube::{Block, Face, Turn};

const U: Turn = Turn::outer(Face::U);
const R: Turn = Turn::outer(Face::R);
const F: Turn = Turn::outer(Face::F);
const D: Turn = Turn::outer(Face::D);
const L: Turn = Turn::outer(Face::L);
const E: Turn = Turn::new(Face::D, Block::Middle);
const M2: Turn = Turn::new(Face::L, Block::Middle).twice();

/// Takes the corner above the front right place down into it, its right sticker to the bottom.
pub(super) const CORNER_DROP: Algorithm = Algorithm::new("Corner drop", &[R, U, R.inverse()]);

/// Takes the corner above the front right place down into it, its top sticker to the bottom.
pub(super) const CORNER_ROLL: Algorithm =
    Algorithm::new("Corner roll", &[R, U.twice(), R.inverse(), U.inverse(), R, U, R.inverse()]);

/// Takes the top front edge to the front right, its front sticker still in front.
pub(super) const EDGE_DROP: Algorithm =
    Algorithm::new("Edge drop", &[U, R, U.inverse(), R.inverse(), U.inverse(), F.inverse(), U, F]);

/// Swaps the two top corners on the right.
pub(super) const CORNER_SWAP: Algorithm =
    Algorithm::new("Corner swap", &[L, U.inverse(), R.inverse(), U, L.inverse(), U.inverse(), R, U.twice()]);

/// Moves the top edges other than the left one clockwise. The corners keep their places.
pub(super) const EDGE_CYCLE: Algorithm =
    Algorithm::new("Edge cycle", &[R, U, R.inverse(), U, R, U.twice(), R.inverse(), U.twice()]);

/// Swaps each top edge with the one across from it.
pub(super) const DOUBLE_SWAP: Algorithm = Algorithm::new("Double swap", &[M2, U, M2, U.twice(), M2, U, M2]);

/// Flips the top front edge and changes nothing else in the top layer.
pub(super) const FLIP: Algorithm = Algorithm::new("Flip", &[F, E, F.twice(), E.twice(), F]);

/// Twirls the top front right corner, its front sticker to the top, and nothing else in the top layer.
pub(super) const TWIRL: Algorithm = Algorithm::new("Twirl", &[R.inverse(), D, R, F, D, F.inverse()]);

/// The side of the cube on which an algorithm works. Algorithms are written for the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hand {
    Right,
    Left,
}

impl Hand {
    pub fn face(self) -> Face {
        match self {
            Self::Right => Face::R,
            Self::Left => Face::L,
        }
    }

    pub fn word(self) -> &'static str {
        self.face().word()
    }

    /// A right-handed turn, made with this hand.
    pub fn turn(self, turn: Turn) -> Turn {
        match self {
            Self::Right => turn,
            Self::Left => turn.mirrored(),
        }
    }
}

/// A named sequence of turns, which may be mirrored or inverted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Algorithm {
    name: &'static str,
    turns: &'static [Turn],
    hand: Hand,
    backwards: bool,
}

impl Algorithm {
    const fn new(name: &'static str, turns: &'static [Turn]) -> Self {
        Self { name, turns, hand: Hand::Right, backwards: false }
    }

    pub fn with(self, hand: Hand) -> Self {
        Self { hand, ..self }
    }

    pub fn undone(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    pub fn title(self) -> String {
        let mirrored = if self.hand == Hand::Left { ", mirrored" } else { "" };
        let undone = if self.backwards { ", undone" } else { "" };
        format!("{}{mirrored}{undone}", self.name)
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> + Clone {
        let last = self.turns.len() - 1;
        (0..=last).map(move |i| {
            self.hand.turn(if self.backwards { self.turns[last - i].inverse() } else { self.turns[i] })
        })
    }
}
