//! Moves as a player makes them.

use hypertwist_puzzle::{Layers, Puzzle, Twist};

use crate::general::moves::{MoveId, Moves};

/// The twists of a word. A move of layers that lie apart becomes one twist for each unbroken run of them.
pub(super) fn twists(puzzle: &Puzzle, moves: &Moves, word: &[MoveId]) -> Vec<Twist> {
    let mut twists = Vec::new();
    for twist in word.iter().map(|&id| moves.twist(id)) {
        let runs = twist.layers.spans().map(|span| Layers::from_bits(span.map(|layer| 1 << layer).sum()));
        twists.extend(runs.map(|layers| puzzle.simplest_name(Twist { layers, ..twist })));
    }
    twists
}

/// Whether a move turns one layer, or one block of at most half the layers.
pub(super) fn is_simple(puzzle: &Puzzle, twist: Twist) -> bool {
    twist.layers.spans().count() == 1
        && 2 * twist.layers.iter().count() <= puzzle.axis_of(twist).layer_count()
}

/// The number of moves, with those that are not [simple](is_simple) counted twice.
pub(super) fn effort(puzzle: &Puzzle, moves: &Moves, word: &[MoveId]) -> usize {
    word.len() + word.iter().filter(|&&id| !is_simple(puzzle, moves.twist(id))).count()
}
