//! Where the player's files are, and how they are written without ever being left half-done.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;
use tempfile::NamedTempFile;
use twox_hash::XxHash64;

/// The folder that holds all that the game keeps.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `HYPERTWIST_HOME`, or else the platform's folder for a program's data.
    pub fn find() -> Self {
        let chosen = env::var_os("HYPERTWIST_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || ProjectDirs::from("", "", "Hypertwist").map(|dirs| dirs.data_dir().to_owned());
        Self(chosen.or_else(usual).unwrap_or_else(|| ".hypertwist".into()))
    }

    /// A folder of the caller's choosing.
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// The path of a file or folder in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Where solvers keep their tables. All of it can be made again.
    pub fn cache(&self) -> PathBuf {
        self.path("cache")
    }

    /// The `.ron` files in one of its folders, by name.
    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let is_ron = |path: &PathBuf| {
            path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
        };
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_ron).collect();
        paths.sort();
        paths
    }

    /// Replaces a file in one step, so that a crash leaves either the old one or the new.
    pub(crate) fn replace_file(&self, name: &str, text: &str) -> io::Result<()> {
        draft(&self.0, text)?.persist(self.path(name)).map(drop).map_err(|failed| failed.error)
    }

    /// Moves `stem.ron` to a name that nothing else has, and gives the new path.
    pub(crate) fn set_aside(&self, stem: &str) -> io::Result<PathBuf> {
        let path = self.path(&format!("{stem}.ron"));
        let aside = keep_under_new_name(NamedTempFile::new_in(&self.0)?, |suffix| {
            self.path(&format!("{stem}-damaged{suffix}.ron"))
        })?;
        fs::rename(path, &aside).map(|()| aside)
    }

    /// Writes `folder/stem.ron`, or `stem-2.ron` and so on if that is taken. Gives the path.
    pub fn add_file(&self, folder: &str, stem: &str, text: &str) -> io::Result<PathBuf> {
        let folder = self.path(folder);
        keep_under_new_name(draft(&folder, text)?, |suffix| folder.join(format!("{stem}{suffix}.ron")))
    }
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
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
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

/// Makes the folder's list of names outlast a power cut, on the systems that can open a folder.
pub(crate) fn sync_folder(folder: &Path) {
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// Waits for the other running copies to finish with a file, and keeps them off it while the result lasts.
pub(crate) fn lock_beside(path: &Path) -> io::Result<fs::File> {
    let lock = fs::File::options().append(true).create(true).open(path.with_extension("lock"))?;
    // A file system without locks still gets its files.
    _ = lock.lock();
    Ok(lock)
}

/// A name that every file system takes, and that no other text gets.
pub(crate) fn file_stem(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    let stem: String = text.chars().take(40).map(|c| if is_safe(c) { c } else { '_' }).collect();
    if stem == text { stem } else { format!("{stem}-{:016x}", XxHash64::oneshot(0, text.as_bytes())) }
}

/// A finished file under a passing name, in the folder where it will stay.
fn draft(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn keep_under_new_name(mut file: NamedTempFile, path_with: impl Fn(&str) -> PathBuf) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = path_with(&if number == 1 { String::new() } else { format!("-{number}") });
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                (file, number) = (taken.file, number + 1)
            }
            Err(failed) => return Err(failed.error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_never_replaces_an_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let [first, second] = ["one", "two"].map(|text| home.add_file("puzzles", "cube", text).unwrap());
        assert_eq!(home.files_in("puzzles"), [second.clone(), first.clone()]);
        assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["one", "two"]);
    }
}
