//! Searches for the cross and for pairs, following two pieces at a time.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use hypertwist_cube3::{Cube, Face, Turn};

use crate::cube::pair_positions;

/// The [positions](hypertwist_cube3::Cubies::positions) of two pieces, as one number.
type PairCoord = u16;
const COORDS: usize = 24 * 24;
/// A node has eight parts: for each slot the two cross edges beside it, and then for each slot its pair.
type Node = [PairCoord; 8];
/// The cross edges beside each slot, as indices of a [`Cube`]'s edges.
const CROSS_EDGES: [[usize; 2]; 4] = [[5, 4], [4, 7], [7, 6], [6, 5]];

/// Where each face turn takes two edges, and an edge and a corner.
static MOVE_TABLES: LazyLock<[Vec<[PairCoord; 18]>; 2]> = LazyLock::new(|| {
    let turns = Face::ALL.into_iter().flat_map(|face| [1, 2, 3].map(|count| Turn::outer(face).times(count)));
    let moves: Vec<_> =
        turns.map(Cube::of_turn).map(|cube| [cube.edges.move_table(), cube.corners.move_table()]).collect();
    let row = |kind: usize, at: usize| {
        from_fn(|turn| pair_coord([moves[turn][0][at / 24], moves[turn][kind][at % 24]]))
    };
    from_fn(|kind| (0..COORDS).map(|at| row(kind, at)).collect())
});

/// A face turn's column in the move tables.
fn column(turn: Turn) -> usize {
    3 * turn.face.index() + usize::from(turn.quarters) - 1
}

fn pair_coord([first, second]: [u8; 2]) -> PairCoord {
    PairCoord::from(first) * 24 + PairCoord::from(second)
}

fn node(cube: &Cube) -> Node {
    let edges = cube.edges.positions();
    from_fn(|part| {
        pair_coord(if part < 4 {
            CROSS_EDGES[part].map(|edge| edges[edge])
        } else {
            pair_positions(cube, part - 4)
        })
    })
}

/// The pruning table for two parts of a node: the fewest turns that solve both. It is made on first use.
fn distances(first: usize, second: usize) -> &'static [u8] {
    static TABLES: [[OnceLock<Vec<u8>>; 8]; 8] = [const { [const { OnceLock::new() }; 8] }; 8];
    TABLES[first][second].get_or_init(|| {
        let home = node(&Cube::solved());
        let (first_moves, second_moves) = (&MOVE_TABLES[first / 4], &MOVE_TABLES[second / 4]);
        let mut table = vec![u8::MAX; COORDS * COORDS];
        let mut queue = vec![[home[first], home[second]]];
        table[usize::from(home[first]) * COORDS + usize::from(home[second])] = 0;
        let mut next = 0;
        while let Some([a, b]) = queue.get(next).map(|coords| coords.map(usize::from)) {
            let distance = table[a * COORDS + b] + 1;
            for (&a, &b) in first_moves[a].iter().zip(&second_moves[b]) {
                let entry = &mut table[usize::from(a) * COORDS + usize::from(b)];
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
    pruning_tables: Vec<(usize, usize, &'static [u8])>,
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
    pub fn new(cube: &Cube, slots: &[usize]) -> Self {
        let with_edges = slots.iter().flat_map(|&slot| [(slot, slot + 4), ((slot + 2) % 4, slot + 4)]);
        let with_first = slots.iter().skip(1).map(|&slot| (slot.min(slots[0]) + 4, slot.max(slots[0]) + 4));
        let pruning_tables = with_first.chain(with_edges).chain([(0, 2)]);
        Self {
            start: node(cube),
            pruning_tables: pruning_tables
                .map(|(first, second)| (first, second, distances(first, second)))
                .collect(),
            parts: (0..4).chain(slots.iter().map(|slot| slot + 4)).collect(),
        }
    }

    /// Solutions that turn only these faces, the shortest first.
    pub fn run(&self, faces: &str, limit: NodeLimit) -> Vec<Vec<Turn>> {
        let mut run =
            Run { turns: &Turn::all_of(faces), nodes: limit.nodes, path: Vec::new(), found: Vec::new() };
        let is_done =
            |run: &Run, length| run.found.first().is_some_and(|best| length > best.len() + limit.slack);
        for length in 1..=limit.turns {
            if !is_done(&run, length) {
                self.descend(&self.start, length as u8, &mut run);
            }
        }
        run.found
    }

    fn descend(&self, node: &Node, left: u8, run: &mut Run) {
        let Some(nodes) = run.nodes.checked_sub(1) else { return };
        run.nodes = nodes;
        let moves = &*MOVE_TABLES;
        let rows: [&[PairCoord; 18]; 8] = from_fn(|part| &moves[part / 4][usize::from(node[part])]);
        let last = run.path.last().copied();
        'turns: for &turn in run.turns.iter().filter(|turn| turn.may_follow(last)) {
            let (column, mut lower_bound) = (column(turn), 0);
            for &(first, second, table) in &self.pruning_tables {
                let [a, b] = [first, second].map(|part| usize::from(rows[part][column]));
                lower_bound = lower_bound.max(table[a * COORDS + b]);
                if lower_bound >= left {
                    continue 'turns;
                }
            }
            let next: Node = rows.map(|row| row[column]);
            if self.parts.iter().all(|&part| next[part] == node[part]) {
                continue;
            }
            run.path.push(turn);
            if left == 1 {
                run.found.push(run.path.clone());
            } else if lower_bound > 0 {
                self.descend(&next, left - 1, run);
            }
            run.path.pop();
        }
    }
}
