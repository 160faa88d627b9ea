//! Hints: a solution handed out one short sequence at a time.

use std::collections::VecDeque;

use hypertwist_puzzle::State;
use hypertwist_record::Author;
use hypertwist_solve::{Solution, Step};

use crate::twisting::{Pace, Twister};

const TWIST_SECONDS: f32 = 0.4;

/// The rest of one solution. Keeping to it is what makes hints end solved, where fresh searches might go round.
#[derive(Default)]
pub struct Hints {
    steps: VecDeque<Step>,
    /// The state that those steps go on from.
    from: Option<State>,
    /// The step just played, with the session's revision after it.
    last: Option<(Step, u64)>,
}

impl Hints {
    pub fn new(solution: Solution, state: &State) -> Self {
        let steps =
            solution.stages.into_iter().flat_map(|stage| stage.steps).filter(|step| !step.twists.is_empty());
        Self { steps: steps.collect(), from: Some(state.clone()), last: None }
    }

    /// The step just played, until anything else happens.
    pub fn just_played(&self, revision: u64) -> Option<&Step> {
        self.last.as_ref().filter(|(_, after)| *after == revision).map(|(step, _)| step)
    }

    /// Plays the next step, if the player has not left the solution. Says whether it did.
    pub fn play_next(&mut self, twister: &mut Twister) -> bool {
        let on_track = self.from.as_ref() == Some(twister.session.state());
        let Some(step) = self.steps.pop_front_if(|_| on_track) else { return false };
        let wins = step
            .twists
            .iter()
            .filter(|&&twist| twister.twist(twist, Author::Hint, Pace::Seconds(TWIST_SECONDS)));
        if wins.count() > 0 {
            twister.congratulate();
        }
        self.from = Some(twister.session.state().clone());
        self.last = Some((step, twister.session.revision()));
        true
    }
}
