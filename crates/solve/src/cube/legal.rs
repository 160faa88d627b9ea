//! Tells the 2×2×2 and 3×3×3 states that turning can reach from those that it cannot.

use hypertwist_puzzle::State;

use super::names::place_name;
use super::{CORNERS, Color, Corners, Cubies, EDGES, Edges, Face, Names, Place};
use crate::Impossible;

/// A 2×2×2 or 3×3×3 that can be solved.
#[derive(Clone, Debug)]
pub(crate) struct LegalCube {
    size: usize,
    facelets: Vec<Color>,
    /// The corners, measured against the centres or, on the 2×2×2, against the bottom back left corner.
    pub corners: Corners,
    /// The edges, measured against the centres. The 2×2×2 counts them as solved.
    pub edges: Edges,
}

impl LegalCube {
    /// Checks `state`, whose colour counts are known to be right, and names the first fault found.
    pub fn new(size: usize, state: &State, names: &Names) -> Result<Self, Impossible> {
        let facelets = state.colors().iter().map(|color| Face::ALL[color.index()]).collect();
        let mut cube = Self { size, facelets, corners: Corners::solved(), edges: Edges::solved() };
        let has_edges = size == 3;

        // Pieces are first read in the puzzle's own colours, so that a bad one cannot cast blame on the rest.
        if has_edges {
            cube.check_centres()?;
            cube.read(&EDGES, Face::ALL, names)?;
        }
        cube.read(&CORNERS, Face::ALL, names)?;

        let homes = cube.homes();
        cube.corners = cube.read(&CORNERS, homes, names)?;
        if cube.corners.total_orientation() != 0 {
            return Err(Impossible::TwistedCorner);
        }
        if has_edges {
            cube.edges = cube.read(&EDGES, homes, names)?;
            if cube.edges.total_orientation() != 0 {
                return Err(Impossible::FlippedEdge);
            }
            if cube.edges.is_odd() != cube.corners.is_odd() {
                return Err(Impossible::SwappedPieces);
            }
        }
        Ok(cube)
    }

    pub fn color_at(&self, place: Place, face: Face) -> Color {
        self.facelets[place.facelet(face, self.size)]
    }

    fn centre(&self, face: Face) -> Color {
        self.color_at(Place::of(&[face]), face)
    }

    /// The centres must be those of a solved cube held some way up.
    fn check_centres(&self) -> Result<(), Impossible> {
        let opposed =
            Face::ALL.iter().all(|&face| self.centre(face.opposite()) == self.centre(face).opposite());
        let [top, right, front] = CORNERS[0].map(|face| self.centre(face));
        let clockwise = right.turned(top) == front && right != front;
        if opposed && clockwise { Ok(()) } else { Err(Impossible::Centres) }
    }

    /// For each colour, the face on which it has to end.
    fn homes(&self) -> [Face; 6] {
        let anchor = CORNERS[7];
        let mut homes = Face::ALL;
        for face in anchor {
            let color =
                if self.size == 3 { self.centre(face) } else { self.color_at(Place::of(&anchor), face) };
            homes[color.index()] = face;
            homes[color.opposite().index()] = face.opposite();
        }
        homes
    }

    fn read<const N: usize, const SIDES: usize>(
        &self,
        places: &[[Face; SIDES]; N],
        homes: [Face; 6],
        names: &Names,
    ) -> Result<Cubies<N, SIDES>, Impossible> {
        let cubies = Cubies::read(places, |place, face| homes[self.color_at(place, face).index()]).map_err(
            |index| {
                let place = Place::of(&places[index]);
                let colors = names.colors(places[index].map(|face| self.color_at(place, face)));
                let order = if SIDES == 3 { " in clockwise order" } else { "" };
                Impossible::NoSuchPiece { place: place_name(place), colors: colors + order }
            },
        )?;
        match cubies.duplicate() {
            Some(piece) => Err(Impossible::DuplicatePiece { piece: names.piece(Place::of(&places[piece])) }),
            None => Ok(cubies),
        }
    }
}
