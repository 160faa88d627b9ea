//! What one click costs, and a check that has to look for fixes.

use std::sync::Arc;

use criterion::Criterion;
use hypertwist_physical_cube::FaceletInput;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{FaceId, Job, StickerPosition};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for id in ["3x3x3", "7x7x7"] {
        let source = PuzzleSource::find(id, &[]).expect("a built-in");
        let puzzle = Arc::new(source.build(&Job::default()).expect("built-ins build"));
        let scramble = Scrambler::new(1).scramble(&puzzle, None).expect("cubes mix");
        let state = puzzle.after(&puzzle.solved(), scramble);
        let whole = FaceletInput::from_state(puzzle.clone(), &state);
        let (mut five_faces, mut turned) = (whole.clone(), whole);
        puzzle
            .face(FaceId::new(3))
            .slots
            .clone()
            .for_each(|slot| five_faces.paint(StickerPosition::new(slot), None));
        turned.turn_face(FaceId::new(0), 1);

        for (name, mut input) in [("blank", FaceletInput::new(puzzle.clone())), ("five faces", five_faces)] {
            let slot = StickerPosition::new(puzzle.face(FaceId::new(3)).slots.start);
            criterion.bench_function(&format!("paint and undo/{id}, {name}"), |bencher| {
                bencher.iter(|| {
                    input.paint(slot, Some(state.color(slot)));
                    input.undo()
                })
            });
        }
        criterion
            .bench_function(&format!("check/{id}, a turned face"), |bencher| bencher.iter(|| turned.check()));
    }
    criterion.final_summary();
}
