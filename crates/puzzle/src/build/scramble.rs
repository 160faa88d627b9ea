//! A file's own recipe for scrambles.

use crate::definition::{DefinitionError, FieldPath, Scramble};
use crate::scramble::Recipe;
use crate::{Puzzle, limits};

pub(super) fn recipe(scramble: &Scramble, puzzle: &Puzzle) -> Result<Recipe, DefinitionError> {
    let path = FieldPath::top("scramble");
    if scramble.rounds == 0 || scramble.choices.is_empty() {
        return Err(path.error("a scramble needs at least one round and one choice"));
    }
    let (mut choices, mut moves) = (Vec::new(), 0_usize);
    for (index, texts) in scramble.choices.iter().enumerate() {
        let path = path.field("choices").item(index);
        if texts.is_empty() {
            return Err(path.error("a choice needs something to choose, as in [\"R\", \"R'\"]"));
        }
        let mut options = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            let path = path.item(index);
            // A few brackets can stand for millions of moves, and `rounds` does the repeating.
            if text.contains(['(', '[', '（', '［']) {
                return Err(path.error("write these moves out, without brackets"));
            }
            let twists = puzzle.parse_moves(text).map_err(|error| path.error(error.message))?;
            moves += twists.len().max(1);
            options.push(twists);
        }
        choices.push(options);
    }
    if moves.saturating_mul(scramble.rounds) > limits::SCRAMBLE_MOVES {
        let limit = limits::SCRAMBLE_MOVES;
        return Err(path.error(format!("these rounds hold more moves than the limit of {limit}")));
    }
    Ok(Recipe { rounds: scramble.rounds, choices })
}
