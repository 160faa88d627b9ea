//! Building the largest puzzles, and looking at them.

use criterion::Criterion;
use glam::Vec2;
use hypertwist_puzzle::catalogue::{self, PuzzleSource};
use hypertwist_puzzle::{Job, Puzzle};
use hypertwist_view::{Camera, Projection, PuzzleMesh, grip_at, picture};

fn build(source: &PuzzleSource) -> Puzzle {
    source.build(&Job::default()).expect("built-ins build")
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let find = |id| PuzzleSource::find(id, &[]).expect("a built-in");
    for id in ["3^4", "33x33x33", "120-cell"] {
        let (source, puzzle) = (find(id), build(&find(id)));
        criterion.bench_function(&format!("build/{id}"), |bencher| bencher.iter(|| build(&source)));
        criterion.bench_function(&format!("model/{id}"), |bencher| bencher.iter(|| PuzzleMesh::new(&puzzle)));
    }

    let puzzle = build(&find("120-cell"));
    let mesh = PuzzleMesh::new(&puzzle);
    let projection = Projection::new(&Camera::home(&puzzle), mesh.settings);
    let mut spiral = (0..100).map(|i| Vec2::from_angle(i as f32 * 2.4) * i as f32 / 100.0).cycle();
    criterion.bench_function("pick/120-cell", |bencher| {
        bencher.iter(|| grip_at(&puzzle, mesh.pick(&puzzle, &projection, spiral.next()?)?))
    });

    let thumbnail = |source: &PuzzleSource| {
        let puzzle = build(source);
        picture(&puzzle, &puzzle.solved(), 192)
    };
    criterion.bench_function("build and picture/the whole list", |bencher| {
        bencher.iter(|| catalogue::entries().iter().map(thumbnail).collect::<Vec<_>>())
    });
    criterion.final_summary();
}
