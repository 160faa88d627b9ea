//! Dropping short solves that are over, so that years of them do not pile up in one history.

use std::collections::{BTreeMap, BTreeSet};

use super::{Author, Bookmark, History, NodeId, Step};

/// A solve with more of the player's twists than this is a piece of work, and is kept even when it is over.
const SHORT_SOLVE: usize = 1_000;
/// This many of the latest disposable attempts are kept.
const LATEST_KEPT: usize = 20;
/// Trimming rewrites the journal, so it waits until it would drop this many steps.
const WORTH_TRIMMING: usize = 10_000;

/// What decides whether one attempt may be dropped.
#[derive(Default)]
struct AttemptSummary {
    twists: usize,
    /// It has a bookmark, or moves that were made with no scramble to solve.
    must_keep: bool,
    /// Its newest step.
    newest: NodeId,
    /// The nodes at which it was left for another attempt, and the present one.
    left_at: Vec<NodeId>,
}

impl History {
    /// For each node, the node that begins its attempt; and the attempts whose loss would cost no work.
    fn disposable_attempts(&self) -> (Vec<NodeId>, BTreeSet<NodeId>) {
        let mut starts = vec![NodeId::ROOT; self.tree.size()];
        let mut attempts: BTreeMap<NodeId, AttemptSummary> = BTreeMap::new();
        for id in self.tree.ids_from(0) {
            let (node, step) = (self.tree.node(id), &self.tree.interned(id).step);
            starts[id.index()] = if step.starts_afresh() { id } else { starts[node.parent.index()] };
            if step.starts_afresh() {
                attempts.entry(starts[node.parent.index()]).or_default().left_at.push(node.parent);
            }
            let attempt = attempts.entry(starts[id.index()]).or_default();
            attempt.newest = id;
            attempt.twists += usize::from(node.moves > 0 && matches!(step, Step::Twist(_, Author::Player)));
            attempt.must_keep |= node.moves > 0 && self.stats.is_free_play(node);
        }
        for bookmark in self.bookmarks() {
            attempts.entry(starts[bookmark.node.index()]).or_default().must_keep = true;
        }
        attempts.entry(starts[self.at.index()]).or_default().left_at.push(self.at);
        attempts.retain(|&start, attempt| {
            // A solution that was undone, or left behind for other moves, has finished nothing.
            let is_solved = |id: &NodeId| self.stats.is_solved_or_free(self.tree.node(*id));
            let stayed_solved =
                !attempt.left_at.is_empty() && attempt.left_at.iter().chain([&attempt.newest]).all(is_solved);
            let is_over = match attempt.twists {
                // A painted state is work in itself.
                0 => stayed_solved || !matches!(self.tree.interned(start).step, Step::Start(_)),
                twists => stayed_solved && twists <= SHORT_SOLVE,
            };
            is_over && !attempt.must_keep
        });
        (starts, attempts.into_keys().collect())
    }

    /// Whether it is short, and holds nothing unfinished.
    pub(crate) fn is_disposable(&self) -> bool {
        self.tree.size() <= SHORT_SOLVE && {
            let (starts, disposable) = self.disposable_attempts();
            starts.iter().all(|start| disposable.contains(start))
        }
    }

    /// The history without its older disposable attempts, if those have enough steps to be worth dropping.
    pub(crate) fn trimmed(&self) -> Option<Self> {
        let (starts, mut disposable) = self.disposable_attempts();
        let end = self.timeline[self.end()];
        for _ in 0..LATEST_KEPT {
            disposable.pop_last();
        }
        for id in [NodeId::ROOT, self.at, end] {
            disposable.remove(&starts[id.index()]);
        }
        if starts.iter().filter(|start| disposable.contains(start)).count() < WORTH_TRIMMING {
            return None;
        }

        // An attempt does not depend on the state before it, so it can follow any earlier node that stays.
        let mut trimmed = Self::new(self.puzzle.clone());
        let mut moved = vec![NodeId::ROOT; self.tree.size()];
        for id in self.tree.ids_from(1) {
            let node = self.tree.node(id);
            moved[id.index()] = moved[node.parent.index()];
            if !disposable.contains(&starts[id.index()]) {
                trimmed.move_to(moved[id.index()]);
                trimmed.add_node(self.tree.interned(id), node.millis);
                moved[id.index()] = trimmed.at;
            }
        }
        for Bookmark { name, node } in self.bookmarks() {
            trimmed.insert_bookmark(Bookmark { name: name.clone(), node: moved[node.index()] });
        }
        for (scramble, &millis) in
            self.notes.hints_shown.iter().filter(|(scramble, _)| !disposable.contains(scramble))
        {
            trimmed.note_help_on(moved[scramble.index()], millis);
        }
        let kept = |number: usize| (!disposable.contains(&starts[number])).then(|| moved[number]);
        trimmed.pending = self.pending.stored().restore(self.puzzle.stickers().len(), kept);
        trimmed.follow(moved[end.index()]);
        trimmed.go_to(moved[self.at.index()]);
        Some(trimmed)
    }
}
