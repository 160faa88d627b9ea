//! Keeps each solve in progress on the disk as it goes. `docs/reference/your-files.md` states the guarantees.

mod folder;
mod journal;
mod kept;
mod resume;
mod writer;

use std::time::Duration;

use hypertwist_puzzle::camera::Camera;
use hypertwist_puzzle::catalogue::PuzzleSource;

use self::folder::{Folder, Place, Summary};
use self::journal::Diarist;
pub use self::kept::AutosavedSolve;
pub use self::resume::Resumed;
use self::writer::{Changes, Writer};
use crate::save::{Seconds, StoredPuzzle, StoredView};
use crate::{DataDir, History, Revision, Save};

/// A clock that has moved by less than this is no reason to write.
const CLOCK_STEP: Duration = Duration::from_millis(500);

/// Follows one history. Dropping it writes what is owed, and lets another copy of the game have the solve.
#[derive(Debug)]
pub struct Autosave {
    writer: Writer,
    puzzle: StoredPuzzle,
    diarist: Diarist,
    /// A whole journal, held back until the solve has something of its own to keep.
    unsent: Option<String>,
    summary: Summary,
    revision: Revision,
    clock: Duration,
    view: Option<Camera>,
    reported: Option<String>,
}

impl Autosave {
    /// Follows a solve that came from elsewhere, such as a file. No other solve is touched.
    ///
    /// Nothing is written until the history changes. This takes time in proportion to the history.
    pub fn begin(home: &DataDir, save: &Save) -> Self {
        let mut autosave = Self::in_folder(home, None, save);
        autosave.begin_journal(&save.history);
        autosave
    }

    fn in_folder(home: &DataDir, folder: Option<Folder>, save: &Save) -> Self {
        let puzzle = StoredPuzzle::of(&save.source);
        Self {
            writer: Writer::start(home, folder),
            summary: summary_for(&save.source, &puzzle),
            puzzle,
            diarist: Diarist::after(&save.history),
            unsent: None,
            revision: save.history.revision(),
            clock: save.clock,
            view: save.view,
            reported: None,
        }
    }

    /// Call this each frame, always with the same history. It never waits for the disk.
    pub fn update(&mut self, history: &History, clock: Duration, view: &Camera) {
        let is_lost = self.writer.mailbox().wants_everything;
        if is_lost {
            self.begin_journal(history);
        }
        let has_drifted = clock.abs_diff(self.clock) >= CLOCK_STEP || self.view != Some(*view);
        if is_lost || history.revision() != self.revision || (has_drifted && self.unsent.is_none()) {
            (self.clock, self.view) = (clock, Some(*view));
            self.send(history);
        }
    }

    /// Writes the solve without waiting for the history to change.
    pub fn keep_now(&mut self, history: &History) {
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
        self.writer.mailbox().is_behind
    }

    /// A sentence for the player, once, when saving fails and when it works again.
    pub fn take_message(&mut self) -> Option<String> {
        let trouble = self.writer.mailbox().trouble.clone();
        if trouble.is_some() == self.reported.is_some() {
            return None;
        }
        self.reported.clone_from(&trouble);
        trouble.or_else(|| Some("The solve is being saved again, and nothing was lost.".to_owned()))
    }

    /// Waits until all that [`Self::update`] was given is on the disk. The error is a sentence.
    pub fn flush(&self) -> Result<(), String> {
        self.writer.flush()
    }

    fn begin_journal(&mut self, history: &History) {
        self.diarist = Diarist::new();
        self.diarist.catch_up(history, self.unsent.insert(journal::opening(&self.puzzle)));
    }

    fn send(&mut self, history: &History) {
        let (afresh, revision) = (self.unsent.is_some(), history.revision());
        let mut lines = self.unsent.take().unwrap_or_default();
        self.diarist.catch_up(history, &mut lines);
        let has_moved = afresh || revision.at != self.revision.at;
        self.revision = revision;
        let summary = Summary {
            moves: history.progress().moves,
            solved: history.puzzle().is_solved(history.state()),
            finished: history.is_spent(),
            pending: history.pending().stored(),
            clock: Seconds(self.clock.as_millis() as u64),
            view: self.view.as_ref().map(StoredView::of),
            points: revision.points,
            at: revision.at.index(),
            end: revision.end.index(),
            ..self.summary.clone()
        };
        let picture = has_moved.then(|| (history.puzzle().clone(), history.state().clone()));
        self.writer.send(Changes { afresh, lines, summary: Some(summary), picture });
    }
}

fn summary_for(source: &PuzzleSource, puzzle: &StoredPuzzle) -> Summary {
    Summary {
        format: Summary::FORMAT,
        name: source.name(),
        puzzle: Place::of(source),
        definition: puzzle.checksum(),
        ..Summary::default()
    }
}
