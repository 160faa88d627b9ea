//! Solves on the disk: the autosave, `.twist` files and logs, and the lists of both.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_record::{KeptSolve, Save, files};

use crate::Phase;
use crate::action::{Action, Command};
use crate::dialog::{Dialog, Kind};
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
}

impl Saving {
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }
}

pub fn is_own_format(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Save::EXTENSION))
}

fn saved_as(path: &Path) -> String {
    let caveat = if is_own_format(path) { "" } else { " A log has no times, bookmarks or other branches." };
    format!("Saved as {}.{caveat}", file_name(path))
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
    mut saving: ResMut<Saving>,
    (mut session, view): (ResMut<Session>, Res<View>),
    mut recent: ResMut<RecentFiles>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let mut question = None;
    for action in actions.p0().read() {
        let stem = || session.file.as_ref().and_then(|file| file.file_stem()?.to_str().map(str::to_owned));
        let ask = |kinds| Some(Dialog::save(&stem().unwrap_or(session.source.id()), kinds, Action::SaveTo));
        match (action, &session.file) {
            (Action::SaveTo(path), _) | (Action::Command(Command::Save), Some(path)) => {
                let (save, path) = (session.to_save(view.target), path.clone());
                saving.writing = Some(Running::start(move |_| {
                    files::write(&save, &path).map(|()| path).map_err(|error| error.to_string())
                }));
            }
            (Action::Command(Command::Save | Command::SaveAs), _) => question = ask(&[SOLVE]),
            (Action::Command(Command::ExportLog), _) => question = ask(&[LOG]),
            // The file being written is the old solve's, and must not become the new one's.
            (
                Action::Load(_)
                | Action::Open(_)
                | Action::OpenSolve(_)
                | Action::Resume(_)
                | Action::Begin(_),
                _,
            ) => {
                if let Some(written) = saving.writing.take().map(Running::wait) {
                    notice.report(written.map(|path| saved_as(&path)));
                }
            }
            _ => {}
        }
    }
    actions.p1().write_batch(question);
    let Some(written) = Running::finish(&mut saving.writing, &mut redraw) else { return };
    if let Ok(path) = &written {
        recent.note(path);
        session.file = Some(path.clone()).filter(|path| is_own_format(path)).or(session.file.take());
    }
    notice.report(written.map(|path| saved_as(&path)));
}

fn list_kept_solves(mut saving: ResMut<Saving>, screen: Res<Screen>, files: Res<Files>) {
    if screen.is_changed() && *screen == Screen::Home {
        saving.kept = KeptSolve::list(&files);
        saving.kept.retain(|solve| !solve.is_solved() || solve.moves() > 0);
    }
}
