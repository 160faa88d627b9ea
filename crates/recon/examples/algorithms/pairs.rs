//! The easiest ways to solve a right-hand pair from every place that its two pieces can be in.

use hypertwist_recon::cube::{self, Pieces, Turn};
use hypertwist_recon::search::{NodeLimit, Search};

use crate::{in_order, without_first_top_turn};

const FACES: [(&str, usize); 5] = [("UR", 13), ("URF", 11), ("URL", 11), ("URD", 10), ("URLF", 10)];
const NODES: usize = 150_000;
/// For a case with every other slot solved, and with every other slot open.
const KEPT: [usize; 2] = [2, 1];

pub fn algorithms() -> Vec<Vec<Turn>> {
    let mut all = Vec::new();
    let cross_edges = 4..8;
    for slot in 0..2 {
        let [edge_home, corner_home] = Pieces::SOLVED.pair(slot);
        let edge = usize::from(edge_home);
        let corner = usize::from(corner_home / 3);
        let places = (0..24)
            .filter(|at| !cross_edges.contains(&(at % 12)))
            .flat_map(|at| (0..24).map(move |to| (at, to)));
        for (edge_at, corner_at) in places.filter(|&places| places != (edge_home, corner_home)) {
            // The other angles of a case are one turn of the top layer away.
            let is_first_angle =
                if corner_at < 12 { corner_at / 3 == 1 } else { edge_at % 12 == 0 || edge_at % 12 > 3 };
            if !is_first_angle {
                continue;
            }
            let mut pieces = Pieces::SOLVED;
            (pieces.edges[edge], pieces.corners[corner]) = (edge_at, corner_at);
            let is_free = |&other: &usize| {
                let [edge, corner] = Pieces::SOLVED.pair(other);
                other != slot && edge != edge_at % 12 && corner / 3 != corner_at / 3
            };
            let full: Vec<usize> = [slot].into_iter().chain((0..4).filter(is_free)).collect();
            for (slots, kept) in [&full[..], &[slot]].into_iter().zip(KEPT) {
                all.extend(easiest(&Search::new(&pieces, slots)).into_iter().take(kept));
            }
        }
    }
    all
}

fn easiest(search: &Search) -> Vec<Vec<Turn>> {
    let mut found: Vec<_> = FACES
        .iter()
        .flat_map(|&(faces, turns)| search.run(faces, NodeLimit { turns, slack: 2, nodes: NODES }))
        .collect();
    if found.is_empty() {
        found = search.run("URFDLB", NodeLimit { turns: 12, slack: 0, nodes: usize::MAX });
    }
    let found = in_order(found.iter().map(|turns| without_first_top_turn(turns).to_vec()).collect());
    // A second choice that is much harder is no choice.
    let limit = cube::effort(&found[0]) + 25;
    found.into_iter().take_while(|turns| cube::effort(turns) <= limit).collect()
}
