//! The 2×2×2 and 3×3×3 as faces, turns, pieces and facelets.

mod cubies;
mod face;
mod facelets;
mod notation;
mod rotation;
mod turn;

pub use cubies::{CORNERS, Corners, Cubies, EDGES, Edges};
pub use face::{Color, Face, Piece, Place};
pub use facelets::{ColorScheme, Facelets};
pub use rotation::Rotation;
pub use turn::{Block, Turn};

/// The pieces of a 3×3×3, measured against its centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// The corners.
    pub corners: Corners,
    /// The edges.
    pub edges: Edges,
}

impl Cube {
    /// Every piece at home.
    #[inline]
    pub fn solved() -> Self {
        Self { corners: Corners::solved(), edges: Edges::solved() }
    }

    /// What a turn of a face makes of the solved cube.
    pub fn of_turn(turn: Turn) -> Self {
        Self { corners: Corners::of_turn(&CORNERS, turn), edges: Edges::of_turn(&EDGES, turn) }
    }

    /// A uniformly random solvable cube, given uniformly random numbers below a bound.
    pub fn random(mut below: impl FnMut(usize) -> usize) -> Self {
        let (corners, mut edges) = (Corners::random(&mut below), Edges::random(&mut below));
        if corners.is_odd() != edges.is_odd() {
            edges.pieces.swap(0, 1);
        }
        Self { corners, edges }
    }

    /// Where a corner or an edge is, and the face that shows its first colour in [`CORNERS`] or [`EDGES`].
    ///
    /// # Panics
    /// If the piece is a centre.
    pub fn locate(&self, piece: Piece) -> (Place, Face) {
        let found = self.edges.locate(&EDGES, piece).or_else(|| self.corners.locate(&CORNERS, piece));
        found.expect("a corner or an edge")
    }

    /// This cube after the moves that take a solved one to `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self { corners: self.corners.then(&next.corners), edges: self.edges.then(&next.edges) }
    }

    /// The cube after the moves that solve this one.
    #[inline]
    pub fn inverse(&self) -> Self {
        Self { corners: self.corners.inverse(), edges: self.edges.inverse() }
    }
}
