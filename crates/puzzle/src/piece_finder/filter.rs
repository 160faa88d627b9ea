//! Choosing pieces by colour and type.

use serde::{Deserialize, Serialize};

use crate::{ColorId, Piece, Puzzle, State};

/// Which pieces to show. Colours go by their symbols, and those that a puzzle lacks are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// A piece must have all of these colours.
    pub with: Vec<String>,
    /// It must have none of these.
    pub without: Vec<String>,
    /// It must have one of these, if there are any.
    pub any_of: Vec<String>,
    /// Its number of stickers must be none of these.
    pub hidden_types: Vec<usize>,
    /// It must not be home.
    pub hide_solved: bool,
}

impl Filter {
    /// Whether the filter has no conditions, and so shows every piece.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// For each piece position, whether the piece now in it is shown.
    pub fn shown(&self, puzzle: &Puzzle, state: &State) -> Vec<bool> {
        if !super::fits(puzzle, state) {
            return vec![false; puzzle.pieces().len()];
        }
        let [with, without, any_of] = [&self.with, &self.without, &self.any_of].map(|symbols| {
            let known = |symbol: &String| puzzle.colors().iter().position(|color| color.symbol == *symbol);
            symbols.iter().filter_map(known).map(ColorId::new).collect::<Vec<_>>()
        });
        let passes = |piece: &Piece| {
            let has = |color: &ColorId| piece.slots.iter().any(|&slot| state.color(slot) == *color);
            !self.hidden_types.contains(&piece.slots.len())
                && with.iter().all(has)
                && !without.iter().any(has)
                && (any_of.is_empty() || any_of.iter().any(has))
        };
        let solved = self.hide_solved.then(|| super::solved_pieces(puzzle, state));
        let is_hidden = |index: usize| solved.as_ref().is_some_and(|solved| solved[index]);
        puzzle.pieces().iter().enumerate().map(|(index, piece)| passes(piece) && !is_hidden(index)).collect()
    }
}
