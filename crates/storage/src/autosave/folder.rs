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
pub(super) const STATE: &str = "state.txt";
const LOCK: &str = "lock";

/// Which puzzle a solve is for, in terms that stay the same when the puzzle's file is edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PuzzleLocation {
    pub id: String,
    pub params: BTreeMap<String, i64>,
    pub built_in: bool,
    pub path: Option<String>,
}

impl PuzzleLocation {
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

/// `summary.ron`: what keeps changing in a solve, and what the list of solves shows. It is replaced whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Solve", default)]
pub(super) struct Summary {
    pub format: u32,
    pub name: String,
    pub puzzle: PuzzleLocation,
    /// A checksum of the puzzle's definition.
    pub definition: u64,
    /// When it was written, since 1970.
    pub saved: Seconds,
    pub moves: usize,
    pub solved: bool,
    /// It holds nothing unfinished, so it may expire.
    pub finished: bool,
    pub clock: Seconds,
    pub view: Option<StoredView>,
    /// How much of the journal was on the disk before this was written, and the nodes in that much.
    pub bytes: u64,
    #[serde(rename = "points")]
    pub node_count: usize,
    /// The present node, and the end of the timeline.
    pub at: usize,
    pub end: usize,
    pub pending: StoredPending,
}

impl Summary {
    pub const FORMAT: u32 = 1;
}

/// A folder that no other copy will write in while this lasts.
#[derive(Debug)]
pub(super) struct SolveFolder {
    pub path: PathBuf,
    _lock: Lock,
    /// How much of the journal is sound.
    pub bytes: u64,
}

impl SolveFolder {
    /// A new one, under a name of its own.
    pub fn create(data_dir: &DataDir, stem: &str) -> io::Result<Self> {
        let path = vfs::create_unique_folder(&data_dir.path(SOLVES), &format!("{stem}-"))?;
        // Where files cannot be locked, no copy can claim the folder either.
        let lock = Lock::wait(&path.join(LOCK)).inspect_err(|_| _ = vfs::remove_dir_all(&path))?;
        Ok(Self { path, _lock: lock, bytes: 0 })
    }

    pub fn claim(path: &Path) -> Result<Self, TryLockError> {
        let lock = Lock::try_take(&path.join(LOCK))?;
        // A kill in mid-write leaves temporary files behind.
        let is_temporary = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
        };
        vfs::entries(path).into_iter().filter(is_temporary).for_each(|file| _ = vfs::remove_file(file));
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
