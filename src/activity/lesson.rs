//! A lesson being taken: the player turns, and is judged by the state alone.

use bevy::prelude::*;
use hypertwist_course::{Directions, Exercise, LESSONS, Verdict};

use hypertwist_puzzle::{Puzzle, Twist};
use hypertwist_record::Author;
use hypertwist_solve::Step;

use super::{Activity, SavedAttempt, Start, Unfinished};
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
    pub directions: Directions,
    /// Whether it begins by mending an earlier stage.
    mends: bool,
}

impl Class {
    /// `moves` have been made on the case already.
    pub(super) fn new(number: usize, exercise: Exercise, moves: &[Twist], puzzle: &Puzzle) -> Self {
        let mut state = puzzle.after(&puzzle.solved(), exercise.start.iter().copied());
        let (mut verdict, mut intact_at) = (exercise.judge(puzzle, &state), 1);
        for (position, &twist) in (2..).zip(moves) {
            puzzle.apply(&mut state, twist);
            verdict = exercise.judge(puzzle, &state);
            intact_at = if matches!(verdict, Verdict::Broken { .. }) { intact_at } else { position };
        }
        Self { number, exercise, verdict, advice: None, intact_at, judged: u64::MAX }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.verdict, Verdict::Done)
    }

    /// The twist that the advice asks for now.
    pub fn next_twist(&self, puzzle: &Puzzle) -> Option<Twist> {
        self.advice.as_ref()?.directions.next(puzzle)
    }

    /// The stage that is broken, unless the player is part-way through the routine that will mend it.
    pub fn broken(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Broken { stage }
                if !self
                    .advice
                    .as_ref()
                    .is_some_and(|advice| advice.directions.is_on_track() && !advice.mends) =>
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
        let mends = matches!(self.verdict, Verdict::Broken { .. });
        self.advice = (!twists.is_empty()).then(|| Advice {
            steps,
            directions: Directions::new(puzzle, state, twists),
            mends,
        });
        self.light_up(twister);
    }

    /// At the start of each step, marks the pieces that it works on. The marks then travel with them.
    fn light_up(&self, twister: &mut Twister) {
        let places = match &self.advice {
            Some(advice) => advice
                .step()
                .filter(|(made, _)| *made == 0)
                .and_then(|(_, step)| advice.directions.places_now(&twister.session.puzzle, &step.focus)),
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
        let mut left = self.directions.done();
        let holds_next =
            |step: &&Step| left.checked_sub(step.twists.len()).inspect(|&rest| left = rest).is_none();
        self.steps.iter().find(holds_next).map(|step| (left, step))
    }
}

pub(super) fn teach(
    mut activity: ResMut<Activity>,
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    mut twister: Twister,
    (mut achievements, mut unfinished): (ResMut<Achievements>, ResMut<Unfinished>),
) {
    let Activity::Lesson(class) = &mut *activity else { return actions.p0().clear() };
    twister.offer_undo(
        class.judged == u64::MAX && unfinished.replaced.is_some(),
        "A new case has taken the place of yours.",
    );
    for action in actions.p0().read().filter(|_| !class.is_done()).cloned().collect::<Vec<_>>() {
        match (&action, class.next_twist(&twister.session.puzzle)) {
            (Action::Command(Command::Hint), Some(twist)) => {
                _ = twister.twist(twist, Author::Hint, Pace::Seconds(SHOWN_SECONDS))
            }
            (Action::Command(Command::Hint), None) => class.advise(&mut twister),
            (Action::Command(Command::Undo), _) if twister.session.history().end() == 1 => {
                let Some(earlier) = unfinished.replaced.take() else { continue };
                unfinished.set_attempt(&Start::Lesson(class.number).id(), Some(earlier));
                actions.p1().write(Action::Begin(Start::Lesson(class.number)));
            }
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
    class.advice.iter_mut().for_each(|advice| advice.directions.follow(&twister.session.puzzle, state));
    let done = class.is_done();
    class.advice.take_if(|advice| done || advice.directions.is_finished());
    class.light_up(&mut twister);
    let saved = (!done).then(|| SavedAttempt::of(&twister.session, &class.exercise.start, 0, None));
    unfinished.set_attempt(&Start::Lesson(class.number).id(), saved);
    if done {
        achievements.finished.insert(LESSONS[class.number].id.to_owned());
        twister.congratulate();
    }
}
