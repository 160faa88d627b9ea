//! Counting the positions of a puzzle that is already built.

use criterion::Criterion;
use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_solve::analysis::{piece_types, positions};

const PUZZLES: [&str; 8] =
    ["3x3x3", "3^4", "hyperskewb", "one-cube-7", "33x33x33", "9^4", "duoprism-100-4-3", "120-cell"];

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let job = Job::default();
    for id in PUZZLES {
        let puzzle = PuzzleSource::find(id, &[]).expect("a built-in").build(&job).expect("built-ins build");
        criterion
            .bench_function(&format!("piece types/{id}"), |bencher| bencher.iter(|| piece_types(&puzzle)));
        criterion.bench_function(&format!("positions/{id}"), |bencher| {
            bencher.iter(|| positions(&puzzle, &job).expect("a count"))
        });
    }
    criterion.final_summary();
}
