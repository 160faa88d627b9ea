//! Which puzzle is in play: choosing one, opening a file, and following its edits.

mod watch;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy::window::WindowEvent;
use bevy::winit::EventLoopProxyWrapper;
use hypertwist_cli::Launch;
use hypertwist_puzzle::catalogue::{self, LoadError, Source};
use hypertwist_puzzle::view::Model;
use hypertwist_puzzle::{Job, Status};

use self::watch::Watch;
use crate::Phase;
use crate::action::{Action, Command};
use crate::notice::{Notice, Topic};
use crate::redraw::Redraw;
use crate::task::Running;
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    app.add_message::<Loaded>().init_resource::<Loader>();
    app.add_systems(Update, (open_dropped_files, finish_dialog).in_set(Phase::Input));
    app.add_systems(Update, (start_loading, finish_loading).chain().in_set(Phase::Load));
}

/// The session has been replaced by one on a new puzzle.
#[derive(Message)]
pub struct Loaded {
    /// It is the same file as before, edited.
    pub again: bool,
}

#[derive(Resource, Default)]
pub struct Loader {
    building: Option<Running<Result<Session, LoadError>>>,
    /// The file in play, and the one last asked for even if it has a mistake: saving the fix loads it.
    watches: Vec<Watch>,
    dialog: Option<Task<Option<PathBuf>>>,
}

impl Loader {
    pub fn is_busy(&self) -> bool {
        self.building.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.building.as_ref()?.status()
    }

    fn start(&mut self, source: impl FnOnce() -> Result<Source, LoadError> + Send + 'static) {
        self.building = Some(Running::start(move |job: &Job| {
            let source = source()?;
            let puzzle = source.build(job)?;
            job.report("Moulding the pieces", 1.0);
            let model = Model::new(&puzzle);
            Ok(Session::new(source, puzzle, model))
        }));
    }
}

/// What the command line asks for. A file with a mistake still opens the game, which then follows its edits.
pub fn first_action(launch: &Launch) -> Result<Action, LoadError> {
    let named =
        launch.file.as_ref().map(|path| path.to_string_lossy().into_owned()).or(launch.puzzle.clone());
    match Source::find(&named.unwrap_or_else(|| usual_puzzle().id()), &launch.params) {
        Ok(source) => Ok(Action::Load(source)),
        Err(LoadError::Mistake { path, .. }) => Ok(Action::Open(path)),
        Err(error) => Err(error),
    }
}

fn usual_puzzle() -> Source {
    catalogue::families()[0].clone()
}

fn open_dropped_files(mut events: MessageReader<WindowEvent>, mut actions: MessageWriter<Action>) {
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            actions.write(Action::Open(path_buf.clone()));
        }
    }
}

fn finish_dialog(mut loader: ResMut<Loader>, mut actions: MessageWriter<Action>) {
    if let Some(chosen) = loader.dialog.as_mut().and_then(check_ready) {
        loader.dialog = None;
        actions.write_batch(chosen.map(Action::Open));
    }
}

fn start_loading(
    mut actions: MessageReader<Action>,
    mut loader: ResMut<Loader>,
    session: Option<Res<Session>>,
    proxy: Option<Res<EventLoopProxyWrapper>>,
) {
    let in_play = session.as_ref().and_then(|session| session.source.path());
    let follow = |loader: &mut Loader, asked_for: Option<&Path>| {
        loader.watches.retain(|watch| Some(watch.path()) == in_play && in_play != asked_for);
        loader.watches.extend(asked_for.map(|path| Watch::start(path, watch::waker(proxy.as_deref()))));
    };
    for action in actions.read() {
        match action.clone() {
            Action::Load(source) => {
                follow(&mut loader, source.path());
                loader.start(|| Ok(source));
            }
            Action::Open(path) => {
                follow(&mut loader, Some(&path));
                loader.start(move || Source::open(&path));
            }
            Action::Command(Command::OpenFile) if loader.dialog.is_none() => {
                let dialog = rfd::AsyncFileDialog::new().add_filter("Puzzle files", &["ron"]).pick_file();
                let wake = watch::waker(proxy.as_deref());
                loader.dialog = Some(IoTaskPool::get().spawn(async move {
                    let chosen = dialog.await.map(|file| file.path().to_owned());
                    wake();
                    chosen
                }));
            }
            Action::Command(Command::CancelLoad) => loader.building = None,
            _ => {}
        }
    }

    if let Some(path) = loader.watches.iter().find_map(Watch::take_change) {
        let same_file = session.as_ref().filter(|session| session.source.path() == Some(&path));
        let params: Vec<_> = same_file.iter().flat_map(|session| session.source.params().clone()).collect();
        // The family member in play stays, unless the edit has done away with it.
        loader.start(move || Source::open(&path).map(|source| source.with_params(&params).unwrap_or(source)));
    }
    if session.is_none() && !loader.is_busy() {
        loader.start(|| Ok(usual_puzzle()));
    }
}

fn finish_loading(
    mut commands: Commands,
    mut loader: ResMut<Loader>,
    session: Option<Res<Session>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut loaded: MessageWriter<Loaded>,
    mut actions: MessageReader<Action>,
) {
    // This frame's actions were made for the old puzzle, and must not reach the new one.
    if actions.read().count() > 0 {
        return;
    }
    match Running::finish(&mut loader.building, &mut redraw) {
        Some(Ok(new)) => {
            let same_path =
                |old: &&Res<Session>| new.source.path().is_some() && old.source.path() == new.source.path();
            let old = session.as_ref().filter(same_path);
            // The stand-in for a bad first file must not hide that file's mistake.
            if session.is_some() {
                *notice = Notice::default();
                loader.watches.retain(|watch| Some(watch.path()) == new.source.path());
            }
            // Saving a file unchanged costs no solve.
            if old.is_some_and(|old| {
                old.source.text() == new.source.text() && old.source.params() == new.source.params()
            }) {
                return;
            }
            loaded.write(Loaded {
                again: old.is_some_and(|old| old.puzzle.dimension() == new.puzzle.dimension()),
            });
            commands.insert_resource(new);
        }
        Some(Err(error)) => notice.show(Topic::File, error.brief()),
        None => {}
    }
}
