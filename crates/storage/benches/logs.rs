//! Opening and writing a MagicCube4D log of a million twists.

use criterion::Criterion;
use hypertwist_puzzle::Job;
use hypertwist_storage::files;

const TWISTS: u64 = 1_000_000;

fn main() {
    let write_move = |index: u64| {
        let random = index.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(index) >> 20;
        let (cell, element, mask) = (random % 8, random / 8 % 26, random / 208 % 7 + 1);
        format!("{},{},{mask}\n", 27 * cell + element, if index.is_multiple_of(3) { -1 } else { 1 })
    };
    let [scramble, solve] = [0..50, 50..50 + TWISTS].map(|moves| moves.map(write_move).collect::<String>());
    let view = "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1";
    let folder = tempfile::tempdir().expect("a folder");
    let [path, copy] = ["long.log", "copy.log"].map(|name| folder.path().join(name));
    std::fs::write(&path, format!("MagicCube4D 3 2 0 {{4,3,3}} 3\n{view}\n*\n{scramble}m| {solve}.\n"))
        .expect("room for the log");

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let open = || files::open(&path, &Job::default()).expect("the log is sound");
    criterion.bench_function("open/a .log of a million twists", |bencher| bencher.iter(open));
    let save = open();
    criterion.bench_function("write/a .log of a million twists", |bencher| {
        bencher.iter(|| {
            files::write(&save, &copy).expect("room for the log");
            std::fs::remove_file(&copy)
        })
    });
    criterion.final_summary();
}
