//! Suggestions for the line at the caret: the library's at once, and a search's a moment later.

use bevy::prelude::*;
use hypertwist_puzzle::{Cancelled, Puzzle, Twist};
use hypertwist_recon::{Prompt, Suggestion};

use super::{Caret, Studio};
use crate::redraw::Redraw;
use crate::task::Running;
use crate::twisting::Session;

#[derive(Default)]
pub struct Suggestions {
    pub list: Vec<Suggestion>,
    /// The one under the pointer.
    pub pointed_at: Option<usize>,
    /// With the number of the player's own algorithms at the time.
    prompt: Option<(Prompt, usize)>,
    search: Option<Running<Result<Vec<Suggestion>, Cancelled>>>,
}

impl Suggestions {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// How many twists of the solution come before the one pointed at, and its own.
    pub fn preview(&self, puzzle: &Puzzle) -> Option<(usize, Vec<Twist>)> {
        Some((self.prompt.as_ref()?.0.twists_before, self.list.get(self.pointed_at?)?.twists(puzzle)))
    }

    /// The new solution and its caret, which goes on to a new line if this one was the last.
    pub(super) fn accept(&self, index: usize, solution: &str) -> Option<(String, usize)> {
        let (text, caret) = self.prompt.as_ref()?.0.accept(solution, self.list.get(index)?);
        Some(if caret == text.len() { (text + "\n", caret + 1) } else { (text, caret) })
    }
}

pub(super) fn suggest(mut studio: ResMut<Studio>, session: Res<Session>, mut redraw: ResMut<Redraw>) {
    let Studio { recon: Some(recon), caret, own, suggestions, .. } = &mut *studio else { return };
    let caret = match *caret {
        Some(Caret::Solution(byte)) => Some(byte),
        Some(Caret::Scramble(_)) | None => Some(recon.solution.text().len()),
    };
    let prompt =
        caret.and_then(|caret| recon.prompt(&session.puzzle, caret)).map(|it| (it, own.algorithms().len()));
    if prompt != suggestions.prompt {
        suggestions.list = prompt.as_ref().map_or(Vec::new(), |(prompt, _)| prompt.stored(own));
        let own = own.clone();
        suggestions.search =
            prompt.clone().map(|(prompt, _)| Running::start(move |job| prompt.searched(&own, job)));
        suggestions.prompt = prompt;
    }
    if let Some(Ok(list)) = Running::finish(&mut suggestions.search, &mut redraw) {
        suggestions.list = list;
    }
}
