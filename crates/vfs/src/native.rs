//! The real file system, written so that a crash or a full disk never leaves a file half-done.

use std::fs::{self, File, TryLockError};
pub use std::fs::{create_dir_all, read, remove_dir_all, remove_file, rename, write};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use tempfile::NamedTempFile;

/// Opens a file to read it.
pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Whether there is a file or a folder.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether there is a plain file, and not a folder or a pipe.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// In bytes.
pub fn length(path: &Path) -> io::Result<u64> {
    Ok(fs::metadata(path)?.len())
}

/// When a file last changed, since 1970, if that is known.
pub fn modified(path: &Path) -> Option<Duration> {
    fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()
}

/// A path that means the same from any working folder, if one can be found.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The files and folders in a folder, in any order; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Makes a folder in `parent`, under a name that begins with `prefix` and that nothing else has.
pub fn create_unique_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?;
    sync_folder(parent);
    Ok(folder.keep())
}

/// Replaces any file in one step, so that a crash or a full disk leaves the old one as it was.
///
/// A link is followed, and the file keeps its permissions. One that is read-only is refused.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only, or not a plain file"));
    }
    // Made as any new file is, where a temporary one would be private to its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions to keep.
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file_mut().write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(&path).map_err(|failed| failed.error)?;
    sync_folder(folder);
    Ok(())
}

/// Writes a whole file in one step, or fails with `AlreadyExists` if anything has that name by then.
pub fn create_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path).map_err(|failed| failed.error)?;
    sync_folder(folder);
    Ok(())
}

/// Writes a file in `folder` under the first free name, with no suffix or with `-2` and so on. Gives its path.
pub fn write_new(folder: &Path, text: &str, path_with: impl Fn(&str) -> PathBuf) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    for path in crate::suffixes().map(|suffix| path_with(&suffix)) {
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(failed.error),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Adds to the end of a file, or makes it. Returns once the bytes are on the disk.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// Replaces all that follows the first `start` bytes of a file. Returns once that is on the disk.
pub fn write_from(path: &Path, start: u64, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.set_len(start)?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// Makes the folder's list of names outlast a power cut, on the systems that can open a folder.
pub fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// While it lasts, nothing else gets the lock of the same path, in any running copy.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Waits for whoever has it. A file system without locks still gives one.
    pub fn wait(path: &Path) -> io::Result<Self> {
        let file = Self::file(path)?;
        _ = file.lock();
        Ok(Self(file))
    }

    /// Takes it only if it is free.
    pub fn try_take(path: &Path) -> Result<Self, TryLockError> {
        let file = Self::file(path).map_err(TryLockError::Error)?;
        file.try_lock().map(|()| Self(file))
    }

    fn file(path: &Path) -> io::Result<File> {
        // Windows cannot lock a file that is open only for appending.
        File::options().read(true).append(true).create(true).open(path)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a child process has the file too.
        _ = self.0.unlock();
    }
}
