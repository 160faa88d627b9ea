//! What a history is made of.

use std::time::Duration;

use hypertwist_puzzle::{Puzzle, State, Twist};
use serde::{Deserialize, Serialize};

/// Who made a twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    /// By hand, or by a macro.
    Player,
    /// The solver, asked for one step.
    Hint,
    /// The auto-solver.
    Solver,
}

/// Twists that mix a solved puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scramble {
    /// From solved.
    pub twists: Vec<Twist>,
    /// What it was drawn from, if that is known.
    pub seed: Option<u64>,
    /// Whether it was drawn afresh and mixes the puzzle thoroughly, so that solving it may set a record.
    pub full: bool,
}

impl From<Vec<Twist>> for Scramble {
    /// One that sets no record.
    fn from(twists: Vec<Twist>) -> Self {
        Self { twists, seed: None, full: false }
    }
}

/// One change of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A twist, or a whole-puzzle rotation.
    Twist(Twist, Author),
    /// Whole-puzzle rotations that only follow the camera, so that names mean the faces as they are seen.
    Reorientation(Vec<Twist>),
    /// Starts an attempt from what these twists make of a solved puzzle.
    Scramble(Scramble),
    /// Starts an attempt from a state that was painted or read from a file.
    Start(State),
    /// Goes back to solved, and abandons the attempt.
    Reset,
}

impl Step {
    /// What it does to the state before it. A step that [starts afresh](Self::starts_afresh) has none.
    pub fn twists(&self) -> &[Twist] {
        match self {
            Self::Twist(twist, _) => std::slice::from_ref(twist),
            Self::Reorientation(rotations) => rotations,
            Self::Scramble(_) | Self::Start(_) | Self::Reset => &[],
        }
    }

    /// Whether it begins a new attempt, whose state does not depend on the state before.
    pub fn starts_afresh(&self) -> bool {
        matches!(self, Self::Scramble(_) | Self::Start(_) | Self::Reset)
    }

    pub(super) fn apply(&self, puzzle: &Puzzle, state: &mut State) {
        match self {
            Self::Scramble(scramble) => {
                *state = puzzle.after(&puzzle.solved(), scramble.twists.iter().copied())
            }
            Self::Start(start) => state.clone_from(start),
            Self::Reset => *state = puzzle.solved(),
            _ => self.twists().iter().for_each(|&twist| puzzle.apply(state, twist)),
        }
    }
}

/// A step as the timeline lists it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimelineEntry<'a> {
    /// What was done.
    pub step: &'a Step,
    /// When, on the solve's clock, to the millisecond.
    pub time: Duration,
    /// The name of the macro that it is part of. It may be empty.
    pub group: Option<&'a str>,
    /// Whether the next step is part of the same use of that macro.
    pub continues: bool,
}
