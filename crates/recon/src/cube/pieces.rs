//! The cube as pieces, and the 26-letter pattern that says where each one is.

use std::array::from_fn;
use std::sync::LazyLock;

use hypertwist_puzzle::{Puzzle, State};

use super::{Facelets, Turn};

/// UF UR UB UL DF DR DB DL FR FL BR BL, each with its lead facelet first.
#[rustfmt::skip]
const EDGES: [[usize; 2]; 12] = [
    [7, 19], [5, 10], [1, 46], [3, 37], [28, 25], [32, 16],
    [34, 52], [30, 43], [23, 12], [21, 41], [48, 14], [50, 39],
];
/// UFL UFR UBR UBL DFR DFL DBL DBR, each with its facelets on the x, y and z axes.
#[rustfmt::skip]
const CORNERS: [[usize; 3]; 8] = [
    [38, 6, 18], [9, 8, 20], [11, 2, 45], [36, 0, 47],
    [15, 29, 26], [44, 27, 24], [42, 33, 53], [17, 35, 51],
];
/// The homes of the corners, in the order that a pattern lists them.
const CORNER_HOMES: [usize; 8] = [1, 2, 3, 0, 4, 5, 6, 7];

/// Sets of stickers, a bit for each, on a cube whose first layer is at the bottom.
pub mod masks {
    use super::{CORNERS, EDGES};

    const fn of(edges: &[usize], corners: &[usize]) -> u64 {
        let (mut mask, mut index) = (0, 0);
        while index < edges.len() {
            let [a, b] = EDGES[edges[index]];
            (mask, index) = (mask | 1 << a | 1 << b, index + 1);
        }
        while index < edges.len() + corners.len() {
            let [a, b, c] = CORNERS[corners[index - edges.len()]];
            (mask, index) = (mask | 1 << a | 1 << b | 1 << c, index + 1);
        }
        mask
    }

    /// Every sticker.
    pub const ALL: u64 = (1 << 54) - 1;
    /// The nine of the top face.
    pub const TOP_FACE: u64 = (1 << 9) - 1;
    /// The six centres.
    pub const CENTRES: u64 = 1 << 4 | 1 << 13 | 1 << 22 | 1 << 31 | 1 << 40 | 1 << 49;
    /// The bottom edges.
    pub const CROSS: u64 = of(&[4, 5, 6, 7], &[]);
    /// DF and DB.
    pub const LINE: u64 = of(&[4, 6], &[]);
    /// Front right, back right, back left, front left: the order in which `y` brings them to the front right.
    pub const PAIRS: [u64; 4] = [of(&[8], &[4]), of(&[10], &[7]), of(&[11], &[6]), of(&[9], &[5])];
    /// The first two layers, less their centres.
    pub const F2L: u64 = CROSS | PAIRS[0] | PAIRS[1] | PAIRS[2] | PAIRS[3];
    /// The 2×2×2 at the front right.
    pub const SMALL_BLOCK: u64 = PAIRS[0] | of(&[4, 5], &[]);
    /// The 2×2×3 at the front.
    pub const LARGE_BLOCK: u64 = SMALL_BLOCK | PAIRS[3] | of(&[7], &[]);
    /// Roux's 1×2×3 on the left.
    pub const LEFT_BLOCK: u64 = PAIRS[2] | PAIRS[3] | of(&[7], &[]) | 1 << 40;
    /// Roux's 1×2×3 on the right.
    pub const RIGHT_BLOCK: u64 = PAIRS[0] | PAIRS[1] | of(&[5], &[]) | 1 << 13;
    /// Both of those.
    pub const BLOCKS: u64 = LEFT_BLOCK | RIGHT_BLOCK;
    /// The top corners.
    pub const TOP_CORNERS: u64 = of(&[], &[0, 1, 2, 3]);
    /// The top edges.
    pub const TOP_EDGES: u64 = of(&[0, 1, 2, 3], &[]);
    /// UL and UR.
    pub const SIDE_EDGES: u64 = of(&[1, 3], &[]);
    /// The top stickers of the top edges.
    pub const TOP_CROSS: u64 = TOP_EDGES & TOP_FACE;
}

/// Where each piece's lead sticker is, from 0 to 23, numbered as in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// A slot, plus 12 if the edge is flipped.
    pub edges: [u8; 12],
    /// Three times a slot, plus the axis that the corner's top or bottom colour points along.
    pub corners: [u8; 8],
}

impl Pieces {
    /// Every piece at home.
    pub const SOLVED: Self =
        Self { edges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], corners: [4, 7, 10, 1, 13, 16, 19, 22] };

    /// Reads colours that are named after the faces where they belong.
    pub fn of(plain: &Facelets) -> Self {
        /// By its set of colours, each piece and its lead colour.
        static BY_COLORS: LazyLock<[(usize, u8); 64]> = LazyLock::new(|| {
            let set = |facelets: &[usize]| facelets.iter().map(|facelet| 1 << (facelet / 9)).sum::<usize>();
            let mut table = [(0, 0); 64];
            for (piece, home) in EDGES.iter().enumerate() {
                table[set(home)] = (piece, home[0] as u8 / 9);
            }
            for (piece, home) in CORNER_HOMES.map(|home| CORNERS[home]).iter().enumerate() {
                table[set(home)] = (piece, home[1] as u8 / 9);
            }
            table
        });
        let read = |facelets: &[usize]| {
            let (piece, lead) =
                BY_COLORS[facelets.iter().fold(0, |set, &facelet| set | 1 << plain.0[facelet])];
            (piece, facelets.iter().position(|&facelet| plain.0[facelet] == lead).unwrap_or(0))
        };
        let mut pieces = Self::SOLVED;
        for (slot, (piece, flip)) in EDGES.iter().map(|slot| read(slot)).enumerate() {
            pieces.edges[piece] = (slot + 12 * flip) as u8;
        }
        for (slot, (piece, axis)) in CORNERS.iter().map(|slot| read(slot)).enumerate() {
            pieces.corners[piece % 8] = (3 * slot + axis) as u8;
        }
        pieces
    }

    /// Where a turn takes each position of an edge, and of a corner.
    pub fn steps(turn: Turn) -> [[u8; 24]; 2] {
        let edges: [usize; 24] = from_fn(|position| EDGES[position % 12][position / 12]);
        let corners: [usize; 24] = from_fn(|position| CORNERS[position / 3][position % 3]);
        let destinations = turn.inverse().shuffle();
        [edges, corners].map(|facelets| {
            facelets.map(|from| {
                let to = usize::from(destinations[from]);
                facelets.iter().position(|&facelet| facelet == to).expect("a piece stays of its kind") as u8
            })
        })
    }

    /// The positions of the edge and the corner of one of [`masks::PAIRS`].
    pub fn pair(&self, slot: usize) -> [u8; 2] {
        [self.edges[[8, 10, 11, 9][slot]], self.corners[[4, 7, 6, 5][slot]]]
    }

    /// Whether every edge can go home without a quarter turn of F or B.
    pub fn edges_are_oriented(&self) -> bool {
        self.edges.iter().all(|&position| position < 12)
    }
}

/// A letter for each piece of a 3×3×3, which says where it is, whatever the colours of the centres.
pub fn pattern(puzzle: &Puzzle, state: &State) -> Option<String> {
    let Pieces { edges, corners } = Pieces::of(&Facelets::of(puzzle, state)?.centred());
    Some(edges.into_iter().chain(corners).chain(0..6).map(|position| char::from(b'a' + position)).collect())
}
