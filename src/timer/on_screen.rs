//! Solves on the screen: their inspection, and putting each in a list when it ends.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_record::History;
use hypertwist_record::timer::Inspection;
use hypertwist_record::times::{Kind, List, Penalty, Replay, Solve};

use super::{Records, Request, Timer, Times, puzzle_of};
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::aids::Aids;
use crate::animation::Beat;
use crate::congratulations::Congratulations;
use crate::redraw::Redraw;
use crate::scrambling::Scrambling;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::twisting::Session;

/// A scramble that is older when the Timer first sees it was not drawn there, and has no inspection.
const JUST_NOW: Duration = Duration::from_secs(1);
/// So many twists in one instant were pasted.
const IN_ONE_BREATH: usize = 6;
/// How far back a scramble is looked for, to see whether it has been timed before.
const REMEMBERED: usize = 1_000;

pub(super) fn follow(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (mut wins, scrambling): (MessageReader<Congratulations>, Res<Scrambling>),
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (mut session, activity, screen, settings): (ResMut<Session>, Res<Activity>, Res<Screen>, Res<Settings>),
    (mut records, mut beats): (MessageWriter<Records>, MessageWriter<Beat>),
    (mut redraw, mut aids): (ResMut<Redraw>, ResMut<Aids>),
) {
    let (now, progress, on_timer) =
        (session.clock.now(), session.history().progress(), *screen == Screen::Timer);
    let scramble = session.history().scramble_point();
    let scrambled = progress
        .scrambled_at
        .and_then(|position| session.history().entry(position - 1))
        .map(|entry| entry.time);
    if on_timer
        && settings.inspection
        && progress.started.is_none()
        && scrambled.is_some_and(|then| now - then < JUST_NOW)
    {
        session.edit_pending(|pending, _| pending.inspected = scramble);
    }
    let inspection =
        scrambled.filter(|_| scramble == session.history().pending().inspected).map(Inspection::begin);
    // A blindfolded list lowers the blindfold, for as long as it is on screen.
    let chosen = timer.chosen.and_then(|id| times.list(id)).filter(|_| on_timer);
    let wanted = chosen.map(|list| list.heading().is_blindfolded());
    if !(on_timer && session.is_under_way()) {
        let lowered = std::mem::replace(&mut timer.lowered_blindfold, wanted == Some(true));
        aids.blindfold = wanted.unwrap_or(aids.blindfold && !lowered);
    }
    // One look at the colours makes it a sighted solve.
    timer.is_blindfolded = aids.blindfold && (timer.is_blindfolded || progress.started.is_none());
    timer.inspection = inspection.filter(|_| progress.started.is_none()).map(|fresh| {
        let mut kept = timer.inspection.filter(|kept| kept.at(now) == fresh.at(now)).unwrap_or(fresh);
        beats.write_batch(kept.take_warning(now).map(|_| Beat::Warning));
        redraw.wake_every(Duration::from_millis(100));
        kept
    });

    let mut follow_up = Vec::new();
    let mut gave_up = false;
    for action in actions.p0().read().filter(|_| on_timer) {
        match action {
            Action::Timer(Request::GiveUp) => gave_up = session.is_under_way() && !scrambling.is_busy(),
            Action::Timer(Request::Press) if session.is_solved() => follow_up.push(Command::Scramble.into()),
            Action::Timer(Request::UseScramble(twists)) => {
                follow_up.push(Action::ScrambleWith(twists.clone()))
            }
            _ => {}
        }
    }
    follow_up.extend(gave_up.then_some(Command::Scramble.into()));
    actions.p1().write_batch(follow_up);

    let won = wins.read().count() > 0 && screen.shows_puzzle();
    let Some(mut solve) =
        (matches!(*activity, Activity::Free) && (won || gave_up)).then(|| timed(&session)).flatten()
    else {
        return;
    };
    let kind = if progress.macro_aided { Kind::Macros } else { Kind::Screen };
    let puzzle = puzzle_of(&session);
    let is_known = |list: &List| {
        list.solves().iter().rev().take(REMEMBERED).any(|other| other.scramble == solve.scramble)
    };
    solve.unranked |= times.lists_for(&puzzle, kind).any(is_known);
    let late = inspection
        .zip(progress.started)
        .map_or(Penalty::None, |(inspection, started)| inspection.at(started).penalty);
    timer.penalty = late;
    solve.penalty = if gave_up { Penalty::Dnf } else { late };
    // Outside the Timer, a light or assisted solve is only play, and would spoil the averages.
    if on_timer || !solve.unranked {
        records.write(Records(timer.add(&mut times, &puzzle, kind, solve)));
    }
}

fn timed(session: &Session) -> Option<Solve> {
    let (progress, attempt) = (session.history().progress(), session.history().attempt());
    let (puzzle, started) = (&session.puzzle, progress.started?);
    let twists = attempt.twists.iter().map(|&(twist, time)| (twist, time.saturating_sub(started)));
    Some(Solve {
        replay: Some(Replay::new(puzzle, twists)),
        unranked: !progress.may_set_record() || was_pasted(session.history()),
        ..Solve::just_ended(session.elapsed()?, &puzzle.print_moves(&attempt.scramble?.twists))
    })
}

fn was_pasted(history: &History) -> bool {
    let entries = history.entries().take(history.position()).skip(history.attempt_start());
    let times: Vec<Duration> =
        entries.filter(|entry| entry.group.is_none()).map(|entry| entry.time).collect();
    times.chunk_by(PartialEq::eq).any(|instant| instant.len() >= IN_ONE_BREATH)
}
