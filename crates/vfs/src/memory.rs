//! Files in memory, for a browser. The page fills them with [`restore`], and keeps what [`take_changes`] gives.
//!
//! A folder is there while a file is in it. One tab plays at a time, so locks need only hold within it.
#![expect(missing_docs, reason = "native.rs describes what the two sides share")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::TryLockError;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

static TREE: Mutex<Tree> =
    Mutex::new(Tree { files: BTreeMap::new(), changed: BTreeMap::new(), locks: BTreeSet::new() });

struct Tree {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// For each file that has changed, how many bytes at its start have not.
    changed: BTreeMap<PathBuf, usize>,
    locks: BTreeSet<PathBuf>,
}

fn tree() -> MutexGuard<'static, Tree> {
    TREE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tree {
    fn get(&self, path: &Path) -> io::Result<&Vec<u8>> {
        self.files.get(path).ok_or_else(missing)
    }

    fn under(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        self.files.keys().filter(move |path| path.starts_with(folder))
    }

    fn write_from(&mut self, path: &Path, start: usize, bytes: &[u8]) {
        let file = self.files.entry(path.to_owned()).or_default();
        let unchanged = self.changed.entry(path.to_owned()).or_insert(file.len());
        *unchanged = start.min(*unchanged);
        file.resize(start, 0);
        file.extend_from_slice(bytes);
    }

    fn remove(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.files.remove(path).ok_or_else(missing)?;
        self.changed.insert(path.to_owned(), 0);
        Ok(bytes)
    }
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "this browser does not have it")
}

/// What has become of one file.
#[derive(Debug, PartialEq, Eq)]
pub struct Change {
    pub path: PathBuf,
    /// So many bytes stay as they were.
    pub start: usize,
    /// All that follows them; none if the file is gone.
    pub rest: Option<Vec<u8>>,
}

/// Puts back a file that was kept. That is no change.
pub fn restore(path: PathBuf, bytes: Vec<u8>) {
    tree().files.insert(path, bytes);
}

/// Every file, with its bytes.
pub fn all_files() -> Vec<(PathBuf, Vec<u8>)> {
    tree().files.clone().into_iter().collect()
}

/// What has changed since the last call. Kept together or not at all, the files never disagree.
pub fn take_changes() -> Vec<Change> {
    let mut tree = tree();
    let changed = std::mem::take(&mut tree.changed);
    let change = |(path, start)| {
        let rest = tree.files.get(&path).map(|bytes| bytes[start..].to_vec());
        Change { path, start, rest }
    };
    changed.into_iter().map(change).collect()
}

pub fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    read(path).map(Cursor::new)
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    tree().get(path.as_ref()).cloned()
}

pub fn exists(path: &Path) -> bool {
    tree().under(path).next().is_some()
}

pub fn is_file(path: &Path) -> bool {
    tree().files.contains_key(path)
}

pub fn length(path: &Path) -> io::Result<u64> {
    Ok(tree().get(path)?.len() as u64)
}

pub fn modified(_: &Path) -> Option<Duration> {
    None
}

pub fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entry = |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    let mut entries: Vec<PathBuf> = tree().files.keys().filter_map(entry).collect();
    entries.dedup();
    entries
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn create_unique_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    let mut paths = (1_u64..).map(|number| parent.join(format!("{prefix}{number}")));
    let is_held = |folder: &Path| tree().locks.iter().any(|lock| lock.starts_with(folder));
    paths.find(|path| !exists(path) && !is_held(path)).ok_or_else(|| ErrorKind::AlreadyExists.into())
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    tree().write_from(path.as_ref(), 0, contents.as_ref());
    Ok(())
}

pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write(path, contents)
}

pub fn create_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { write(path, contents) }
}

pub fn write_new(_: &Path, text: &str, path_with: impl Fn(&str) -> PathBuf) -> io::Result<PathBuf> {
    let mut paths = crate::suffixes().map(|suffix| path_with(&suffix));
    let path = paths.find(|path| !exists(path)).ok_or(ErrorKind::AlreadyExists)?;
    write(&path, text).map(|()| path)
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut tree = tree();
    let end = tree.files.get(path).map_or(0, Vec::len);
    tree.write_from(path, end, bytes);
    Ok(())
}

pub fn write_from(path: &Path, start: u64, bytes: &[u8]) -> io::Result<()> {
    let mut tree = tree();
    tree.get(path)?;
    tree.write_from(path, start as usize, bytes);
    Ok(())
}

pub fn sync_folder(_: &Path) {}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let bytes = tree().remove(from.as_ref())?;
    write(to, bytes)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    tree().remove(path.as_ref()).map(drop)
}

pub fn remove_dir_all(folder: impl AsRef<Path>) -> io::Result<()> {
    let paths: Vec<PathBuf> = tree().under(folder.as_ref()).cloned().collect();
    paths.into_iter().try_for_each(remove_file)
}

#[derive(Debug)]
pub struct Lock(PathBuf);

impl Lock {
    /// There is one thread, so waiting could never end.
    pub fn wait(path: &Path) -> io::Result<Self> {
        Ok(Self::try_take(path)?)
    }

    pub fn try_take(path: &Path) -> Result<Self, TryLockError> {
        let is_free = tree().locks.insert(path.to_owned());
        if is_free { Ok(Self(path.to_owned())) } else { Err(TryLockError::WouldBlock) }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        tree().locks.remove(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_holds_only_what_differs() {
        let path = Path::new("changes/journal");
        let change = || {
            let change = take_changes().into_iter().find(|change| change.path == path)?;
            Some((change.start, change.rest.map(|rest| String::from_utf8(rest).unwrap())))
        };
        restore(path.to_owned(), b"R U".to_vec());
        assert_eq!(change(), None);
        append(path, b" F").unwrap();
        append(path, b" D").unwrap();
        assert_eq!(change(), Some((3, Some(" F D".to_owned()))));
        append(path, b" B").unwrap();
        write_from(path, 2, b"L").unwrap();
        assert_eq!(change(), Some((2, Some("L".to_owned()))));
        remove_file(path).unwrap();
        append(path, b"x").unwrap();
        assert_eq!(change(), Some((0, Some("x".to_owned()))));
        remove_dir_all("changes").unwrap();
        assert_eq!(change(), Some((0, None)));
    }
}
