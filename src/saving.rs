//! Solves on the disk: the autosave, `.twist` files and logs, and the lists of both.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::Job;
use hypertwist_record::{KeptSolve, Save, files, write_atomically};

use crate::Phase;
use crate::action::{Action, Command};
use crate::dialog::{Dialog, Kind};
use crate::loading::Loaded;
use crate::notice::{Notice, Topic};
use crate::projection::View;
use crate::redraw::{self, Redraw};
use crate::screen::Screen;
use crate::settings::{Files, RecentFiles};
use crate::task::Running;
use crate::twisting::Session;

/// The autosave hands over its changes in frames, so there must be some until it has caught up.
const CATCH_UP: Duration = Duration::from_millis(200);
const SOLVE: Kind = ("Hypertwist solve", &[Save::EXTENSION]);
const LOG: Kind = ("MagicCube4D log", &["log"]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Saving>();
    app.add_systems(Update, (save, list_kept_solves).in_set(Phase::Present));
    let autosave = autosave.run_if(resource_exists::<Session>).after(bevy::window::ExitSystems);
    app.add_systems(Last, autosave.before(redraw::schedule_next_frame));
}

#[derive(Resource, Default)]
pub struct Saving {
    /// The unfinished ones, the latest first.
    pub kept: Vec<KeptSolve>,
    writing: Option<Running<Result<PathBuf, String>>>,
    /// The solve that a dialog is open for.
    asked_for: Option<Save>,
    /// Another has been loaded since, which the file must not be taken for.
    has_moved_on: bool,
}

impl Saving {
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }
}

pub fn is_own_format(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Save::EXTENSION))
}

pub fn saved_as(path: &Path) -> String {
    format!("Saved as {}.", file_name(path))
}

/// Writes a file for the player to take elsewhere, and says how that went.
pub fn export(path: &Path, contents: impl AsRef<[u8]>) -> Result<String, String> {
    write_atomically(path, contents)
        .map_err(|error| format!("{} cannot be saved: {error}", path.display()))?;
    Ok(saved_as(path))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn autosave(
    mut session: ResMut<Session>,
    view: Res<View>,
    exits: MessageReader<AppExit>,

    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(autosave) = session.autosave(&view.target) else { return };
    if !exits.is_empty() {
        autosave.flush().unwrap_or_else(|message| eprintln!("error: {message}"));
    }
    if let Some(message) = autosave.take_message() {
        notice.show(Topic::Saving, message);
        redraw.keep_drawing();
    }
    if autosave.is_behind() {
        redraw.wake_every(CATCH_UP);
    }
}

fn save(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    mut loaded: MessageReader<Loaded>,
    mut saving: ResMut<Saving>,
    (mut session, view): (ResMut<Session>, Res<View>),
    mut recent: ResMut<RecentFiles>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    saving.has_moved_on |= loaded.read().any(|loaded| !loaded.takes_over);
    let mut question = None;
    for action in actions.p0().read() {
        let (kinds, path): (&[Kind], _) = match (action, &session.file) {
            (Action::SaveTo(path), _) | (Action::Command(Command::Save), Some(path)) => {
                (&[], Some(path.clone()))
            }
            (Action::Command(Command::Save | Command::SaveAs), _) => (&[SOLVE], None),
            (Action::Command(Command::ExportLog), _) => (&[LOG], None),
            _ => continue,
        };
        let earlier =
            saving.asked_for.take().filter(|_| saving.has_moved_on && matches!(action, Action::SaveTo(_)));
        saving.has_moved_on = earlier.is_some();
        let save = earlier.unwrap_or_else(|| session.to_save(view.target));
        let Some(path) = path else {
            let stem = session.file.as_ref().and_then(|file| file.file_stem()?.to_str().map(str::to_owned));
            question = Some(Dialog::save(&stem.unwrap_or(session.source.id()), kinds, Action::SaveTo));
            saving.asked_for = Some(save);
            continue;
        };
        let write =
            move |_: &Job| files::write(&save, &path).map(|()| path).map_err(|error| error.to_string());
        saving.writing = Some(Running::start(write));
    }
    actions.p1().write_batch(question);
    let Some(written) = Running::finish(&mut saving.writing, &mut redraw) else { return };
    if let Ok(path) = &written {
        recent.note(path);
        if is_own_format(path) && !saving.has_moved_on {
            session.file = Some(path.clone());
        }
    }
    let caveat =
        |path| if is_own_format(path) { "" } else { " A log has no times, bookmarks or other branches." };
    notice.report(written.as_ref().map(|path| saved_as(path) + caveat(path)));
}

fn list_kept_solves(
    mut saving: ResMut<Saving>,
    screen: Res<Screen>,
    files: Res<Files>,
    session: Res<Session>,
) {
    if screen.is_changed() && *screen == Screen::Home {
        session.flush();
        saving.kept = KeptSolve::list(&files);
        saving.kept.retain(|solve| !solve.is_solved() || solve.moves() > 0);
    }
}
