//! A solve played back at the pace at which it was made, on a puzzle of its own.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{State, Twist};
use hypertwist_record::times::Solve;

use super::Activity;
use crate::action::Action;
use crate::screen::Screen;
use crate::solver::{Playback, Solver};
use crate::twisting::{Session, Twister};

#[derive(Clone, Debug)]
pub struct Replay {
    pub source: Source,
    pub start: State,
    pub way_out: Screen,
    /// Until they are handed to the player.
    twists: Vec<(Twist, Duration)>,
}

impl Replay {
    /// Of the attempt in play.
    pub fn of(session: &Session, way_out: Screen) -> Self {
        let attempt = session.history().attempt();
        Self { source: session.source.clone(), start: attempt.start, twists: attempt.twists, way_out }
    }

    /// Of a time in a list, if its moves are known and are those of this session's puzzle.
    pub fn of_solve(solve: &Solve, session: &Session, way_out: Screen) -> Option<Self> {
        let puzzle = &session.puzzle;
        let start = puzzle.after(&puzzle.solved(), puzzle.parse_moves(&solve.scramble).ok()?);
        let twists = solve.replay.as_ref()?.twists(puzzle).ok()?;
        Some(Self { source: session.source.clone(), start, twists, way_out })
    }
}

pub(super) fn run(
    mut activity: ResMut<Activity>,
    mut solver: ResMut<Solver>,
    mut twister: Twister,
    mut actions: MessageWriter<Action>,
    mut playing: Local<bool>,
    screen: Res<Screen>,
) {
    let Activity::Replay(replay) = &mut *activity else { return *playing = false };
    if !replay.twists.is_empty() {
        solver.playback = Some(Playback::replay(std::mem::take(&mut replay.twists), &mut twister));
        *playing = true;
    } else if solver.playback.is_none() && std::mem::take(&mut *playing) && *screen == Screen::Play {
        actions.write(Action::Go(replay.way_out));
    }
}
