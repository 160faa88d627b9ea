//! Where the player's files are.

use std::path::{Path, PathBuf};
use std::{env, io};

use directories::ProjectDirs;
use hypertwist_disk as disk;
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
        let is_ron = |path: &PathBuf| {
            disk::is_file(path) && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
        };
        let mut paths: Vec<PathBuf> = disk::entries(&self.path(folder)).into_iter().filter(is_ron).collect();
        paths.sort();
        paths
    }

    /// Replaces a file in one step, so that a crash leaves either the old one or the new.
    pub(crate) fn replace_file(&self, name: &str, text: &str) -> io::Result<()> {
        disk::create_dir_all(&self.0)?;
        disk::write_atomically(&self.path(name), text)
    }

    /// Moves `stem.ron` to a name that nothing else has, and gives the new path.
    pub(crate) fn set_aside(&self, stem: &str) -> io::Result<PathBuf> {
        let path = self.path(&format!("{stem}.ron"));
        let aside = disk::write_new(&self.0, "", |suffix| self.path(&format!("{stem}-damaged{suffix}.ron")))?;
        disk::rename(path, &aside).map(|()| aside)
    }

    /// Writes `folder/stem.ron`, or `stem-2.ron` and so on if that is taken. Gives the path.
    pub fn add_file(&self, folder: &str, stem: &str, text: &str) -> io::Result<PathBuf> {
        let folder = self.path(folder);
        disk::write_new(&folder, text, |suffix| folder.join(format!("{stem}{suffix}.ron")))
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
    fn a_new_file_never_replaces_an_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let [first, second] = ["one", "two"].map(|text| home.add_file("puzzles", "cube", text).unwrap());
        assert_eq!(home.files_in("puzzles"), [second.clone(), first.clone()]);
        assert_eq!([first, second].map(|path| std::fs::read_to_string(path).unwrap()), ["one", "two"]);
    }
}
