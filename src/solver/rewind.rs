//! Rewind: the history backwards, in the form of a solution so that the playback bar can show it. It is no solver.

use bevy::prelude::*;
use hypertwist_puzzle::Twist;

use hypertwist_solve::{Method, Solution};

use super::Solver;
use super::playback::{Playback, plain_stage};
use crate::session::{Command, Session};

pub fn start(mut solver: ResMut<Solver>, session: Res<Session>, mut commands: Commands) {
    let playback = || Playback::start(Command::Rewind.label(), rewinding(&session), &session, &mut commands);
    solver.playback = session.can_rewind().then(playback);
}

/// Undoes the twists since the last scramble or reset, and then that scramble.
fn rewinding(session: &Session) -> Solution {
    let attempt = session.history.attempt();
    let since: Vec<Twist> = attempt.twists.iter().map(|&(twist, _)| twist).collect();
    let scramble = attempt.scramble.as_ref().map_or(&[][..], |scramble| &scramble.twists);
    let stage = |(name, explanation, twists): (&str, &str, &[Twist])| {
        plain_stage(name, explanation, twists.iter().rev().map(|&twist| session.puzzle.inverse(twist)))
    };
    let parts = [
        ("Your moves", "Each move since the scramble is undone, last first.", &since[..]),
        ("The scramble", "The scramble's own twists are undone, last first.", scramble),
    ];
    let stages = parts.into_iter().filter(|(.., twists)| !twists.is_empty()).map(stage).collect();
    Solution { method: Method::Auto, optimal: false, stages }
}
