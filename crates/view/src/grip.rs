//! The grip that a click on a 4D puzzle means.

use glam::DVec4;
use hypertwist_puzzle::{Face, GripId, PiecePosition, Puzzle, StickerPosition};

use crate::Hit;

/// What a click on a 4D sticker turns about: the sticker itself, or failing that the part of it clicked.
pub fn grip_at(puzzle: &Puzzle, hit: Hit) -> Option<GripId> {
    nearest_grip(puzzle, &grips_of(puzzle, hit.slot), hit.point)
}

/// The grips that share a sticker between them.
pub(crate) fn grips_of(puzzle: &Puzzle, slot: StickerPosition) -> Vec<GripId> {
    let sticker = puzzle.sticker(slot);
    let cell = puzzle.face(sticker.face);
    let of_cell = puzzle.axes().iter().filter(|axis| axis.face.is_none_or(|face| face == sticker.face));
    let mut grips: Vec<GripId> = of_cell.flat_map(|axis| &axis.grips).copied().collect();
    grips.retain(|&grip| cell.plane.height(puzzle.grip(grip).handle).abs() < 1e-6);

    if grips.iter().all(|&grip| puzzle.axis(puzzle.grip(grip).axis).face.is_some()) {
        let in_piece = |handle: DVec4| {
            puzzle.axis_pairs().all(|(id, axis)| {
                let (layer, height) = (puzzle.layer_of(sticker.piece, id), axis.direction.dot(handle));
                axis.cuts
                    .iter()
                    .enumerate()
                    .all(|(index, cut)| (height - cut) * if index < layer { -1.0 } else { 1.0 } > -1e-6)
            })
        };
        // A big puzzle's edge pieces all turn about their edge, and its face pieces about their face.
        let piece = &puzzle.piece(sticker.piece).slots;
        let same_cells = |handle: DVec4| {
            let meeting = puzzle.faces().iter().filter(|face| face.plane.height(handle).abs() < 1e-6);
            meeting.count() == piece.len()
                && piece
                    .iter()
                    .all(|&slot| puzzle.face(puzzle.sticker(slot).face).plane.height(handle).abs() < 1e-6)
        };
        let tests: [&dyn Fn(DVec4) -> bool; 2] = [&in_piece, &same_cells];
        if let Some(test) =
            tests.into_iter().find(|test| grips.iter().any(|&grip| test(puzzle.grip(grip).handle)))
        {
            grips.retain(|&grip| test(puzzle.grip(grip).handle));
        }
    } else {
        let own: Vec<GripId> =
            grips.iter().copied().filter(|&grip| belongs_to(puzzle, grip, sticker.piece)).collect();
        if !own.is_empty() {
            grips = own;
        }
    }
    grips
}

/// The one of a sticker's grips whose share holds a point.
pub(crate) fn nearest_grip(puzzle: &Puzzle, grips: &[GripId], point: DVec4) -> Option<GripId> {
    // Finer turns are the ones most used, so they get a larger share of the sticker.
    let weighted_distance = |&grip: &GripId| {
        let grip = puzzle.grip(grip);
        grip.handle.distance(point) / if grip.order > 3 { 1.6 } else { 1.0 }
    };
    grips.iter().copied().min_by(|a, b| weighted_distance(a).total_cmp(&weighted_distance(b)))
}

/// Whether a grip at a corner or an edge is one of a piece's: it carries the piece, and its handle lies
/// on none but the piece's cells. A handle inside a cell is left to the pieces of one colour.
fn belongs_to(puzzle: &Puzzle, grip: GripId, piece: PiecePosition) -> bool {
    let (grip, slots) = (puzzle.grip(grip), &puzzle.piece(piece).slots);
    let at_handle = |cell: &&Face| cell.plane.height(grip.handle).abs() < 1e-6;
    let meeting = puzzle.faces().iter().filter(at_handle).count();
    let own = slots.iter().map(|&slot| puzzle.face(puzzle.sticker(slot).face)).filter(at_handle).count();
    puzzle.layer_of(piece, grip.axis) == 0 && own == meeting && meeting >= slots.len().min(2)
}
