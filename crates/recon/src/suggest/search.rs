//! Searches for the cross and for pairs, following two pieces at a time.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use crate::cube::{Pieces, Turn};

/// The positions of two pieces, as one number.
type Duo = u16;
const DUOS: usize = 24 * 24;
/// For each slot the two cross edges beside it, and then for each slot its pair.
type Node = [Duo; 8];
const BESIDE: [[usize; 2]; 4] = [[4, 5], [5, 6], [6, 7], [7, 4]];

/// Where each face turn takes two edges, and an edge and a corner.
static STEPS: LazyLock<[Vec<[Duo; 18]>; 2]> = LazyLock::new(|| {
    let mut turns = Turn::all_of("URFDLB");
    turns.sort();
    let steps: Vec<_> = turns.into_iter().map(Pieces::steps).collect();
    let row =
        |kind: usize, at: usize| from_fn(|turn| duo([steps[turn][0][at / 24], steps[turn][kind][at % 24]]));
    from_fn(|kind| (0..DUOS).map(|at| row(kind, at)).collect())
});

fn duo([first, second]: [u8; 2]) -> Duo {
    Duo::from(first) * 24 + Duo::from(second)
}

fn node(pieces: &Pieces) -> Node {
    from_fn(|part| {
        duo(if part < 4 { BESIDE[part].map(|edge| pieces.edges[edge]) } else { pieces.pair(part - 4) })
    })
}

/// The fewest turns that bring two parts of a node home. Made on first use, in a few milliseconds.
fn distances(first: usize, second: usize) -> &'static [u8] {
    static TABLES: [[OnceLock<Vec<u8>>; 8]; 8] = [const { [const { OnceLock::new() }; 8] }; 8];
    TABLES[first][second].get_or_init(|| {
        let home = node(&Pieces::SOLVED);
        let (first_steps, second_steps) = (&STEPS[first / 4], &STEPS[second / 4]);
        let mut table = vec![u8::MAX; DUOS * DUOS];
        let mut queue = vec![[home[first], home[second]]];
        table[usize::from(home[first]) * DUOS + usize::from(home[second])] = 0;
        let mut next = 0;
        while let Some([a, b]) = queue.get(next).map(|duos| duos.map(usize::from)) {
            let distance = table[a * DUOS + b] + 1;
            for (&a, &b) in first_steps[a].iter().zip(&second_steps[b]) {
                let entry = &mut table[usize::from(a) * DUOS + usize::from(b)];
                if *entry == u8::MAX {
                    *entry = distance;
                    queue.push([a, b]);
                }
            }
            next += 1;
        }
        table
    })
}

/// How far a search goes. It counts nodes rather than time, so its answers are the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct NodeLimit {
    /// The longest solution.
    pub turns: usize,
    /// How much longer than the shortest a solution may be.
    pub slack: usize,
    /// Positions to expand.
    pub nodes: usize,
}

/// A search for the cross together with some pairs.
pub struct Search {
    start: Node,
    /// Two parts and their table, the likeliest to prune first.
    bounds: Vec<(usize, usize, &'static [u8])>,
    /// The parts that must come home.
    parts: Vec<usize>,
}

struct Run<'a> {
    turns: &'a [Turn],
    nodes: usize,
    path: Vec<Turn>,
    found: Vec<Vec<Turn>>,
}

impl Search {
    /// `slots` index [`masks::PAIRS`](crate::cube::masks::PAIRS); the one to be solved comes first.
    pub fn new(pieces: &Pieces, slots: &[usize]) -> Self {
        let with_edges = slots.iter().flat_map(|&slot| [(slot, slot + 4), ((slot + 2) % 4, slot + 4)]);
        let with_first = slots.iter().skip(1).map(|&slot| (slot.min(slots[0]) + 4, slot.max(slots[0]) + 4));
        let bounds = with_first.chain(with_edges).chain([(0, 2)]);
        Self {
            start: node(pieces),
            bounds: bounds.map(|(first, second)| (first, second, distances(first, second))).collect(),
            parts: (0..4).chain(slots.iter().map(|slot| slot + 4)).collect(),
        }
    }

    /// Solutions that turn only these faces, the shortest first.
    pub fn run(&self, faces: &str, reach: NodeLimit) -> Vec<Vec<Turn>> {
        let mut run =
            Run { turns: &Turn::all_of(faces), nodes: reach.nodes, path: Vec::new(), found: Vec::new() };
        let is_done =
            |run: &Run, length| run.found.first().is_some_and(|best| length > best.len() + reach.slack);
        for length in 1..=reach.turns {
            if !is_done(&run, length) {
                self.descend(&self.start, length as u8, &mut run);
            }
        }
        run.found
    }

    fn descend(&self, node: &Node, left: u8, run: &mut Run) {
        let Some(nodes) = run.nodes.checked_sub(1) else { return };
        run.nodes = nodes;
        let steps = &*STEPS;
        let rows: [&[Duo; 18]; 8] = from_fn(|part| &steps[part / 4][usize::from(node[part])]);
        let last = run.path.last().copied();
        'turns: for &turn in run.turns.iter().filter(|turn| turn.may_follow(last)) {
            let mut furthest = 0;
            for &(first, second, table) in &self.bounds {
                let [a, b] = [first, second].map(|part| usize::from(rows[part][turn.index()]));
                furthest = furthest.max(table[a * DUOS + b]);
                if furthest >= left {
                    continue 'turns;
                }
            }
            let next: Node = rows.map(|row| row[turn.index()]);
            if self.parts.iter().all(|&part| next[part] == node[part]) {
                continue;
            }
            run.path.push(turn);
            if left == 1 {
                run.found.push(run.path.clone());
            } else if furthest > 0 {
                self.descend(&next, left - 1, run);
            }
            run.path.pop();
        }
    }
}
