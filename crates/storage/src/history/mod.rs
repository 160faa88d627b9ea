//! Every step taken on a puzzle, with undo and redo, and what the steps add up to.
//!
//! The steps form a tree. The *timeline* is one way through it, from the solved puzzle to the end of a
//! branch, and a *position* counts steps along that.

mod branches;
mod checkpoints;
mod pending;
mod progress;
mod step;
mod tree;
mod trim;

use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Puzzle, State, Twist};

use self::branches::Notes;
pub use self::branches::{Bookmark, Branch};
use self::checkpoints::Checkpoints;
pub use self::pending::Pending;
pub(crate) use self::pending::StoredPending;
use self::progress::Ledger;
pub use self::progress::{Attempt, Progress};
pub use self::step::{Author, Entry, Scramble, Step};
use self::tree::Node;
pub use self::tree::NodeId;
pub(crate) use self::tree::{Deed, Tree};

/// Equal for two moments of one history only if nothing differs between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub(crate) points: usize,
    pub(crate) notes: u64,
    pending_edits: u64,
    pub(crate) at: NodeId,
    pub(crate) end: NodeId,
}

/// A puzzle's state, and the steps that led to it from solved.
#[derive(Clone, Debug)]
pub struct History {
    pub(crate) puzzle: Arc<Puzzle>,
    state: State,
    at: NodeId,
    /// The timeline's point at each position.
    pub(crate) line: Vec<NodeId>,
    pub(crate) tree: Tree,
    pub(crate) notes: Notes,
    pub(crate) pending: Pending,
    pending_edits: u64,
    ledger: Ledger,
    checkpoints: Checkpoints,
}

impl History {
    /// A solved puzzle.
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            state: puzzle.solved(),
            puzzle,
            at: NodeId::ROOT,
            line: vec![NodeId::ROOT],
            tree: Tree::new(),
            notes: Notes::default(),
            pending: Pending::default(),
            pending_edits: 0,
            ledger: Ledger::new(),
            checkpoints: Checkpoints::new(),
        }
    }

    /// The same history on another build of the puzzle, if that turns in just the same way.
    pub fn moved_to(self, puzzle: Arc<Puzzle>) -> Option<Self> {
        puzzle.turns_like(&self.puzzle).then_some(Self { puzzle, ..self })
    }

    /// What the steps are taken on.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// After the steps that are not undone.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The steps that are not undone.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.line[1..=self.position()].iter().map(|&point| &self.tree.deed(point).step)
    }

    /// The step that leads on from a position, whether or not it is undone.
    pub fn entry(&self, position: usize) -> Option<Entry<'_>> {
        self.line[1..].get(position).map(|&point| self.tree.entry(point))
    }

    /// The whole timeline, with the steps that are undone.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_>> + ExactSizeIterator {
        self.line[1..].iter().map(|&point| self.tree.entry(point))
    }

    /// How many steps are not undone. It never falls inside a group.
    pub fn position(&self) -> usize {
        self.tree.node(self.at).depth as usize
    }

    /// The position at the end of the timeline.
    pub fn end(&self) -> usize {
        self.line.len() - 1
    }

    /// Whether there is an undone step.
    pub fn can_redo(&self) -> bool {
        self.position() < self.end()
    }

    /// When the latest step of any branch was taken. The solve's clock must not be set before this.
    pub fn latest_time(&self) -> Duration {
        Duration::from_millis(
            self.tree.points_from(0).map(|point| self.tree.node(point).millis).max().unwrap_or(0),
        )
    }

    /// Tells whether anything has changed.
    pub fn revision(&self) -> Revision {
        let end = self.line[self.end()];
        Revision {
            points: self.tree.size(),
            notes: self.notes.revision,
            pending_edits: self.pending_edits,
            at: self.at,
            end,
        }
    }

    /// Takes a step. Undone steps become a branch, unless this repeats the first of them, which is a redo.
    ///
    /// Returns whether the player has just solved a scramble.
    pub fn push(&mut self, step: Step, now: Duration) -> bool {
        self.push_deeds(&[Deed::alone(step)], now)
    }

    /// Makes a macro's twists, which are undone and redone as one. Returns what [`Self::push`] does.
    pub fn push_group(&mut self, name: &str, twists: &[Twist], now: Duration) -> bool {
        !twists.is_empty() && self.push_deeds(&Deed::group(name, twists), now)
    }

    fn push_deeds(&mut self, deeds: &[Deed], now: Duration) -> bool {
        if let Some(point) = self.taken_before(deeds) {
            self.go_to(point);
            return false;
        }
        self.line.truncate(self.position() + 1);
        let mut wins = false;
        for deed in deeds {
            wins = self.grow(deed, now.as_millis() as u64);
            self.line.push(self.at);
        }
        wins
    }

    /// Where these deeds led when they were done from here before.
    fn taken_before(&self, deeds: &[Deed]) -> Option<NodeId> {
        let next = self.line.get(self.position() + 1).copied()?;
        // A second try at a solved scramble has times of its own, however alike its moves.
        if matches!(deeds[0].step, Step::Twist(_, Author::Player)) && self.is_at_solved_scramble() {
            return None;
        }
        // A group's points are made one after another.
        let end_of = |first: NodeId| {
            let mut points = self.tree.points_from(first.index()).zip(deeds);
            points.try_fold(first, |_, (point, deed)| (self.tree.deed(point) == deed).then_some(point))
        };
        [next].into_iter().chain(self.tree.children(self.at).rev()).find_map(end_of)
    }

    /// Adds a point after the present one and moves there, leaving the timeline to the caller.
    pub(crate) fn grow(&mut self, deed: &Deed, millis: u64) -> bool {
        let parent = *self.tree.node(self.at);
        let (millis, depth) = (millis.max(parent.millis), parent.depth + 1);
        deed.step.take(&self.puzzle, &mut self.state);
        let (number, cost) = self.tree.learn(deed, &self.puzzle);
        let (moves, phase, wins) = self.account_for(deed, cost, Duration::from_millis(millis));
        self.tree.add(Node { millis, parent: self.at, depth, deed: number, moves, phase });
        self.at = self.tree.newest();
        self.checkpoints.offer(self.at, depth, &self.state);
        wins
    }

    /// Takes back the last step, or the last group. Returns what was taken back, last step first.
    pub fn undo(&mut self) -> Vec<Step> {
        let from = self.position();
        let to = (0..from).rev().find(|&position| self.is_stop(position)).unwrap_or(0);
        self.seek(to);
        self.line[to + 1..=from].iter().rev().map(|&point| self.tree.deed(point).step.clone()).collect()
    }

    /// Takes the last undone step or group again, and returns it.
    pub fn redo(&mut self) -> Vec<Step> {
        let from = self.position();
        self.seek(from + 1);
        let redone = &self.line[from + 1..=self.position()];
        redone.iter().map(|&point| self.tree.deed(point).step.clone()).collect()
    }

    /// Jumps along the timeline. A position inside a group stands for the group's end.
    pub fn seek(&mut self, position: usize) {
        let stop = (position..self.end()).find(|&position| self.is_stop(position)).unwrap_or(self.end());
        self.move_to(self.line[stop]);
    }

    fn is_stop(&self, position: usize) -> bool {
        !self.tree.deed(self.line[position]).continues
    }

    /// Brings the state to any point, leaving the timeline to the caller.
    pub(crate) fn move_to(&mut self, target: NodeId) {
        let (puzzle, tree) = (&self.puzzle, &self.tree);
        let from = std::mem::replace(&mut self.at, target);
        let last = &tree.deed(from).step;
        if tree.node(from).parent == target && !last.starts_afresh() {
            let undone = last.twists().iter().rev();
            return undone.for_each(|&twist| puzzle.apply(&mut self.state, puzzle.inverse(twist)));
        }

        let (mut point, mut steps) = (target, Vec::new());
        while point != from {
            if let Some(state) = self.checkpoints.get(point) {
                self.state.clone_from(state);
                break;
            }
            let step = &tree.deed(point).step;
            steps.push(step);
            // The root counts as a reset.
            if step.starts_afresh() {
                break;
            }
            point = tree.node(point).parent;
        }
        steps.iter().rev().for_each(|step| step.take(puzzle, &mut self.state));
    }
}
