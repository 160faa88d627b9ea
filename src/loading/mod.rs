//! Which puzzle is in play: choosing one, opening a file, and following its edits.

mod watch;

use std::path::{Path, PathBuf};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use bevy::window::WindowEvent;
use bevy::winit::EventLoopProxyWrapper;
use hypertwist_cli::Launch;
use hypertwist_course::is_challenge_file;
use hypertwist_puzzle::catalogue::{self, LoadError, Source};
use hypertwist_puzzle::view::Camera;
use hypertwist_puzzle::{Job, Status};

use hypertwist_record::History;

use self::watch::Watch;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::{Activity, Start};
use crate::dialog::{Dialog, Kind};
use crate::notice::{Notice, Topic};
use crate::redraw::{self, Redraw};
use crate::screen::Screen;
use crate::settings::{Achievements, remembered_as};
use crate::task::Running;
use crate::twisting::{Seeds, Session};

pub fn plugin(app: &mut App) {
    app.add_message::<Loaded>().init_resource::<Loader>();
    app.add_systems(Update, open_files.in_set(Phase::Input));
    app.add_systems(Update, (start_loading, finish_loading).chain().in_set(Phase::Load));
}

/// The session has been replaced by one on a new puzzle.
#[derive(Message)]
pub struct Loaded {
    /// It is the same puzzle as before, perhaps edited, so the camera can stay.
    pub again: bool,
}

#[derive(Resource, Default)]
pub struct Loader {
    building: Option<Running<Result<(Session, Activity), String>>>,
    /// The file in play, and the one last asked for even if it has a mistake: saving the fix loads it.
    watches: Vec<Watch>,
    /// The solves left unfinished on other puzzles, by [`place`].
    set_aside: HashMap<(Option<PathBuf>, String), History>,
    /// The puzzle of free play, while another activity has the stage.
    last_free: Option<Source>,
    /// Where to go if the activity being set up cannot be.
    way_back: Option<Screen>,
}

impl Loader {
    pub fn is_busy(&self) -> bool {
        self.building.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.building.as_ref()?.status()
    }

    /// The puzzle that Continue leads to, and the moves made on it.
    pub fn free_play(&self, session: &Session, activity: &Activity) -> (Source, usize) {
        if matches!(activity, Activity::Free) {
            return (session.source.clone(), session.history().progress().moves);
        }
        let source = self.last_free.clone().unwrap_or_else(usual_puzzle);
        let moves = self.set_aside.get(&place(&source)).map_or(0, |history| history.progress().moves);
        (source, moves)
    }

    fn start(&mut self, source: impl FnOnce() -> Result<Source, LoadError> + Send + 'static) {
        self.start_with(None, || source().map_err(|error| error.brief()));
    }

    fn start_with(
        &mut self,
        start: Option<(Start, u64)>,
        source: impl FnOnce() -> Result<Source, String> + Send + 'static,
    ) {
        self.building = Some(Running::start(move |job: &Job| {
            let source = source()?;
            let puzzle = source.build(job).map_err(|error| error.brief())?;
            let (activity, set_up) =
                start.map(|(start, seed)| start.prepare(&puzzle, seed, job)).transpose()?.unwrap_or_default();
            job.report("Moulding the pieces", 1.0);
            Ok((Session::new(source, puzzle, set_up), activity))
        }));
    }
}

/// What stays the same when a puzzle's file is edited.
fn place(source: &Source) -> (Option<PathBuf>, String) {
    (source.path().map(Path::to_owned), source.id())
}

/// What the command line asks for. A file with a mistake still opens the game, which then follows its edits.
pub fn requested(launch: &Launch) -> Result<Option<Action>, LoadError> {
    if let Some(path) = launch.file.clone().filter(|path| is_challenge_file(path)) {
        return Ok(Some(Action::OpenChallenges(path)));
    }
    let named =
        launch.file.as_ref().map(|path| path.to_string_lossy().into_owned()).or(launch.puzzle.clone());
    let Some(named) = named.or_else(|| (!launch.params.is_empty()).then(|| usual_puzzle().id())) else {
        return Ok(None);
    };
    match Source::find(&named, &launch.params) {
        Ok(source) => Ok(Some(Action::Load(source))),
        Err(LoadError::Mistake { path, .. }) => Ok(Some(Action::Open(path))),
        Err(error) => Err(error),
    }
}

fn open(path: PathBuf) -> Action {
    if is_challenge_file(&path) { Action::OpenChallenges(path) } else { Action::Open(path) }
}

fn usual_puzzle() -> Source {
    catalogue::families()[0].clone()
}

fn open_files(
    mut events: MessageReader<WindowEvent>,
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
) {
    const KINDS: &[Kind] = &[("Puzzles and challenges", &["ron"])];
    let asked =
        actions.p0().read().filter(|action| matches!(action, Action::Command(Command::OpenFile))).count();
    actions.p1().write_batch((asked > 0).then(|| Dialog::open(KINDS, open)));
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            actions.p1().write(open(path_buf.clone()));
        }
    }
}

fn start_loading(
    mut actions: MessageReader<Action>,
    mut loader: ResMut<Loader>,
    session: Option<Res<Session>>,
    activity: Res<Activity>,
    achievements: Res<Achievements>,
    mut seeds: ResMut<Seeds>,
    proxy: Option<Res<EventLoopProxyWrapper>>,
) {
    let in_play = session.as_ref().and_then(|session| session.source.path());
    let follow = |loader: &mut Loader, asked_for: Option<&Path>| {
        loader.watches.retain(|watch| Some(watch.path()) == in_play && in_play != asked_for);
        loader.watches.extend(asked_for.map(|path| Watch::start(path, redraw::waker(proxy.as_deref()))));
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
            Action::Begin(start) => {
                loader.way_back = Some(start.way_back());
                loader.start_with(Some((start.clone(), seeds.next())), move || start.source());
            }
            Action::Continue if session.is_none() || !matches!(*activity, Activity::Free) => {
                let remembered = || Source::find(achievements.last_puzzle.as_ref()?, &[]).ok();
                let source = loader.last_free.clone().or_else(remembered).unwrap_or_else(usual_puzzle);
                follow(&mut loader, source.path());
                loader.start(|| Ok(source));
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
    mut activity: ResMut<Activity>,
    mut achievements: ResMut<Achievements>,
    mut screen: ResMut<Screen>,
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
        Some(Ok((mut new, new_activity))) => {
            // The stand-in for a bad first file must not hide that file's mistake.
            if session.is_some() {
                [Topic::File, Topic::Play, Topic::Course].into_iter().for_each(|topic| notice.clear(topic));
                loader.watches.retain(|watch| Some(watch.path()) == new.source.path());
            }
            let old = session.as_deref().filter(|_| matches!(*activity, Activity::Free));
            if let Some(old) = old.filter(|old| old.can_undo()) {
                loader.set_aside.insert(place(&old.source), old.history().clone());
            }
            loader.way_back = None;
            let free = matches!(new_activity, Activity::Free);
            if free {
                loader
                    .set_aside
                    .remove(&place(&new.source))
                    .into_iter()
                    .for_each(|history| new.resume(history));
                loader.last_free = Some(new.source.clone());
                achievements.last_puzzle = Some(remembered_as(&new.source));
            }
            let same = |old: &Session| {
                place(&old.source) == place(&new.source)
                    && Camera::home(&old.puzzle) == Camera::home(&new.puzzle)
            };
            loaded.write(Loaded { again: free && old.is_some_and(same) });
            commands.insert_resource(new);
            *activity = new_activity;
        }
        Some(Err(message)) => {
            let way_back = loader.way_back.take();
            *screen = way_back.unwrap_or(*screen);
            notice.show(if way_back.is_some() { Topic::Course } else { Topic::File }, message);
        }
        None => {}
    }
}
