//! The cube as a person looks at it: where is this piece, and which way does that sticker face?

use crate::cube::{Color, Face, LegalCube, Piece, Place, Turn};

/// For each sticker, numbered by the facelet on which it starts, the facelet where it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CubeView([u8; 54]);

impl CubeView {
    pub fn new(cube: &LegalCube) -> Self {
        Self::read(|place, face| cube.color_at(place, face))
    }

    /// A 2×2×2 as the corners of a 3×3×3 whose centres and edges all match the corner in `anchor`.
    pub fn around_corner(cube: &LegalCube, anchor: Place) -> Self {
        Self::read(|place, face| match place.len() {
            3 => cube.color_at(place, face),
            _ if anchor.has(face) => cube.color_at(anchor, face),
            _ => cube.color_at(anchor, face.opposite()).opposite(),
        })
    }

    fn read(color_at: impl Fn(Place, Face) -> Color) -> Self {
        let mut facelets = [0; 54];
        for index in 0..facelets.len() {
            let (place, face) = Place::of_facelet(index);
            let piece: Piece = place.faces().map(|face| color_at(place, face)).collect();
            facelets[piece.facelet(color_at(place, face), 3)] = index as u8;
        }
        Self(facelets)
    }

    #[must_use]
    pub fn after(&self, turn: Turn) -> Self {
        let destinations = turn.destinations();
        Self(self.0.map(|facelet| destinations[usize::from(facelet)]))
    }

    #[must_use]
    pub fn after_all(&self, turns: impl IntoIterator<Item = Turn>) -> Self {
        turns.into_iter().fold(*self, |view, turn| view.after(turn))
    }

    /// The multiple of `turn` after which `goal` holds, quarter turns before the half turn.
    pub fn turn_that(&self, turn: Turn, goal: impl Fn(&Self) -> bool) -> Turn {
        [0, 1, 3, 2]
            .map(|count| turn.times(count))
            .into_iter()
            .find(|&turn| goal(&self.after(turn)))
            .expect("each case of the method asks only for what its turn can do")
    }

    /// The face on which `piece` shows `color`.
    pub fn facing(&self, piece: Piece, color: Color) -> Face {
        Face::ALL[usize::from(self.0[piece.facelet(color, 3)]) / 9]
    }

    /// The face whose centre is `color`.
    pub fn face_of(&self, color: Color) -> Face {
        self.facing(Piece::of(&[color]), color)
    }

    pub fn centre(&self, face: Face) -> Color {
        Face::ALL.into_iter().find(|&color| self.face_of(color) == face).expect("every face has a centre")
    }

    pub fn place(&self, piece: Piece) -> Place {
        piece.faces().map(|color| self.facing(piece, color)).collect()
    }

    /// The place between the centres of the piece's colours.
    pub fn home(&self, piece: Piece) -> Place {
        piece.faces().map(|color| self.face_of(color)).collect()
    }

    /// The piece whose home is between these faces.
    pub fn owner(&self, faces: &[Face]) -> Piece {
        faces.iter().map(|&face| self.centre(face)).collect()
    }

    /// Whether the piece is in its place, whichever way round.
    pub fn is_placed(&self, piece: Piece) -> bool {
        self.place(piece) == self.home(piece)
    }

    pub fn is_solved(&self, piece: Piece) -> bool {
        piece.faces().all(|color| self.facing(piece, color) == self.face_of(color))
    }
}
