//! The six faces of a cube, sets of them, and where their stickers lie in a facelet string.

use serde::{Deserialize, Serialize};

/// A face, in facelet order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

/// A colour goes by the face on which it starts.
pub type Color = Face;

impl Face {
    /// Every face, in facelet order.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The axis through the face: 0 for U and D, 1 for R and L, 2 for F and B.
    #[inline]
    pub const fn axis(self) -> usize {
        self.index() % 3
    }

    /// The face across the cube.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 3) % 6]
    }

    /// The face in words, as in "the top face".
    pub const fn word(self) -> &'static str {
        ["top", "right", "front", "bottom", "left", "back"][self.index()]
    }

    /// The directions in which the columns and the rows of this face are counted on the net.
    const fn net_axes(self) -> [Self; 2] {
        use Face::*;
        [[R, F], [B, D], [R, D], [R, B], [F, D], [L, D]][self.index()]
    }

    /// Where this face goes when the cube makes a quarter turn, clockwise as seen from `axis`.
    pub const fn turned(self, axis: Self) -> Self {
        let [right, down] = axis.net_axes();
        let ring = [right, down, right.opposite(), down.opposite()];
        let mut i = 0;
        while i < ring.len() {
            if ring[i].index() == self.index() {
                return ring[(i + 1) % 4];
            }
            i += 1;
        }
        self
    }
}

/// One, two or three neighbouring faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceSet(u8);

/// A centre, edge or corner position, by the faces that it touches.
pub type Place = FaceSet;

/// A centre, edge or corner piece, by its colours.
pub type Piece = FaceSet;

impl FaceSet {
    /// The set of these faces.
    pub const fn of(faces: &[Face]) -> Self {
        let (mut bits, mut i) = (0, 0);
        while i < faces.len() {
            bits |= 1 << faces[i].index();
            i += 1;
        }
        Self(bits)
    }

    /// Whether `face` is a member.
    pub const fn has(self, face: Face) -> bool {
        self.0 & (1 << face.index()) != 0
    }

    /// One for a centre, two for an edge and three for a corner.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The members, in facelet order.
    pub fn faces(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().filter(move |&face| self.has(face))
    }

    /// A member other than `face`; on an edge, the only such.
    pub fn other_than(self, face: Face) -> Face {
        self.faces().find(|&other| other != face).unwrap_or(face)
    }

    /// The index of this place's sticker on `face`, in the facelets of a cube of `size` layers.
    pub const fn facelet(self, face: Face, size: usize) -> usize {
        let [right, down] = face.net_axes();
        (face.index() * size + self.coordinate(down, size)) * size + self.coordinate(right, size)
    }

    const fn coordinate(self, towards: Face, size: usize) -> usize {
        if self.has(towards) {
            size - 1
        } else if self.has(towards.opposite()) {
            0
        } else {
            size / 2
        }
    }

    /// The place and the face of a 3×3×3 facelet.
    pub fn of_facelet(index: usize) -> (Place, Face) {
        let face = Face::ALL[index / 9];
        let [right, down] = face.net_axes();
        let side = |towards: Face, coordinate: usize| [towards.opposite(), face, towards][coordinate];
        (Self::of(&[face, side(right, index % 3), side(down, index / 3 % 3)]), face)
    }
}

impl FromIterator<Face> for FaceSet {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self(faces.into_iter().fold(0, |bits, face| bits | 1 << face.index()))
    }
}

#[cfg(test)]
mod tests {
    use super::{Face::*, *};

    #[test]
    fn facelets_are_numbered_as_on_the_net() {
        let corner = Place::of(&[U, R, F]);
        assert_eq!([U, R, F].map(|face| corner.facelet(face, 3)), [8, 9, 20]);
        assert_eq!([U, R, F].map(|face| corner.facelet(face, 2)), [3, 4, 9]);
        for index in 0..54 {
            let (place, face) = Place::of_facelet(index);
            assert_eq!(place.facelet(face, 3), index);
        }
    }

    #[test]
    fn a_quarter_turn_is_clockwise() {
        assert_eq!([F, U, B, D, R, L].map(|face| face.turned(R)), [U, B, D, F, R, L]);
        assert_eq!(F.turned(U), L);
    }
}
