//! What the game's own systems cost in each frame of a twist, in a headless app.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};

fn mid_twist(criterion: &mut Criterion) {
    for id in ["3^4", "120-cell", "33x33x33"] {
        let home = tempfile::tempdir().expect("a folder for the autosave");
        let mut frame = hypertwist::app::headless::frames_in_mid_twist(id, home.path());
        criterion.bench_function(&format!("a frame in mid-twist, {id}"), |bencher| bencher.iter(&mut frame));
    }
}

criterion_group!(benches, mid_twist);
criterion_main!(benches);
