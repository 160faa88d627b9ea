//! A list of 100,000 times: opening it, adding to it and editing it.

use criterion::Criterion;
use hypertwist_storage::DataDir;
use hypertwist_storage::times::{Penalty, Solve, SolveKind, Times, TimesFile};
use serde_json::{Value, json};

const SCRAMBLE: &str = "F R' U2 B L D' F2 R U' L2 B' D R2 F' U L' D2 B2 R' U";

/// All that the interface asks for.
fn show(times: &Times) -> usize {
    let list = times.in_use("3x3x3", SolveKind::Real).expect("the imported list");
    list.statistics().count() + list.trend().len() + list.histogram().counts.len()
}

fn main() {
    let row = |n: u64| json!([[0, 9000 + n * n % 7919], SCRAMBLE, "", 1_600_000_000 + 60 * n]);
    let export = json!({ "session1": (0..100_000).map(row).collect::<Value>() }).to_string();
    let folder = tempfile::tempdir().expect("a folder");
    let data_dir = DataDir::at(folder.path());
    let mut times = Times::open(&data_dir);
    let imported = times.import(TimesFile::parse(&export).expect("a valid export"));
    assert_eq!((imported.added, times.is_saved()), (100_000, true));
    let first = times.list(imported.lists[0]).and_then(|list| list.solve_id(0)).expect("a first solve");

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("times/open and show", |bencher| bencher.iter(|| show(&Times::open(&data_dir))));
    criterion.bench_function("times/show again", |bencher| bencher.iter(|| show(&times)));
    criterion.bench_function("times/change the oldest penalty and show", |bencher| {
        bencher.iter(|| {
            times.set_penalty(first, Penalty::PLUS_TWO);
            show(&times)
        })
    });
    criterion.bench_function("times/add and show", |bencher| {
        bencher.iter(|| {
            times.add(
                "3x3x3",
                SolveKind::Real,
                Solve { ms: 12_345, scramble: SCRAMBLE.into(), ..Solve::default() },
            );
            show(&times)
        })
    });
    criterion.final_summary();
}
