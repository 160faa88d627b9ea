//! Saving the solve as a `.twist` file or a log.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use hypertwist_storage::{Save, files};

use super::solves::Solves;
use crate::platform::dialog::{Dialog, Kind};
use crate::platform::{Notice, Phase, Redraw, Task};
use crate::projection::View;
use crate::session::{Clock, Command, Session};
use crate::storage::{RecentFiles, saved_as};

const SOLVE: Kind = ("Hypertwist solve", &[Save::EXTENSION]);
const LOG: Kind = ("MagicCube4D log", &["log"]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Saving>().add_observer(save_by_command).add_observer(save_to);
    app.add_systems(Update, finish.in_set(Phase::Present));
}

#[derive(Event)]
pub struct SaveTo(pub PathBuf);

#[derive(Resource, Default)]
pub struct Saving {
    /// It gives the id of the solve, and the path.
    writing: Option<Task<(u64, PathBuf)>>,
    /// The solve that a dialog is open for, with its id, in case another is loaded meanwhile.
    asked_for: Option<(u64, Save)>,
}

impl Saving {
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }
}

pub fn is_own_format(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Save::EXTENSION))
}

fn snapshot(session: &Session, clock: &Clock, view: &View) -> Save {
    Save {
        source: session.source.clone(),
        history: session.history.clone(),
        clock: clock.now(),
        view: Some(view.target),
    }
}

fn save_by_command(
    command: On<Command>,
    mut saving: ResMut<Saving>,
    (solves, session, clock, view): (Res<Solves>, Res<Session>, Res<Clock>, Res<View>),
    mut commands: Commands,
) {
    let Some(storage) = &solves.current else { return };
    let kinds: &[Kind] = match (*command, &storage.file) {
        (Command::Save, Some(path)) => {
            saving.asked_for = None;
            return commands.trigger(SaveTo(path.clone()));
        }
        (Command::Save | Command::SaveAs, _) => &[SOLVE],
        (Command::ExportLog, _) => &[LOG],
        _ => return,
    };
    let stem = storage.file.as_ref().and_then(|file| file.file_stem()?.to_str().map(str::to_owned));
    commands.trigger(Dialog::save(&stem.unwrap_or(session.source.id()), kinds, SaveTo));
    saving.asked_for = Some((storage.id, snapshot(&session, &clock, &view)));
}

fn save_to(
    to: On<SaveTo>,
    mut saving: ResMut<Saving>,
    (solves, session, clock, view): (Res<Solves>, Res<Session>, Res<Clock>, Res<View>),
) {
    let (in_play, path) = (solves.current.as_ref().map(|storage| storage.id), to.0.clone());
    let left = saving.asked_for.take().filter(|(id, _)| Some(*id) != in_play);
    let Some((id, save)) = left.or_else(|| Some((in_play?, snapshot(&session, &clock, &view)))) else {
        return;
    };
    saving.writing = Some(Task::local(move |_| {
        files::write(&save, &path).map(|()| (id, path)).map_err(|error| error.to_string())
    }));
}

fn finish(
    mut saving: ResMut<Saving>,
    mut solves: ResMut<Solves>,
    mut recent: ResMut<RecentFiles>,
    mut notice: ResMut<Notice>,
    redraw: Res<Redraw>,
) {
    let Some(written) = Task::finish(&mut saving.writing, &redraw) else { return };
    notice.report(written.map(|(id, path)| {
        recent.note(&path);
        if !is_own_format(&path) {
            return saved_as(&path) + " A log has no times, bookmarks or other branches.";
        }
        solves
            .current
            .iter_mut()
            .filter(|storage| storage.id == id)
            .for_each(|storage| storage.file = Some(path.clone()));
        saved_as(&path)
    }));
}
