//! Takes folders out of the puzzle paths in an export, which is shared and may otherwise show its owner's name.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{ListInfo, TimeList, Times, names};

/// A puzzle file's name and parameters in place of its whole path, on whichever system that was written.
fn without_folder(puzzle: &str) -> Cow<'_, str> {
    let after_drive = puzzle.get(1..).and_then(|rest| rest.strip_prefix(':'));
    let path = Some(after_drive.unwrap_or(puzzle)).filter(|path| path.starts_with(['/', '\\']));
    match path.and_then(|path| path.rsplit(['/', '\\']).next()) {
        // A file with no ending may be named like a built-in puzzle, whose records it must not join.
        Some(name) if names::puzzle_and_event(name).is_some() => format!("./{name}").into(),
        name => name.filter(|name| !name.is_empty()).unwrap_or(puzzle).into(),
    }
}

impl ListInfo {
    /// As an export has it.
    pub(super) fn exported(&self) -> Self {
        Self { puzzle: without_folder(&self.puzzle).into_owned(), ..self.clone() }
    }
}

/// Each list with its [`ListInfo`] for an export. Files of one name in two folders keep their lists apart.
pub(super) fn with_infos<'a>(
    lists: impl IntoIterator<Item = &'a TimeList>,
) -> impl Iterator<Item = (ListInfo, &'a TimeList)> {
    let mut taken = HashSet::new();
    lists.into_iter().map(move |list| {
        let (mut info, mut number) = (list.info.exported(), 1);
        while !taken.insert(info.clone()) {
            number += 1;
            info.name = format!("{} ({number})", list.info.name);
        }
        (info, list)
    })
}

impl Times {
    /// An exported [`ListInfo`] with its puzzle file's whole path, if only one file of that name has lists here.
    pub(super) fn with_own_path(&self, info: ListInfo) -> ListInfo {
        let here = self.lists().chain(self.deleted_lists()).map(|list| &list.info.puzzle);
        let mut puzzles = here.filter(|puzzle| without_folder(puzzle) == info.puzzle);
        match puzzles.next() {
            Some(path) if puzzles.all(|other| other == path) => ListInfo { puzzle: path.clone(), ..info },
            _ => info,
        }
    }
}
