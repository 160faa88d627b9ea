//! A challenge being played: its count, its hints and its stars.

mod chapters;
mod panels;

use std::sync::Arc;

use bevy::prelude::*;
use hypertwist_challenges::{Challenge, Directions, count_moves, stars};
use hypertwist_jobs::{FindHint, ProvePar, THUMBNAIL_SIZE};
use hypertwist_puzzle::{Job, Puzzle, Twist, words};
use hypertwist_storage::{Author, Step};
use hypertwist_view::picture;

pub use self::chapters::{Chapters, OpenChapter};
use super::tour::{self, StartTour};
use crate::congratulations::{Badge, Congratulations};
use crate::drawing::Gesture;
use crate::platform::{Notice, Redraw, Task, Topic};
use crate::projection::View;
use crate::session::{Command, Loading, Mode, Permission, Screen, Session, Setup};
use crate::storage::{Achievements, SavedAttempt, Unfinished};
use crate::twisting::{Edit, HistoryChanged, Pace};
use crate::ui::{Panels, play_screen};

pub const CHALLENGE: Mode = Mode { exit: Screen::Challenges, ..Mode::new("Challenge", &[Permission::Twist]) };
/// A hint turns slowly, to be seen.
const HINT_SECONDS: f32 = 0.7;

pub fn plugin(app: &mut App) {
    super::register(app, CHALLENGE);
    play_screen::use_usual_screen(app, CHALLENGE);
    app.add_plugins(chapters::plugin).add_observer(load).add_observer(hint.run_if(in_state(CHALLENGE)));
    let judge_again = |_: On<HistoryChanged>, mut commands: Commands| commands.run_system_cached(judge);
    app.add_systems(OnEnter(CHALLENGE), judge).add_observer(judge_again.run_if(in_state(CHALLENGE)));
    app.add_systems(OnExit(CHALLENGE), |mut attempt: ResMut<Attempt>| attempt.search = None);
    app.add_systems(Update, (take_hint, show_hint).chain().in_set(CHALLENGE))
        .add_systems(Panels, panels::show.in_set(CHALLENGE));
}

#[derive(Event, Clone)]
pub enum StartChallenge {
    /// Goes on with any attempt that was left. The first 4D challenge that a player opens comes after the tour.
    Open(Challenge),
    Retry(Challenge),
}

#[derive(Resource)]
pub struct Attempt {
    pub challenge: Challenge,
    pub setup: hypertwist_challenges::Setup,
    /// The pattern to make, as RGBA.
    pub goal_picture: Option<Vec<u8>>,
    pub moves: usize,
    pub hints: usize,
    /// Some once it is won.
    pub stars: Option<u8>,
    /// The twist that the latest hint has named.
    hint: Option<Directions>,
    search: Option<Task<Twist>>,
}

impl Attempt {
    /// What remains of the latest hint, while the state is on its way.
    pub fn hinted(&self, puzzle: &Puzzle) -> Option<Twist> {
        self.hint.as_ref()?.next(puzzle)
    }

    /// The hint, named for the faces as the camera shows them.
    pub fn hint_as_seen(&self, puzzle: &Puzzle, view: &View) -> Option<String> {
        Some(puzzle.print_move(puzzle.twist_as_seen(self.hinted(puzzle)?, &view.rotation_as_seen(puzzle))))
    }

    pub fn can_hint(&self) -> bool {
        self.search.is_none() && self.stars.is_none()
    }

    fn remember(&self, session: &Session, unfinished: &mut Unfinished) {
        let hint = session.puzzle.print_moves(self.hinted(&session.puzzle).as_slice());
        let saved = SavedAttempt {
            hints: self.hints,
            hint,
            ..SavedAttempt::new(&session.history, &self.setup.start)
        };
        let is_begun = self.hints > 0 || session.can_undo();
        unfinished.set_attempt(&self.challenge.id, Some(saved).filter(|_| is_begun && self.stars.is_none()));
        unfinished.open = self.stars.is_none().then(|| self.challenge.id.clone());
    }
}

fn load(
    start: On<StartChallenge>,
    mut loading: Loading,
    (unfinished, achievements): (Res<Unfinished>, Res<Achievements>),
    mut commands: Commands,
) {
    let (challenge, earlier) = match start.clone() {
        StartChallenge::Open(challenge)
            if challenge.source.dimension() == 4 && !achievements.finished.contains(tour::ID) =>
        {
            let then =
                move |commands: &mut Commands| commands.trigger(StartChallenge::Open(challenge.clone()));
            return commands.trigger(StartTour(Some(Arc::new(then))));
        }
        StartChallenge::Open(challenge) => {
            (challenge.clone(), unfinished.attempts.get(&challenge.id).cloned())
        }
        StartChallenge::Retry(challenge) => (challenge, None),
    };
    loading.start(
        CHALLENGE,
        Task::spawn_then(ProvePar(challenge), |proved| set_up(proved, earlier.unwrap_or_default())),
    );
}

fn set_up(challenge: Challenge, earlier: SavedAttempt) -> Result<Setup, String> {
    let built = Setup::build(challenge.source.clone(), &Job::default())?;
    let puzzle = built.session.puzzle.clone();
    let setup = challenge.prepare(&puzzle, &Job::default()).map_err(|error| error.to_string())?;
    let state = |twists: &[Twist]| puzzle.after(&puzzle.solved(), twists.iter().copied());
    let moves =
        earlier.twists(&puzzle).filter(|(start, _)| state(start) == state(&setup.start)).map(|it| it.1);
    let built =
        built.starting_with(Step::Scramble(setup.start.clone().into()), moves.as_deref().unwrap_or_default());
    let hint = puzzle.parse_moves(&earlier.hint).ok().filter(|_| moves.is_some());
    let hint = hint.map(|twists| Directions::new(&puzzle, built.session.state(), twists));
    let goal_picture = setup.goal.as_ref().map(|goal| picture(&puzzle, goal, THUMBNAIL_SIZE));
    Ok(built.with(Attempt {
        challenge,
        setup,
        goal_picture,
        moves: 0,
        hints: earlier.hints,
        stars: None,
        hint,
        search: None,
    }))
}

fn judge(
    mut attempt: ResMut<Attempt>,
    session: Res<Session>,
    (mut achievements, mut unfinished): (ResMut<Achievements>, ResMut<Unfinished>),
    mut commands: Commands,
) {
    let (puzzle, state) = (&session.puzzle, session.state());
    // A search for an earlier state would be wrong now.
    attempt.search = None;
    if let Some(hint) = &mut attempt.hint {
        hint.follow(puzzle, state);
    }
    attempt.hint.take_if(|hint| hint.is_finished());
    if attempt.stars.is_some() {
        return;
    }
    attempt.moves =
        count_moves(puzzle, &session.history.steps().flat_map(Step::twists).copied().collect::<Vec<_>>());
    if attempt.setup.is_won(puzzle, state) {
        let stars = stars(attempt.setup.par, attempt.moves, attempt.hints);
        attempt.stars = Some(stars);
        achievements.award(&attempt.challenge.id, stars);
        let hints = match attempt.hints {
            0 => String::new(),
            1 => " · a hint".to_owned(),
            hints => format!(" · {hints} hints"),
        };
        commands.trigger(Congratulations {
            headline: if stars == 3 { "Perfect!" } else { "You did it!" },
            detail: format!("{} · {}{hints}", words::moves(attempt.moves), attempt.setup.par_text()),
            badge: Badge::Stars(stars),
        });
    }
    attempt.remember(&session, &mut unfinished);
}

/// The first press names a twist, and the second makes it.
fn hint(command: On<Command>, mut attempt: ResMut<Attempt>, session: Res<Session>, mut commands: Commands) {
    match attempt.hinted(&session.puzzle) {
        _ if *command != Command::Hint => {}
        Some(twist) => commands.trigger(Edit::Play(vec![twist], Author::Hint, Pace::Seconds(HINT_SECONDS))),
        None if attempt.can_hint() => {
            let work = FindHint {
                puzzle: session.shared_puzzle(),
                setup: attempt.setup.clone(),
                state: session.state().clone(),
            };
            attempt.search = Some(Task::spawn(work));
        }
        None => {}
    }
}

fn take_hint(
    mut attempt: ResMut<Attempt>,
    session: Res<Session>,
    (mut unfinished, mut notice): (ResMut<Unfinished>, ResMut<Notice>),
    redraw: Res<Redraw>,
) {
    match Task::finish(&mut attempt.search, &redraw) {
        Some(Ok(twist)) => {
            attempt.hint = Some(Directions::new(&session.puzzle, session.state(), vec![twist]));
            attempt.hints += 1;
            attempt.remember(&session, &mut unfinished);
        }
        Some(Err(error)) => notice.show(Topic::Play, error),
        None => {}
    }
}

fn show_hint(attempt: Res<Attempt>, session: Res<Session>, mut gesture: ResMut<Gesture>) {
    gesture.advised = attempt.hinted(&session.puzzle);
}
