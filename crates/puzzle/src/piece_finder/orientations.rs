//! The orientation in which a scrambled puzzle is to be solved.

use std::cmp::Reverse;

use glam::DMat4;

use crate::geometry::{PointSet, reject};
use crate::{ColorId, Face, FaceId, Puzzle, State, StickerPosition};

/// Every orientation of the solved puzzle.
#[derive(Debug)]
pub(crate) struct Orientations {
    /// For each symmetry, where it takes each face.
    face_maps: Vec<Box<[FaceId]>>,
    fixed_centres: Vec<StickerPosition>,
}

impl Orientations {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let normals = PointSet::lenient().with(puzzle.faces().iter().map(|face| face.plane.normal));
        let face_map = |symmetry: &DMat4| {
            let image = |face: &Face| normals.find(*symmetry * face.plane.normal).map(FaceId::new);
            puzzle
                .faces()
                .iter()
                .map(|face| image(face).expect("a symmetry takes each face onto a face"))
                .collect()
        };
        Self {
            face_maps: puzzle.symmetries().iter().map(face_map).collect(),
            fixed_centres: fixed_centres(puzzle),
        }
    }

    /// Where each of the puzzle's symmetries takes each face.
    pub(super) fn face_maps(&self) -> impl Iterator<Item = &[FaceId]> {
        self.face_maps.iter().map(|map| &**map)
    }

    /// The colour that each face is to have: as the fixed centres say, and beyond that as most stickers do.
    pub(super) fn goal(&self, puzzle: &Puzzle, state: &State) -> Vec<ColorId> {
        let (faces, colors) = (puzzle.faces(), puzzle.colors().len());
        let mut centres = vec![None; faces.len()];
        for &slot in &self.fixed_centres {
            centres[puzzle.sticker(slot).face.index()] = Some(state.color(slot));
        }
        let mut counts = vec![0_u16; faces.len() * colors];
        for (sticker, color) in
            puzzle.stickers().iter().zip(state.colors()).filter(|(_, color)| color.index() < colors)
        {
            counts[sticker.face.index() * colors + color.index()] += 1;
        }
        let suits_centres = |map: &&[FaceId]| {
            faces
                .iter()
                .zip(*map)
                .all(|(face, to)| centres[to.index()].is_none_or(|color| color == face.color))
        };
        // A tie goes to the first symmetry, the identity.
        let rank = |map: &&[FaceId]| {
            let agreeing =
                faces.iter().zip(*map).map(|(face, to)| counts[to.index() * colors + face.color.index()]);
            Reverse(agreeing.map(usize::from).sum::<usize>())
        };
        let best = self
            .face_maps()
            .filter(suits_centres)
            .min_by_key(rank)
            .or_else(|| self.face_maps().min_by_key(rank));
        let mut goal = vec![ColorId::default(); faces.len()];
        faces.iter().zip(best.unwrap_or_default()).for_each(|(face, to)| goal[to.index()] = face.color);
        goal
    }
}

/// The pieces in the middles of faces, if no twist can move some of them and leave others behind.
fn fixed_centres(puzzle: &Puzzle) -> Vec<StickerPosition> {
    let is_centre = |slot: &StickerPosition| {
        let sticker = puzzle.sticker(*slot);
        puzzle.piece(sticker.piece).slots.len() == 1
            && sticker.centre.abs_diff_eq(puzzle.face(sticker.face).centre, 1e-6)
    };
    let centres: Vec<StickerPosition> =
        (0..puzzle.stickers().len()).map(StickerPosition::new).filter(is_centre).collect();
    let move_as_one = puzzle.axis_pairs().all(|(id, axis)| {
        let stickers = centres.iter().map(|&slot| puzzle.sticker(slot));
        let off_axis = stickers.filter(|sticker| reject(sticker.centre, &[axis.direction]).length() > 1e-6);
        let mut layers = off_axis.map(|sticker| puzzle.layer_of(sticker.piece, id));
        layers.next().is_none_or(|first| layers.all(|layer| layer == first))
    });
    if move_as_one && !puzzle.is_track() { centres } else { Vec::new() }
}
