//! Keeps each solve in progress on the disk as it goes. `docs/reference/your-files.md` states the guarantees.

mod disk_writer;
mod folder;
mod journal;
mod list;
mod resume;

use std::time::Duration;

use hypertwist_puzzle::camera::Camera;
use hypertwist_puzzle::catalogue::PuzzleSource;

use self::disk_writer::{Changes, DiskWriter};
use self::folder::{PuzzleLocation, SolveFolder, Summary};
use self::journal::JournalWriter;
pub use self::list::AutosavedSolve;
pub use self::resume::Resumed;
use crate::save::{Seconds, StoredPuzzle, StoredView};
use crate::{DataDir, History, Revision, Save};

/// A clock that has moved by less than this is no reason to write.
const CLOCK_STEP: Duration = Duration::from_millis(500);

/// Follows one history. Dropping it writes what is unsaved, and lets another copy of the game have the solve.
#[derive(Debug)]
pub struct Autosave {
    disk_writer: DiskWriter,
    puzzle: StoredPuzzle,
    journal_writer: JournalWriter,
    /// A whole journal, held back until the solve has something of its own to keep.
    unsent: Option<String>,
    summary: Summary,
    revision: Revision,
    clock: Duration,
    view: Option<Camera>,
    reported_error: Option<String>,
}

impl Autosave {
    /// Follows a solve that came from elsewhere, such as a file. No other solve is touched.
    ///
    /// Nothing is written until the history changes. This takes time in proportion to the history.
    pub fn begin(data_dir: &DataDir, save: &Save) -> Self {
        let mut autosave = Self::in_folder(data_dir, None, save);
        autosave.begin_journal(&save.history);
        autosave
    }

    fn in_folder(data_dir: &DataDir, folder: Option<SolveFolder>, save: &Save) -> Self {
        let puzzle = StoredPuzzle::of(&save.source);
        Self {
            disk_writer: DiskWriter::start(data_dir, folder),
            summary: summary_for(&save.source, &puzzle),
            puzzle,
            journal_writer: JournalWriter::after(&save.history),
            unsent: None,
            revision: save.history.revision(),
            clock: save.clock,
            view: save.view,
            reported_error: None,
        }
    }

    /// Call this each frame, always with the same history. It never waits for the disk.
    pub fn update(&mut self, history: &History, clock: Duration, view: &Camera) {
        let is_lost = self.disk_writer.queue().needs_full_journal;
        if is_lost {
            self.begin_journal(history);
        }
        let clock_or_view_moved = clock.abs_diff(self.clock) >= CLOCK_STEP || self.view != Some(*view);
        if is_lost || history.revision() != self.revision || (clock_or_view_moved && self.unsent.is_none()) {
            (self.clock, self.view) = (clock, Some(*view));
            self.send(history);
        }
    }

    /// Writes the solve without waiting for the history to change.
    pub fn save_now(&mut self, history: &History) {
        self.send(history);
    }

    /// Goes on after the puzzle's file was edited, with the history that [`History::moved_to`] gave.
    pub fn follow_edit(&mut self, source: &PuzzleSource, history: &History) {
        let puzzle = StoredPuzzle::of(source);
        if puzzle != self.puzzle {
            (self.summary, self.puzzle) = (summary_for(source, &puzzle), puzzle);
            // The edit may have renamed the twists, so the journal is written again.
            let is_kept = self.unsent.is_none();
            self.begin_journal(history);
            if is_kept {
                self.send(history);
            }
        }
    }

    /// Whether some of what [`Self::update`] was given is not yet safely on the disk.
    pub fn is_behind(&self) -> bool {
        self.disk_writer.queue().is_behind
    }

    /// A sentence for the player, once, when saving fails and when it works again.
    pub fn take_message(&mut self) -> Option<String> {
        let last_error = self.disk_writer.queue().last_error.clone();
        if last_error.is_some() == self.reported_error.is_some() {
            return None;
        }
        self.reported_error.clone_from(&last_error);
        last_error.or_else(|| Some("The solve is being saved again, and nothing was lost.".to_owned()))
    }

    /// Waits until all that [`Self::update`] was given is on the disk. The error is a sentence.
    pub fn flush(&self) -> Result<(), String> {
        self.disk_writer.flush()
    }

    fn begin_journal(&mut self, history: &History) {
        self.journal_writer = JournalWriter::new();
        self.journal_writer.catch_up(history, self.unsent.insert(journal::header(&self.puzzle)));
    }

    fn send(&mut self, history: &History) {
        let (is_full_journal, revision) = (self.unsent.is_some(), history.revision());
        let mut lines = self.unsent.take().unwrap_or_default();
        self.journal_writer.catch_up(history, &mut lines);
        let has_moved = is_full_journal || revision.at != self.revision.at;
        self.revision = revision;
        let summary = Summary {
            moves: history.progress().moves,
            solved: history.puzzle().is_solved(history.state()),
            finished: history.is_disposable(),
            pending: history.pending().stored(),
            clock: Seconds(self.clock.as_millis() as u64),
            view: self.view.as_ref().map(StoredView::of),
            node_count: revision.node_count,
            at: revision.at.index(),
            end: revision.end.index(),
            ..self.summary.clone()
        };
        let state = has_moved.then(|| (history.puzzle().clone(), history.state().clone()));
        self.disk_writer.send(Changes { is_full_journal, lines, summary: Some(summary), state });
    }
}

fn summary_for(source: &PuzzleSource, puzzle: &StoredPuzzle) -> Summary {
    Summary {
        format: Summary::FORMAT,
        name: source.name(),
        puzzle: PuzzleLocation::of(source),
        definition: puzzle.checksum(),
        ..Summary::default()
    }
}
