//! Taking twists from the history as they are made: for a macro, or to be undone later as set-up moves.

use glam::DMat4;
use hypertwist_puzzle::{StickerPosition, Twist};

use super::symmetry::without_rotations;
use super::{Macro, inverse};
use crate::{History, NodeId};

/// The twists after one node up to a later one, unless a scramble or a reset comes between.
fn twists_between(history: &History, from: NodeId, to: NodeId) -> Option<Vec<Twist>> {
    let steps = history.tree.path(from, to).into_iter().map(|id| &history.tree.interned(id).step);
    let steps: Vec<_> =
        steps.map(|step| (!step.starts_afresh()).then(|| step.twists())).collect::<Option<_>>()?;
    Some(steps.concat())
}

/// What is not undone of the twists from `start` to `end`, named as the puzzle is held at `held`.
fn still_made(history: &History, start: NodeId, end: NodeId, held: NodeId) -> Option<Vec<Twist>> {
    let (puzzle, tree) = (history.puzzle(), &history.tree);
    let end = tree.common_ancestor(end, history.current_node());
    let start = tree.common_ancestor(start, end);
    let (twists, _) = without_rotations(puzzle, &twists_between(history, start, end)?);
    let mut rotations = twists_between(history, start, held)?;
    rotations.retain(|&twist| puzzle.is_rotation(twist));
    let rotation: DMat4 = without_rotations(puzzle, &rotations).1;
    Some(twists.into_iter().map(|twist| puzzle.twist_after(twist, &rotation)).collect())
}

/// A macro that is being recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) references: Vec<StickerPosition>,
    pub(crate) start: NodeId,
}

impl Recording {
    /// Begins here, with references picked on the puzzle as it is held now.
    pub fn begin(history: &History, references: &[StickerPosition]) -> Self {
        Self { references: references.to_vec(), start: history.current_node() }
    }

    /// Those made and not undone, as the puzzle was held at first. `None` after a scramble or a reset.
    pub fn twists(&self, history: &History) -> Option<Vec<Twist>> {
        still_made(history, self.start, history.current_node(), self.start)
    }

    /// The macro, unless it would have no twists.
    pub fn finish(&self, history: &History, name: &str) -> Option<Macro> {
        let twists = self.twists(history).filter(|twists| !twists.is_empty())?;
        Some(Macro::new(history.puzzle(), name, &self.references, &twists))
    }
}

/// What the player is doing in the innermost of the [`SetUps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetUpStage {
    /// Making the set-up moves, or a commutator's A.
    First,
    /// Making what they set up, or a commutator's B.
    Second,
}

/// Conjugates (A B A') and commutators (A B A' B') that are being built by hand, one inside another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetUps {
    /// Where each A begins and ends.
    pub(crate) open: Vec<(NodeId, Option<NodeId>)>,
}

impl SetUps {
    /// Starts an A, inside any that are open.
    pub fn begin(&mut self, history: &History) {
        self.open.push((history.current_node(), None));
    }

    /// Ends the innermost A, if it has not ended.
    pub fn end(&mut self, history: &History) {
        if let Some((_, end)) = self.open.last_mut() {
            end.get_or_insert(history.current_node());
        }
    }

    /// `None` if none is open.
    pub fn stage(&self) -> Option<SetUpStage> {
        self.open.last().map(|(_, end)| if end.is_some() { SetUpStage::Second } else { SetUpStage::First })
    }

    /// Forgets the innermost.
    pub fn cancel(&mut self) {
        self.open.pop();
    }

    /// The innermost A, as the puzzle is held now. `None` after a scramble or a reset.
    pub fn first_part(&self, history: &History) -> Option<Vec<Twist>> {
        let (&(start, end), now) = (self.open.last()?, history.current_node());
        still_made(history, start, end.unwrap_or(now), now)
    }

    /// Closes the innermost, and gives A' to be made.
    pub fn undo_set_up(&mut self, history: &History) -> Vec<Twist> {
        let first = self.first_part(history).unwrap_or_default();
        self.cancel();
        inverse(history.puzzle(), &first)
    }

    /// Closes the innermost, and gives A' B' to be made.
    pub fn finish_commutator(&mut self, history: &History) -> Vec<Twist> {
        let now = history.current_node();
        let second = self.open.last().and_then(|&(_, end)| still_made(history, end?, now, now));
        [self.undo_set_up(history), inverse(history.puzzle(), &second.unwrap_or_default())].concat()
    }
}
