//! A real cube that can be solved.

use std::sync::Arc;

use hypertwist_puzzle::{ColorId, Puzzle, State};
use hypertwist_solve::{Method, Request};

use crate::FaceletInput;
use crate::layout::Scheme;
use crate::pieces::colors_by_face;
use crate::words::ColorNames;

/// A cube that has passed the check, relabelled into the puzzle's own colour scheme for the solvers.
#[derive(Clone, Debug)]
pub struct Cube {
    puzzle: Arc<Puzzle>,
    state: State,
    /// For each of the puzzle's colours, the real cube's colour that it stands for.
    real_colors: [u8; 6],
    names: ColorNames,
}

impl Cube {
    pub(crate) fn new(input: &FaceletInput, scheme: &Scheme) -> Self {
        let colors = input.filled.iter().map(|&color| ColorId::new(scheme[usize::from(color)].into()));
        Self {
            puzzle: input.puzzle().clone(),
            state: State::from_colors(colors.collect::<Vec<_>>()),
            real_colors: colors_by_face(scheme),
            names: input.names.clone(),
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

    /// The state that a solver takes. Its colours are not the player's, so draw [`Self::real_state`].
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A request to solve it by a method.
    pub fn request(&self, method: Method) -> Request {
        Request { method, ..Request::new(self.state.clone()) }
    }

    /// The player's colour for a colour of [`Self::state`].
    pub fn real_color(&self, color: ColorId) -> ColorId {
        ColorId::new(self.real_colors[color.index()].into())
    }

    /// What the player calls a colour of [`Self::state`].
    pub(crate) fn name(&self, color: ColorId) -> &str {
        self.names.of(self.real_colors[color.index()])
    }

    /// The cube as the player sees it.
    pub fn real_state(&self) -> State {
        State::from_colors(
            self.state.colors().iter().map(|&color| self.real_color(color)).collect::<Vec<_>>(),
        )
    }

    /// The cube with every sticker painted, to be corrected.
    pub fn input(&self) -> FaceletInput {
        let mut input = FaceletInput::from_state(self.puzzle.clone(), &self.real_state());
        input.names = self.names.clone();
        input
    }

    /// A solver's sentence, with the player's colours in place of the puzzle's.
    pub(crate) fn with_real_colors(&self, text: &str) -> String {
        let rename_color = |chunk: &str| {
            let word = chunk.trim_end_matches(|c: char| !c.is_alphabetic());
            match self.puzzle.colors().iter().position(|color| color.name == word) {
                Some(color) => format!("{}{}", self.name(ColorId::new(color)), &chunk[word.len()..]),
                None => chunk.into(),
            }
        };
        text.split_inclusive(|c: char| !c.is_alphabetic()).map(rename_color).collect()
    }
}
