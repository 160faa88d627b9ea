//! Where a piece is.

use crate::{ColorId, PieceId, Puzzle, State};

/// The pieces with exactly these colours, or failing that those that include them. None for no colours.
pub fn find(puzzle: &Puzzle, state: &State, colors: &[ColorId]) -> Vec<PieceId> {
    if colors.is_empty() || !super::fits(puzzle, state) {
        return Vec::new();
    }
    let colors_of = |piece: PieceId| puzzle.piece(piece).slots.iter().map(|&slot| state.color(slot));
    let (exact, larger): (Vec<PieceId>, Vec<PieceId>) = (0..puzzle.pieces().len())
        .map(PieceId::new)
        .filter(|&piece| colors.iter().all(|&color| colors_of(piece).any(|own| own == color)))
        .partition(|&piece| colors_of(piece).all(|own| colors.contains(&own)));
    if exact.is_empty() { larger } else { exact }
}
