//! A solution as it is being written: words go in, and explained stages come out.

use hypertwist_puzzle::{ColorId, Puzzle, Twist};
use rustc_hash::FxHashMap;

use super::moves::MoveId;
use super::plan::Plan;
use super::start_orientation::StartOrientation;
use crate::{Method, Solution, SolveError, Stage, Step};

/// The stages so far, and the state that they lead to in the start orientation.
pub(super) struct SolutionBuilder<'a> {
    puzzle: &'a Puzzle,
    plan: &'a Plan,
    orientation: &'a StartOrientation,
    colors: Vec<ColorId>,
    stages: Vec<Stage>,
    /// The twist that each move has stood for so far.
    twists: FxHashMap<MoveId, Option<Twist>>,
}

impl<'a> SolutionBuilder<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        plan: &'a Plan,
        orientation: &'a StartOrientation,
        colors: Vec<ColorId>,
    ) -> Self {
        Self { puzzle, plan, orientation, colors, stages: Vec::new(), twists: FxHashMap::default() }
    }

    /// The state after all that has been written.
    pub fn colors(&self) -> &[ColorId] {
        &self.colors
    }

    /// Opens a stage, unless the present one has this name.
    pub fn stage(&mut self, name: &str, explanation: &str) {
        let mut letters = name.chars();
        let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        if self.stages.last().is_none_or(|stage| stage.name != name) {
            self.stages.push(Stage { name, explanation: explanation.into(), steps: Vec::new() });
        }
    }

    /// Adds a step whose focus is the scored pieces that it brings home.
    pub fn placing_step(&mut self, word: &[MoveId], explanation: &str) -> Result<(), SolveError> {
        let mut sources: Vec<usize> = (0..self.colors.len()).collect();
        self.plan.moves.apply(&mut sources, word);
        let arrives =
            |&slot: &u16| self.colors[sources[usize::from(slot)]] == self.plan.solved[usize::from(slot)];
        let solved = self.plan.scored_pieces.iter().filter(|piece| piece.slots.iter().all(arrives));
        let slots = solved.flat_map(|piece| &piece.slots).map(|&slot| usize::from(slot));
        let is_moved = |&slot: &usize| sources[slot] != slot;
        let mut focus: Vec<usize> = slots.filter(is_moved).map(|slot| sources[slot]).collect();
        if focus.is_empty() {
            focus = (0..sources.len()).filter(is_moved).collect();
        }
        self.step(word, None, explanation, focus)
    }

    /// Adds a step that works on the pieces now in the `focus` slots.
    pub fn step(
        &mut self,
        word: &[MoveId],
        algorithm: Option<&str>,
        explanation: &str,
        focus: impl IntoIterator<Item = usize>,
    ) -> Result<(), SolveError> {
        let twist =
            |&id: &MoveId| *self.twists.entry(id).or_insert_with(|| self.orientation.twist(self.plan, id));
        let twists: Option<Vec<_>> = word.iter().map(twist).collect();
        let (twists, stage) = twists.zip(self.stages.last_mut()).ok_or(SolveError::WrongAnswer)?;
        let mut focus: Vec<_> =
            focus.into_iter().map(|slot| self.orientation.piece(self.puzzle, slot)).collect();
        focus.sort_unstable();
        focus.dedup();
        if !twists.is_empty() {
            stage.steps.push(Step {
                routine: algorithm.map(Into::into),
                explanation: explanation.into(),
                twists,
                focus,
                taught: None,
            });
        }
        self.plan.moves.apply(&mut self.colors, word);
        Ok(())
    }

    pub fn finish(mut self) -> Solution {
        self.stages.retain(|stage| !stage.steps.is_empty());
        Solution { method: Method::General, optimal: false, stages: self.stages }
    }
}
