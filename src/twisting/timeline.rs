//! Jumps about the history, and its bookmarks.

use bevy::prelude::*;
use hypertwist_record::{History, Point};

use super::{Session, Twister};
use crate::action::{Action, Command};

#[derive(Clone, Debug)]
pub enum Request {
    Seek(usize),
    /// Which may be on another branch.
    GoTo(Point),
    AddBookmark(String),
    RemoveBookmark(usize),
    RestoreBookmark,
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Timeline(request)
    }
}

impl Twister<'_> {
    pub(super) fn jump(&mut self, go: impl FnOnce(&mut History)) {
        let before = self.session.history.point();
        go(&mut self.session.history);
        if self.session.history.point() != before {
            self.note_change();
            self.show_state();
        }
    }
}

pub(super) fn obey(mut actions: MessageReader<Action>, mut twister: Twister) {
    for action in actions.read() {
        let Session { history, deleted_bookmark, .. } = &mut *twister.session;
        match action {
            Action::Timeline(Request::Seek(position)) => twister.jump(|history| history.seek(*position)),
            Action::Timeline(Request::GoTo(point)) => twister.jump(|history| history.go_to(*point)),
            Action::Timeline(Request::RemoveBookmark(index)) => {
                *deleted_bookmark = history.bookmarks().get(*index).cloned();
                history.remove_bookmark(*index);
            }
            Action::Timeline(Request::RestoreBookmark) => {
                deleted_bookmark.take().into_iter().for_each(|bookmark| history.insert_bookmark(bookmark))
            }
            Action::Timeline(Request::AddBookmark(name)) if !name.trim().is_empty() => {
                history.add_bookmark(name.trim())
            }
            Action::Timeline(Request::AddBookmark(_)) | Action::Command(Command::Bookmark) => {
                history.add_bookmark(&format!("Move {}", history.progress().moves))
            }
            Action::Command(Command::ToScramble) => {
                twister.jump(|history| history.seek(history.attempt_start()))
            }
            Action::Command(Command::ToEnd) => twister.jump(|history| history.seek(history.end())),
            _ => {}
        }
    }
}
