//! A solve in progress.

use hypertwist_puzzle::Metric;

use super::algorithms::Algorithm;
use super::view::CubeView;
use crate::cube::{Block, Face, Names, Piece, Place, Turn};

pub(super) const TOP: Turn = Turn::outer(Face::U);
pub(super) const WHOLE_CUBE: Turn = Turn::new(Face::U, Block::Whole);

/// One step, still in the cube's own terms.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub algorithm: Option<Algorithm>,
    pub explanation: String,
    pub turns: Vec<Turn>,
    pub focus: Vec<Place>,
}

/// A cube, and the moves made on it. Many solves are tried silently; only the chosen one records its instructions.
#[derive(Clone, Debug)]
pub(super) struct SolveState<'a> {
    pub view: CubeView,
    pub length: usize,
    /// Whether the words may point to centres: a 2×2×2 has none.
    pub has_centres: bool,
    metric: Metric,
    names: Option<&'a Names>,
    instructions: Vec<Instruction>,
}

impl<'a> SolveState<'a> {
    pub fn silent(view: CubeView, metric: Metric) -> Self {
        Self { view, length: 0, has_centres: true, metric, names: None, instructions: Vec::new() }
    }

    pub fn narrated(view: CubeView, metric: Metric, names: &'a Names) -> Self {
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

    pub fn algorithm(
        &mut self,
        algorithm: Algorithm,
        focus: &[Piece],
        explain: impl FnOnce(&Names) -> String,
    ) {
        self.step(Some(algorithm), algorithm.turns(), focus, explain);
    }

    fn step(
        &mut self,
        algorithm: Option<Algorithm>,
        turns: impl Iterator<Item = Turn> + Clone,
        focus: &[Piece],
        explain: impl FnOnce(&Names) -> String,
    ) {
        if let Some(names) = self.names {
            self.instructions.push(Instruction {
                algorithm,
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
