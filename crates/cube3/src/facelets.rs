//! The 3×3×3 as 54 colours. A set of its stickers is a mask, with a bit for each.

use std::array::from_fn;

use hypertwist_puzzle::{ColorId, Puzzle, State};

use super::{CORNERS, Color, Corners, Cube, EDGES, Edges, Face, Place, Rotation, Turn};

/// The colour of each sticker, in the order of a facelet string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facelets(pub [Color; 54]);

impl Facelets {
    /// Each colour on its own face.
    pub const SOLVED: Self = {
        let (mut colors, mut index) = ([Face::U; 54], 0);
        while index < colors.len() {
            colors[index] = Face::ALL[index / 9];
            index += 1;
        }
        Self(colors)
    };

    /// The colours of a state; `None` unless the puzzle is a plain 3×3×3.
    pub fn of(puzzle: &Puzzle, state: &State) -> Option<Self> {
        (puzzle.cube_size() == Some(3))
            .then(|| Self(from_fn(|index| Face::ALL[state.colors()[index].index()])))
    }

    /// The same colours as a state of the 3×3×3 puzzle.
    pub fn state(&self) -> State {
        State::from_colors(self.0.map(|color| ColorId::new(color.index())))
    }

    /// The pieces that the colours show, whatever the centres are; `None` if one of them does not exist.
    pub fn cubies(&self) -> Option<Cube> {
        let color_at = |place: Place, face| self.0[place.facelet(face, 3)];
        Some(Cube {
            corners: Corners::read(&CORNERS, color_at).ok()?,
            edges: Edges::read(&EDGES, color_at).ok()?,
        })
    }

    /// The cube after some turns.
    pub fn after<'a>(&self, turns: impl IntoIterator<Item = &'a Turn>) -> Self {
        Self(turns.into_iter().fold(self.0, |colors, turn| turn.permute(&colors)))
    }

    /// The cube after a rotation.
    pub fn rotated(&self, rotation: &Rotation) -> Self {
        Self(from_fn(|index| self.0[usize::from(rotation.sources[index])]))
    }

    /// The colour of a face's centre.
    #[inline]
    pub fn centre(&self, face: Face) -> Color {
        self.0[face.index() * 9 + 4]
    }

    /// The colour scheme that the centres show.
    pub fn scheme(&self) -> ColorScheme {
        ColorScheme(Face::ALL.map(|face| self.centre(face)))
    }

    /// The cube with each colour renamed after the face whose centre shows it.
    pub fn centred(&self) -> Self {
        self.scheme().recolored(self)
    }

    /// The stickers that have this colour.
    pub fn showing(&self, color: Color) -> u64 {
        (0..54).fold(0, |mask, index| mask | u64::from(self.0[index] == color) << index)
    }

    /// The stickers that are on the face of their own colour.
    pub fn at_home(&self) -> u64 {
        (0..54).fold(0, |mask, index| mask | u64::from(self.0[index] == Self::SOLVED.0[index]) << index)
    }

    /// Whether all these stickers are at home.
    pub fn has(&self, mask: u64) -> bool {
        self.at_home() & mask == mask
    }

    /// The one of [`Turn::AUFS`] that brings all these stickers home.
    pub fn auf_for(&self, mask: u64) -> Option<Option<Turn>> {
        Turn::AUFS.into_iter().find(|turn| self.after(turn).has(mask))
    }

    /// Whether every edge can go home without a quarter turn of F or B.
    pub fn edges_are_oriented(&self) -> bool {
        // No edge has R or L as its first colour, nor U or D as its second, unless it is flipped.
        EDGES.iter().all(|faces| {
            let [first, second] = faces.map(|face| self.0[Place::of(faces).facelet(face, 3)].axis());
            first != Face::R.axis() && second != Face::U.axis()
        })
    }
}

/// Which colour belongs on each face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorScheme(pub [Color; 6]);

impl ColorScheme {
    /// The solved cube's scheme in each of its 24 orientations.
    pub fn all() -> impl Iterator<Item = Self> {
        Rotation::all().iter().map(|rotation| Facelets::SOLVED.rotated(rotation).scheme())
    }

    /// The colour that belongs on a face.
    pub fn color(&self, face: Face) -> Color {
        self.0[face.index()]
    }

    /// The cube with each colour renamed after the face where it belongs.
    pub fn recolored(&self, cube: &Facelets) -> Facelets {
        let mut faces = Face::ALL;
        Face::ALL.into_iter().for_each(|face| faces[self.color(face).index()] = face);
        Facelets(cube.0.map(|color| faces[color.index()]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facelets_and_pieces_agree() {
        let (turns, mut cube, mut facelets) = (Turn::all_of("URFDLB"), Cube::solved(), Facelets::SOLVED);
        for turn in [3, 0, 6, 7, 11, 15, 4, 12, 1].map(|index| turns[index]) {
            (cube, facelets) = (cube.then(&Cube::of_turn(turn)), facelets.after([&turn]));
            assert_eq!(facelets.cubies(), Some(cube));
            assert_eq!(facelets.edges_are_oriented(), cube.edges.orientations == [0; 12]);
        }
        assert_eq!(Facelets([Face::U; 54]).cubies(), None);
    }
}
