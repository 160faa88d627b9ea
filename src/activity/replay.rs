//! A solve played back at the pace at which it was made, on a puzzle of its own.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{Puzzle, State, Twist};
use hypertwist_recon::Draft;
use hypertwist_record::times::Solve;

use super::Activity;
use crate::action::Action;
use crate::screen::Screen;

use crate::solver::{Playback, Solver};
use crate::studio;
use crate::twisting::{Session, Twister};

#[derive(Clone, Debug)]
pub struct Replay {
    pub source: Source,
    pub start: State,
    /// What made that state, if it is known.
    scramble: Option<Vec<Twist>>,
    pub way_out: Screen,
    /// Until they are handed to the player.
    twists: Vec<(Twist, Duration)>,
}

impl Replay {
    /// Of the attempt in play.
    pub fn of(session: &Session, way_out: Screen) -> Self {
        let attempt = session.history().attempt();
        let scramble = attempt
            .scramble
            .map(|it| it.twists)
            .or((attempt.start == session.puzzle.solved()).then(Vec::new));
        Self {
            source: session.source.clone(),
            scramble,
            start: attempt.start,
            twists: attempt.twists,
            way_out,
        }
    }

    /// Of a time in a list, if its moves are known and are those of this session's puzzle.
    pub fn of_solve(solve: &Solve, session: &Session, way_out: Screen) -> Option<Self> {
        let puzzle = &session.puzzle;
        let scramble = puzzle.parse_moves(&solve.scramble).ok()?;
        let start = puzzle.after(&puzzle.solved(), scramble.iter().copied());
        let twists = solve.replay.as_ref()?.twists(puzzle).ok()?;
        Some(Self { source: session.source.clone(), start, scramble: Some(scramble), twists, way_out })
    }

    /// Opens it in the studio, split into steps.
    pub fn to_studio(&self, puzzle: &Puzzle) -> Action {
        let first = self.twists.iter().find(|it| !puzzle.is_rotation(it.0)).map_or(Duration::ZERO, |it| it.1);
        let timed: Vec<(Twist, u64)> = self
            .twists
            .iter()
            .map(|&(twist, time)| (twist, time.saturating_sub(first).as_millis() as u64))
            .collect();
        let scramble = self.scramble.clone().unwrap_or_else(|| {
            // A solve from a painted state has no scramble, but once it is finished its inverse serves as one.
            let is_finished = puzzle.is_solved(&puzzle.after(&self.start, timed.iter().map(|it| it.0)));
            timed.iter().rev().filter(|_| is_finished).map(|it| puzzle.inverse(it.0)).collect()
        });
        let draft = Draft { puzzle: self.source.reference(), ..Draft::from_solve(puzzle, &scramble, &timed) };
        studio::Request::Open(draft.into()).into()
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
