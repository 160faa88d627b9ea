//! A cube's slots, grouped into the places among which each kind of piece moves.

use hypertwist_cube3::Face;
use std::ops::Range;
use std::sync::Arc;

use hypertwist_puzzle::{Puzzle, StickerPosition};

/// Stands for a colour or a face where a sticker is blank.
pub(crate) const BLANK: u8 = 6;

/// For each colour, the face on which it belongs; [`BLANK`] stays blank.
pub(crate) type Scheme = [u8; 7];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OrbitKind {
    Corner,
    /// The middle of an edge, on a cube of odd size.
    Midge,
    /// Any other piece of an edge. It cannot be flipped in its place: that would be its mirror twin.
    Wing,
}

/// What the stickers of one place say about the piece in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceMatch {
    Nothing,
    Several,
    Piece(Placement),
}

/// One piece, one way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub home: usize,
    pub twist: usize,
    /// The home face of each of the place's stickers.
    pub faces: [u8; 3],
}

/// The corners, the midges or one set of 24 wings.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub kind: OrbitKind,
    /// Each place's slots, all in the same sense of rotation.
    pub places: Vec<Vec<usize>>,
    pub placements: Vec<Placement>,
    /// What a place holds, indexed by the faces that it shows as a number in base 7.
    matches: Vec<PieceMatch>,
}

impl Orbit {
    fn new(kind: OrbitKind, places: Vec<Vec<usize>>, area: usize) -> Self {
        let sides = places[0].len();
        let twists = if kind == OrbitKind::Wing { 1 } else { sides };
        let mut orbit =
            Self { kind, places, placements: Vec::new(), matches: vec![PieceMatch::Nothing; 343] };
        for (home, slots) in orbit.places.iter().enumerate() {
            for twist in 0..twists {
                let faces = std::array::from_fn(|side| (slots[(side + sides - twist) % sides] / area) as u8);
                let placement = Placement { home, twist, faces };
                orbit.placements.push(placement);
                for blanks in 0..1 << sides {
                    let shown =
                        (0..sides).map(|side| if blanks >> side & 1 == 1 { BLANK } else { faces[side] });
                    let found = &mut orbit.matches[key(shown)];
                    *found = if *found == PieceMatch::Nothing {
                        PieceMatch::Piece(placement)
                    } else {
                        PieceMatch::Several
                    };
                }
            }
        }
        orbit
    }

    /// What each place holds.
    pub fn read<'a>(&'a self, colors: &'a [u8], scheme: &'a Scheme) -> impl Iterator<Item = PieceMatch> + 'a {
        let face = |&slot: &usize| scheme[usize::from(colors[slot])];
        self.places.iter().map(move |slots| self.matches[key(slots.iter().map(face))])
    }
}

fn key(faces: impl Iterator<Item = u8>) -> usize {
    faces.fold(0, |key, face| key * 7 + usize::from(face))
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub puzzle: Arc<Puzzle>,
    pub size: usize,
    /// The orbits of pieces with several stickers, the corners first.
    pub orbits: Vec<Orbit>,
    /// Sets of 24 one-sticker pieces.
    pub centres: Vec<Vec<usize>>,
    /// The middle of each face, on a cube of odd size.
    pub fixed_centres: Vec<usize>,
    /// The 30 colour schemes, each in its 24 orientations.
    pub schemes: Vec<Vec<Scheme>>,
}

impl Layout {
    pub fn new(puzzle: Arc<Puzzle>, size: usize) -> Self {
        let area = size * size;
        let (mut orbits, mut centres, mut fixed_centres) = (Vec::new(), Vec::new(), Vec::new());
        let mut covered = vec![false; 6 * area];
        for piece in puzzle.pieces() {
            let mut places: Vec<Vec<usize>> = Vec::new();
            for symmetry in puzzle.symmetries() {
                let slots: Vec<usize> =
                    piece.slots.iter().map(|&slot| puzzle.slot_after(slot, symmetry).index()).collect();
                if !covered[slots[0]] {
                    slots.iter().for_each(|&slot| covered[slot] = true);
                    places.push(slots);
                }
            }
            let kind = match (piece.slots.len(), places.len()) {
                (_, 0) => continue,
                (1, 6) => {
                    fixed_centres = (0..6).map(|face| face * area + area / 2).collect();
                    continue;
                }
                (1, _) => {
                    centres.push(places.concat());
                    continue;
                }
                (2, 12) => OrbitKind::Midge,
                (2, _) => OrbitKind::Wing,
                _ => OrbitKind::Corner,
            };
            if kind != OrbitKind::Wing {
                // Twists and flips add up when each place starts on the top or bottom, or else front or back.
                for slots in &mut places {
                    let first = (0..slots.len()).min_by_key(|&side| [0, 2, 1][slots[side] / area % 3]);
                    slots.rotate_left(first.unwrap_or_default());
                }
            }
            orbits.push(Orbit::new(kind, places, area));
        }
        Self { schemes: schemes(&puzzle, area), puzzle, size, orbits, centres, fixed_centres }
    }

    pub fn area(&self) -> usize {
        self.size * self.size
    }

    pub fn corners(&self) -> &Orbit {
        &self.orbits[0]
    }

    pub fn midges(&self) -> Option<&Orbit> {
        self.orbits.iter().find(|orbit| orbit.kind == OrbitKind::Midge)
    }

    pub fn face_of(&self, slot: usize) -> Face {
        Face::ALL[slot / self.area()]
    }

    pub fn face_slots(&self, face: Face) -> Range<usize> {
        face.index() * self.area()..(face.index() + 1) * self.area()
    }

    /// The face, the row and the column.
    pub fn locate(&self, slot: usize) -> (Face, usize, usize) {
        (self.face_of(slot), slot % self.area() / self.size, slot % self.size)
    }

    /// Turns one face's stickers clockwise, and nothing around it.
    pub fn turn_face(&self, colors: &mut [u8], face: Face, quarters: usize) {
        let (size, stickers) = (self.size, &mut colors[self.face_slots(face)]);
        for _ in 0..quarters {
            let before = stickers.to_vec();
            for (index, color) in stickers.iter_mut().enumerate() {
                *color = before[(size - 1 - index % size) * size + index / size];
            }
        }
    }
}

fn schemes(puzzle: &Puzzle, area: usize) -> Vec<Vec<Scheme>> {
    let mut orders = vec![[0, 1, 2, 3, 4, 5, BLANK]];
    for last in 1..6 {
        for mut order in orders.clone() {
            for position in (0..last).rev() {
                order.swap(position, position + 1);
                orders.push(order);
            }
        }
    }
    // Of a scheme's 24 orientations, one has the first colour on top and the lowest side colour on the right.
    let is_first = |scheme: &Scheme| {
        let side = scheme.iter().find(|&&face| face % 3 != 0);
        scheme[0] == Face::U as u8 && side == Some(&(Face::R as u8))
    };
    let rotations: Vec<Scheme> = puzzle
        .symmetries()
        .iter()
        .map(|symmetry| {
            let after =
                |face| (puzzle.slot_after(StickerPosition::new(face * area), symmetry).index() / area) as u8;
            std::array::from_fn(|face| if face < 6 { after(face) } else { BLANK })
        })
        .collect();
    let rotated = |scheme: Scheme| {
        rotations.iter().map(|rotation| scheme.map(|face| rotation[usize::from(face)])).collect()
    };
    orders.into_iter().filter(is_first).map(rotated).collect()
}
