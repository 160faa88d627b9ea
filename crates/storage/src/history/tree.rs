//! Every step ever taken, as a tree that only grows.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Metric, Puzzle, Twist};
use rustc_hash::FxHashMap;

use super::{Author, Step, TimelineEntry};

/// A moment in a history, on whichever branch. Nodes are numbered in the order that they were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The solved puzzle, before any step.
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A step and its part in a group. A solve repeats few of these many times, so each is kept once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InternedStep {
    pub step: Step,
    pub group: Option<Arc<str>>,
    pub continues: bool,
}

impl InternedStep {
    pub fn alone(step: Step) -> Self {
        Self { step, group: None, continues: false }
    }

    pub fn group(name: &str, twists: &[Twist]) -> Vec<Self> {
        let name: Arc<str> = name.into();
        let interned = |(index, &twist)| Self {
            step: Step::Twist(twist, Author::Player),
            group: Some(name.clone()),
            continues: index + 1 < twists.len(),
        };
        twists.iter().enumerate().map(interned).collect()
    }
}

/// One step in the tree, with the progress after it. It is small, since a solve may have millions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub millis: u64,
    pub parent: NodeId,
    pub depth: u32,
    pub(super) step_index: u32,
    pub(super) moves: u32,
    pub(super) phase: u32,
}

/// The nodes in the order that they were made, and the distinct steps that they refer to.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// Each distinct step, with the moves that it counts for.
    steps: Vec<(Arc<InternedStep>, u32)>,
    step_indices: FxHashMap<Arc<InternedStep>, u32>,
    /// Parent and child, wherever the child was not the very next node made.
    forks: BTreeSet<(NodeId, NodeId)>,
}

impl Tree {
    pub(super) fn new() -> Self {
        let steps = vec![(InternedStep::alone(Step::Reset).into(), 0)];
        Self {
            nodes: vec![Node::default()],
            steps,
            step_indices: FxHashMap::default(),
            forks: BTreeSet::new(),
        }
    }

    /// The number of nodes, with the root.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn newest(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// The nodes from this number on.
    pub fn ids_from(&self, first: usize) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (first as u32..self.nodes.len() as u32).map(NodeId)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn interned(&self, id: NodeId) -> &InternedStep {
        &self.steps[self.node(id).step_index as usize].0
    }

    pub fn entry(&self, id: NodeId) -> TimelineEntry<'_> {
        let InternedStep { step, group, continues } = self.interned(id);
        let time = Duration::from_millis(self.node(id).millis);
        TimelineEntry { step, time, group: group.as_deref(), continues: *continues }
    }

    /// The step's index in the table of distinct steps, and the moves that it counts for.
    pub(super) fn intern(&mut self, interned: &InternedStep, puzzle: &Puzzle) -> (u32, u32) {
        let step_index = self.step_indices.get(interned).copied().unwrap_or_else(|| {
            let (step_index, interned) = (self.steps.len() as u32, Arc::new(interned.clone()));
            self.steps.push((interned.clone(), puzzle.length(interned.step.twists(), Metric::Htm) as u32));
            self.step_indices.insert(interned, step_index);
            step_index
        });
        (step_index, self.steps[step_index as usize].1)
    }

    pub(super) fn add(&mut self, node: Node) {
        if node.parent != self.newest() {
            self.forks.insert((node.parent, NodeId(self.nodes.len() as u32)));
        }
        self.nodes.push(node);
    }

    /// The children of a node, oldest first.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let next = self.nodes.get(id.index() + 1).filter(|next| next.parent == id);
        let later = self.forks.range((id, NodeId::ROOT)..=(id, NodeId(u32::MAX)));
        next.map(|_| NodeId(id.0 + 1)).into_iter().chain(later.map(|&(_, child)| child))
    }

    /// The node itself, its parent, and so on, short of the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.node(id).parent)).take_while(|&id| id != NodeId::ROOT)
    }

    /// The deepest node that both descend from.
    pub fn common_ancestor(&self, mut a: NodeId, mut b: NodeId) -> NodeId {
        while a != b {
            (a, b) = (a.min(b), self.node(a.max(b)).parent);
        }
        a
    }

    /// The nodes after `from`, up to one that descends from it.
    pub fn path(&self, from: NodeId, to: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(to).take_while(|&id| id != from).collect();
        path.reverse();
        path
    }
}
