//! Hints: a solution handed out one short sequence at a time.

use std::collections::VecDeque;

use bevy::prelude::*;
use hypertwist_puzzle::State;
use hypertwist_solve::{Solution, Step};
use hypertwist_storage::Author;

use crate::session::Session;
use crate::twisting::{Edit, Pace};

const TWIST_SECONDS: f32 = 0.4;

/// The rest of one solution. Keeping to it is what makes hints end solved, where fresh searches might go round.
#[derive(Default)]
pub struct Hints {
    steps: VecDeque<Step>,
    /// The state that those steps go on from.
    from: Option<State>,
    /// The step just played, until anything else happens.
    pub just_played: Option<Step>,
}

impl Hints {
    pub fn new(solution: Solution, state: &State) -> Self {
        let steps =
            solution.stages.into_iter().flat_map(|stage| stage.steps).filter(|step| !step.twists.is_empty());
        Self { steps: steps.collect(), from: Some(state.clone()), just_played: None }
    }

    /// Plays the next step, if the player has not left the solution. Says whether it did.
    pub fn play_next(&mut self, session: &Session, commands: &mut Commands) -> bool {
        let on_track = self.from.as_ref() == Some(session.state());
        let Some(step) = self.steps.pop_front_if(|_| on_track) else { return false };
        commands.trigger(Edit::Play(step.twists.clone(), Author::Hint, Pace::Seconds(TWIST_SECONDS)));
        self.from = Some(session.puzzle.after(session.state(), step.twists.iter().copied()));
        self.just_played = Some(step);
        true
    }
}
