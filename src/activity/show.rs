//! "Watch it solve": one puzzle after another is scrambled and solves itself, until the player joins in.

use bevy::prelude::*;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Puzzle, Twist};

use super::{Activity, Start};
use crate::action::{Action, Command};
use crate::animation::Queue;
use crate::loading::Loader;
use crate::redraw::Redraw;
use crate::screen::Screen;
use crate::solver::Solver;
use crate::twisting::Session;

/// Each puzzle, with the twists that scramble it: a full scramble where its solution is short enough to watch.
const PROGRAMME: [(&str, Option<usize>); 10] = [
    ("2x2x2", None),
    ("3^4", Some(4)),
    ("pyraminx", None),
    ("one-cube-3", Some(4)),
    ("3x3x3", None),
    ("hyperskewb", Some(3)),
    ("megaminx", Some(5)),
    ("skewb", None),
    ("2^4", Some(5)),
    ("fto", Some(6)),
];
/// How long a scrambled or a solved puzzle is left to be looked at.
const PAUSE_SECONDS: f32 = 1.2;

pub struct Show {
    number: usize,
    pause: f32,
    cue: Cue,
}

/// What the show waits to do.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Solve,
    MoveOn,
    Nothing,
}

impl Show {
    pub(super) fn new(number: usize) -> Self {
        Self { number, pause: PAUSE_SECONDS, cue: Cue::Solve }
    }

    pub(super) fn puzzle(number: usize) -> &'static str {
        PROGRAMME[number % PROGRAMME.len()].0
    }

    pub(super) fn scramble(number: usize, puzzle: &Puzzle, seed: u64) -> Result<Vec<Twist>, String> {
        Scrambler::new(seed)
            .scramble(puzzle, PROGRAMME[number % PROGRAMME.len()].1)
            .map_err(|error| error.to_string())
    }

    pub fn is_running(&self) -> bool {
        self.cue != Cue::Nothing
    }

    pub fn next(&self) -> Action {
        Action::Begin(Start::Show(self.number + 1))
    }
}

pub(super) fn run(
    mut activity: ResMut<Activity>,
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (solver, loader, session, queue): (Res<Solver>, Res<Loader>, Res<Session>, Res<Queue>),
    (screen, time): (Res<Screen>, Res<Time>),
    mut redraw: ResMut<Redraw>,
) {
    let stops =
        |action: &&Action| matches!(action, Action::Command(Command::ClosePlayer | Command::CancelSearch));
    let stopped = actions.p0().read().filter(stops).count() > 0;
    let Activity::Show(show) = &mut *activity else { return };
    // Without a search or a playback, an unsolved puzzle would never move on.
    let abandoned = show.cue == Cue::MoveOn
        && !session.is_solved()
        && !solver.is_searching()
        && solver.playback.is_none();
    if stopped || abandoned || !screen.shows_puzzle() || loader.is_busy() {
        show.cue = Cue::Nothing;
    }
    let ready = match show.cue {
        Cue::Solve => true,
        Cue::MoveOn => session.is_solved() && queue.is_idle() && !solver.is_searching(),
        Cue::Nothing => false,
    };
    if !ready {
        return;
    }
    redraw.keep_drawing();
    show.pause -= time.delta_secs();
    if show.pause <= 0.0 {
        let (action, cue) = if show.cue == Cue::Solve {
            (Command::Solve.into(), Cue::MoveOn)
        } else {
            (show.next(), Cue::Nothing)
        };
        actions.p1().write(action);
        (show.cue, show.pause) = (cue, PAUSE_SECONDS);
    }
}
