//! One solve by each method, with any table already built.

use criterion::Criterion;
use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_solve::{Method, Request, solve};

const MIXED: &str = "F R' U2 B L D' F2 R U' L2 B' D R2 F' U L' D2 B2 R' U F L2 D' B R";

const CASES: [(&str, &str, Method, &str); 6] = [
    ("general/3x3x3", "3x3x3", Method::General, MIXED),
    ("general/megaminx", "megaminx", Method::General, "(R U F' L2 D BR' U2 BL)9"),
    ("layers/3x3x3", "3x3x3", Method::Layers, MIXED),
    ("optimal/2x2x2", "2x2x2", Method::Optimal, MIXED),
    ("optimal/3^4, 3 twists", "3^4", Method::Optimal, "IUR {2}RO FUR"),
    ("optimal/33x33x33, 2 twists", "33x33x33", Method::Optimal, "9Rw 14Uw'"),
];

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let job = Job::default();
    for (name, id, method, scramble) in CASES {
        let puzzle = PuzzleSource::find(id, &[]).expect("a built-in").build(&job).expect("built-ins build");
        let state = puzzle.after(&puzzle.solved(), puzzle.parse_moves(scramble).expect("valid moves"));
        let request = Request { method, ..Request::new(state) };
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| solve(&puzzle, &request, &job).expect("a solution"))
        });
    }
    criterion.final_summary();
}
