//! Ways back to other moments: bookmarks, and the branches that were left by twisting after an undo.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{History, NodeId};

/// A line of steps that leaves the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The position where it leaves.
    pub fork: usize,
    /// Its steps from there.
    pub length: usize,
    /// When its last step was taken.
    pub time: Duration,
    /// Its end, for [`History::go_to`].
    pub end: NodeId,
}

/// A moment that the player has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// As the player typed it.
    pub name: String,
    /// For [`History::go_to`] and [`History::position_of`].
    pub node: NodeId,
}

/// The bookmarks and shown hints of a history, which are no steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// By depth, then by age.
    pub bookmarks: Vec<Bookmark>,
    /// For each scramble's node, when a hint was first shown without a twist being made.
    pub hints_shown: BTreeMap<NodeId, u64>,
    pub revision: u64,
}

impl History {
    /// The present moment.
    pub fn current_node(&self) -> NodeId {
        self.at
    }

    /// Where a node is on the timeline, unless it is on another branch.
    pub fn position_of(&self, id: NodeId) -> Option<usize> {
        let depth = self.tree.node(id).depth as usize;
        (self.timeline.get(depth) == Some(&id)).then_some(depth)
    }

    /// Jumps to a node of this history. If that is on another branch, the branch becomes the timeline.
    pub fn go_to(&mut self, id: NodeId) {
        self.follow(id);
        self.seek(self.tree.node(id).depth as usize);
    }

    /// Makes the timeline pass through a node, and go on from there by the newest steps.
    pub(crate) fn follow(&mut self, id: NodeId) {
        let mut way: Vec<NodeId> =
            self.tree.ancestors(id).take_while(|&id| self.position_of(id).is_none()).collect();
        way.reverse();
        if let Some(&first) = way.first() {
            self.timeline.truncate(self.tree.node(first).depth as usize);
            self.timeline.append(&mut way);
            let newest_child = |&id: &NodeId| self.tree.children(id).next_back();
            self.timeline.extend(std::iter::successors(newest_child(&id), newest_child));
        }
    }

    /// Whether any step is off the timeline.
    pub fn has_branches(&self) -> bool {
        self.tree.size() > self.timeline.len()
    }

    /// Newest first. This looks at every step, so keep the list until [`Self::revision`] changes.
    pub fn branches(&self) -> Vec<Branch> {
        let mut forks = vec![0; self.tree.size()];
        let mut branches = Vec::new();
        for end in self.tree.ids_from(1) {
            let node = self.tree.node(end);
            let on_timeline = self.position_of(end);
            let fork = on_timeline.unwrap_or(forks[node.parent.index()]);
            forks[end.index()] = fork;
            if on_timeline.is_none() && self.tree.children(end).next().is_none() {
                let time = Duration::from_millis(node.millis);
                branches.push(Branch { fork, length: node.depth as usize - fork, time, end });
            }
        }
        branches.reverse();
        branches
    }

    /// Those of every branch, nearest the beginning first.
    pub fn bookmarks(&self) -> &[Bookmark] {
        &self.notes.bookmarks
    }

    /// Names the present moment.
    pub fn add_bookmark(&mut self, name: &str) {
        self.insert_bookmark(Bookmark { name: name.to_owned(), node: self.at });
    }

    /// Names any moment of this history.
    pub fn insert_bookmark(&mut self, bookmark: Bookmark) {
        let depth = |bookmark: &Bookmark| self.tree.node(bookmark.node).depth;
        let index = self.notes.bookmarks.partition_point(|other| depth(other) <= depth(&bookmark));
        self.notes.bookmarks.insert(index, bookmark);
        self.notes.revision += 1;
    }

    /// Removes one of [`Self::bookmarks`].
    pub fn remove_bookmark(&mut self, index: usize) {
        if index < self.notes.bookmarks.len() {
            self.notes.bookmarks.remove(index);
            self.notes.revision += 1;
        }
    }
}
