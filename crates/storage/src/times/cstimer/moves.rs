//! Scrambles and moves, between csTimer's names and ours.

use std::cell::OnceCell;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};

use crate::times::names;

/// For the texts of one list. A text that is not a plain run of its puzzle's moves stays as it is.
pub(super) struct Translator<'a> {
    id: &'a str,
    /// Built on first use, which for most lists of cubes never comes.
    puzzle: OnceCell<Option<Puzzle>>,
}

impl<'a> Translator<'a> {
    pub fn new(puzzle: &'a str) -> Self {
        Self { id: puzzle, puzzle: OnceCell::new() }
    }

    pub fn to_ours(&self, text: &str) -> String {
        let ours = |puzzle: &Puzzle| {
            Some(puzzle.moves_from_cstimer(text)).filter(|ours| puzzle.parse_moves(ours).is_ok())
        };
        self.puzzle_for(text).and_then(ours).unwrap_or_else(|| text.to_owned())
    }

    pub fn to_cstimers(&self, text: &str) -> String {
        let puzzle = self.puzzle_for(text).filter(|puzzle| puzzle.parse_moves(text).is_ok());
        puzzle.map_or_else(|| text.to_owned(), |puzzle| puzzle.moves_for_cstimer(text))
    }

    /// Nothing if csTimer or the game lacks the puzzle, or if the text is plainly the same in both.
    fn puzzle_for(&self, text: &str) -> Option<&Puzzle> {
        let is_cube = self.id.starts_with(|c: char| c.is_ascii_digit());
        if has_groups(text) || text.split_whitespace().all(|word| is_cube && is_plain_cube_move(word)) {
            return None;
        }
        let build = || PuzzleSource::built_in(self.id)?.build(&Job::default()).ok();
        self.puzzle.get_or_init(|| names::is_in_cstimer(self.id).then(build)?).as_ref()
    }
}

/// csTimer has none, and a few letters of one can stand for millions of moves. `[u]` is a rotation.
fn has_groups(text: &str) -> bool {
    let is_rotation =
        |rest: &str| rest.split_once(']').is_some_and(|(inside, _)| !inside.contains([',', ':']));
    text.contains('(') || !text.split('[').skip(1).all(is_rotation)
}

/// As in `R`, `3Uw2` and `y'@130`.
fn is_plain_cube_move(word: &str) -> bool {
    let name = word.split('@').next().unwrap_or_default();
    let name = name.strip_suffix(['2', '\'']).unwrap_or(name);
    let face =
        name.strip_suffix('w').map_or(name, |wide| wide.trim_start_matches(|c: char| c.is_ascii_digit()));
    matches!(face, "R" | "L" | "U" | "D" | "F" | "B" | "x" | "y" | "z")
}
