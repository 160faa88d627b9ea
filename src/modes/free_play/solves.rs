//! The solves that are in memory: the one in play, and those that were left and are still held.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::Puzzle;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_storage::Autosave;
use hypertwist_view::Camera;

use crate::platform::{Notice, Phase, Redraw, Topic};
use crate::projection::View;
use crate::session::{Clock, Loader, Session, Unloaded};

/// The autosave hands over its changes in frames, so there must be some until it has caught up.
const CATCH_UP: Duration = Duration::from_millis(200);

pub fn plugin(app: &mut App) {
    app.init_resource::<Solves>().add_observer(park).add_systems(Last, autosave.in_set(Phase::Save));
}

/// Where a solve is kept.
pub struct Storage {
    pub autosave: Autosave,
    /// The `.twist` file that Save writes.
    pub file: Option<PathBuf>,
    /// Tells this solve from every other of this run.
    pub id: u64,
}

/// A solve that is not in play. It is held while another mode is on, or until the disk has taken all of it.
pub struct Parked {
    pub session: Session,
    pub clock: Clock,
    pub view: Camera,
    pub storage: Storage,
}

#[derive(Resource, Default)]
pub struct Solves {
    /// That of the session in play, in a mode that keeps its solve.
    pub current: Option<Storage>,
    /// The latest last.
    parked: Vec<Parked>,
    last_id: u64,
}

/// What stays the same when a puzzle's file is edited.
pub fn identity(source: &PuzzleSource) -> (Option<PathBuf>, String) {
    (source.path().map(Path::to_owned), source.id())
}

/// Whether a solve of the first puzzle can go on with the second.
pub fn carries_over((old, old_puzzle): (&PuzzleSource, &Puzzle), new: &Session) -> bool {
    identity(old) == identity(&new.source) && old_puzzle.turns_like(&new.puzzle)
}

impl Solves {
    /// The solve that Continue leads to, if there has been any free play in this run.
    pub fn latest<'a>(&'a self, in_play: &'a Session) -> Option<&'a Session> {
        self.current.as_ref().map(|_| in_play).or(self.parked.last().map(|parked| &parked.session))
    }

    /// Whether the disk has yet to take some of the solve in play.
    pub fn is_behind(&self) -> bool {
        self.current.as_ref().is_some_and(|storage| storage.autosave.is_behind())
    }

    /// The puzzles of the solves that are held, which must not be read from the disk a second time.
    pub(super) fn puzzles(&self, in_play: &Session) -> Vec<(PuzzleSource, Arc<Puzzle>)> {
        let sessions =
            self.parked.iter().map(|parked| &parked.session).chain(self.current.as_ref().map(|_| in_play));
        sessions.map(|session| (session.source.clone(), session.puzzle.clone())).collect()
    }

    /// Gives up the latest parked solve that can go on with this session's puzzle.
    pub(super) fn take_for(&mut self, new: &Session) -> Option<Parked> {
        let fits = |parked: &Parked| carries_over((&parked.session.source, &parked.session.puzzle), new);
        self.parked.iter().rposition(fits).map(|index| self.parked.remove(index))
    }

    /// Begins to keep a solve that has not been in memory.
    pub(super) fn begin(&mut self, autosave: Autosave, file: Option<PathBuf>) {
        self.last_id += 1;
        self.go_on_with(Storage { autosave, file, id: self.last_id });
    }

    /// Lets go of the parked solves, except those that the disk will not take.
    pub(super) fn go_on_with(&mut self, storage: Storage) {
        self.current = Some(storage);
        self.parked.retain(|parked| parked.storage.autosave.flush().is_err());
    }
}

fn park(mut unloaded: On<Unloaded>, mut solves: ResMut<Solves>, clock: Res<Clock>, view: Res<View>) {
    if let Some((storage, session)) = solves.current.take().zip(unloaded.0.take()) {
        solves.parked.push(Parked { session, clock: clock.stopped(), view: view.target, storage });
    }
}

fn autosave(
    mut solves: ResMut<Solves>,
    (session, clock, view, loader): (Res<Session>, Res<Clock>, Res<View>, Res<Loader>),
    exits: MessageReader<AppExit>,
    mut notice: ResMut<Notice>,
    redraw: Res<Redraw>,
) {
    let Solves { current: Some(Storage { autosave, .. }), parked, .. } = &mut *solves else { return };
    // A load that is under way counts on the solves that were held when it began.
    parked.retain(|parked| loader.is_busy() || parked.storage.autosave.is_behind());
    autosave.update(&session.history, clock.now(), &view.target);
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
