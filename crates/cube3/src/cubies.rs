//! A cube as pieces: which one is in each place, and which way round.

use super::Face::{B, D, F, L, R, U};
use super::{Face, Piece, Place, Turn};

/// The corner places. Each lists its faces clockwise, from the top or bottom one.
pub const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, R, B], [D, B, L]];

/// The edge places. Each starts with its top or bottom face, or else its front or back one.
pub const EDGES: [[Face; 2]; 12] =
    [[U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R]];

/// The `N` pieces of one kind, with `SIDES` stickers each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cubies<const N: usize, const SIDES: usize> {
    /// For each place, the home of the piece that is there.
    pub pieces: [u8; N],
    /// For each place, which of its faces shows the piece's first sticker.
    pub orientations: [u8; N],
}

/// The pieces in the places of [`CORNERS`].
pub type Corners = Cubies<8, 3>;
/// The pieces in the places of [`EDGES`].
pub type Edges = Cubies<12, 2>;

impl<const N: usize, const SIDES: usize> Cubies<N, SIDES> {
    /// Every piece at home.
    #[inline]
    pub fn solved() -> Self {
        Self { pieces: std::array::from_fn(|place| place as u8), orientations: [0; N] }
    }

    /// Reads the pieces from the colours in `places`. Fails with the first place that holds no real piece.
    pub fn read(places: &[[Face; SIDES]; N], color_at: impl Fn(Place, Face) -> Face) -> Result<Self, usize> {
        let mut cubies = Self::solved();
        for (index, faces) in places.iter().enumerate() {
            let mut colors = faces.map(|face| color_at(Place::of(faces), face));
            let (piece, orientation) = (0..SIDES)
                .find_map(|orientation| {
                    let piece = places.iter().position(|home| *home == colors);
                    colors.rotate_left(1);
                    Some((piece?, orientation))
                })
                .ok_or(index)?;
            cubies.pieces[index] = piece as u8;
            cubies.orientations[index] = orientation as u8;
        }
        Ok(cubies)
    }

    /// What `turn` makes of the solved pieces.
    pub fn of_turn(places: &[[Face; SIDES]; N], turn: Turn) -> Self {
        Self::read(places, |place, face| turn.inverse().carry(place, face).1)
            .expect("a turn carries whole pieces")
    }

    /// These pieces after the move that takes a solved cube to `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        let from = next.pieces.map(usize::from);
        Self {
            pieces: from.map(|from| self.pieces[from]),
            orientations: std::array::from_fn(|place| {
                (self.orientations[from[place]] + next.orientations[place]) % SIDES as u8
            }),
        }
    }

    /// The pieces after the moves that solve these.
    #[inline]
    pub fn inverse(&self) -> Self {
        let mut inverse = *self;
        for (place, piece) in self.pieces.map(usize::from).into_iter().enumerate() {
            inverse.pieces[piece] = place as u8;
            inverse.orientations[piece] = (SIDES as u8 - self.orientations[place]) % SIDES as u8;
        }
        inverse
    }

    /// For each piece, its position: `SIDES` times its place, plus its orientation there.
    pub fn positions(&self) -> [u8; N] {
        let mut positions = [0; N];
        for (place, piece) in self.pieces.map(usize::from).into_iter().enumerate() {
            positions[piece] = (SIDES * place) as u8 + self.orientations[place];
        }
        positions
    }

    /// Where the move that takes a solved cube to these pieces takes each [position](Self::positions).
    pub fn move_table(&self) -> [u8; 24] {
        let positions = self.positions().map(usize::from);
        std::array::from_fn(|from| {
            let to = positions[from / SIDES];
            (to - to % SIDES + (to + from) % SIDES) as u8
        })
    }

    pub(super) fn locate(&self, places: &[[Face; SIDES]; N], piece: Piece) -> Option<(Place, Face)> {
        let place = self.pieces.iter().position(|&home| Piece::of(&places[usize::from(home)]) == piece)?;
        Some((Place::of(&places[place]), places[place][usize::from(self.orientations[place])]))
    }

    /// Any arrangement whose orientations add up, each as likely as the next if `below` is fair.
    pub(super) fn random(below: &mut impl FnMut(usize) -> usize) -> Self {
        let mut cubies = Self::solved();
        for place in 1..N {
            cubies.pieces.swap(place, below(place + 1));
            cubies.orientations[place] = below(SIDES) as u8;
        }
        cubies.orientations[0] = ((SIDES - cubies.total_orientation()) % SIDES) as u8;
        cubies
    }

    /// A piece that is there twice.
    pub fn duplicate(&self) -> Option<usize> {
        (0..N).find(|&i| self.pieces[..i].contains(&self.pieces[i])).map(|i| usize::from(self.pieces[i]))
    }

    /// The sum of the orientations, which no turn changes.
    pub fn total_orientation(&self) -> usize {
        self.orientations.iter().map(|&orientation| usize::from(orientation)).sum::<usize>() % SIDES
    }

    /// Whether an odd number of swaps brings the pieces home.
    pub fn is_odd(&self) -> bool {
        (0..N).map(|place| self.smaller_after(place)).sum::<usize>() % 2 == 1
    }

    /// Numbers the arrangements of the first `count` pieces among themselves, from 0 to `count! - 1`.
    #[inline]
    pub fn permutation_rank(&self, count: usize) -> usize {
        (0..count).fold(0, |rank, place| rank * (count - place) + self.smaller_after(place))
    }

    /// Numbers the orientations in the first `count` places, from 0 to `SIDES^count - 1`.
    #[inline]
    pub fn orientation_rank(&self, count: usize) -> usize {
        self.orientations[..count]
            .iter()
            .fold(0, |rank, &orientation| rank * SIDES + usize::from(orientation))
    }

    #[inline]
    fn smaller_after(&self, place: usize) -> usize {
        self.pieces[place + 1..].iter().filter(|&&piece| piece < self.pieces[place]).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_turn_keeps_the_invariants_and_has_order_four() {
        for face in Face::ALL {
            let corners = Corners::of_turn(&CORNERS, Turn::outer(face));
            let edges = Edges::of_turn(&EDGES, Turn::outer(face));
            assert!(corners.is_odd() && edges.is_odd());
            assert_eq!((corners.total_orientation(), edges.total_orientation()), (0, 0));
            let half = corners.then(&corners);
            assert_eq!(half, Corners::of_turn(&CORNERS, Turn::outer(face).twice()));
            assert_eq!(half.then(&half), Corners::solved());
        }
    }

    #[test]
    fn a_move_table_follows_each_piece() {
        let [first, second] = [R, F].map(|face| Corners::of_turn(&CORNERS, Turn::outer(face)));
        let moved = first.positions().map(|position| second.move_table()[usize::from(position)]);
        assert_eq!(moved, first.then(&second).positions());
    }
}
