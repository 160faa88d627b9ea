//! Sequences of turns: reading, writing, inverting and cancelling.

use hypertwist_cube3::Turn;
use hypertwist_puzzle::TextError;

use super::standard;

/// Reads moves in the 3×3×3's notation.
pub fn parse(text: &str) -> Result<Vec<Turn>, TextError> {
    let cube = standard();
    let mut turns = Vec::new();
    for twist in cube.parse_moves(text)?.into_iter().filter(|&twist| cube.shortest_way(twist).amount != 0) {
        let unwritten =
            || TextError::new(text, 0..text.len(), "write a turn of two outer layers as two moves");
        turns.push(Turn::of_twist(cube, twist).ok_or_else(unwritten)?);
    }
    Ok(turns)
}

/// Writes turns with spaces between them.
pub fn print(turns: &[Turn]) -> String {
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

/// The turns that undo these.
pub fn inverse(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}

/// The length of some turns in the slice turn metric.
pub fn length(turns: &[Turn]) -> usize {
    turns.iter().filter(|turn| !turn.is_rotation()).count()
}

/// Merges turns of the same layers wherever only parallel turns lie between them.
pub fn cancelled(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let mut kept: Vec<Turn> = Vec::new();
    for turn in turns {
        let mut parallel =
            (0..kept.len()).rev().take_while(|&index| kept[index].face.axis() == turn.face.axis());
        match parallel.find(|&index| kept[index].letter() == turn.letter()) {
            None => kept.push(turn),
            Some(index) if kept[index] == turn.inverse() => _ = kept.remove(index),
            Some(index) => kept[index].quarters = (kept[index].quarters + turn.quarters) % 4,
        }
    }
    kept
}
