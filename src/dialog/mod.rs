//! Asks which file to open or to write. The path that is chosen comes back in an action.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod side;

use std::path::PathBuf;

pub use self::side::plugin;
use crate::action::Action;

/// A kind of file: what it is called, and its endings.
pub type Kind = (&'static str, &'static [&'static str]);

/// A question about a file.
#[derive(Clone, Debug)]
pub struct Dialog {
    kinds: &'static [Kind],
    /// The name to offer for a file that is to be written.
    new_name: Option<String>,
    then: fn(PathBuf) -> Action,
}

impl Dialog {
    pub fn open(kinds: &'static [Kind], then: fn(PathBuf) -> Action) -> Action {
        Action::Ask(Self { kinds, new_name: None, then })
    }

    /// The first kind's ending is offered, and added to a name that has none of the endings.
    pub fn save(stem: &str, kinds: &'static [Kind], then: fn(PathBuf) -> Action) -> Action {
        let words = stem.split(|sign: char| !sign.is_alphanumeric() && !"×⁴".contains(sign));
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem = if stem.is_empty() { "untitled" } else { &stem };
        Action::Ask(Self { kinds, new_name: Some(format!("{stem}.{}", kinds[0].1[0])), then })
    }

    fn answered(&self, mut path: PathBuf) -> Action {
        let mut endings = self.kinds.iter().flat_map(|kind| kind.1);
        let has_ending =
            endings.any(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
        if self.new_name.is_some() && !has_ending {
            path.add_extension(self.kinds[0].1[0]);
            // The dialog has not asked about replacing this one.
            if hypertwist_disk::exists(&path) {
                return Action::Ask(Self { new_name: Some(crate::saving::file_name(&path)), ..self.clone() });
            }
        }
        (self.then)(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_gets_an_ending_only_if_it_has_none_that_fits() {
        const KINDS: &[Kind] = &[("Solve", &["twist"]), ("Log", &["log"])];
        let Action::Ask(dialog) = Dialog::save("a / <b>", KINDS, Action::Open) else { panic!() };
        assert_eq!(dialog.new_name.as_deref(), Some("a-b.twist"));
        for (typed, meant) in [("day 1.5", "day 1.5.twist"), ("mine.LOG", "mine.LOG")] {
            assert!(matches!(dialog.answered(typed.into()), Action::Open(path) if path == *meant));
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("old.twist"), "").unwrap();
        assert!(matches!(dialog.answered(folder.path().join("old")), Action::Ask(_)));
    }
}
