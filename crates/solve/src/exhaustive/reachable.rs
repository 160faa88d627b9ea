//! Whether twists reach a state, and why not.

use hypertwist_puzzle::{ColorId, Piece, Puzzle, State};

use crate::Impossible;
use crate::analysis::Analysis;
use crate::cube::names::list;

/// Checks the state against the puzzle's own colour scheme, held any way up.
pub(super) fn check(puzzle: &Puzzle, analysis: &Analysis, state: &State) -> Result<(), Impossible> {
    if puzzle.symmetries().iter().any(|symmetry| analysis.reaches(&puzzle.rotated(state, symmetry))) {
        return Ok(());
    }
    Err(wrong_piece(puzzle, state).unwrap_or(Impossible::Misassembled))
}

fn wrong_piece(puzzle: &Puzzle, state: &State) -> Option<Impossible> {
    let solved = puzzle.solved();
    let real: Vec<Vec<ColorId>> = puzzle.pieces().iter().map(|piece| colors_of(piece, &solved)).collect();
    let shown: Vec<Vec<ColorId>> = puzzle.pieces().iter().map(|piece| colors_of(piece, state)).collect();
    let count = |pieces: &[Vec<ColorId>], colors| pieces.iter().filter(|&other| other == colors).count();
    let words =
        |colors: &[ColorId]| list(colors.iter().map(|&color| puzzle.color(color).name.to_lowercase()));

    if let Some((piece, colors)) =
        puzzle.pieces().iter().zip(&shown).find(|(_, colors)| !real.contains(colors))
    {
        let faces = piece.slots.iter().map(|&slot| puzzle.face(puzzle.sticker(slot).face).name.clone());
        return Some(Impossible::NoSuchPiece {
            place: format!("piece on {}", list(faces)),
            colors: words(colors),
        });
    }
    let twice = shown.iter().find(|&colors| count(&real, colors) == 1 && count(&shown, colors) > 1)?;
    Some(Impossible::DuplicatePiece { piece: format!("{} piece", words(twice)) })
}

fn colors_of(piece: &Piece, state: &State) -> Vec<ColorId> {
    let mut colors: Vec<ColorId> = piece.slots.iter().map(|&slot| state.color(slot)).collect();
    colors.sort_unstable();
    colors
}
