//! Letting go of short solves that are over, so that years of them do not pile up in one history.

use std::collections::{BTreeMap, BTreeSet};

use super::{Author, Bookmark, History, NodeId, Step};

/// A solve with more of the player's twists than this is a piece of work, and is kept even when it is over.
const SHORT_SOLVE: usize = 1_000;
const LATEST_KEPT: usize = 20;
const WORTH_TRIMMING: usize = 10_000;

#[derive(Default)]
struct Work {
    twists: usize,
    /// It has a bookmark, or moves that were made with no scramble to solve.
    is_marked: bool,
    /// Its newest step.
    newest: NodeId,
    /// The points at which it was left for another attempt, and the present one.
    left_at: Vec<NodeId>,
}

impl History {
    /// The step that begins each point's attempt, and those attempts in which there is nothing to lose.
    fn spent_attempts(&self) -> (Vec<NodeId>, BTreeSet<NodeId>) {
        let mut owners = vec![NodeId::ROOT; self.tree.size()];
        let mut work: BTreeMap<NodeId, Work> = BTreeMap::new();
        for point in self.tree.points_from(0) {
            let (node, step) = (self.tree.node(point), &self.tree.deed(point).step);
            owners[point.index()] = if step.starts_afresh() { point } else { owners[node.parent.index()] };
            if step.starts_afresh() {
                work.entry(owners[node.parent.index()]).or_default().left_at.push(node.parent);
            }
            let work = work.entry(owners[point.index()]).or_default();
            work.newest = point;
            work.twists += usize::from(node.moves > 0 && matches!(step, Step::Twist(_, Author::Player)));
            work.is_marked |= node.moves > 0 && self.ledger.is_free_play(node);
        }
        for bookmark in self.bookmarks() {
            work.entry(owners[bookmark.point.index()]).or_default().is_marked = true;
        }
        work.entry(owners[self.at.index()]).or_default().left_at.push(self.at);
        work.retain(|&start, work| {
            // A solution that was undone, or left behind for other moves, has finished nothing.
            let is_solved = |point: &NodeId| self.ledger.is_solved_or_free(self.tree.node(*point));
            let stayed_solved =
                !work.left_at.is_empty() && work.left_at.iter().chain([&work.newest]).all(is_solved);
            let is_over = match work.twists {
                // A painted state is work in itself.
                0 => stayed_solved || !matches!(self.tree.deed(start).step, Step::Start(_)),
                twists => stayed_solved && twists <= SHORT_SOLVE,
            };
            is_over && !work.is_marked
        });
        (owners, work.into_keys().collect())
    }

    /// Whether it is short, and holds nothing unfinished.
    pub(crate) fn is_spent(&self) -> bool {
        self.tree.size() <= SHORT_SOLVE && {
            let (owners, spent) = self.spent_attempts();
            owners.iter().all(|owner| spent.contains(owner))
        }
    }

    /// The history without its older spent attempts, if they have grown large.
    pub(crate) fn trimmed(&self) -> Option<Self> {
        let (owners, mut spent) = self.spent_attempts();
        let end = self.line[self.end()];
        for _ in 0..LATEST_KEPT {
            spent.pop_last();
        }
        for point in [NodeId::ROOT, self.at, end] {
            spent.remove(&owners[point.index()]);
        }
        if owners.iter().filter(|owner| spent.contains(owner)).count() < WORTH_TRIMMING {
            return None;
        }

        // An attempt owes nothing to what came before it, so it can follow any earlier point that stays.
        let mut trimmed = Self::new(self.puzzle.clone());
        let mut moved = vec![NodeId::ROOT; self.tree.size()];
        for point in self.tree.points_from(1) {
            let node = self.tree.node(point);
            moved[point.index()] = moved[node.parent.index()];
            if !spent.contains(&owners[point.index()]) {
                trimmed.move_to(moved[point.index()]);
                trimmed.grow(self.tree.deed(point), node.millis);
                moved[point.index()] = trimmed.at;
            }
        }
        for Bookmark { name, point } in self.bookmarks() {
            trimmed.insert_bookmark(Bookmark { name: name.clone(), point: moved[point.index()] });
        }
        for (scramble, &millis) in self.notes.helps.iter().filter(|(scramble, _)| !spent.contains(scramble)) {
            trimmed.note_help_with(moved[scramble.index()], millis);
        }
        let kept = |number: usize| (!spent.contains(&owners[number])).then(|| moved[number]);
        trimmed.pending = self.pending.stored().restore(self.puzzle.stickers().len(), kept);
        trimmed.follow(moved[end.index()]);
        trimmed.go_to(moved[self.at.index()]);
        Some(trimmed)
    }
}
