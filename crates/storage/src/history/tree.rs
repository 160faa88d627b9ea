//! Every step ever taken, as a tree that only grows.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Metric, Puzzle, Twist};
use rustc_hash::FxHashMap;

use super::{Author, Entry, Step};

/// A moment in a history, on whichever branch. Points are numbered in the order that they were made.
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
pub(crate) struct Deed {
    pub step: Step,
    pub group: Option<Arc<str>>,
    pub continues: bool,
}

impl Deed {
    pub fn alone(step: Step) -> Self {
        Self { step, group: None, continues: false }
    }

    pub fn group(name: &str, twists: &[Twist]) -> Vec<Self> {
        let name: Arc<str> = name.into();
        let deed = |(index, &twist)| Self {
            step: Step::Twist(twist, Author::Player),
            group: Some(name.clone()),
            continues: index + 1 < twists.len(),
        };
        twists.iter().enumerate().map(deed).collect()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub millis: u64,
    pub parent: NodeId,
    pub depth: u32,
    pub(super) deed: u32,
    pub(super) moves: u32,
    pub(super) phase: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// Each with the moves that it counts for.
    deeds: Vec<(Arc<Deed>, u32)>,
    numbers: FxHashMap<Arc<Deed>, u32>,
    /// Parent and child, wherever the child was not the very next point made.
    forks: BTreeSet<(NodeId, NodeId)>,
}

impl Tree {
    pub(super) fn new() -> Self {
        let deeds = vec![(Deed::alone(Step::Reset).into(), 0)];
        Self { nodes: vec![Node::default()], deeds, numbers: FxHashMap::default(), forks: BTreeSet::new() }
    }

    /// The number of points, with the root.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn newest(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Those from this number on.
    pub fn points_from(&self, first: usize) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (first as u32..self.nodes.len() as u32).map(NodeId)
    }

    pub fn node(&self, point: NodeId) -> &Node {
        &self.nodes[point.index()]
    }

    pub fn deed(&self, point: NodeId) -> &Deed {
        &self.deeds[self.node(point).deed as usize].0
    }

    pub fn entry(&self, point: NodeId) -> Entry<'_> {
        let Deed { step, group, continues } = self.deed(point);
        let time = Duration::from_millis(self.node(point).millis);
        Entry { step, time, group: group.as_deref(), continues: *continues }
    }

    /// The deed's number, and the moves that it counts for.
    pub(super) fn learn(&mut self, deed: &Deed, puzzle: &Puzzle) -> (u32, u32) {
        let number = self.numbers.get(deed).copied().unwrap_or_else(|| {
            let (number, deed) = (self.deeds.len() as u32, Arc::new(deed.clone()));
            self.deeds.push((deed.clone(), puzzle.length(deed.step.twists(), Metric::Htm) as u32));
            self.numbers.insert(deed, number);
            number
        });
        (number, self.deeds[number as usize].1)
    }

    pub(super) fn add(&mut self, node: Node) {
        if node.parent != self.newest() {
            self.forks.insert((node.parent, NodeId(self.nodes.len() as u32)));
        }
        self.nodes.push(node);
    }

    /// Oldest first.
    pub fn children(&self, point: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let next = self.nodes.get(point.index() + 1).filter(|next| next.parent == point);
        let later = self.forks.range((point, NodeId::ROOT)..=(point, NodeId(u32::MAX)));
        next.map(|_| NodeId(point.0 + 1)).into_iter().chain(later.map(|&(_, child)| child))
    }

    /// The point itself, its parent, and so on, short of the root.
    pub fn ancestry(&self, point: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(point), |&point| Some(self.node(point).parent))
            .take_while(|&point| point != NodeId::ROOT)
    }

    /// The last point that lies on the way to both.
    pub fn meeting(&self, mut a: NodeId, mut b: NodeId) -> NodeId {
        while a != b {
            (a, b) = (a.min(b), self.node(a.max(b)).parent);
        }
        a
    }

    /// The points after `from`, up to one that descends from it.
    pub fn path(&self, from: NodeId, to: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestry(to).take_while(|&point| point != from).collect();
        path.reverse();
        path
    }
}
