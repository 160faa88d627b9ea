//! Searches for the algorithms in `assets/algorithms/searched.txt`, and writes them to standard output.
//!
//! `cargo run -p hypertwist-recon --example algorithms > new.txt`, then move that file into place.

mod last_layer;
mod pairs;

use hypertwist_cube3::Turn;
use hypertwist_recon::cube;
use hypertwist_recon::library::AlgSet;

fn main() {
    println!("// Found by crates/recon/examples/algorithms. Each pair's algorithm also serves in a mirror.");
    let [zbll, cmll] = last_layer::algorithms();
    for (set, algorithms) in [(AlgSet::Pair, pairs::algorithms()), (AlgSet::Zbll, zbll), (AlgSet::Cmll, cmll)]
    {
        println!();
        in_order(algorithms).iter().for_each(|turns| println!("{}: {}", set.word(), cube::print(turns)));
    }
}

fn in_order(mut algorithms: Vec<Vec<Turn>>) -> Vec<Vec<Turn>> {
    algorithms.sort_by_cached_key(|turns| (cube::fingertrick_cost(turns), turns.clone()));
    algorithms.dedup();
    algorithms
}

/// Without a first turn of the top layer, which is added when the algorithm is looked up.
fn without_first_auf(turns: &[Turn]) -> &[Turn] {
    &turns[usize::from(turns.first().is_some_and(|turn| turn.letter() == 'U'))..]
}
