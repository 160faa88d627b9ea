//! csTimer's export.

mod read;
mod write;

use serde::{Deserialize, Serialize};

use super::Kind;
pub(super) use read::read;
pub use write::{CSTIMER_WARNING, to_cstimer};

/// csTimer's scramble types that are ordinary solves of a puzzle. The first for a puzzle is the one exported.
const PUZZLES: [(&str, &str); 35] = [
    ("333", "3x3x3"),
    ("333o", "3x3x3"),
    ("222so", "2x2x2"),
    ("222o", "2x2x2"),
    ("2223", "2x2x2"),
    ("444wca", "4x4x4"),
    ("444m", "4x4x4"),
    ("444", "4x4x4"),
    ("555wca", "5x5x5"),
    ("555", "5x5x5"),
    ("666wca", "6x6x6"),
    ("666si", "6x6x6"),
    ("777wca", "7x7x7"),
    ("777si", "7x7x7"),
    ("888", "8x8x8"),
    ("999", "9x9x9"),
    ("101010", "10x10x10"),
    ("111111", "11x11x11"),
    ("pyrso", "pyraminx"),
    ("pyro", "pyraminx"),
    ("pyrm", "pyraminx"),
    ("skbso", "skewb"),
    ("skbo", "skewb"),
    ("skb", "skewb"),
    ("mgmp", "megaminx"),
    ("mgmc", "megaminx"),
    ("mgmso", "megaminx"),
    ("ftoso", "fto"),
    ("fto", "fto"),
    ("dinoso", "dino"),
    ("heli", "helicopter"),
    ("giga", "gigaminx"),
    ("mpyrso", "master-pyraminx"),
    ("clkwca", "clock"),
    ("sqrs", "square-1"),
];

/// Types that are another way of solving a puzzle, with records of their own.
const EVENTS: [(&str, &str); 5] =
    [("333oh", "3x3x3"), ("333ni", "3x3x3"), ("333ft", "3x3x3"), ("444bld", "4x4x4"), ("555bld", "5x5x5")];

/// Any other type becomes a puzzle id with this before it.
const FOREIGN: &str = "cstimer-";

/// What csTimer has no field for. It stands in a list's entry in `sessionData`, under `hypertwist`.
#[derive(Serialize, Deserialize)]
struct Extras {
    format: u32,
    puzzle: String,
    kind: Kind,
    /// The date and milliseconds of each, which stay true when csTimer deletes other solves.
    unranked: Vec<(i64, u64)>,
}

impl Extras {
    const FORMAT: u32 = 1;
}

/// The puzzle and the event.
fn puzzle_of(scramble_type: &str) -> (String, Option<String>) {
    let find =
        |table: &[(&str, &str)]| table.iter().find(|row| row.0 == scramble_type).map(|row| row.1.to_owned());
    match find(&EVENTS) {
        Some(puzzle) => (puzzle, Some(scramble_type.to_owned())),
        None => (find(&PUZZLES).unwrap_or_else(|| format!("{FOREIGN}{scramble_type}")), None),
    }
}

fn scramble_type_of(puzzle: &str) -> Option<&str> {
    PUZZLES.iter().find(|row| row.1 == puzzle).map(|row| row.0).or_else(|| puzzle.strip_prefix(FOREIGN))
}
