//! Sets of stickers, a bit for each, on a cube whose first layer is at the bottom.

use hypertwist_cube3::Face::{self, B, D, F, L, R, U};
use hypertwist_cube3::Place;

/// The stickers of some places, each given by its faces.
const fn of(places: &[&[Face]]) -> u64 {
    let [faces, others @ ..] = places else { return 0 };
    let (mut mask, mut side) = (of(others), 0);
    while side < faces.len() {
        mask |= 1 << Place::of(faces).facelet(faces[side], 3);
        side += 1;
    }
    mask
}

const fn pair(one: Face, other: Face) -> u64 {
    of(&[&[one, other], &[D, one, other]])
}

/// Every sticker.
pub const ALL: u64 = (1 << 54) - 1;
/// The nine stickers of the top face.
pub const TOP_FACE: u64 = (1 << 9) - 1;
/// The six centres.
pub const CENTRES: u64 = of(&[&[U], &[R], &[F], &[D], &[L], &[B]]);
/// The bottom edges.
pub const CROSS: u64 = LINE | of(&[&[D, R], &[D, L]]);
/// ZZ's line.
pub const LINE: u64 = of(&[&[D, F], &[D, B]]);
/// The F2L pairs, in the order in which `y` brings their slots to the front right.
pub const PAIRS: [u64; 4] = [pair(F, R), pair(B, R), pair(B, L), pair(F, L)];
/// The first two layers, less their centres.
pub const F2L: u64 = CROSS | PAIRS[0] | PAIRS[1] | PAIRS[2] | PAIRS[3];
/// The 2×2×2 at the front right.
pub const SMALL_BLOCK: u64 = pair(F, R) | of(&[&[D, F], &[D, R]]);
/// The 2×2×3 at the front.
pub const LARGE_BLOCK: u64 = SMALL_BLOCK | pair(F, L) | of(&[&[D, L]]);
/// Roux's 1×2×3 on the left.
pub const LEFT_BLOCK: u64 = pair(F, L) | pair(B, L) | of(&[&[D, L], &[L]]);
/// Roux's 1×2×3 on the right.
pub const RIGHT_BLOCK: u64 = pair(F, R) | pair(B, R) | of(&[&[D, R], &[R]]);
/// Both of Roux's blocks.
pub const BLOCKS: u64 = LEFT_BLOCK | RIGHT_BLOCK;
/// The top corners.
pub const TOP_CORNERS: u64 = of(&[&[U, F, R], &[U, B, R], &[U, B, L], &[U, F, L]]);
/// The top edges.
pub const TOP_EDGES: u64 = SIDE_EDGES | of(&[&[U, F], &[U, B]]);
/// UL and UR.
pub const SIDE_EDGES: u64 = of(&[&[U, L], &[U, R]]);
/// The top stickers of the top edges.
pub const TOP_CROSS: u64 = TOP_EDGES & TOP_FACE;
