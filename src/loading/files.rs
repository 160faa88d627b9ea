//! Gives each file that is chosen, dropped or named on the command line to the part of the game that reads it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowEvent;
use hypertwist_puzzle::text;
use hypertwist_recon::{Draft, limits};
use hypertwist_record::files::{FileKind, is_named_as_a_solve};

use crate::action::{Action, Command};
use crate::dialog::{Dialog, Kind};
use crate::{macros, studio, timer};

const KINDS: &[Kind] = &[
    ("All that Hypertwist reads", &["twist", "log", "hsc", "ron", "macros", "txt", "json", "jsonl", "csv"]),
    ("Any file", &["*"]),
];

/// By what is in the file. One of no known kind is taken for a puzzle, whose reader says what is wrong with it.
pub fn open(path: PathBuf) -> Action {
    match FileKind::of(&path) {
        Some(FileKind::Challenges) => Action::OpenChallenges(path),
        Some(FileKind::Save | FileKind::Mc4dLog | FileKind::HscLog) => Action::OpenSolve(path),
        Some(FileKind::Macros | FileKind::Mc4dMacros) => macros::Request::Import(path).into(),
        Some(FileKind::Times) => timer::Request::Import(path).into(),
        Some(FileKind::Draft) => studio::Request::ReadFile(path).into(),
        None if is_named_as_a_solve(&path) => Action::OpenSolve(path),
        None if holds_a_written_solve(&path) => studio::Request::ReadFile(path).into(),
        Some(FileKind::Puzzle) | None => Action::Open(path),
    }
}

/// Any text file may, unless it is named as a puzzle, which may have a mistake in its first word.
fn holds_a_written_solve(path: &Path) -> bool {
    let text =
        text::read(path, limits::TEXT_BYTES).ok().filter(|_| path.extension().is_none_or(|end| end != "ron"));
    text.is_some_and(|text| {
        Draft::from_paste(&text).is_some() || path.extension().is_some_and(|end| end == "txt")
    })
}

pub(super) fn open_files(
    mut events: MessageReader<WindowEvent>,
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
) {
    let asked =
        actions.p0().read().filter(|action| matches!(action, Action::Command(Command::OpenFile))).count();
    actions.p1().write_batch((asked > 0).then(|| Dialog::open(KINDS, open)));
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            actions.p1().write(open(path_buf.clone()));
        }
    }
}
