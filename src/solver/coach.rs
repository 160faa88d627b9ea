//! The coach: one step of a taught solution at a time, shown before it is made, and followed by the state.

use std::collections::VecDeque;

use bevy::prelude::*;
use hypertwist_challenges::Directions;
use hypertwist_puzzle::piece_finder::{Tally, matching_pieces, solved_pieces, tally};
use hypertwist_puzzle::{PiecePosition, Puzzle, State, Status, Twist};
use hypertwist_solve::{Method, Solution, Stage, Step};
use hypertwist_storage::Author;

use super::SolveJobs;
use crate::animation::{Animate, Emphasis};
use crate::platform::{Notice, Redraw, Task, Topic};
use crate::projection::MoveCamera;
use crate::session::{Command, Loaded, Permission, Session, allowed};
use crate::twisting::{Edit, HistoryChanged, Pace};

const ONE_TWIST: Pace = Pace::Seconds(0.4);
/// The queue speeds a long step up further.
const WHOLE_STEP: Pace = Pace::Seconds(0.6);

pub fn plugin(app: &mut App) {
    app.init_resource::<Coach>().add_observer(follow).add_observer(close_for_a_new_start);
    app.add_observer(hint.run_if(allowed(Permission::Coach)))
        .add_observer(handle_request.run_if(allowed(Permission::Coach)));
    app.add_observer(|_: On<Loaded>, mut coach: ResMut<Coach>| *coach = default());
}

#[derive(Event, Clone, Copy)]
pub enum AskCoach {
    /// For the next step from the present state.
    Advise,
    /// To make the rest of the step.
    PlayStep,
    Close,
}

#[derive(Resource, Default)]
pub struct Coach {
    pub advice: Option<Advice>,
    search: Option<Task<Solution>>,
    /// The steps after that one, each with its stage's name. Keeping to one solution makes the next come at once.
    later: VecDeque<(String, Step)>,
    /// The state that they start from, as the solver held the puzzle.
    next_start: Option<State>,
    /// The state that they end in, unless they turn the whole puzzle on the way.
    end: Option<State>,
}

pub struct Advice {
    pub stage: String,
    pub step: Step,
    pub directions: Directions,
    /// As at the start of the step, since an algorithm unsettles many pieces on its way.
    pub tallies: Vec<Tally>,
}

/// The method that a puzzle is taught by.
pub fn teaching_method(puzzle: &Puzzle) -> Method {
    if Method::Layers.applies_to(puzzle) { Method::Layers } else { Method::Teach }
}

impl Coach {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.search.as_ref()?.status()
    }

    /// The twist to make now, unless the player has strayed.
    pub fn next_twist(&self, puzzle: &Puzzle) -> Option<Twist> {
        self.advice.as_ref()?.directions.next(puzzle)
    }

    /// Advises these steps, which start from the session's state.
    pub fn begin(&mut self, stages: Vec<Stage>, session: &Session, commands: &mut Commands) {
        let twists = || stages.iter().flat_map(Stage::twists);
        let is_held_still = !twists().any(|twist| session.puzzle.is_rotation(twist));
        self.end = is_held_still.then(|| session.puzzle.after(session.state(), twists()));
        self.next_start = Some(session.state().clone());
        let steps = |stage: Stage| stage.steps.into_iter().map(move |step| (stage.name.clone(), step));
        self.later = stages.into_iter().flat_map(steps).collect();
        self.advise_next(session, commands);
    }

    fn advise_next(&mut self, session: &Session, commands: &mut Commands) {
        let puzzle = &*session.puzzle;
        let Some(((stage, step), start)) = self.later.pop_front().zip(self.next_start.take()) else {
            return self.close(commands);
        };
        self.next_start = Some(puzzle.after(&start, step.twists.iter().copied()));
        let mut directions = Directions::new(puzzle, &start, step.twists.clone());
        directions.follow(puzzle, session.state());
        if directions.is_finished() {
            return self.advise_next(session, commands);
        }
        let is_home = match &self.end {
            Some(end) => matching_pieces(puzzle, &start, end),
            None => solved_pieces(puzzle, &start),
        };
        let now = |places: &[PiecePosition]| directions.places_now(puzzle, places).unwrap_or_default();
        commands.trigger(Animate::Highlight(match &step.taught {
            Some(taught) => {
                let colors = |place: PiecePosition| puzzle.piece(place).slots.len();
                let can_wait =
                    |&place: &PiecePosition| !is_home[place.index()] && colors(place) != colors(taught.piece);
                let waiting: Vec<_> = (0..is_home.len()).map(PiecePosition::new).filter(can_wait).collect();
                let targets = Vec::from_iter(Some(taught.destination).filter(|&place| place != taught.piece));
                Emphasis { focused: now(&[taught.piece]), targets: now(&targets), waiting: now(&waiting) }
            }
            // Outlines round all that a plain twist moves would hide the colours.
            None if step.routine.is_none() && puzzle.dimension() == 4 => default(),
            None => Emphasis { focused: now(&step.focus), ..default() },
        }));
        self.advice = Some(Advice { stage, step, directions, tallies: tally(puzzle, &is_home) });
    }

    pub(super) fn close(&mut self, commands: &mut Commands) {
        if std::mem::take(self).advice.is_some() {
            commands.trigger(Animate::Highlight(default()));
        }
    }
}

/// The first press shows a step, and each later one makes a twist of it.
fn hint(command: On<Command>, coach: Res<Coach>, session: Res<Session>, mut commands: Commands) {
    match (*command, coach.next_twist(&session.puzzle)) {
        (Command::Hint, Some(twist)) => commands.trigger(Edit::Play(vec![twist], Author::Hint, ONE_TWIST)),
        (Command::Hint, None) if !coach.is_searching() => commands.trigger(AskCoach::Advise),
        (Command::CancelSearch, _) if coach.is_searching() => commands.trigger(AskCoach::Close),
        _ => {}
    }
}

fn handle_request(
    request: On<AskCoach>,
    mut coach: ResMut<Coach>,
    session: Res<Session>,
    mut commands: Commands,
) {
    match (*request, &coach.advice) {
        (AskCoach::Advise, _) if !session.is_solved() => {
            commands.trigger(Command::ClosePlayback);
            commands.trigger(Edit::SyncOrientation);
            commands.trigger(MoveCamera::Straighten);
            // Later, so that it sees the state that those edits leave.
            commands.run_system_cached(start_search);
        }
        (AskCoach::PlayStep, Some(Advice { directions, .. })) if directions.is_on_track() => {
            let rest = directions.twists(&session.puzzle, &default()).split_off(directions.done());
            commands.trigger(Edit::Play(rest, Author::Hint, WHOLE_STEP));
        }
        (AskCoach::Close, _) => coach.close(&mut commands),
        (AskCoach::Advise | AskCoach::PlayStep, _) => {}
    }
}

fn start_search(mut coach: ResMut<Coach>, session: Res<Session>, jobs: SolveJobs) {
    let work = jobs.of(teaching_method(&session.puzzle), session.shared_puzzle(), session.state().clone());
    coach.search = Some(Task::spawn(work));
}

pub(super) fn finish_search(
    mut coach: ResMut<Coach>,
    (session, redraw): (Res<Session>, Res<Redraw>),
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    match Task::finish(&mut coach.search, &redraw) {
        Some(Ok(solution)) => {
            commands.trigger(Edit::NoteHelp);
            coach.begin(solution.stages, &session, &mut commands);
        }
        Some(Err(error)) => notice.show(Topic::Play, error),
        None => {}
    }
}

fn follow(_: On<HistoryChanged>, mut coach: ResMut<Coach>, session: Res<Session>, mut commands: Commands) {
    // A search for an earlier state would be wrong now.
    coach.search = None;
    let Some(advice) = &mut coach.advice else { return };
    advice.directions.follow(&session.puzzle, session.state());
    if session.is_solved() {
        coach.close(&mut commands);
    } else if advice.directions.is_finished() {
        coach.advise_next(&session, &mut commands);
    }
}

fn close_for_a_new_start(edit: On<Edit>, mut commands: Commands) {
    if matches!(*edit, Edit::Scramble(..) | Edit::Reset) {
        commands.trigger(AskCoach::Close);
    }
}
