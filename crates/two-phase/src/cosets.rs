//! The coordinates of phase one, and one key for all cosets that a symmetry about the UD axis makes equal.

use hypertwist_cube3::Cube;

use crate::moves::{MOVES, Move};
use crate::symmetry::{Symmetry, UD_SYMMETRIES};

const TWISTS: usize = 2187;
const FLIP_BITS: u32 = 11;
const FLIPS: usize = 1 << FLIP_BITS;
const SLICES: usize = 495;
/// The middle edges are the last four.
const FIRST_MIDDLE_EDGE: u8 = 8;

/// The number of symmetry classes of the corners' twist coordinate.
pub const CLASSES: usize = 168;
/// A key is a class, followed by this many bits for the edges.
pub const EDGE_BITS: u32 = 20;
const EDGE_MASK: u32 = (1 << EDGE_BITS) - 1;
/// Hashes the edges' bits, reversibly, so that keys which share a bucket or a pruning bit are unrelated.
const HASH_FACTOR: u32 = 648_055;
const HASH_INVERSE: u32 = {
    // Each of Newton's steps doubles the bits that are right.
    let (mut inverse, mut right) = (HASH_FACTOR, 3);
    while right < EDGE_BITS {
        inverse = inverse.wrapping_mul(2_u32.wrapping_sub(HASH_FACTOR.wrapping_mul(inverse)));
        right *= 2;
    }
    inverse
};

/// Phase one's coordinates: the corners' twist, the edges' flip, and the places of the middle slice's edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coset {
    twist: u16,
    flip: u16,
    slice: u16,
}

/// The move and symmetry tables of [`Coset`]s, which are small enough to stay in the processor's cache.
pub struct Cosets {
    twist_moves: Vec<[u16; MOVES]>,
    flip_moves: Vec<[u16; MOVES]>,
    slice_moves: Vec<[u16; MOVES]>,
    /// For each twist, its class above four bits for the symmetry that takes it to the class's first twist.
    classes: Vec<u16>,
    first_twists: Vec<u16>,
    flip_images: Vec<[u16; UD_SYMMETRIES]>,
    /// The slice above the flips that the symmetry adds, since a quarter rotation flips the middle edges.
    slice_images: Vec<[u32; UD_SYMMETRIES]>,
    /// The slice coordinate for each bit set of four places.
    slice_ranks: Vec<u16>,
}

impl Cosets {
    pub fn new() -> Self {
        let mut slice_ranks = vec![0; 1 << 12];
        for (rank, places) in (0..1_usize << 12).filter(|places| places.count_ones() == 4).enumerate() {
            slice_ranks[places] = rank as u16;
        }
        let slice = |cube: &Cube| slice_ranks[middle_places(cube)];
        let twists = samples(TWISTS, twist, |_| {});
        let flips = samples(FLIPS, flip, |cube| cube.edges.pieces = Cube::solved().edges.pieces);
        let slices = samples(SLICES, slice, |cube| cube.edges.orientations.fill(0));

        let ud_symmetries = Symmetry::ud_symmetries();
        let images = |cube: &Cube| ud_symmetries.each_ref().map(|symmetry| symmetry.cube(cube));
        let mut first_twists = Vec::new();
        let classify = |cube: &Cube| {
            let (first, symmetry) = images(cube).iter().map(twist).zip(0..).min().unwrap_or_default();
            if first == twist(cube) {
                first_twists.push(first);
            }
            (first_twists.partition_point(|&other| other < first) * UD_SYMMETRIES + symmetry) as u16
        };
        let edges = |cube: Cube| u32::from(slice(&cube)) << FLIP_BITS | u32::from(flip(&cube));
        Self {
            twist_moves: move_table(&twists, twist),
            flip_moves: move_table(&flips, flip),
            slice_moves: move_table(&slices, slice),
            classes: twists.iter().map(classify).collect(),
            first_twists,
            flip_images: flips.iter().map(|cube| images(cube).each_ref().map(flip)).collect(),
            slice_images: slices.iter().map(|cube| images(cube).map(edges)).collect(),
            slice_ranks,
        }
    }

    pub fn of(&self, cube: &Cube) -> Coset {
        Coset { twist: twist(cube), flip: flip(cube), slice: self.slice_ranks[middle_places(cube)] }
    }

    /// What each move makes of `coset`.
    #[inline(always)]
    pub fn moves(&self, coset: Coset) -> impl Fn(Move) -> Coset {
        let twists = &self.twist_moves[usize::from(coset.twist)];
        let flips = &self.flip_moves[usize::from(coset.flip)];
        let slices = &self.slice_moves[usize::from(coset.slice)];
        |next| Coset { twist: twists[next.index()], flip: flips[next.index()], slice: slices[next.index()] }
    }

    /// The coset's symmetry class, and the symmetry that takes it to the class's representative.
    #[inline(always)]
    pub fn class(&self, coset: Coset) -> (usize, usize) {
        let entry = usize::from(self.classes[usize::from(coset.twist)]);
        (entry / UD_SYMMETRIES, entry % UD_SYMMETRIES)
    }

    #[inline(always)]
    pub fn key(&self, coset: Coset) -> u32 {
        let (class, symmetry) = self.class(coset);
        let edges = self.slice_images[usize::from(coset.slice)][symmetry]
            ^ u32::from(self.flip_images[usize::from(coset.flip)][symmetry]);
        (class as u32) << EDGE_BITS | edges.wrapping_mul(HASH_FACTOR) & EDGE_MASK
    }

    /// The class of the subgroup itself, and the edges' part of its key.
    pub fn goal(&self) -> (usize, u32) {
        let key = self.key(self.of(&Cube::solved()));
        ((key >> EDGE_BITS) as usize, key & EDGE_MASK)
    }
}

/// For each symmetry class, the class that each move leads to. Tables are extended by a move with it.
///
/// A class gathers its entries from its neighbours, so that a symmetric coset needs no special care.
pub struct ClassMoveTable<'a> {
    cosets: &'a Cosets,
    /// By symmetry, and then by move.
    inverse_moves: Vec<InverseSymMove>,
}

/// The class that a move leads to from the first twist of another.
pub struct Neighbour<'a> {
    pub first: Move,
    pub class: usize,
    pub symmetry: &'static Symmetry,
    pub inverse_move: &'a InverseSymMove,
}

/// Undoes a symmetry and then a move. Both only permute the flips and add to them, so two lookups do it.
pub struct InverseSymMove {
    flips: [u16; FLIPS],
    slices: [u32; SLICES.next_power_of_two()],
}

impl<'a> ClassMoveTable<'a> {
    pub fn new(cosets: &'a Cosets) -> Self {
        let ud_symmetries = Symmetry::ud_symmetries();
        let inverse_move = |index: usize| {
            let back =
                ud_symmetries.iter().take_while(|other| !other.undoes(&ud_symmetries[index / MOVES])).count();
            let undo = Move((index % MOVES) as u8).inverse().index();
            let flip = |flip: u32| cosets.flip_moves[flip as usize % FLIPS][undo];
            let slice = |edges: u32| u32::from(cosets.slice_moves[edges as usize / FLIPS][undo]);
            InverseSymMove {
                flips: std::array::from_fn(|seen| flip(cosets.flip_images[seen][back].into()) ^ flip(0)),
                slices: std::array::from_fn(|seen| {
                    let edges = cosets.slice_images[seen % SLICES][back];
                    slice(edges) << FLIP_BITS | u32::from(flip(edges))
                }),
            }
        };
        Self { cosets, inverse_moves: (0..UD_SYMMETRIES * MOVES).map(inverse_move).collect() }
    }

    pub fn of(&self, class: usize) -> impl Iterator<Item = Neighbour<'_>> {
        let after = self.cosets.moves(Coset { twist: self.cosets.first_twists[class], ..Coset::default() });
        Move::all().map(move |first| {
            let (class, symmetry) = self.cosets.class(after(first));
            let inverse_move = &self.inverse_moves[symmetry * MOVES + first.index()];
            Neighbour { first, class, symmetry: &Symmetry::ud_symmetries()[symmetry], inverse_move }
        })
    }
}

impl InverseSymMove {
    /// Converts the edges' part of a key after the move to that before it.
    #[inline(always)]
    pub fn edges(&self, after: u32) -> u32 {
        let seen = (after.wrapping_mul(HASH_INVERSE) & EDGE_MASK) as usize;
        (self.slices[seen / FLIPS] ^ u32::from(self.flips[seen % FLIPS])).wrapping_mul(HASH_FACTOR)
            & EDGE_MASK
    }
}

fn twist(cube: &Cube) -> u16 {
    cube.corners.orientation_rank(7) as u16
}

fn flip(cube: &Cube) -> u16 {
    cube.edges.orientation_rank(11) as u16
}

fn middle_places(cube: &Cube) -> usize {
    cube.edges.pieces.iter().fold(0, |places, &piece| places << 1 | usize::from(piece >= FIRST_MIDDLE_EDGE))
}

/// A cube for each value of a coordinate. `tidy` resets what the coordinate does not record.
fn samples(count: usize, coordinate: impl Fn(&Cube) -> u16, tidy: impl Fn(&mut Cube)) -> Vec<Cube> {
    let mut found = vec![None; count];
    let mut pending = vec![Cube::solved()];
    while let Some(mut cube) = pending.pop() {
        if let slot @ None = &mut found[usize::from(coordinate(&cube))] {
            tidy(&mut cube);
            *slot = Some(cube);
            pending.extend(Move::all().step_by(3).map(|next| cube.then(next.cube())));
        }
    }
    found.into_iter().flatten().collect()
}

fn move_table(samples: &[Cube], coordinate: impl Fn(&Cube) -> u16) -> Vec<[u16; MOVES]> {
    let row = |cube: &Cube| std::array::from_fn(|next| coordinate(&cube.then(Move(next as u8).cube())));
    samples.iter().map(row).collect()
}
