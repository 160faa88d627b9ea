//! The folder of one solve, and the lock that makes it one running copy's own.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use hypertwist_puzzle::catalogue::Source;
use serde::{Deserialize, Serialize};

use crate::save::{Seconds, StoredPuzzle, StoredView};
use crate::storage::sync_folder;
use crate::{Home, write_atomically};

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
    pub fn of(source: &Source) -> Self {
        let path = source.path().map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        Self {
            id: source.id(),
            params: source.params().clone(),
            built_in: StoredPuzzle::is_built_in(source),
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
    /// It holds nothing unfinished.
    pub spent: bool,
    pub clock: Seconds,
    pub view: Option<StoredView>,
    /// How much of the journal was on the disk before this was written, and the points in that much.
    pub bytes: u64,
    pub points: usize,
    /// The present point, and the end of the timeline.
    pub at: usize,
    pub end: usize,
}

impl Summary {
    pub const FORMAT: u32 = 1;
}

/// A folder that no other copy will write in while this lasts.
#[derive(Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    lock: File,
    /// How much of the journal is sound.
    pub bytes: u64,
}

impl Folder {
    /// A new one, under a name of its own.
    pub fn create(home: &Home, stem: &str) -> io::Result<Self> {
        let solves = home.path(SOLVES);
        fs::create_dir_all(&solves)?;
        let folder = tempfile::Builder::new().prefix(&format!("{stem}-")).tempdir_in(&solves)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Where files cannot be locked, no copy can claim the folder either.
        _ = lock.try_lock();
        sync_folder(&solves);
        Ok(Self { path: folder.keep(), lock, bytes: 0 })
    }

    pub fn claim(path: &Path) -> Result<Self, TryLockError> {
        let lock = File::options().append(true).create(true).open(path.join(LOCK));
        let lock = lock.map_err(TryLockError::Error)?;
        lock.try_lock()?;
        // Drafts that a kill left behind.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        for draft in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b".tmp")) {
            _ = fs::remove_file(draft.path());
        }
        Ok(Self { path: path.to_owned(), lock, bytes: 0 })
    }

    /// Whether something else has removed the journal, or cut it short.
    pub fn has_lost_its_journal(&self) -> bool {
        let metadata = fs::metadata(self.path.join(JOURNAL));
        metadata.map_or_else(|error| error.kind() == io::ErrorKind::NotFound, |file| file.len() < self.bytes)
            && (self.bytes > 0 || !self.path.exists())
    }

    /// Adds to the journal, over whatever a kill or a full disk has left beyond its sound part.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        if self.bytes == 0 {
            write_atomically(&self.path.join(JOURNAL), text)?;
        } else if !text.is_empty() {
            let mut journal = File::options().write(true).open(self.path.join(JOURNAL))?;
            journal.set_len(self.bytes)?;
            journal.seek(SeekFrom::End(0))?;
            journal.write_all(text.as_bytes())?;
            journal.sync_data()?;
        }
        self.bytes += text.len() as u64;
        Ok(())
    }

    pub fn remove(self) -> io::Result<()> {
        // Without its journal it is no solve, however little of the rest can be removed.
        let (path, removed) = (self.path.clone(), fs::remove_file(self.path.join(JOURNAL)));
        removed.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        drop(self);
        _ = fs::remove_dir_all(path);
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a child process has the file too.
        _ = self.lock.unlock();
    }
}
