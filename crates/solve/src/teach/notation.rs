//! Finds the commutator in a word, and writes it as `[A, B]`.

use hypertwist_puzzle::Puzzle;

use super::gestures;
use crate::general::moves::{MoveId, Moves, Word};

/// A and B, if the word is A, B, A undone and B undone.
pub(super) fn commutator_parts<'a>(
    moves: &Moves,
    word: &'a [MoveId],
) -> Option<(&'a [MoveId], &'a [MoveId])> {
    let (first, second) = word.split_at(word.len() / 2);
    let undoes = |part: &[MoveId], undone: &[MoveId]| {
        part.iter().rev().map(|&id| moves.inverse(id)).eq(undone.iter().copied())
    };
    let fits = |&at: &usize| undoes(&first[..at], &second[..at]) && undoes(&first[at..], &second[at..]);
    (1..first.len()).rev().find(fits).map(|at| first.split_at(at))
}

/// The word, begun at another of its moves so that it reads as a commutator. That changes only which places it
/// works on.
pub(super) fn as_commutator(moves: &Moves, word: &[MoveId]) -> Option<Word> {
    let shifts = (0..word.len()).map(|shift| [&word[shift..], &word[..shift]].concat());
    let with_first_part = shifts.filter_map(|word| Some((commutator_parts(moves, &word)?.0.len(), word)));
    // The longer part first is the usual way to write one.
    with_first_part.rev().max_by_key(|(length, _)| *length).map(|(_, word)| word)
}

/// The word as text that [`Puzzle::parse_moves`] reads.
pub(super) fn print(puzzle: &Puzzle, moves: &Moves, word: &[MoveId]) -> String {
    match commutator_parts(moves, word) {
        Some((a, b)) => format!("[{}, {}]", print(puzzle, moves, a), print(puzzle, moves, b)),
        None => puzzle.print_moves(&gestures::twists(puzzle, moves, word)),
    }
}
