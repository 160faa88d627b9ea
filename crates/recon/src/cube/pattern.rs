//! The 26-letter pattern that says where each piece of a 3×3×3 is.

use hypertwist_cube3::Face::{self, B, D, F, L, R, U};
use hypertwist_cube3::{Facelets, Place};
use hypertwist_puzzle::{Puzzle, State};

/// The edges in a pattern's order, which also numbers their places.
const EDGES: [[Face; 2]; 12] =
    [[U, F], [U, R], [U, B], [U, L], [D, F], [D, R], [D, B], [D, L], [F, R], [F, L], [B, R], [B, L]];
/// The corner places in the order of their numbers.
const CORNERS: [[Face; 3]; 8] =
    [[U, F, L], [U, F, R], [U, B, R], [U, B, L], [D, F, R], [D, F, L], [D, B, L], [D, B, R]];
/// The numbers of the corners' homes, in a pattern's order.
const CORNER_HOMES: [usize; 8] = [1, 2, 3, 0, 4, 5, 6, 7];

/// A letter for each piece of a 3×3×3, which says where it is, whatever the colours of the centres.
pub fn pattern(puzzle: &Puzzle, state: &State) -> Option<String> {
    let cube = Facelets::of(puzzle, state)?.centred().cubies()?;
    // Colours that no turns reach may lack a piece.
    if cube.edges.duplicate().or(cube.corners.duplicate()).is_some() {
        return None;
    }
    // An edge has its place's number, plus 12 if it is flipped.
    let edges = EDGES.iter().map(|home| {
        let (place, facing) = cube.locate(Place::of(home));
        let number = EDGES.iter().position(|faces| Place::of(faces) == place)?;
        Some(if facing == EDGES[number][0] { number } else { number + 12 })
    });
    // A corner has three times its place's number, plus the axis of its U or D sticker in the order x, y, z.
    let corners = CORNER_HOMES.iter().map(|&home| {
        let (place, facing) = cube.locate(Place::of(&CORNERS[home]));
        Some(3 * CORNERS.iter().position(|faces| Place::of(faces) == place)? + [1, 0, 2][facing.axis()])
    });
    let numbers = edges.chain(corners).chain((0..6).map(Some));
    numbers.map(|number| Some(char::from(b'a' + number? as u8))).collect()
}
