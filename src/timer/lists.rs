//! Changes to the lists of times, and their import and export.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use hypertwist_record::times::{CSTIMER_WARNING, TimesFile, to_cstimer, to_csv};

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
    mut actions: MessageReader<Action>,
    mut loaded: MessageReader<Loaded>,
    (mut timer, mut times): (ResMut<Timer>, ResMut<Times>),
    (session, screen, time): (Res<Session>, Res<Screen>, Res<Time<Real>>),
    mut notice: ResMut<Notice>,
) {
    if loaded.read().count() > 0 || screen.is_changed() {
        timer.browsed = None;
    }
    for action in actions.read() {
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
            Request::NewList => {
                times.create_list("New list", &puzzle, kind);
                timer.browsed = None;
            }
            Request::ShowList(id) => {
                let takes_times = times.lists_for(&puzzle, kind).any(|list| list.id() == id);
                timer.browsed = Some(id).filter(|_| !takes_times);
                if takes_times {
                    times.use_list(id);
                }
            }
            Request::RenameList(id, ref name) => times.rename_list(id, name),
            Request::DeleteList(id) => times.delete_list(id),
            Request::RestoreList(id) => times.restore_list(id),
            Request::Import(ref path) => {
                let imported = TimesFile::read(path).map(|file| times.import(file));
                timer.browsed = imported.as_ref().ok().and_then(|imported| imported.lists.first().copied());
                notice.report(imported.map(|imported| imported.to_string()));
            }
            Request::ExportCsv(ref path) => notice.report(export(&times, path, to_csv(times.lists()))),
            Request::ExportCsTimer(ref path) => notice.report(
                export(&times, path, to_cstimer(times.lists()))
                    .map(|saved| format!("{saved} {CSTIMER_WARNING}")),
            ),
            _ => {}
        }
    }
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
