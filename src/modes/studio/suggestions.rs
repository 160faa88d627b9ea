//! Suggestions for the line at the caret: the library's at once, and a search's a moment later.

use bevy::prelude::*;
use hypertwist_jobs::Suggest;
use hypertwist_puzzle::{Puzzle, Twist};
use hypertwist_recon::{Suggestion, SuggestionQuery};

use super::{Caret, Studio};
use crate::platform::{Redraw, Task};
use crate::session::Session;

#[derive(Default)]
pub struct Suggestions {
    pub list: Vec<Suggestion>,
    /// The one under the pointer.
    pub pointed_at: Option<usize>,
    /// With the number of the player's own algorithms at the time.
    query: Option<(SuggestionQuery, usize)>,
    search: Option<Task<Vec<Suggestion>>>,
}

impl Suggestions {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// How many twists of the solution come before the one pointed at, and its own.
    pub fn preview(&self, puzzle: &Puzzle) -> Option<(usize, Vec<Twist>)> {
        Some((self.query.as_ref()?.0.twists_before, self.list.get(self.pointed_at?)?.twists(puzzle)))
    }

    /// The new solution and its caret, which goes on to a new line if this one was the last.
    pub(super) fn accept(&self, index: usize, solution: &str) -> Option<(String, usize)> {
        let (text, caret) = self.query.as_ref()?.0.accept(solution, self.list.get(index)?);
        Some(if caret == text.len() { (text + "\n", caret + 1) } else { (text, caret) })
    }
}

pub(super) fn suggest(mut studio: ResMut<Studio>, session: Res<Session>, redraw: Res<Redraw>) {
    let Studio { recon: Some(recon), read: Some(draft), caret, own, suggestions, .. } = &mut *studio else {
        return;
    };
    let caret = match *caret {
        Some(Caret::Solution(byte)) => byte,
        Some(Caret::Scramble(_)) | None => recon.solution.text().len(),
    };
    let query = recon.suggestion_query(&session.puzzle, caret).map(|it| (it, own.algorithms().len()));
    if query != suggestions.query {
        suggestions.list = query.as_ref().map_or(Vec::new(), |(query, _)| query.stored(own));
        let own = own.clone();
        suggestions.search = query.clone().map(|(query, _)| {
            let work = Suggest { puzzle: session.shared_puzzle(), draft: draft.clone(), caret };
            Task::spawn_then(work, move |found| Ok(query.with_found(&own, found)))
        });
        suggestions.query = query;
    }
    if let Some(Ok(list)) = Task::finish(&mut suggestions.search, &redraw) {
        suggestions.list = list;
    }
}
