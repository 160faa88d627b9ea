//! Where the player's files are.

use std::path::{Path, PathBuf};
use std::{env, io};

use directories::ProjectDirs;
use hypertwist_vfs as vfs;
use twox_hash::XxHash64;

const REPLACED: &str = "replaced";

/// The folder that holds all that the game keeps.
#[derive(Clone, Debug)]
pub struct DataDir {
    data: PathBuf,
    /// On Windows the data roams from machine to machine, and what can be made again must not.
    local: PathBuf,
}

impl DataDir {
    /// `HYPERTWIST_HOME`, or else the platform's folders for a program's data.
    pub fn find() -> Self {
        let chosen = env::var_os("HYPERTWIST_HOME").filter(|path| !path.is_empty());
        let usual =
            |dirs: ProjectDirs| Self { data: dirs.data_dir().into(), local: dirs.data_local_dir().into() };
        let found = chosen
            .map(|path| Self::at(path.as_ref()))
            .or_else(|| ProjectDirs::from("", "", "Hypertwist").map(usual));
        found.unwrap_or_else(|| Self::at(".hypertwist".as_ref()))
    }

    /// A folder of the caller's choosing.
    pub fn at(path: &Path) -> Self {
        Self { data: path.to_owned(), local: path.to_owned() }
    }

    /// The path of a file or folder in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// Where solvers keep their tables. All of it can be made again.
    pub fn cache(&self) -> PathBuf {
        self.local.join("cache")
    }

    /// The `.ron` files in one of its folders, by name.
    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let is_ron = |path: &PathBuf| {
            vfs::is_file(path) && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
        };
        let mut paths: Vec<PathBuf> = vfs::entries(&self.path(folder)).into_iter().filter(is_ron).collect();
        paths.sort();
        paths
    }

    /// Replaces a file in one step, so that a crash leaves either the old one or the new.
    pub(crate) fn replace_file(&self, name: &str, text: &str) -> io::Result<()> {
        vfs::create_dir_all(&self.data)?;
        vfs::write_atomically(&self.path(name), text)
    }

    /// Moves `stem.ron` to a name that nothing else has, and gives the new path.
    pub(crate) fn set_aside(&self, stem: &str) -> io::Result<PathBuf> {
        let path = self.path(&format!("{stem}.ron"));
        let aside =
            vfs::write_new(&self.data, "", |suffix| self.path(&format!("{stem}-damaged{suffix}.ron")))?;
        vfs::rename(path, &aside).map(|()| aside)
    }

    /// Writes `folder/stem.ron`, or `stem-2.ron` and so on if that is taken. Gives the path.
    pub fn add_file(&self, folder: &str, stem: &str, text: &str) -> io::Result<PathBuf> {
        let folder = self.path(folder);
        vfs::write_new(&folder, text, |suffix| folder.join(format!("{stem}{suffix}.ron")))
    }

    /// Moves a file into one of the folders, under its own name, and gives the new path. A different file of
    /// that name is kept among the [replaced files](Self::replaced_in); the flag says whether there was one.
    pub fn adopt(&self, folder: &str, file: &Path) -> io::Result<(PathBuf, bool)> {
        let path = self.path(folder).join(file.file_name().unwrap_or_default());
        let old = vfs::read(&path).ok().filter(|old| vfs::read(file).is_ok_and(|new| new != *old));
        let is_kept = |old: &Vec<u8>| {
            self.replaced_in(folder).iter().any(|kept| vfs::read(kept).is_ok_and(|it| it == *old))
        };
        if old.as_ref().is_some_and(|old| !is_kept(old)) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            vfs::rename(&path, self.add_file(&format!("{folder}/{REPLACED}"), &stem, "")?)?;
        }
        vfs::create_dir_all(self.path(folder))?;
        vfs::rename(file, &path)?;
        Ok((path, old.is_some()))
    }

    /// The files that [`Self::adopt`] has replaced in a folder.
    pub fn replaced_in(&self, folder: &str) -> Vec<PathBuf> {
        self.files_in(&format!("{folder}/{REPLACED}"))
    }
}

/// A name that every file system takes, and that no other text gets.
pub(crate) fn file_stem(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    let stem: String = text.chars().take(40).map(|c| if is_safe(c) { c } else { '_' }).collect();
    if stem == text { stem } else { format!("{stem}-{:016x}", XxHash64::oneshot(0, text.as_bytes())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_does_not_roam_with_the_data() {
        let data_dir = DataDir { data: "Roaming".into(), local: "Local".into() };
        assert!(data_dir.cache().starts_with("Local") && data_dir.path("solves").starts_with("Roaming"));
    }

    #[test]
    fn each_version_that_an_adopted_file_replaces_is_kept_once() {
        let folder = tempfile::tempdir().unwrap();
        let (data_dir, dropped) = (DataDir::at(&folder.path().join("home")), folder.path().join("mine.ron"));
        let replaced = ["one", "one", "two", "one", "three"].map(|text| {
            std::fs::write(&dropped, text).unwrap();
            data_dir.adopt("puzzles", &dropped).unwrap().1
        });
        assert_eq!(replaced, [false, false, true, true, true]);
        let texts = |paths: Vec<PathBuf>| {
            paths.iter().map(|it| std::fs::read_to_string(it).unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(texts(data_dir.files_in("puzzles")), ["three"]);
        assert_eq!(texts(data_dir.replaced_in("puzzles")), ["two", "one"]);
    }

    #[test]
    fn a_new_file_never_replaces_an_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let data_dir = DataDir::at(folder.path());
        let [first, second] = ["one", "two"].map(|text| data_dir.add_file("puzzles", "cube", text).unwrap());
        assert_eq!(data_dir.files_in("puzzles"), [second.clone(), first.clone()]);
        assert_eq!([first, second].map(|path| std::fs::read_to_string(path).unwrap()), ["one", "two"]);
    }
}
