//! Where a piece is.

use crate::{ColorId, PiecePosition, Puzzle, State};

/// The pieces with exactly these colours, or failing that those that include them. None for no colours.
pub fn find(puzzle: &Puzzle, state: &State, colors: &[ColorId]) -> Vec<PiecePosition> {
    if colors.is_empty() || !super::fits(puzzle, state) {
        return Vec::new();
    }
    let colors_of = |piece: PiecePosition| puzzle.piece(piece).slots.iter().map(|&slot| state.color(slot));
    let (exact, larger): (Vec<PiecePosition>, Vec<PiecePosition>) = (0..puzzle.pieces().len())
        .map(PiecePosition::new)
        .filter(|&piece| colors.iter().all(|&color| colors_of(piece).any(|own| own == color)))
        .partition(|&piece| colors_of(piece).all(|own| colors.contains(&own)));
    if exact.is_empty() { larger } else { exact }
}
