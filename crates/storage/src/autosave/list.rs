//! The list of solves on the disk, made from their summaries alone.

use std::cmp::Reverse;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Puzzle, State, text};
use hypertwist_vfs::{self as vfs, TryLockError};
use serde::Deserialize;
use web_time::SystemTime;

use super::folder::{JOURNAL, PuzzleLocation, SOLVES, STATE, SUMMARY, SolveFolder, Summary};
use super::journal::Journal;
use crate::DataDir;
use crate::ron_writer::options;
use crate::save::Seconds;

const LARGEST_SUMMARY: usize = 1 << 20;
const FINISHED_SOLVE_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A solve on the disk that can be resumed.
#[derive(Clone, Debug)]
pub struct AutosavedSolve {
    pub(super) folder: PathBuf,
    pub(super) summary: Summary,
    /// The summary could not be read, and this one stands in for it.
    pub(super) is_guessed: bool,
}

impl AutosavedSolve {
    /// All of them, the latest first. No puzzle is built, and no steps are read.
    pub fn list(data_dir: &DataDir) -> Vec<Self> {
        let folders = vfs::entries(&data_dir.path(SOLVES)).into_iter();
        let mut solves: Vec<Self> =
            folders.filter(|folder| vfs::is_file(&folder.join(JOURNAL))).map(Self::read).collect();
        solves.sort_by_cached_key(|solve| (Reverse(solve.saved()), solve.folder.clone()));
        solves
    }

    pub(super) fn read(folder: PathBuf) -> Self {
        #[derive(Deserialize)]
        #[serde(rename = "Solve")]
        struct Header {
            format: u32,
        }

        let text = text::read(&folder.join(SUMMARY), LARGEST_SUMMARY).unwrap_or_default();
        if let Some(summary) = options().from_str(&text).ok().filter(|summary: &Summary| summary.format > 0) {
            return Self { folder, summary, is_guessed: false };
        }
        let format = options().from_str(&text).map_or(0, |header: Header| header.format);
        let source = source_in(&folder);
        let modified = vfs::modified(&folder.join(JOURNAL));
        let summary = Summary {
            format,
            name: source.as_ref().map_or_else(|| "Unknown puzzle".to_owned(), PuzzleSource::name),
            puzzle: source.as_ref().map(PuzzleLocation::of).unwrap_or_default(),
            saved: Seconds(modified.unwrap_or_default().as_millis() as u64),
            ..Summary::default()
        };
        Self { folder, summary, is_guessed: true }
    }

    /// Where it is, which tells it from every other.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What players call its puzzle.
    pub fn name(&self) -> &str {
        &self.summary.name
    }

    /// Whether it is a solve of this puzzle, or of an earlier version of its file.
    pub fn is_for(&self, source: &PuzzleSource) -> bool {
        self.summary.puzzle == PuzzleLocation::of(source)
    }

    /// Since the last scramble or reset.
    pub fn moves(&self) -> usize {
        self.summary.moves
    }

    /// Whether the puzzle was left solved.
    pub fn is_solved(&self) -> bool {
        self.summary.solved
    }

    /// When it last changed.
    pub fn saved(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis(self.summary.saved.0)
    }

    /// Its puzzle, as that was defined at the time.
    pub fn source(&self) -> Option<PuzzleSource> {
        source_in(&self.folder)
    }

    /// The colours that it was left in, for a thumbnail.
    pub fn state(&self, puzzle: &Puzzle) -> Option<State> {
        puzzle.parse_state(&text::read(&self.folder.join(STATE), LARGEST_SUMMARY).ok()?).ok()
    }

    /// Removes it for good, unless it is in play. The error is a sentence.
    pub fn delete(&self) -> Result<(), String> {
        let removed = match SolveFolder::claim(&self.folder) {
            Ok(folder) => folder.remove(),
            Err(TryLockError::WouldBlock) => return Err("That solve is in play, so it is kept.".to_owned()),
            Err(TryLockError::Error(error)) => Err(error),
        };
        removed.map_err(|error| format!("{} cannot be deleted: {error}", self.folder.display()))
    }

    /// Deletes it if it is old, and holds nothing unfinished.
    pub(super) fn expire(&self) {
        let has_expired = |solve: &Self| {
            let is_old = solve.saved().elapsed().is_ok_and(|age| age > FINISHED_SOLVE_LIFETIME);
            is_old && solve.summary.finished && solve.summary.format <= Summary::FORMAT
        };
        // Checked again under the lock. A journal longer than its summary says may hold unfinished work.
        if has_expired(self)
            && let Ok(folder) = SolveFolder::claim(&self.folder)
            && has_expired(&Self::read(self.folder.clone()))
            && vfs::length(&self.folder.join(JOURNAL)).is_ok_and(|length| length == self.summary.bytes)
        {
            _ = folder.remove();
        }
    }
}

fn source_in(folder: &Path) -> Option<PuzzleSource> {
    let (mut journal, mut header) = (BufReader::new(vfs::open(&folder.join(JOURNAL)).ok()?), Vec::new());
    for _ in 0..2 {
        journal.read_until(b'\n', &mut header).ok()?;
    }
    Journal::open(&header).ok()?.puzzle.source().ok()
}
