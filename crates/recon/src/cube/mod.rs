//! A small, quick 3×3×3 for recognising and searching.

mod facelets;
mod hands;
mod pieces;
mod turn;

use std::sync::LazyLock;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};

pub use facelets::{ColorScheme, Facelets, Rotation, View};
pub use hands::effort;
pub use pieces::{Pieces, masks, pattern};
pub use turn::{Turn, cancelled, inverse, length, parse, print};

/// The faces, in the order of the facelets.
pub mod face {
    /// Up.
    pub const U: u8 = 0;
    /// Right.
    pub const R: u8 = 1;
    /// Front.
    pub const F: u8 = 2;
    /// Down.
    pub const D: u8 = 3;
    /// Left.
    pub const L: u8 = 4;
    /// Back.
    pub const B: u8 = 5;
}

/// The catalogue's 3×3×3, which says what each move does.
pub(crate) fn standard() -> &'static Puzzle {
    static CUBE: LazyLock<Puzzle> = LazyLock::new(|| {
        PuzzleSource::find("3x3x3", &[])
            .and_then(|source| source.build(&Job::default()))
            .expect("a built-in puzzle")
    });
    &CUBE
}
