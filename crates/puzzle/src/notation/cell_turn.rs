//! A hypercube's twists written as rotations of one cell: `Iy`, `Ozx2`.

use glam::DMat4;

use super::cursor::Cursor;
use super::names::Meaning;
use super::word::count_and_prime;
use crate::{Puzzle, Twist, limits};

/// The two cells along x, y and z.
const CELLS: [(char, [&str; 2]); 3] = [('x', ["R", "L"]), ('y', ["U", "D"]), ('z', ["F", "B"])];

/// Takes a cell's letter and the rotations after it, which together make one twist.
pub(super) fn parse(puzzle: &Puzzle, cursor: &mut Cursor) -> Option<Meaning> {
    let mut ahead = *cursor;
    let cell = ahead.next_if(|c| c.is_ascii_uppercase())?;
    let mut turns: Vec<Meaning> = Vec::new();
    while let Some(letter) = ahead.next_if(|c| matches!(c, 'x' | 'y' | 'z')) {
        let step = step(puzzle, cell, letter)?;
        let (count, reversed) = count_and_prime(&mut ahead);
        let count = i16::try_from(count.unwrap_or(1)).ok().filter(|&count| count <= limits::AMOUNT)?;
        turns.push(Meaning {
            twist: Twist { amount: if reversed { -count } else { count }, ..step.twist },
            ..step
        });
    }
    let first = *turns.first().filter(|_| !ahead.peek().is_some_and(char::is_alphabetic))?;
    let turn = |twist: Twist| puzzle.turn(twist.grip, twist.amount.into());
    let sum = turns.iter().fold(DMat4::IDENTITY, |sum, next| turn(next.twist) * sum);
    let grips = &puzzle.axis_of(first.twist).grips;
    let others = [0, 1, 2]
        .into_iter()
        .flat_map(|amount| grips.iter().map(move |&grip| Twist { grip, amount, ..first.twist }));
    let twist = [first.twist].into_iter().chain(others).find(|&twist| turn(twist).abs_diff_eq(sum, 1e-6))?;
    *cursor = ahead;
    Some(Meaning { twist, ..first })
}

/// A quarter turn of the cell, as it would look if the cell were turned into the middle of the picture.
fn step(puzzle: &Puzzle, cell: char, letter: char) -> Option<Meaning> {
    let named = |about: &str| puzzle.names.meaning(&format!("{cell}{about}"));
    let [ahead, behind] = CELLS.iter().find(|(name, _)| *name == letter)?.1;
    // A slice has no axis of its own, so its cell is found from any of its twists.
    let any = named("U").or_else(|| named("R")).filter(|_| puzzle.faces().len() == 8 && puzzle.is_box())?;
    named(match puzzle.axis_of(any.twist).name.as_str() {
        "O" => behind,
        name if name == ahead => "O",
        name if name == behind => "I",
        _ => ahead,
    })
}
