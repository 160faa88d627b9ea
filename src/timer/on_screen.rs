//! Solves on the screen: their inspection, and putting each in a list when it ends.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_record::Point;
use hypertwist_record::timer::Inspection;
use hypertwist_record::times::{Kind, Penalty, Replay, Solve};

use super::{Records, Request, Timer, Times};
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::animation::Beat;
use crate::congratulations::Congratulations;
use crate::loading::Loaded;
use crate::redraw::Redraw;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::twisting::Session;

pub(super) fn follow(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (mut wins, mut loaded): (MessageReader<Congratulations>, MessageReader<Loaded>),
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (session, activity, screen, settings): (Res<Session>, Res<Activity>, Res<Screen>, Res<Settings>),
    (mut records, mut beats): (MessageWriter<Records>, MessageWriter<Beat>),
    mut redraw: ResMut<Redraw>,
    mut newest_scramble: Local<Option<Point>>,
) {
    let (history, now) = (session.history(), session.clock.now());
    let (progress, on_timer) = (history.progress(), *screen == Screen::Timer);
    if loaded.read().count() > 0 {
        (timer.inspection, timer.penalty, *newest_scramble) = (None, Penalty::None, None);
    }
    // Points only grow, so undoing back to a scramble does not begin its inspection again.
    if progress.scrambled_at == Some(history.position()) && *newest_scramble < Some(history.point()) {
        let inspects = on_timer && settings.inspection && progress.started.is_none();
        (timer.inspection, timer.penalty) = (inspects.then(|| Inspection::begin(now)), Penalty::None);
        *newest_scramble = Some(history.point());
    }
    if let Some(inspection) = &mut timer.inspection {
        beats.write_batch(inspection.take_warning(now).map(|_| Beat::Warning));
        redraw.wake_every(Duration::from_millis(100));
    }
    if let Some(inspection) =
        timer.inspection.take_if(|_| progress.started.is_some() || progress.scrambled_at.is_none())
    {
        timer.penalty = progress.started.map_or(Penalty::None, |started| inspection.at(started).penalty);
    }

    let mut follow_up = Vec::new();
    let mut gave_up = false;
    for action in actions.p0().read().filter(|_| on_timer) {
        match action {
            Action::Timer(Request::GiveUp) => gave_up = session.is_under_way(),
            Action::Timer(Request::Press) if session.is_solved() => follow_up.push(Command::Scramble.into()),
            Action::Timer(Request::UseScramble(twists)) => {
                follow_up.push(Action::ScrambleWith(twists.clone()))
            }
            _ => {}
        }
    }
    follow_up.extend(gave_up.then_some(Command::Scramble.into()));
    actions.p1().write_batch(follow_up);

    // Outside the Timer, a light or assisted solve is only play, and would spoil the averages.
    let won = wins.read().count() > 0 && screen.shows_puzzle() && (on_timer || progress.may_set_record());
    if let Some(solve) =
        (matches!(*activity, Activity::Free) && (won || gave_up)).then(|| timed(&session)).flatten()
    {
        let penalty = if gave_up { Penalty::Dnf } else { timer.penalty };
        let kind = if progress.macro_aided { Kind::Macros } else { Kind::Screen };
        records.write(Records(timer.add(&mut times, &session, kind, Solve { penalty, ..solve })));
    }
}

fn timed(session: &Session) -> Option<Solve> {
    let (progress, attempt) = (session.history().progress(), session.history().attempt());
    let (puzzle, started) = (&session.puzzle, progress.started?);
    let twists = attempt.twists.iter().map(|&(twist, time)| (twist, time.saturating_sub(started)));
    Some(Solve {
        replay: Some(Replay::new(puzzle, twists)),
        unranked: !progress.full_scramble || progress.assisted || progress.repeated,
        ..Solve::just_ended(session.elapsed()?, &puzzle.print_moves(&attempt.scramble?.twists))
    })
}
