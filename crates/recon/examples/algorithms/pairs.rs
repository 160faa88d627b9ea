//! The easiest ways to solve a right-hand pair from every place that its two pieces can be in.

use hypertwist_cube3::{Cube, Cubies, Turn};
use hypertwist_recon::cube::{self, PAIR_PIECES};
use hypertwist_recon::search::{NodeLimit, Search};

use crate::{in_order, without_first_auf};

const FACES: [(&str, usize); 5] = [("UR", 13), ("URF", 11), ("URL", 11), ("URD", 10), ("URLF", 10)];
const NODES: usize = 150_000;
/// The algorithms kept for a case: with every other slot solved, and with every other slot open.
const KEPT: [usize; 2] = [2, 1];

pub fn algorithms() -> Vec<Vec<Turn>> {
    /// The places of URF among the corners and of UF among the edges, and those of the cross.
    const URF: usize = 0;
    const UF: usize = 1;
    const CROSS_EDGES: std::ops::Range<usize> = 4..8;
    let mut all = Vec::new();
    for (slot, [edge, corner]) in PAIR_PIECES.into_iter().enumerate().take(2) {
        let positions = (0..24).flat_map(|edge_at| (0..24).map(move |corner_at| (edge_at, corner_at)));
        for (edge_at, corner_at) in positions {
            let (edge_place, corner_place) = (edge_at / 2, corner_at / 3);
            let pieces =
                Cube { edges: with_piece_at(edge, edge_at), corners: with_piece_at(corner, corner_at) };
            // The other angles of a case are one turn of the top layer away.
            let is_first_angle =
                if corner_place < 4 { corner_place == URF } else { edge_place == UF || edge_place > 3 };
            if !is_first_angle || CROSS_EDGES.contains(&edge_place) || pieces == Cube::solved() {
                continue;
            }
            let is_free = |&other: &usize| {
                let [edge, corner] = PAIR_PIECES[other];
                other != slot && edge != edge_place && corner != corner_place
            };
            let full: Vec<usize> = [slot].into_iter().chain((0..4).filter(is_free)).collect();
            for (slots, kept) in [&full[..], &[slot]].into_iter().zip(KEPT) {
                all.extend(easiest(&Search::new(&pieces, slots)).into_iter().take(kept));
            }
        }
    }
    all
}

/// Solved pieces, but for one that is swapped into a position. The search ignores the piece that it displaces.
fn with_piece_at<const N: usize, const SIDES: usize>(piece: usize, position: usize) -> Cubies<N, SIDES> {
    let mut cubies = Cubies::solved();
    cubies.pieces.swap(piece, position / SIDES);
    cubies.orientations[position / SIDES] = (position % SIDES) as u8;
    cubies
}

fn easiest(search: &Search) -> Vec<Vec<Turn>> {
    let mut found: Vec<_> = FACES
        .iter()
        .flat_map(|&(faces, turns)| search.run(faces, NodeLimit { turns, slack: 2, nodes: NODES }))
        .collect();
    if found.is_empty() {
        found = search.run("URFDLB", NodeLimit { turns: 12, slack: 0, nodes: usize::MAX });
    }
    let found = in_order(found.iter().map(|turns| without_first_auf(turns).to_vec()).collect());
    // A second choice that is much harder is no choice.
    let limit = cube::fingertrick_cost(&found[0]) + 25;
    found.into_iter().take_while(|turns| cube::fingertrick_cost(turns) <= limit).collect()
}
