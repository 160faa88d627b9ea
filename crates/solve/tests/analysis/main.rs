//! Pieces and positions, through the public interface.

mod brute_force;
mod known;
mod structure;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};
use hypertwist_solve::analysis::{BigUint, positions};

fn puzzle(id: &str) -> Puzzle {
    PuzzleSource::find(id, &[]).expect("a built-in").build(&Job::default()).expect("built-ins build")
}

/// Builds a puzzle from the fields after its name.
fn from_fields(fields: &str) -> Puzzle {
    let source = PuzzleSource::from_text(&format!("Puzzle(format: 1, name: \"Test\", {fields})"), "test.ron");
    source
        .and_then(|source| source.build(&Job::default()))
        .unwrap_or_else(|error| panic!("{fields}: {error}"))
}

fn count(puzzle: &Puzzle) -> BigUint {
    positions(puzzle, &Job::default()).unwrap_or_else(|error| panic!("{}: {error}", puzzle.id()))
}
