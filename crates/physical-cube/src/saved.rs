//! A half-entered cube and a half-followed solution, in the form that is kept between runs.

use std::sync::Arc;

use hypertwist_puzzle::{PiecePosition, Puzzle};
use serde::{Deserialize, Serialize};

use crate::layout::BLANK;
use crate::{FaceletInput, Guide};

/// The paints' letters, in the order of the cube's colours.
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
    pub routine: Option<String>,
    pub explanation: String,
    pub moves: String,
    pub focus: Vec<usize>,
}

impl FaceletInput {
    /// A letter of `WRGYOB` for each painted sticker and `-` for each other one, in facelet order.
    pub fn letters(&self) -> String {
        self.painted
            .iter()
            .map(|&paint| LETTERS.get(usize::from(paint)).map_or('-', |&it| char::from(it)))
            .collect()
    }

    /// The entry that has these [letters](Self::letters), if there is one for each sticker of the cube.
    pub fn from_letters(puzzle: Arc<Puzzle>, letters: &str) -> Option<Self> {
        let paint =
            |letter: u8| LETTERS.iter().position(|&it| it == letter).map_or(BLANK, |paint| paint as u8);
        let paints: Vec<u8> = letters.bytes().map(paint).collect();
        (paints.len() == puzzle.stickers().len()).then(|| Self::with_paints(puzzle, paints))
    }
}

impl Guide {
    /// What [`Self::restore`] reads.
    pub fn saved(&self) -> SavedGuide {
        let steps = self.moves().chunk_by(|a, b| a.step == b.step).map(|moves| SavedStep {
            stage: moves[0].stage.clone(),
            stage_explanation: moves[0].stage_explanation.clone(),
            routine: moves[0].routine.clone(),
            explanation: moves[0].explanation.clone(),
            moves: moves.iter().map(|one| &*one.notation).collect::<Vec<_>>().join(" "),
            focus: moves[0].focus.iter().copied().map(PiecePosition::index).collect(),
        });
        SavedGuide { colors: self.cube.entry().letters(), position: self.position(), steps: steps.collect() }
    }

    /// The guide as it was left, unless its moves do not solve its cube.
    pub fn restore(puzzle: Arc<Puzzle>, saved: &SavedGuide) -> Option<Self> {
        let entry =
            FaceletInput::from_letters(puzzle.clone(), &saved.colors).filter(FaceletInput::is_complete)?;
        let mut guide = Self::empty(entry.check().ok()?);
        for step in &saved.steps {
            guide.add_step(step, &puzzle.parse_moves(&step.moves).ok()?);
        }
        guide.seek(saved.position);
        puzzle.is_solved(&guide.state_at(guide.moves().len())).then_some(guide)
    }
}
