//! Auto-solve: a search in the background, then the playback of what it found.

mod hints;
mod playback;
mod rewind;
mod tables;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hypertwist_puzzle::{Job, Puzzle, State, Status};
use hypertwist_solve::{Method, Request, Solution};

use self::hints::Hints;
pub use self::playback::Playback;
pub use self::tables::LargeTables;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::animation::{Cue, Queue};
use crate::loading::Loaded;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::settings::{Files, Settings};
use crate::task::{Built, Running};
use crate::twisting::{self, Twister};

pub fn plugin(app: &mut App) {
    app.init_resource::<Solver>().init_resource::<LargeTables>();
    app.add_systems(Update, tables::follow_the_setting.in_set(Phase::Load));
    app.add_systems(
        Update,
        (drop_stale, obey, advance)
            .chain()
            .in_set(Solving)
            .after(twisting::apply_actions)
            .in_set(Phase::Apply),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solving;

#[derive(Resource, Default)]
pub struct Solver {
    search: Option<Running<Result<Solution, String>>>,
    /// Whether the search is for a hint.
    hinting: bool,
    pub hints: Hints,
    pub playback: Option<Playback>,
    /// The session's revision that the search or the playback goes on from.
    revision: u64,
}

/// Makes the request for a state.
type Asking<'a> = &'a dyn Fn(&Puzzle, State) -> Request;

/// Makes requests that use the player's tables.
#[derive(SystemParam)]
pub struct Requests<'w> {
    files: Res<'w, Files>,
    tables: Res<'w, LargeTables>,
}

impl Requests<'_> {
    /// With the automatic method, if this one is for other puzzles.
    pub fn of(&self, method: Method, puzzle: &Puzzle, state: State) -> Request {
        Request {
            method: if method.applies_to(puzzle) { method } else { Method::Auto },
            // A worker has no files.
            cache: cfg!(not(target_family = "wasm")).then(|| self.files.cache()),
            tables: self.tables.in_use(),
            ..Request::new(state)
        }
    }
}

pub fn search((puzzle, request): (Built, Request), job: &Job) -> Result<Solution, String> {
    hypertwist_solve::solve(&puzzle, &request, job).map_err(|error| error.to_string())
}

impl Solver {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.search.as_ref()?.status()
    }

    fn hint(&mut self, asking: Asking, twister: &mut Twister) {
        if !self.hints.play_next(twister) {
            self.start_search(asking, true, twister);
        }
    }

    fn start_search(&mut self, asking: Asking, hinting: bool, twister: &mut Twister) {
        if twister.session.is_solved() {
            return;
        }
        twister.notice.clear(Topic::Play);
        twister.hold_as_seen();
        twister.straighten_view();
        let puzzle = Built::of(&twister.session);
        let request = asking(&puzzle, twister.session.state().clone());
        self.search = Some(Running::apart((puzzle, request), search));
        self.hinting = hinting;
    }

    fn stop(&mut self, twister: &mut Twister) {
        self.search = None;
        if self.playback.take().is_some() {
            twister.cues.write(Cue::TakeInHand(Vec::new()));
        }
    }
}

/// Any change that the solver did not make leaves its work worthless.
fn drop_stale(mut solver: ResMut<Solver>, mut twister: Twister, mut loaded: MessageReader<Loaded>) {
    let reloaded = loaded.read().count() > 0;
    if reloaded {
        solver.hints = Hints::default();
    }
    if reloaded || solver.revision != twister.session.revision() {
        solver.stop(&mut twister);
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut solver: ResMut<Solver>,
    mut twister: Twister,
    settings: Res<Settings>,
    activity: Res<Activity>,
    requests: Requests,
) {
    let method = if matches!(*activity, Activity::Free) { settings.method() } else { Method::Auto };
    let asking: Asking = &|puzzle, state| requests.of(method, puzzle, state);
    let solver = &mut *solver;
    for action in actions.read() {
        match (action, &mut solver.playback) {
            (Action::Command(Command::Solve | Command::Rewind) | Action::SolveBy(_), playback) => {
                // Choosing another method in mid-playback starts over from the same state.
                playback.iter_mut().for_each(|playback| playback.seek(0, &mut twister));
                solver.stop(&mut twister);
                if let Action::SolveBy(method) = *action {
                    solver.start_search(
                        &|puzzle, state| requests.of(method, puzzle, state),
                        false,
                        &mut twister,
                    );
                } else if matches!(action, Action::Command(Command::Solve)) {
                    solver.start_search(asking, false, &mut twister);
                } else if twister.session.can_rewind() {
                    let solution = rewind::rewinding(&twister.session);
                    solver.playback = Some(Playback::start(Command::Rewind.label(), solution, &mut twister));
                }
            }
            (Action::Command(Command::Hint), None) if activity.is_open() && solver.search.is_none() => {
                solver.hint(asking, &mut twister);
            }
            (Action::Command(Command::CancelSearch), _) => solver.search = None,
            (Action::Command(Command::ClosePlayer) | Action::Go(_), _) => solver.stop(&mut twister),
            (Action::Command(Command::LetMeTry), Some(playback)) => {
                playback.rewind_to_scramble(&mut twister);
                solver.stop(&mut twister);
            }
            (action, Some(playback)) => playback.obey(action, &mut twister, &settings),
            _ => {}
        }
    }
}

fn advance(
    mut solver: ResMut<Solver>,
    mut twister: Twister,
    settings: Res<Settings>,
    queue: Res<Queue>,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
) {
    match Running::finish(&mut solver.search, &mut redraw) {
        Some(Ok(solution)) if solver.hinting => {
            solver.hints = Hints::new(solution, twister.session.state());
            solver.hints.play_next(&mut twister);
        }
        Some(Ok(solution)) => {
            solver.playback = Some(Playback::start(solution.method.title(), solution, &mut twister))
        }
        Some(Err(error)) => twister.notice.show(Topic::Play, error),
        None => {}
    }
    if let Some(playback) = solver.playback.as_mut().filter(|playback| playback.playing) {
        redraw.keep_drawing();
        playback.tick(time.delta_secs(), queue.is_idle(), &mut twister, &settings);
    }
    solver.revision = twister.session.revision();
}
