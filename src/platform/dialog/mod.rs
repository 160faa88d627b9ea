//! Asks which file to open or to write, and sends an intent with the path that is chosen.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod backend;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

pub use self::backend::plugin;
use super::Intent;

/// A kind of file: what it is called, and its endings.
pub type Kind = (&'static str, &'static [&'static str]);

/// Opens a file of any kind, in whichever part of the game reads it.
#[derive(Event)]
pub struct OpenFile(pub PathBuf);

/// A question about a file.
#[derive(Event, Clone)]
pub struct Dialog {
    kinds: &'static [Kind],
    /// The name to offer for a file that is to be written.
    new_name: Option<String>,
    then: Arc<dyn Fn(PathBuf, &mut Commands) + Send + Sync>,
}

impl Dialog {
    pub fn open<I: Intent>(kinds: &'static [Kind], then: fn(PathBuf) -> I) -> Self {
        Self { kinds, new_name: None, then: Arc::new(move |path, commands| commands.trigger(then(path))) }
    }

    /// The first kind's ending is offered, and added to a name that has none of the endings.
    pub fn save<I: Intent>(stem: &str, kinds: &'static [Kind], then: fn(PathBuf) -> I) -> Self {
        let words = stem.split(|sign: char| !sign.is_alphanumeric() && !"×⁴".contains(sign));
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem = if stem.is_empty() { "untitled" } else { &stem };
        Self { new_name: Some(format!("{stem}.{}", kinds[0].1[0])), ..Self::open(kinds, then) }
    }

    fn answer(&self, path: PathBuf, commands: &mut Commands) {
        match self.with_ending(path) {
            Ok(path) => (self.then)(path, commands),
            Err(taken) => commands.trigger(Self { new_name: Some(file_name(&taken)), ..self.clone() }),
        }
    }

    /// The error is a path that exists, and that the dialog has not asked about replacing.
    fn with_ending(&self, mut path: PathBuf) -> Result<PathBuf, PathBuf> {
        let mut endings = self.kinds.iter().flat_map(|kind| kind.1);
        let has_ending =
            endings.any(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
        if self.new_name.is_none() || has_ending {
            return Ok(path);
        }
        path.add_extension(self.kinds[0].1[0]);
        if hypertwist_vfs::exists(&path) { Err(path) } else { Ok(path) }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_gets_an_ending_only_if_it_has_none_that_fits() {
        let dialog = Dialog::save("a / <b>", &[("Solve", &["twist"]), ("Log", &["log"])], OpenFile);
        assert_eq!(dialog.new_name.as_deref(), Some("a-b.twist"));
        for (typed, meant) in [("day 1.5", "day 1.5.twist"), ("mine.LOG", "mine.LOG")] {
            assert_eq!(dialog.with_ending(typed.into()), Ok(meant.into()));
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("old.twist"), "").unwrap();
        assert!(dialog.with_ending(folder.path().join("old")).is_err());
    }
}
