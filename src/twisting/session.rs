//! The puzzle in play, with its history and its clock.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::view::{Camera, Model, Net, ViewTurns};
use hypertwist_puzzle::{Puzzle, State, Twist};
use hypertwist_record::{Author, Autosave, Bookmark, History, Home, Pending, Save, Step};

use super::clock::Clock;

#[derive(Resource)]
pub struct Session {
    pub source: Source,
    pub puzzle: Arc<Puzzle>,
    /// The source's, worked out once.
    pub fingerprint: u64,
    pub model: Model,
    pub net: Option<Net>,
    pub view_turns: ViewTurns,
    /// The view that the solve was left in.
    pub first_view: Option<Camera>,
    /// The `.twist` file that Save writes.
    pub file: Option<PathBuf>,
    pub clock: Clock,
    /// Only free play has one.
    autosave: Option<Autosave>,
    /// Undo stops here, so that it cannot take back an activity's set-up.
    pub(super) floor: usize,
    pub(super) history: History,
    pub(super) revision: u64,
    pub deleted_bookmark: Option<Bookmark>,
}

impl Session {
    /// Goes on with a solve.
    pub fn new(Save { source, history, clock, view }: Save, autosave: Option<Autosave>) -> Self {
        let puzzle = history.puzzle().clone();
        Self {
            fingerprint: source.fingerprint(),
            model: Model::new(&puzzle),
            net: Net::new(&puzzle),
            view_turns: puzzle.view_turns(),
            first_view: view,
            file: None,
            clock: Clock::stopped_at(clock),
            floor: 0,
            revision: 0,
            deleted_bookmark: None,
            source,
            puzzle,
            autosave,
            history,
        }
    }

    /// A session that is kept nowhere, on a puzzle that this step has set up.
    pub fn set_up(source: Source, puzzle: Arc<Puzzle>, step: Option<Step>) -> Self {
        let mut history = History::new(puzzle);
        step.into_iter().for_each(|step| _ = history.push(step, Duration::ZERO));
        Self { floor: history.position(), ..Self::new(Save::new(source, history), None) }
    }

    /// Makes a session that was set up an ordinary solve, which is kept from its next change on.
    pub fn keep_in(&mut self, home: &Home) {
        let save = Save { clock: self.clock.now(), ..Save::new(self.source.clone(), self.history.clone()) };
        (self.autosave, self.floor) = (Some(Autosave::begin(home, &save)), 0);
    }

    /// Goes on from the set-up with moves that were made in an earlier visit.
    pub fn after(mut self, twists: Vec<Twist>) -> Self {
        twists
            .into_iter()
            .for_each(|twist| _ = self.history.push(Step::Twist(twist, Author::Player), Duration::ZERO));
        self
    }

    /// Changes the open set-up moves, the recording or the inspection.
    pub fn edit_pending<T>(&mut self, edit: impl FnOnce(&mut Pending, &History) -> T) -> T {
        self.history.edit_pending(edit)
    }

    /// Takes over the solve of an earlier build of the puzzle, which must turn in the same way.
    pub fn take_over(&mut self, old: Self) {
        let Some(history) = old.history.moved_to(self.puzzle.clone()) else { return };
        (self.history, self.clock, self.file, self.first_view) =
            (history, old.clock, old.file, old.first_view);
        self.autosave = old.autosave;
        if self.fingerprint != old.fingerprint {
            self.autosave.iter_mut().for_each(|autosave| autosave.follow_edit(&self.source, &self.history));
        }
    }

    pub fn to_save(&self, view: Camera) -> Save {
        Save {
            source: self.source.clone(),
            history: self.history.clone(),
            clock: self.clock.now(),
            view: Some(view),
        }
    }

    /// Stops the clock and notes the view, as another session takes the stage.
    pub fn leave(&mut self, view: Camera) {
        self.clock.stop();
        self.first_view = Some(view);
    }

    /// Hands any change to the autosave, and gives that.
    pub fn autosave(&mut self, view: &Camera) -> Option<&mut Autosave> {
        let autosave = self.autosave.as_mut()?;
        autosave.update(&self.history, self.clock.now(), view);
        Some(autosave)
    }

    /// Whether the disk has yet to take some of the solve.
    pub fn is_behind(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::is_behind)
    }

    /// Waits for the disk, and says whether it has all of the solve.
    pub fn flush(&self) -> bool {
        self.autosave.as_ref().is_none_or(|autosave| autosave.flush().is_ok())
    }

    /// Help is on show, so the solve is assisted even if none of it is used.
    pub fn note_help(&mut self) {
        self.history.note_help(self.clock.now());
    }

    pub fn can_undo(&self) -> bool {
        self.history.position() > self.floor
    }

    /// Whether anything has happened since the puzzle was last reset.
    pub fn can_rewind(&self) -> bool {
        let progress = self.history.progress();
        let opening = progress.scrambled_at.and_then(|position| self.history.entry(position - 1));
        progress.moves > 0 || opening.is_some_and(|entry| matches!(entry.step, Step::Scramble(_)))
    }

    /// Whether a scramble has been begun and is not yet solved.
    pub fn is_under_way(&self) -> bool {
        let progress = self.history.progress();
        progress.started.is_some() && progress.finished.is_none()
    }

    /// What the solve's timer shows, for a scrambled puzzle.
    pub fn elapsed(&self) -> Option<Duration> {
        self.history.progress().elapsed(self.clock.now())
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn state(&self) -> &State {
        self.history.state()
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle.is_solved(self.state())
    }

    /// Differs after any change of state, so that work begun on an earlier one can tell.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
