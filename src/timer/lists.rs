//! Changes to the lists of times, and their import and export.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_record::times::{CSTIMER_ADVICE, Heading, Kind, List, TimesFile, to_cstimer, to_csv};

use super::{Request, Timer, Times, kind_on};
use crate::action::Action;
use crate::loading::Loaded;
use crate::notice::{Notice, Topic};
use crate::redraw::Redraw;
use crate::saving;
use crate::screen::Screen;
use crate::settings::SAVE_INTERVAL;
use crate::timer::puzzle_of;
use crate::twisting::Session;

const RETRY_INTERVAL: Duration = Duration::from_secs(10);

pub(super) fn obey(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    mut loaded: MessageReader<Loaded>,
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (session, screen, time): (Res<Session>, Res<Screen>, Res<Time<Real>>),
    mut notice: ResMut<Notice>,
) {
    let is_loaded = loaded.read().count() > 0;
    let suits = |list: &List| {
        screen_for(list) == *screen && (!is_loaded || list.heading().puzzle == puzzle_of(&session))
    };
    if is_loaded || screen.is_changed() {
        timer.chosen.take_if(|&mut id| !times.list(id).is_some_and(suits));
    }
    let mut to_show = None;
    for action in actions.p0().read() {
        let Action::Timer(request) = action else { continue };
        let (puzzle, kind) = (puzzle_of(&session), kind_on(*screen));
        match *request {
            Request::SetPenalty(id, penalty) => times.set_penalty(id, penalty),
            Request::SetComment(id, ref comment) => {
                let other =
                    timer.comment.replace((id, comment.clone(), time.elapsed())).filter(|it| it.0 != id);
                other.into_iter().for_each(|(id, comment, _)| times.set_comment(id, &comment));
            }
            Request::DeleteSolve(id) => times.delete_solve(id),
            Request::UndoDelete => times.undo_delete(),
            Request::NewList => timer.chosen = Some(times.create_list("New list", &puzzle, kind)),
            Request::ShowList(id) => to_show = Some(id),
            Request::SetPuzzle(id, ref puzzle) => {
                times.set_puzzle(id, puzzle);
                to_show = Some(id);
            }
            Request::RenameList(id, ref name) => times.rename_list(id, name),
            Request::DeleteList(id) => times.delete_list(id),
            Request::RestoreList(id) => times.restore_list(id),
            Request::Import(ref path) => {
                let imported = TimesFile::read(path).map(|file| times.import(file));
                to_show = imported.as_ref().ok().and_then(|imported| imported.lists.first().copied());
                notice.report(imported.map(|imported| imported.to_string()));
            }
            Request::ExportCsv(ref path) => notice.report(export(&times, path, to_csv(times.lists()))),
            Request::ExportCsTimer(ref path) => notice.report(
                export(&times, path, to_cstimer(times.lists()))
                    .map(|saved| format!("{saved} {CSTIMER_ADVICE}")),
            ),
            _ => {}
        }
    }
    let Some(list) = to_show.and_then(|id| times.list(id)) else { return };
    let (id, to, puzzle) = (list.id(), screen_for(list), &list.heading().puzzle);
    let other_puzzle = Source::recall(puzzle).ok().filter(|_| *puzzle != puzzle_of(&session));
    actions.p1().write_batch(other_puzzle.map(Action::Load).into_iter().chain([Action::Go(to)]));
    (timer.chosen, timer.noted_scramble) = (Some(id), String::new());
    notice.clear(Topic::Play);
    times.use_list(id);
}

/// The screen on which a list's times are made.
fn screen_for(list: &List) -> Screen {
    let Heading { puzzle, kind, .. } = list.heading();
    if *kind == Kind::Real || Source::recall(puzzle).is_err() { Screen::Stopwatch } else { Screen::Timer }
}

/// Writes a comment once the typing pauses, since each version of it stays in the file.
pub(super) fn save_comment(
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (time, exits): (Res<Time<Real>>, MessageReader<AppExit>),
    mut redraw: ResMut<Redraw>,
) {
    match timer.comment.take_if(|(.., typed)| !exits.is_empty() || time.elapsed() >= *typed + SAVE_INTERVAL) {
        Some((id, comment, _)) => times.set_comment(id, &comment),
        None if timer.comment.is_some() => redraw.wake_every(SAVE_INTERVAL),
        None => {}
    }
}

fn export(times: &Times, path: &Path, text: String) -> Result<String, String> {
    if path == times.path() {
        return Err("That is the file where the game keeps your times. Choose another name.".to_owned());
    }
    saving::export(path, text)
}

/// Takes in other running copies' times when the window comes to the front, and tries a failed write again.
pub(super) fn keep_saved(
    mut events: MessageReader<WindowEvent>,
    mut times: ResMut<Times>,
    mut next_try: Local<Duration>,
    time: Res<Time<Real>>,
    (mut notice, mut redraw): (ResMut<Notice>, ResMut<Redraw>),
) {
    let focused =
        events.read().filter(|event| matches!(event, WindowEvent::WindowFocused(it) if it.focused)).count();
    if focused > 0 || (!times.is_saved() && time.elapsed() >= *next_try) {
        *next_try = time.elapsed() + RETRY_INTERVAL;
        times.sync();
    }
    if !times.is_saved() {
        redraw.wake_every(RETRY_INTERVAL);
    }
    times.take_warning().into_iter().for_each(|warning| notice.show(Topic::Saving, warning));
}
