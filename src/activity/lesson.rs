//! A lesson being taken: the player turns, and is judged by the state alone.

use bevy::prelude::*;
use hypertwist_course::{Exercise, LESSONS, Verdict};

use hypertwist_puzzle::{Puzzle, State, Twist};
use hypertwist_record::Author;
use hypertwist_solve::Step;

use super::Activity;
use crate::action::{Action, Command};
use crate::animation::Cue;
use crate::settings::Achievements;
use crate::twisting::{Pace, Twister};

const SHOWN_SECONDS: f32 = 0.45;

pub struct Class {
    pub number: usize,
    pub exercise: Exercise,
    pub verdict: Verdict,
    pub advice: Option<Advice>,
    /// The history's position when no earlier stage was last broken.
    intact_at: usize,
    judged: u64,
}

/// The next routine with its set-up turns, and how far through them the player is.
pub struct Advice {
    pub steps: Vec<Step>,
    pub twists: Vec<Twist>,
    pub done: usize,
    /// Whether the cube is just as those twists leave it.
    pub on_track: bool,
    /// Whether it begins by mending an earlier stage.
    mends: bool,
    /// After each number of twists.
    states: Vec<State>,
}

impl Class {
    pub(super) fn new(number: usize, puzzle: &Puzzle, seed: u64) -> Self {
        let exercise = Exercise::new(number, puzzle, seed);
        let verdict = exercise.judge(puzzle, &puzzle.after(&puzzle.solved(), exercise.start.iter().copied()));
        Self { number, exercise, verdict, advice: None, intact_at: 1, judged: u64::MAX }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.verdict, Verdict::Done)
    }

    /// The stage that is broken, unless the player is part-way through the routine that will mend it.
    pub fn broken(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Broken { stage }
                if !self.advice.as_ref().is_some_and(|advice| advice.on_track && !advice.mends) =>
            {
                Some(stage)
            }
            _ => None,
        }
    }

    fn advise(&mut self, twister: &mut Twister) {
        twister.hold_as_seen();
        twister.straighten_view();
        let (puzzle, state) = (&twister.session.puzzle, twister.session.state());
        let steps = self.exercise.advice(puzzle, state);
        let twists: Vec<Twist> = steps.iter().flat_map(|step| step.twists.iter().copied()).collect();
        let states =
            (0..=twists.len()).map(|count| puzzle.after(state, twists[..count].iter().copied())).collect();
        let mends = matches!(self.verdict, Verdict::Broken { .. });
        self.advice =
            (!twists.is_empty()).then_some(Advice { steps, twists, done: 0, on_track: true, mends, states });
        self.light_up(twister);
    }

    /// At the start of each step, marks the pieces that it works on. The marks then travel with them.
    fn light_up(&self, twister: &mut Twister) {
        let places = match &self.advice {
            Some(advice) => advice
                .step()
                .filter(|(made, _)| *made == 0 && advice.on_track)
                .map(|(_, step)| step.focus.clone()),
            // Before the first move, the piece to look for.
            None if !twister.session.can_undo() => self
                .exercise
                .advice(&twister.session.puzzle, twister.session.state())
                .into_iter()
                .map(|step| step.focus)
                .next(),
            None => Some(Vec::new()),
        };
        twister.cues.write_batch(places.map(Cue::TakeInHand));
    }
}

impl Advice {
    /// The step in hand, and how many of its twists are done.
    pub fn step(&self) -> Option<(usize, &Step)> {
        let mut left = self.done;
        let holds_next =
            |step: &&Step| left.checked_sub(step.twists.len()).inspect(|&rest| left = rest).is_none();
        self.steps.iter().find(holds_next).map(|step| (left, step))
    }

    pub fn next_twist(&self) -> Option<Twist> {
        self.twists.get(self.done).copied().filter(|_| self.on_track)
    }

    fn follow(&mut self, state: &State) {
        let matching = (0..self.states.len()).filter(|&count| self.states[count] == *state);
        let nearest = matching.min_by_key(|count| count.abs_diff(self.done + 1));
        (self.done, self.on_track) = (nearest.unwrap_or(self.done), nearest.is_some());
    }
}

pub(super) fn teach(
    mut activity: ResMut<Activity>,
    mut actions: MessageReader<Action>,
    mut twister: Twister,
    mut achievements: ResMut<Achievements>,
) {
    let Activity::Lesson(class) = &mut *activity else { return actions.clear() };
    for action in actions.read().filter(|_| !matches!(class.verdict, Verdict::Done)).collect::<Vec<_>>() {
        match (action, class.advice.as_ref().and_then(Advice::next_twist)) {
            (Action::Command(Command::Hint), Some(twist)) => {
                _ = twister.twist(twist, Author::Hint, Pace::Seconds(SHOWN_SECONDS))
            }
            (Action::Command(Command::Hint), None) => class.advise(&mut twister),
            (Action::Command(Command::Mend), _) => {
                twister.rewind_to(class.intact_at, Pace::Seconds(SHOWN_SECONDS))
            }
            _ => {}
        }
    }

    if std::mem::replace(&mut class.judged, twister.session.revision()) == class.judged || class.is_done() {
        return;
    }
    let (state, position) = (twister.session.state(), twister.session.history().position());
    class.verdict = class.exercise.judge(&twister.session.puzzle, state);
    class.intact_at = if matches!(class.verdict, Verdict::Broken { .. }) {
        class.intact_at.min(position)
    } else {
        position
    };
    class.advice.iter_mut().for_each(|advice| advice.follow(state));
    let done = class.is_done();
    class.advice.take_if(|advice| done || advice.done == advice.twists.len());
    class.light_up(&mut twister);
    if done {
        achievements.finished.insert(LESSONS[class.number].id.to_owned());
        twister.congratulate();
    }
}
