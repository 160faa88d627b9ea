//! What recognising and suggesting steps adds to [`hypertwist_cube3`]'s model of the 3×3×3.

mod ergonomics;
pub mod masks;
mod pattern;
mod sequence;
mod view;

use std::sync::LazyLock;

pub use ergonomics::fingertrick_cost;
use hypertwist_cube3::Cube;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};
pub use pattern::pattern;
pub use sequence::{cancelled, inverse, length, parse, print};
pub(crate) use view::CubeView;

/// The edge and the corner of each of [`masks::PAIRS`], as indices of a [`Cube`]'s pieces.
pub const PAIR_PIECES: [[usize; 2]; 4] = [[8, 4], [11, 6], [10, 7], [9, 5]];

/// The [positions](hypertwist_cube3::Cubies::positions) of the edge and the corner of one of [`masks::PAIRS`].
pub fn pair_positions(cube: &Cube, slot: usize) -> [u8; 2] {
    let [edge, corner] = PAIR_PIECES[slot];
    [cube.edges.positions()[edge], cube.corners.positions()[corner]]
}

/// The catalogue's 3×3×3, whose notation algorithms are written in.
pub(crate) fn standard() -> &'static Puzzle {
    static CUBE: LazyLock<Puzzle> = LazyLock::new(|| {
        PuzzleSource::find("3x3x3", &[])
            .and_then(|source| source.build(&Job::default()))
            .expect("a built-in puzzle")
    });
    &CUBE
}
