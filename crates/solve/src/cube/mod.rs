//! The 2×2×2 and 3×3×3 as the solvers written for them see them.

mod cubies;
mod face;
mod legal;
pub(crate) mod names;
mod turn;
mod twists;

pub(crate) use cubies::{CORNERS, Corners, Cubies, EDGES, Edges};
pub(crate) use face::{Color, Face, Piece, Place};
pub(crate) use legal::LegalCube;
pub(crate) use names::Names;
pub(crate) use turn::{Block, Turn};
pub(crate) use twists::CubeTwists;
