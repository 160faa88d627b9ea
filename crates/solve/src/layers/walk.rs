//! A solve in progress.

use hypertwist_puzzle::Metric;

use super::routines::Routine;
use super::view::View;
use crate::cube::{Block, Face, Names, Piece, Place, Turn};

pub(super) const TOP: Turn = Turn::outer(Face::U);
pub(super) const WHOLE_CUBE: Turn = Turn::new(Face::U, Block::Whole);

/// One step, still in the cube's own terms.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub routine: Option<Routine>,
    pub explanation: String,
    pub turns: Vec<Turn>,
    pub focus: Vec<Place>,
}

/// Makes and counts moves. Many walks are tried silently; only the one chosen is told in words.
#[derive(Clone, Debug)]
pub(super) struct Walk<'a> {
    pub view: View,
    pub length: usize,
    /// Whether the words may point to centres: a 2×2×2 has none.
    pub has_centres: bool,
    metric: Metric,
    names: Option<&'a Names>,
    instructions: Vec<Instruction>,
}

impl<'a> Walk<'a> {
    pub fn silent(view: View, metric: Metric) -> Self {
        Self { view, length: 0, has_centres: true, metric, names: None, instructions: Vec::new() }
    }

    pub fn narrated(view: View, metric: Metric, names: &'a Names) -> Self {
        Self { names: Some(names), ..Self::silent(view, metric) }
    }

    /// The instructions since the last call.
    pub fn take_instructions(&mut self) -> Vec<Instruction> {
        std::mem::take(&mut self.instructions)
    }

    /// A step of one turn; a turn by nothing is no step.
    pub fn turn(&mut self, turn: Turn, focus: &[Piece], explain: impl FnOnce(&Names) -> String) {
        if turn.quarters != 0 {
            self.step(None, [turn].into_iter(), focus, explain);
        }
    }

    pub fn routine(&mut self, routine: Routine, focus: &[Piece], explain: impl FnOnce(&Names) -> String) {
        self.step(Some(routine), routine.turns(), focus, explain);
    }

    fn step(
        &mut self,
        routine: Option<Routine>,
        turns: impl Iterator<Item = Turn> + Clone,
        focus: &[Piece],
        explain: impl FnOnce(&Names) -> String,
    ) {
        if let Some(names) = self.names {
            self.instructions.push(Instruction {
                routine,
                explanation: explain(names),
                turns: turns.clone().collect(),
                focus: focus.iter().map(|&piece| self.view.place(piece)).collect(),
            });
        }
        for turn in turns {
            self.view = self.view.after(turn);
            self.length += turn.length(self.metric);
        }
    }
}
