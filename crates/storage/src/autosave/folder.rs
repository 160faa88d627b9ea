//! The folder of one solve, and the lock that makes it one running copy's own.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_vfs::{self as vfs, Lock, TryLockError};
use serde::{Deserialize, Serialize};

use crate::history::StoredPending;
use crate::save::{Seconds, StoredView};
use crate::{DataDir, write_atomically};

pub(super) const SOLVES: &str = "solves";
pub(super) const JOURNAL: &str = "steps.journal";
pub(super) const SUMMARY: &str = "summary.ron";
pub(super) const PICTURE: &str = "state.txt";
const LOCK: &str = "lock";

/// What stays the same when a puzzle's file is edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub id: String,
    pub params: BTreeMap<String, i64>,
    pub built_in: bool,
    pub path: Option<String>,
}

impl Place {
    pub fn of(source: &PuzzleSource) -> Self {
        let path = source.path().map(vfs::absolute);
        Self {
            id: source.id(),
            params: source.params().clone(),
            built_in: source.is_built_in(),
            path: path.map(|path| path.to_string_lossy().into_owned()),
        }
    }
}

/// All that keeps changing, and all that the list of solves shows. It is small, and replaced whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Solve", default)]
pub(super) struct Summary {
    pub format: u32,
    pub name: String,
    pub puzzle: Place,
    /// A checksum of the puzzle's definition.
    pub definition: u64,
    /// Since 1970.
    pub saved: Seconds,
    pub moves: usize,
    pub solved: bool,
    /// It holds nothing unfinished, so it may expire.
    pub finished: bool,
    pub clock: Seconds,
    pub view: Option<StoredView>,
    /// How much of the journal was on the disk before this was written, and the points in that much.
    pub bytes: u64,
    pub points: usize,
    /// The present point, and the end of the timeline.
    pub at: usize,
    pub end: usize,
    pub pending: StoredPending,
}

impl Summary {
    pub const FORMAT: u32 = 1;
}

/// A folder that no other copy will write in while this lasts.
#[derive(Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    _lock: Lock,
    /// How much of the journal is sound.
    pub bytes: u64,
}

impl Folder {
    /// A new one, under a name of its own.
    pub fn create(home: &DataDir, stem: &str) -> io::Result<Self> {
        let path = vfs::create_unique_folder(&home.path(SOLVES), &format!("{stem}-"))?;
        // Where files cannot be locked, no copy can claim the folder either.
        let lock = Lock::wait(&path.join(LOCK)).inspect_err(|_| _ = vfs::remove_dir_all(&path))?;
        Ok(Self { path, _lock: lock, bytes: 0 })
    }

    pub fn claim(path: &Path) -> Result<Self, TryLockError> {
        let lock = Lock::try_take(&path.join(LOCK))?;
        // Drafts that a kill left behind.
        let is_draft = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
        };
        vfs::entries(path).into_iter().filter(is_draft).for_each(|draft| _ = vfs::remove_file(draft));
        Ok(Self { path: path.to_owned(), _lock: lock, bytes: 0 })
    }

    /// Whether something else has removed the journal, or cut it short.
    pub fn has_lost_its_journal(&self) -> bool {
        let length = vfs::length(&self.path.join(JOURNAL));
        length.map_or_else(|error| error.kind() == io::ErrorKind::NotFound, |length| length < self.bytes)
            && (self.bytes > 0 || !vfs::exists(&self.path))
    }

    /// Adds to the journal, over whatever a kill or a full disk has left beyond its sound part.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        if self.bytes == 0 {
            write_atomically(&self.path.join(JOURNAL), text)?;
        } else if !text.is_empty() {
            vfs::write_from(&self.path.join(JOURNAL), self.bytes, text.as_bytes())?;
        }
        self.bytes += text.len() as u64;
        Ok(())
    }

    pub fn remove(self) -> io::Result<()> {
        // Without its journal it is no solve, however little of the rest can be removed.
        let (path, removed) = (self.path.clone(), vfs::remove_file(self.path.join(JOURNAL)));
        removed.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        drop(self);
        _ = vfs::remove_dir_all(path);
        Ok(())
    }
}
