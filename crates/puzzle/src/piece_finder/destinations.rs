//! Where a piece belongs.

use super::{Holds, Orbits};
use crate::{FaceId, PiecePosition, Puzzle, State, StickerPosition};

/// The places where the piece now at `piece` can end up in the solved puzzle, as the puzzle is now held.
///
/// The first call on a puzzle builds tables for the later ones.
pub fn destinations(puzzle: &Puzzle, state: &State, piece: PiecePosition) -> Vec<PiecePosition> {
    let Some(piece) = puzzle.pieces().get(piece.index()).filter(|_| super::fits(puzzle, state)) else {
        return Vec::new();
    };
    let holds = puzzle.holds.get_or_init(|| Holds::new(puzzle));
    let goal = holds.goal(puzzle, state);
    let belongs = |slot: StickerPosition, face: FaceId| goal[face.index()] == state.color(slot);

    // The piece is followed by its first sticker.
    let first = piece.slots[0];
    let mut ends: Vec<StickerPosition> = if puzzle.is_track() {
        let slots = (0..puzzle.stickers().len()).map(StickerPosition::new);
        slots.filter(|&end| belongs(first, puzzle.sticker(end).face)).collect()
    } else {
        // Twists only ever rotate a piece, so it cannot take the place of its mirror image.
        let homing = holds.face_maps().zip(puzzle.symmetries()).filter(|(map, _)| {
            piece.slots.iter().all(|&slot| belongs(slot, map[puzzle.sticker(slot).face.index()]))
        });
        homing.map(|(_, symmetry)| puzzle.slot_after(first, symmetry)).collect()
    };
    if ends.iter().any(|&end| end != ends[0]) {
        let orbits = puzzle.orbits.get_or_init(|| Orbits::new(puzzle));
        // Without fixed centres the hold is a guess, which may put every one of them out of reach.
        if ends.iter().any(|&end| orbits.joins(first, end)) {
            ends.retain(|&end| orbits.joins(first, end));
        }
    }
    let mut places: Vec<PiecePosition> = ends.into_iter().map(|end| puzzle.sticker(end).piece).collect();
    places.sort_unstable();
    places.dedup();
    places
}
