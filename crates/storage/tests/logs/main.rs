//! Other programs' files, and opening a file by what is in it.

mod hsc;
mod kinds;
mod macros;
mod reading;
mod writing;

use std::path::Path;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Twist};
use hypertwist_storage::files::{self, FileError};
use hypertwist_storage::{History, Save};

const STRAIGHT_VIEW: &str = "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1";

/// A MagicCube4D log of version 3, whose moves start on line 7.
fn log(puzzle: &str, moves: &str) -> String {
    format!("MagicCube4D 3 0 0 {puzzle}\n{STRAIGHT_VIEW}\n*\n{moves}.\n")
}

fn try_read(text: &str) -> Result<Save, FileError> {
    files::from_text(text, Path::new("file"), &Job::default())
}

fn read(text: &str) -> Save {
    try_read(text).expect("the text is a save or a log")
}

fn refusal(text: &str) -> String {
    try_read(text).map(drop).expect_err("the text is refused").to_string()
}

fn unscrambled(id: &str) -> Save {
    let source = PuzzleSource::find(id, &[]).expect("a built-in");
    let puzzle = source.build(&Job::default()).expect("built-ins build");
    Save::new(source, History::new(puzzle.into()))
}

fn parse(save: &Save, moves: &str) -> Vec<Twist> {
    save.history.puzzle().parse_moves(moves).expect("moves of this puzzle")
}

/// The twists since the scramble.
fn twists(save: &Save) -> Vec<Twist> {
    save.history.attempt().twists.into_iter().map(|(twist, _)| twist).collect()
}

fn scramble(save: &Save) -> Vec<Twist> {
    save.history.attempt().scramble.expect("a scramble").twists
}

fn is_solved(save: &Save) -> bool {
    save.history.puzzle().is_solved(save.history.state())
}
