//! A real cube that can be solved.

use std::sync::Arc;

use hypertwist_puzzle::{ColorId, Puzzle, State};
use hypertwist_solve::{Method, Request};

use crate::FaceletInput;
use crate::layout::Scheme;
use crate::reading::paints_by_face;
use crate::words::PaintNames;

/// A cube that has passed the check, relabelled into the puzzle's own colour scheme for the solvers.
#[derive(Clone, Debug)]
pub struct Cube {
    puzzle: Arc<Puzzle>,
    state: State,
    /// For each of the puzzle's colours, the paint that it stands for.
    paints: [u8; 6],
    names: PaintNames,
}

impl Cube {
    pub(crate) fn new(entry: &FaceletInput, scheme: &Scheme) -> Self {
        let colors = entry.filled.iter().map(|&paint| ColorId::new(scheme[usize::from(paint)].into()));
        Self {
            puzzle: entry.puzzle().clone(),
            state: State::from_colors(colors.collect::<Vec<_>>()),
            paints: paints_by_face(scheme),
            names: entry.names.clone(),
        }
    }

    /// The same real cube, twisted into another state.
    pub(crate) fn with_state(&self, state: State) -> Self {
        Self { state, ..self.clone() }
    }

    /// The puzzle to solve it as.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// What a solver takes. Never show this one: see [`Self::painted`].
    pub fn state(&self) -> &State {
        &self.state
    }

    /// "Shortest" is [`Method::Auto`], and "teach me" is [`Method::Layers`] where that applies.
    pub fn request(&self, method: Method) -> Request {
        Request { method, ..Request::new(self.state.clone()) }
    }

    /// The player's paint for a colour of [`Self::state`].
    pub fn paint(&self, color: ColorId) -> ColorId {
        ColorId::new(self.paints[color.index()].into())
    }

    /// What the player calls a colour of [`Self::state`].
    pub(crate) fn name(&self, color: ColorId) -> &str {
        self.names.of(self.paints[color.index()])
    }

    /// The cube as the player sees it.
    pub fn painted(&self) -> State {
        State::from_colors(self.state.colors().iter().map(|&color| self.paint(color)).collect::<Vec<_>>())
    }

    /// The cube with every sticker painted, to be corrected.
    pub fn entry(&self) -> FaceletInput {
        let mut entry = FaceletInput::from_state(self.puzzle.clone(), &self.painted());
        entry.names = self.names.clone();
        entry
    }

    /// A solver's sentence, with the player's colours in place of the puzzle's.
    pub(crate) fn retell(&self, text: &str) -> String {
        let retell_word = |chunk: &str| {
            let word = chunk.trim_end_matches(|c: char| !c.is_alphabetic());
            match self.puzzle.colors().iter().position(|color| color.name == word) {
                Some(color) => format!("{}{}", self.name(ColorId::new(color)), &chunk[word.len()..]),
                None => chunk.into(),
            }
        };
        text.split_inclusive(|c: char| !c.is_alphabetic()).map(retell_word).collect()
    }
}
