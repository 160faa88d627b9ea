//! Timing solves, on the screen and with a real puzzle, and keeping their lists.

mod lists;
mod on_screen;
mod real;

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::Twist;
use hypertwist_record::timer::{Inspection, Reading, Stopwatch};
use hypertwist_record::times::{self, Heading, Kind, List, ListId, Penalty, PersonalBest, Solve, SolveId};

use self::real::Scrambles;
use crate::Phase;
use crate::action::Action;
use crate::screen::Screen;

use crate::twisting::Session;
use crate::{macros, solver};

pub fn plugin(app: &mut App) {
    app.init_resource::<Timer>().add_message::<Records>();
    let systems = (lists::obey, real::obey, on_screen::follow, lists::keep_saved).chain();
    app.add_systems(
        Last,
        lists::save_comment.after(bevy::window::ExitSystems).before(crate::redraw::schedule_next_frame),
    );
    app.add_systems(Update, systems.after(solver::Solving).after(macros::Applying).in_set(Phase::Apply));
}

#[derive(Clone, Debug)]
pub enum Request {
    /// The space bar, or the clock itself.
    Press,
    Release,
    /// Any other key.
    Stop,
    Cancel,
    /// The window has lost the keyboard.
    LetGo,
    NextScramble,
    /// Pasted, or that of an earlier solve.
    UseScramble(Vec<Twist>),
    /// For a puzzle that the game lacks.
    NoteScramble(String),
    /// A time from the player's own timer.
    Typed(String),
    /// Ends the solve on the screen as a DNF.
    GiveUp,
    SetPenalty(SolveId, Penalty),
    SetComment(SolveId, String),
    DeleteSolve(SolveId),
    UndoDelete,
    NewList,
    /// Shows a list, and takes up its puzzle and its kind of solve.
    ShowList(ListId),
    /// Says which puzzle a list is for, where its file did not.
    SetPuzzle(ListId, String),
    RenameList(ListId, String),
    DeleteList(ListId),
    RestoreList(ListId),
    Import(PathBuf),
    ExportCsv(PathBuf),
    ExportCsTimer(PathBuf),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Timer(request)
    }
}

#[derive(Resource, Deref, DerefMut)]
pub struct Times(pub times::Times);

/// The personal bests that the solve just ended has beaten.
#[derive(Message)]
pub struct Records(pub Vec<PersonalBest>);

#[derive(Resource, Default)]
pub struct Timer {
    pub stopwatch: Stopwatch,
    pub scrambles: Scrambles,
    /// Of the scramble on the screen, until its first move.
    pub inspection: Option<Inspection>,
    /// The blindfold has been on since before the first move.
    is_blindfolded: bool,
    /// The player's own scramble, for a puzzle that the game lacks.
    pub noted_scramble: String,
    /// What the inspection cost the latest solve on the screen.
    pub penalty: Penalty,
    /// The list on screen has put it on.
    lowered_blindfold: bool,
    /// A comment that is being typed, with the time of its last key.
    comment: Option<(SolveId, String, Duration)>,
    /// The list on screen, once the player has chosen one.
    chosen: Option<ListId>,
    /// The latest solve of this run.
    latest: Option<SolveId>,
}

/// The puzzle as lists name it. Each size of a player's own file has lists of its own.
pub fn puzzle_of(session: &Session) -> String {
    session.source.reference()
}

pub const ONLY_TO_BE_READ: &str = "The stopwatch cannot add to this list. Choose another to time a solve.";

pub fn takes_real_times(heading: &Heading) -> bool {
    heading.kind == Kind::Real && heading.is_timed()
}

/// The kind of the times that a screen takes.
pub fn kind_on(screen: Screen) -> Kind {
    if screen == Screen::Stopwatch { Kind::Real } else { Kind::Screen }
}

impl Timer {
    pub fn list<'a>(&self, times: &'a Times, session: &Session, screen: Screen) -> Option<&'a List> {
        let chosen = self.chosen.and_then(|id| times.list(id));
        let in_use = if self.is_blindfolded && screen == Screen::Timer {
            times::Times::in_use_blindfolded
        } else {
            times::Times::in_use
        };
        chosen.or_else(|| in_use(times, &puzzle_of(session), kind_on(screen)))
    }

    /// What the stopwatch shows, with any penalty that its last solve has been given since.
    pub fn reading(&self, times: &Times, now: Duration) -> Reading {
        let listed = self.latest.and_then(|id| times.find(id)).map(|(list, row)| list.solves()[row].score());
        match self.stopwatch.reading(now) {
            Reading::Idle(Some(score)) => Reading::Idle(listed.or(Some(score))),
            other => other,
        }
    }

    /// Gives the records that it beat. The first time of a list is none.
    fn add(&mut self, times: &mut Times, puzzle: &str, kind: Kind, solve: Solve) -> Vec<PersonalBest> {
        let mut added = match self.is_blindfolded && kind != Kind::Real {
            true => times.add_blindfolded(puzzle, kind, solve),
            false => times.add(puzzle, kind, solve),
        };
        self.latest = Some(added.id);
        self.chosen = times.find(added.id).map(|(list, _)| list.id());
        added.bests.retain(|best| best.previous.is_some());
        added.bests
    }
}
