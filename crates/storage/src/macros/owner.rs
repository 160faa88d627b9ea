//! Which file holds a puzzle's macros.

use std::path::{Path, PathBuf};

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_vfs as vfs;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::file::File;
use crate::DataDir;
use crate::data_dir::file_stem;
use crate::save::StoredPuzzle;

/// The puzzle that a list is for, where its id does not say: players' own files may share an id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Owner {
    /// None for a puzzle that came inside a saved solve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// A checksum of its definition.
    definition: u64,
}

/// Where one puzzle's list is kept.
#[derive(Debug)]
pub(super) struct ListFile {
    pub path: PathBuf,
    /// None for a built-in puzzle.
    pub owner: Option<Owner>,
    /// The list to start from, for as long as `path` has none.
    pub inherited: Option<PathBuf>,
}

impl ListFile {
    pub fn of(data_dir: &DataDir, source: &PuzzleSource) -> Self {
        let label = StoredPuzzle::label(source);
        let named = |folder: &str, name: &str| data_dir.path(folder).join(format!("{}.ron", file_stem(name)));
        if source.is_built_in() {
            return Self { path: named("macros", &label), owner: None, inherited: None };
        }
        let path = source.path().map(|path| vfs::absolute(path).display().to_string());
        // Not the id, which for a file with no `ids` changes with its name.
        let definition =
            XxHash64::oneshot(0, format!("{} {:?}", source.text().trim_end(), source.params()).as_bytes());
        let owner = Owner { path, definition };
        let place = owner.path.clone().unwrap_or_else(|| owner.definition.to_string());
        let path = named("macros/own", &format!("{label} {place}"));
        let mut inherited = None;
        if !vfs::exists(&path) {
            let found = data_dir
                .files_in("macros/own")
                .into_iter()
                .find_map(|list| Some((owner.relation_to(&list)?, list)));
            inherited = match found {
                // The list moves with the file, so that it is still found after the next edit.
                Some((Relation::Moved, list)) if vfs::rename(&list, &path).is_ok() => None,
                Some((_, list)) => Some(list),
                // A list that is named by the id alone has no owner, so each puzzle of that id starts from it.
                None => Some(named("macros/own", &label)),
            };
        }
        Self { path, owner: Some(owner), inherited }
    }
}

/// How a puzzle is the same as a list's owner.
enum Relation {
    Moved,
    /// One of the two came inside a saved solve.
    Copied,
}

impl Owner {
    fn relation_to(&self, list: &Path) -> Option<Relation> {
        let other = File::open(list).ok()??.owner.filter(|other| other.definition == self.definition)?;
        match self.path.as_ref().and(other.path) {
            Some(old) => (!vfs::exists(old.as_ref())).then_some(Relation::Moved),
            None => Some(Relation::Copied),
        }
    }
}
