//! A lesson being taken: the player turns, and is judged by the state alone.

mod panels;

use bevy::prelude::*;
use hypertwist_challenges::{Directions, Exercise, LESSONS, Verdict};
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Puzzle, Twist};
use hypertwist_solve::Step;
use hypertwist_storage::Author;

use crate::animation::Animate;
use crate::congratulations::{Badge, Congratulations};
use crate::platform::{Notice, Topic};
use crate::projection::MoveCamera;
use crate::session::{Command, Loading, Mode, Permission, Screen, Seeds, Session};
use crate::storage::{Achievements, SavedAttempt, Unfinished};
use crate::twisting::{Edit, HistoryChanged, Pace};
use crate::ui::{Panels, play_screen};

/// A lesson builds its first layer underneath, where it could not be seen without the hidden faces.
pub const LESSON: Mode =
    Mode { exit: Screen::Lessons, shows_hidden_faces: true, ..Mode::new("Lesson", &[Permission::Twist]) };
const SHOWN: Pace = Pace::Seconds(0.45);

pub fn plugin(app: &mut App) {
    super::register(app, LESSON);
    play_screen::use_usual_screen(app, LESSON);
    app.add_observer(load)
        .add_observer(help.run_if(in_state(LESSON)))
        .add_systems(Panels, panels::show.in_set(LESSON));
    let judge_again = |_: On<HistoryChanged>, mut commands: Commands| commands.run_system_cached(judge);
    app.add_systems(OnEnter(LESSON), (offer_undo, judge).chain())
        .add_observer(judge_again.run_if(in_state(LESSON)));
}

/// Each holds the lesson's number.
#[derive(Event, Clone, Copy)]
pub enum StartLesson {
    /// Goes on with any case that was left.
    Open(usize),
    NewCase(usize),
}

/// What a lesson's unfinished case is kept under.
pub fn attempt_id(number: usize) -> String {
    format!("lesson/{}", LESSONS[number].id)
}

#[derive(Resource)]
pub struct LessonState {
    pub number: usize,
    pub verdict: Verdict,
    pub advice: Option<Advice>,
    exercise: Exercise,
    /// The history's position when no earlier stage was last broken.
    intact_at: usize,
    /// The case that this one has taken the place of, for Undo.
    replaced: Option<SavedAttempt>,
}

/// The next algorithm with its set-up turns, and how far through them the player is.
pub struct Advice {
    pub steps: Vec<Step>,
    pub directions: Directions,
    /// Whether it begins by restoring an earlier stage.
    restores: bool,
}

impl LessonState {
    pub fn is_done(&self) -> bool {
        self.verdict == Verdict::Done
    }

    /// The twist that the advice asks for now.
    pub fn next_twist(&self, puzzle: &Puzzle) -> Option<Twist> {
        self.advice.as_ref()?.directions.next(puzzle)
    }

    /// The stage that is broken, unless the player is part-way through the algorithm that will restore it.
    pub fn broken(&self) -> Option<&'static str> {
        let Verdict::Broken { stage } = self.verdict else { return None };
        Some(stage)
            .filter(|_| !self.advice.as_ref().is_some_and(|it| it.directions.is_on_track() && !it.restores))
    }

    /// At the start of each step, marks the pieces that it works on. The marks then travel with them.
    fn light_up(&self, session: &Session, commands: &mut Commands) {
        let places = match &self.advice {
            Some(advice) => advice
                .step()
                .filter(|(made, _)| *made == 0)
                .and_then(|(_, step)| advice.directions.places_now(&session.puzzle, &step.focus)),
            // Before the first move, the piece to look for.
            None if !session.can_undo() => self
                .exercise
                .advice(&session.puzzle, session.state())
                .into_iter()
                .map(|step| step.focus)
                .next(),
            None => Some(Vec::new()),
        };
        if let Some(places) = places {
            commands.trigger(Animate::focus(places));
        }
    }
}

impl Advice {
    /// How many twists of the current step are made, and that step.
    pub fn step(&self) -> Option<(usize, &Step)> {
        let mut left = self.directions.done();
        let holds_next =
            |step: &&Step| left.checked_sub(step.twists.len()).inspect(|&rest| left = rest).is_none();
        self.steps.iter().find(holds_next).map(|step| (left, step))
    }
}

fn load(start: On<StartLesson>, mut loading: Loading, unfinished: Res<Unfinished>, mut seeds: ResMut<Seeds>) {
    let (StartLesson::Open(number) | StartLesson::NewCase(number), seed) = (*start, seeds.next());
    let mut earlier = unfinished.attempts.get(&attempt_id(number)).cloned();
    let replaced =
        earlier.take_if(|_| matches!(*start, StartLesson::NewCase(_))).filter(|it| !it.moves.is_empty());
    loading.build(LESSON, PuzzleSource::built_in("3x3x3").expect("the 3x3x3 is built in"), move |setup| {
        let cube = setup.session.puzzle.clone();
        let (exercise, moves) = match earlier.and_then(|earlier| earlier.twists(&cube)) {
            Some((start, moves)) => (Exercise::with_start(number, start), moves),
            None => (Exercise::new(number, &cube, seed), Vec::new()),
        };
        let start = cube.after(&cube.solved(), exercise.start.iter().copied());
        let after = |count: usize| exercise.judge(&cube, &cube.after(&start, moves[..count].iter().copied()));
        let intact = (0..=moves.len()).rfind(|&count| !matches!(after(count), Verdict::Broken { .. }));
        let (verdict, intact_at) = (after(0), 1 + intact.unwrap_or(0));
        let setup =
            setup.starting_with(hypertwist_storage::Step::Scramble(exercise.start.clone().into()), &moves);
        Ok(setup.with(LessonState { number, verdict, advice: None, exercise, intact_at, replaced }))
    });
}

fn offer_undo(lesson: Res<LessonState>, mut notice: ResMut<Notice>) {
    if lesson.replaced.is_some() {
        notice.show(Topic::Undoable, "A new case has taken the place of yours.");
    }
}

fn help(
    command: On<Command>,
    mut lesson: ResMut<LessonState>,
    session: Res<Session>,
    mut unfinished: ResMut<Unfinished>,
    mut commands: Commands,
) {
    match (*command, lesson.next_twist(&session.puzzle)) {
        _ if lesson.is_done() => {}
        (Command::Hint, Some(twist)) => commands.trigger(Edit::Play(vec![twist], Author::Hint, SHOWN)),
        (Command::Hint, None) => {
            commands.trigger(Edit::SyncOrientation);
            commands.trigger(MoveCamera::Straighten);
            commands.run_system_cached(advise);
        }
        (Command::UndoToLastStage, _) => commands.trigger(Edit::UndoTo(lesson.intact_at, SHOWN)),
        (Command::Undo, _) if session.history.end() == 1 && lesson.replaced.is_some() => {
            unfinished.set_attempt(&attempt_id(lesson.number), lesson.replaced.take());
            commands.trigger(StartLesson::Open(lesson.number));
        }
        _ => {}
    }
}

fn advise(mut lesson: ResMut<LessonState>, session: Res<Session>, mut commands: Commands) {
    let steps = lesson.exercise.advice(&session.puzzle, session.state());
    let twists = steps.iter().flat_map(|step| step.twists.iter().copied()).collect();
    let (directions, restores) = (
        Directions::new(&session.puzzle, session.state(), twists),
        matches!(lesson.verdict, Verdict::Broken { .. }),
    );
    lesson.advice = (!directions.is_finished()).then_some(Advice { steps, directions, restores });
    lesson.light_up(&session, &mut commands);
}

fn judge(
    mut lesson: ResMut<LessonState>,
    session: Res<Session>,
    (mut achievements, mut unfinished): (ResMut<Achievements>, ResMut<Unfinished>),
    mut commands: Commands,
) {
    if lesson.is_done() {
        return;
    }
    let (puzzle, state, position) = (&session.puzzle, session.state(), session.history.position());
    lesson.verdict = lesson.exercise.judge(puzzle, state);
    let (is_done, is_broken) = (lesson.is_done(), matches!(lesson.verdict, Verdict::Broken { .. }));
    lesson.intact_at = if is_broken { lesson.intact_at.min(position) } else { position };
    if let Some(advice) = &mut lesson.advice {
        advice.directions.follow(puzzle, state);
    }
    lesson.advice.take_if(|advice| is_done || advice.directions.is_finished());
    lesson.light_up(&session, &mut commands);
    let id = attempt_id(lesson.number);
    unfinished
        .set_attempt(&id, (!is_done).then(|| SavedAttempt::new(&session.history, &lesson.exercise.start)));
    unfinished.open = Some(id).filter(|_| !is_done);
    if is_done {
        achievements.finished.insert(LESSONS[lesson.number].id.to_owned());
        commands.trigger(Congratulations {
            headline: "Lesson done!",
            detail: "Try a new case, or go on.".to_owned(),
            badge: Badge::Plain,
        });
    }
}
