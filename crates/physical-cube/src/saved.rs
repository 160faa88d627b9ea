//! A half-entered cube and a half-followed solution, in the form that is kept between runs.

use std::sync::Arc;

use hypertwist_puzzle::{PiecePosition, Puzzle};
use serde::{Deserialize, Serialize};

use crate::layout::BLANK;
use crate::{FaceletInput, Guide};

/// The letter of each of the cube's colours.
const LETTERS: &[u8] = b"WRGYOB";

/// A [`Guide`], with its moves by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGuide {
    /// The cube before the first move.
    colors: String,
    /// How many moves have been made.
    position: usize,
    steps: Vec<SavedStep>,
}

/// Moves that share an explanation, which is already in the player's colours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedStep {
    pub stage: String,
    pub stage_explanation: String,
    #[serde(rename = "routine")]
    pub algorithm: Option<String>,
    pub explanation: String,
    pub moves: String,
    pub focus: Vec<usize>,
}

impl FaceletInput {
    /// A letter of `WRGYOB` for each painted sticker and `-` for each other one, in facelet order.
    pub fn letters(&self) -> String {
        self.painted
            .iter()
            .map(|&color| LETTERS.get(usize::from(color)).map_or('-', |&it| char::from(it)))
            .collect()
    }

    /// The input that has these [letters](Self::letters), if there is one for each sticker of the cube.
    pub fn from_letters(puzzle: Arc<Puzzle>, letters: &str) -> Option<Self> {
        let color =
            |letter: u8| LETTERS.iter().position(|&it| it == letter).map_or(BLANK, |color| color as u8);
        let colors: Vec<u8> = letters.bytes().map(color).collect();
        (colors.len() == puzzle.stickers().len()).then(|| Self::with_colors(puzzle, colors))
    }
}

impl Guide {
    /// What [`Self::restore`] reads.
    pub fn saved(&self) -> SavedGuide {
        let steps = self.moves().chunk_by(|a, b| a.step == b.step).map(|moves| SavedStep {
            stage: moves[0].stage.clone(),
            stage_explanation: moves[0].stage_explanation.clone(),
            algorithm: moves[0].algorithm.clone(),
            explanation: moves[0].explanation.clone(),
            moves: moves.iter().map(|one| &*one.notation).collect::<Vec<_>>().join(" "),
            focus: moves[0].focus.iter().copied().map(PiecePosition::index).collect(),
        });
        SavedGuide { colors: self.cube.input().letters(), position: self.position(), steps: steps.collect() }
    }

    /// The guide as it was left, unless its moves do not solve its cube.
    pub fn restore(puzzle: Arc<Puzzle>, saved: &SavedGuide) -> Option<Self> {
        let input =
            FaceletInput::from_letters(puzzle.clone(), &saved.colors).filter(FaceletInput::is_complete)?;
        let mut guide = Self::empty(input.check().ok()?);
        for step in &saved.steps {
            guide.add_step(step, &puzzle.parse_moves(&step.moves).ok()?);
        }
        guide.seek(saved.position);
        puzzle.is_solved(&guide.state_at(guide.moves().len())).then_some(guide)
    }
}
