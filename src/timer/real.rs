//! Timing a real puzzle: the stopwatch, and the scrambles that it hands out.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::{State, Twist};
use hypertwist_record::times::{Kind, Solve, parse_time};

use super::{ONLY_TO_BE_READ, Records, Request, Timer, Times, puzzle_of, takes_real_times};
use crate::action::Action;
use crate::animation::Beat;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::scrambling;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::task::{Built, Running};
use crate::twisting::{Seeds, Session, Twister};

/// The clock shows tenths while it runs. Frames in between would only hold up the key that stops it.
const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Scrambles {
    pub shown: Option<Shown>,
    drawing: Option<Running<Result<Vec<Twist>, String>>>,
    /// The fingerprint of their puzzle.
    puzzle: u64,
}

pub struct Shown {
    pub text: String,
    pub state: State,
    /// It was pasted or has been solved before, so it sets no record.
    pub is_known: bool,
}

impl Scrambles {
    pub fn is_busy(&self) -> bool {
        self.drawing.is_some()
    }

    fn draw(&mut self, session: &Session, seeds: &mut Seeds) {
        let input = (Built::of(session), seeds.next(), None);
        let drawing = Running::apart_then(input, scrambling::draw, |drawn| Ok(drawn?.twists));
        *self = Self { shown: None, drawing: Some(drawing), puzzle: session.fingerprint };
    }

    fn show(&mut self, session: &Session, twists: &[Twist], is_known: bool) {
        let puzzle = &session.puzzle;
        let state = puzzle.after(&puzzle.solved(), twists.iter().copied());
        (self.shown, self.drawing) =
            (Some(Shown { text: puzzle.print_moves(twists), state, is_known }), None);
    }
}

pub(super) fn obey(
    mut actions: MessageReader<Action>,
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (screen, settings, time): (Res<Screen>, Res<Settings>, Res<Time<Real>>),
    (mut seeds, mut redraw): (ResMut<Seeds>, ResMut<Redraw>),
    (mut records, mut beats): (MessageWriter<Records>, MessageWriter<Beat>),
    mut twister: Twister,
) {
    let (timer, now) = (&mut *timer, time.elapsed());
    if *screen != Screen::Stopwatch {
        timer.stopwatch.cancel();
        timer.stopwatch.let_go();
        return actions.clear();
    }
    let heading = timer.list(&times, &twister.session, *screen).map(|list| list.heading());
    let takes_times = heading.is_none_or(takes_real_times);
    let puzzle = heading.map_or_else(|| puzzle_of(&twister.session), |heading| heading.puzzle.clone());
    // A list may be for a puzzle that the game lacks, whose scrambles the player brings.
    let has_scrambles = takes_times && puzzle == puzzle_of(&twister.session);
    if !has_scrambles {
        timer.scrambles = Scrambles::default();
    } else if timer.scrambles.puzzle != twister.session.fingerprint {
        timer.stopwatch.cancel();
        timer.scrambles.draw(&twister.session, &mut seeds);
    }
    timer.stopwatch.inspects = settings.inspection;
    for action in actions.read() {
        let Action::Timer(request) = action else { continue };
        let scramble =
            timer.scrambles.shown.as_ref().map_or(&timer.noted_scramble, |shown| &shown.text).clone();
        let scramble = scramble.as_str();
        let mut solve = None;
        match request {
            Request::Press | Request::Typed(_) if !takes_times => {
                twister.notice.show(Topic::Play, ONLY_TO_BE_READ)
            }
            Request::NextScramble | Request::UseScramble(_) if !has_scrambles => {}
            Request::Press => solve = timer.stopwatch.press(now).map(|finish| finish.into_solve(scramble)),
            Request::Stop => solve = timer.stopwatch.stop(now).map(|finish| finish.into_solve(scramble)),
            Request::Release => timer.stopwatch.release(now),
            Request::NoteScramble(text) => timer.noted_scramble.clone_from(text),
            Request::Cancel => timer.stopwatch.cancel(),
            Request::LetGo => timer.stopwatch.let_go(),
            Request::NextScramble => timer.scrambles.draw(&twister.session, &mut seeds),
            Request::UseScramble(twists) => timer.scrambles.show(&twister.session, twists, true),
            Request::Typed(text) => match parse_time(text) {
                Ok((time, penalty)) => solve = Some(Solve { penalty, ..Solve::just_ended(time, scramble) }),
                Err(message) => twister.notice.show(Topic::Play, message),
            },
            _ => {}
        }
        let Some(solve) = solve else { continue };
        let unranked = has_scrambles && timer.scrambles.shown.as_ref().is_none_or(|shown| shown.is_known);
        let bests = timer.add(&mut times, &puzzle, Kind::Real, Solve { unranked, ..solve });
        twister.notice.clear(Topic::Play);
        if !bests.is_empty() {
            twister.congratulate();
            records.write(Records(bests));
        }
        timer.noted_scramble.clear();
        if has_scrambles {
            timer.scrambles.draw(&twister.session, &mut seeds);
        }
    }
    match Running::finish(&mut timer.scrambles.drawing, &mut redraw) {
        Some(Ok(twists)) => timer.scrambles.show(&twister.session, &twists, false),
        Some(Err(message)) => twister.notice.show(Topic::Play, message),
        None => {}
    }
    beats.write_batch(timer.stopwatch.take_warning(now).map(|_| Beat::Warning));
    if timer.stopwatch.is_live() {
        redraw.wake_every(TICK);
    }
}
