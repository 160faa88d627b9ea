//! Takes the first suggestion again and again on seeded scrambles, timing each part of a keystroke.
//!
//! An argument that is a number sets how many scrambles there are.

use std::time::{Duration, Instant};

use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_recon::{Draft, OwnAlgorithms, Recon};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Notes the quickest of three runs, which leaves out the time lost to other processes.
fn timed<T>(times: &mut Vec<Duration>, work: impl Fn() -> T) -> T {
    let [(first, result), (second, _), (third, _)] = [(); 3].map(|()| {
        let start = Instant::now();
        let result = work();
        (start.elapsed(), result)
    });
    times.push(first.min(second).min(third));
    result
}

fn main() {
    let count = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1_000_u64);
    let (job, own) = (Job::default(), OwnAlgorithms::default());
    let cube = PuzzleSource::find("3x3x3", &[]).expect("a built-in").build(&job).expect("built-ins build");
    let [mut reading, mut stored, mut searched] = [const { Vec::new() }; 3];
    let mut lengths = Vec::new();
    let start = Instant::now();
    hypertwist_recon::prepare();
    println!("preparing: {:.2?}", start.elapsed());
    for seed in 0..count {
        let (mut random, basic) = (ChaCha8Rng::seed_from_u64(seed), cube.basic_twists());
        let twists: Vec<_> = (0..100).map(|_| basic[random.next_u32() as usize % basic.len()]).collect();
        let mut draft = Draft { scramble: cube.print_moves(&twists), ..Draft::default() };
        loop {
            let recon = timed(&mut reading, || Recon::new(&cube, &draft));
            if recon.solved {
                lengths.push(recon.counts.stm);
                break;
            }
            assert!(recon.steps.len() < 12, "no end to {draft:?}");
            let query = recon.suggestion_query(&cube, draft.solution.len()).expect("a new line");
            timed(&mut stored, || query.stored(&own));
            let all = timed(&mut searched, || query.searched(&own, &job)).expect("not cancelled");
            draft.solution = query.accept(&draft.solution, all.first().expect("a suggestion")).0 + "\n";
        }
    }
    let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    println!("{count} solves: a mean of {mean:.2} moves, and at most {}", lengths.iter().max().unwrap_or(&0));
    for (name, mut times) in [("reading", reading), ("stored", stored), ("searched", searched)] {
        times.sort();
        let at = |percent: usize| times[(times.len() - 1) * percent / 100];
        println!("{name}: median {:.2?}, 99th percentile {:.2?}, slowest {:.2?}", at(50), at(99), at(100));
    }
}
