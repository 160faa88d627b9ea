//! Which puzzle is in play: choosing one, opening a file, and following its edits.

mod arrival;
mod files;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod watch;

use std::path::Path;

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;
use hypertwist_puzzle::catalogue::{self, LoadError, Source};
use hypertwist_puzzle::view::Camera;
use hypertwist_puzzle::{Job, Status};
use hypertwist_record::KeptSolve;

use self::arrival::{Arrival, place};
pub use self::files::open;
#[cfg(not(target_family = "wasm"))]
pub use self::launch::requested;
use self::watch::Watch;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::{Activity, Unfinished};
use crate::notice::{Notice, Topic};
use crate::projection::View;
use crate::redraw::{self, Redraw};
use crate::screen::Screen;
use crate::settings::{Achievements, Files, RecentFiles};
use crate::task::Running;
use crate::twisting::{Seeds, Session};

pub fn plugin(app: &mut App) {
    app.add_message::<Loaded>().add_message::<JoinedIn>().init_resource::<Loader>();
    app.add_systems(Update, files::open_files.in_set(Phase::Input));
    app.add_systems(Update, follow_up.in_set(Phase::Present));
    app.add_systems(Update, (join_in, start_loading, finish_loading).chain().in_set(Phase::Load));
}

/// The session has been replaced by one on a new puzzle.
#[derive(Message)]
pub struct Loaded {
    /// It is the same puzzle as before, perhaps edited, so the camera can stay.
    pub again: bool,
    /// It goes on with the very solve that was last in free play.
    pub takes_over: bool,
}

/// The session on the stage has become that of free play.
#[derive(Message)]
pub struct JoinedIn;

#[derive(Resource, Default)]
pub struct Loader {
    building: Option<Running<Result<Arrival, String>>>,
    /// The file in play, and the one last asked for even if it has a mistake: saving the fix loads it.
    watches: Vec<Watch>,
    /// The session of free play, while another activity has the stage.
    set_aside: Option<Session>,
    /// Solves that were left before the disk had taken all of them. Their autosaves go on trying.
    unsaved: Vec<Session>,
    /// Something for free play to do, once it is loaded.
    pub then: Option<Action>,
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

    /// The session that Continue leads to, if there has been any free play in this run.
    pub fn free_play<'a>(&'a self, session: Option<&'a Session>, activity: &Activity) -> Option<&'a Session> {
        session.filter(|_| matches!(activity, Activity::Free)).or(self.set_aside.as_ref())
    }

    fn start(&mut self, work: impl FnOnce(&Job) -> Result<Arrival, String> + Send + 'static) {
        self.building = Some(Running::start(work));
    }
}

pub fn usual_puzzle() -> Source {
    catalogue::families()[0].clone()
}

/// The puzzle of the last free play, in this run or another.
pub fn last_puzzle(free_play: Option<&Session>, achievements: &Achievements) -> Source {
    let remembered = || Source::recall(achievements.last_puzzle.as_ref()?).ok();
    free_play.map(|session| session.source.clone()).or_else(remembered).unwrap_or_else(usual_puzzle)
}

/// A watched solve becomes free play, and is kept, as soon as the player takes a hand in it.
fn join_in(
    mut actions: MessageReader<Action>,
    (mut loader, mut activity, session): (ResMut<Loader>, ResMut<Activity>, Option<ResMut<Session>>),
    (mut achievements, files): (ResMut<Achievements>, Res<Files>),
    (mut joined, mut notice): (MessageWriter<JoinedIn>, ResMut<Notice>),
) {
    let takes_a_hand = |action: &&Action| {
        use Command::*;
        matches!(action, Action::Twist { .. } | Action::Named(_) | Action::ScrambleLightly(_))
            || matches!(action, Action::Command(LetMeTry | Scramble | Reset | Hint))
    };
    let is_joined = actions.read().filter(takes_a_hand).count() > 0 && matches!(*activity, Activity::Show(_));
    let Some(mut session) = session.filter(|_| is_joined) else { return };
    if KeptSolve::list(&files)
        .iter()
        .find(|solve| solve.is_for(&session.source))
        .is_some_and(|solve| !solve.is_solved())
    {
        notice.show(
            Topic::Done,
            "This solve is yours now. The one that you left is on Home, under Your solves.",
        );
    }
    session.keep_in(&files);
    achievements.last_puzzle = Some(session.source.reference());
    let left = loader.set_aside.take().filter(|left| !left.flush());
    loader.unsaved.extend(left);
    (*activity, loader.building) = (Activity::Free, None);
    joined.write(JoinedIn);
}

fn start_loading(
    mut actions: MessageReader<Action>,
    mut loader: ResMut<Loader>,
    (session, activity): (Option<Res<Session>>, Res<Activity>),
    (achievements, files, mut unfinished): (Res<Achievements>, Res<Files>, ResMut<Unfinished>),
    mut seeds: ResMut<Seeds>,
    proxy: Option<Res<EventLoopProxyWrapper>>,
) {
    let session = session.as_deref();
    let in_play = session.and_then(|session| session.source.path());
    let follow = |loader: &mut Loader, asked_for: Option<&Path>| {
        loader.watches.retain(|watch| Some(watch.path()) == in_play && in_play != asked_for);
        loader.watches.extend(asked_for.map(|path| Watch::start(path, redraw::waker(proxy.as_deref()))));
    };
    let play = |loader: &mut Loader, source: Box<dyn FnOnce() -> Result<Source, LoadError> + Send>| {
        let sessions = loader.free_play(session, &activity).into_iter().chain(&loader.unsaved);
        let free = sessions.map(|free| (place(&free.source), free.puzzle.clone())).collect();
        let home = files.0.clone();
        loader.start(move |job| Arrival::free(source().map_err(|error| error.brief())?, free, &home, job));
    };
    for action in actions.read() {
        let home = || files.0.clone();
        match action.clone() {
            Action::Load(source) => {
                follow(&mut loader, source.path());
                play(&mut loader, Box::new(|| Ok(source)));
            }
            Action::Open(path) => {
                follow(&mut loader, Some(&path));
                play(&mut loader, Box::new(move || Source::open(&path)));
            }
            Action::OpenSolve(path) => {
                let home = home();
                loader.start(move |job| Arrival::file(path, &home, job));
            }
            Action::Resume(solve) => {
                let home = home();
                loader.start(move |job| Arrival::kept(&solve, &home, job));
            }
            Action::Begin(start) | Action::BeginAfresh(start) => {
                let replaced =
                    matches!(action, Action::BeginAfresh(_)).then(|| unfinished.attempts.remove(&start.id()));
                unfinished.replaced = replaced.flatten().filter(|attempt| !attempt.moves.is_empty());
                let (seed, earlier) = (seeds.next(), unfinished.attempts.get(&start.id()).cloned());
                loader.way_back = Some(start.way_back());
                loader.building = Some(Arrival::begin(start, seed, earlier));
            }
            Action::Go(Screen::Play) if !matches!(*activity, Activity::Replay(_)) => {}
            Action::Continue | Action::Go(Screen::Play | Screen::Timer | Screen::Stopwatch)
                if session.is_none() || !matches!(*activity, Activity::Free) =>
            {
                let source = last_puzzle(loader.set_aside.as_ref(), &achievements);
                follow(&mut loader, source.path());
                play(&mut loader, Box::new(|| Ok(source)));
            }
            Action::Command(Command::CancelLoad) => loader.building = None,
            _ => {}
        }
    }

    if let Some(path) = loader.watches.iter().find_map(Watch::take_change) {
        let same_file = session.filter(|session| session.source.path() == Some(&path));
        let params: Vec<_> = same_file.iter().flat_map(|session| session.source.params().clone()).collect();
        // The family member in play stays, unless the edit has done away with it.
        let edited = move || Source::open(&path).map(|source| source.with_params(&params).unwrap_or(source));
        play(&mut loader, Box::new(edited));
    }
    if !loader.is_busy() {
        loader.unsaved.retain(Session::is_behind);
    }
    if session.is_none() && !loader.is_busy() {
        play(&mut loader, Box::new(|| Ok(usual_puzzle())));
    }
}

fn finish_loading(
    mut commands: Commands,
    mut loader: ResMut<Loader>,
    session: Option<ResMut<Session>>,
    (mut activity, mut screen, view): (ResMut<Activity>, ResMut<Screen>, Res<View>),
    (mut achievements, mut recent): (ResMut<Achievements>, ResMut<RecentFiles>),
    (mut notice, mut redraw): (ResMut<Notice>, ResMut<Redraw>),
    mut loaded: MessageWriter<Loaded>,
    mut actions: MessageReader<Action>,
) {
    // This frame's actions were made for the old puzzle, and must not reach the new one.
    if actions.read().count() > 0 {
        return;
    }
    let Some(result) = Running::finish(&mut loader.building, &mut redraw) else { return };
    let way_back = loader.way_back.take();
    let Arrival { session: new, activity: new_activity, takes_over, file, message } = match result {
        Ok(arrival) => arrival,
        Err(message) => {
            *screen = way_back.unwrap_or(*screen);
            return notice.show(if way_back.is_some() { Topic::Course } else { Topic::File }, message);
        }
    };
    // The stand-in for a bad first file must not hide that file's mistake.
    if session.is_some() {
        [Topic::File, Topic::Play, Topic::Course, Topic::Undoable]
            .into_iter()
            .for_each(|topic| notice.clear(topic));
        loader.watches.retain(|watch| Some(watch.path()) == new.source.path());
    }
    message.into_iter().for_each(|message| notice.show(Topic::Saving, message));
    file.iter().for_each(|path| recent.note(path));

    let (was_free, is_free) = (matches!(*activity, Activity::Free), matches!(new_activity, Activity::Free));
    let same = |old: &Session| {
        place(&old.source) == place(&new.source) && Camera::home(&old.puzzle) == Camera::home(&new.puzzle)
    };
    loaded.write(Loaded {
        again: was_free && is_free && file.is_none() && session.as_deref().is_some_and(same),
        takes_over,
    });
    if is_free {
        achievements.last_puzzle = Some(new.source.reference());
    }
    *activity = new_activity;
    let Some(mut session) = session else { return commands.insert_resource(new) };
    let mut old = std::mem::replace(&mut *session, new);
    if was_free {
        old.leave(view.target);
        loader.set_aside = Some(old);
    }
    if is_free {
        let left = loader.set_aside.take();
        loader.unsaved.extend(left);
        let is_same = |old: &Session| {
            place(&old.source) == place(&session.source) && old.puzzle.turns_like(&session.puzzle)
        };
        if let Some(index) = loader.unsaved.iter().rposition(is_same).filter(|_| takes_over) {
            session.take_over(loader.unsaved.remove(index));
        }
        loader.unsaved.retain(|old| !old.flush());
    }
}

fn follow_up(mut loader: ResMut<Loader>, activity: Res<Activity>, mut actions: MessageWriter<Action>) {
    if !loader.is_busy() && matches!(*activity, Activity::Free) {
        actions.write_batch(loader.then.take());
    }
}
