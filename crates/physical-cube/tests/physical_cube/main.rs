//! Solve my cube, through its public interface.

mod checking;
mod entering;
mod following;

use std::sync::{Arc, LazyLock};

use hypertwist_physical_cube::{FaceletInput, SIZES, ScanOrder};
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{ColorId, FaceId, Job, Puzzle, State, StickerPosition};

fn cube(size: usize) -> Arc<Puzzle> {
    static CUBES: LazyLock<Vec<Arc<Puzzle>>> = LazyLock::new(|| {
        let build = |size| PuzzleSource::find(&format!("{size}^3"), &[]).ok()?.build(&Job::default()).ok();
        SIZES.map(|size| Arc::new(build(size).expect("a built-in"))).collect()
    });
    CUBES[size - SIZES.start()].clone()
}

fn after(size: usize, moves: &str) -> State {
    let puzzle = cube(size);
    puzzle.after(&puzzle.solved(), puzzle.parse_moves(moves).expect("valid moves"))
}

/// A mixed cube in a random colour scheme, held a random way.
fn real_cube(size: usize, rng: &mut Scrambler) -> State {
    let puzzle = cube(size);
    let twists = puzzle.basic_twists();
    let count = 40 * size + rng.below(2);
    let mixed = puzzle.after(&puzzle.solved(), (0..count).map(|_| twists[rng.below(twists.len())]));
    let held = puzzle.rotated(&mixed, &puzzle.symmetries()[rng.below(24)]);
    let mut scheme = [0, 1, 2, 3, 4, 5];
    (1..6).for_each(|last| scheme.swap(last, rng.below(last + 1)));
    State::from_colors(
        held.colors().iter().map(|color| ColorId::new(scheme[color.index()])).collect::<Vec<_>>(),
    )
}

fn changed(state: &State, change: impl FnOnce(&mut [ColorId])) -> State {
    let mut colors = state.colors().to_vec();
    change(&mut colors);
    State::from_colors(colors)
}

fn misread(state: &State, slot: usize, rng: &mut Scrambler) -> State {
    changed(state, |colors| colors[slot] = ColorId::new((colors[slot].index() + 1 + rng.below(5)) % 6))
}

/// Paints face by face, and skips whatever has been filled in.
fn enter_trustingly(size: usize, state: &State, mut after_each: impl FnMut(&FaceletInput)) -> FaceletInput {
    let mut input = FaceletInput::new(cube(size));
    let faces: Vec<FaceId> = ScanOrder::new(&cube(size)).steps.iter().map(|step| step.face).collect();
    while let Some(slot) = faces.iter().find_map(|&face| input.next_blank(face)) {
        input.paint(slot, Some(state.color(slot)));
        after_each(&input);
    }
    input
}

fn slots(size: usize) -> impl Iterator<Item = StickerPosition> {
    (0..6 * size * size).map(StickerPosition::new)
}

fn shown(input: &FaceletInput) -> State {
    let colors = slots(input.size()).map(|slot| input.shown(slot).color().expect("a complete entry"));
    State::from_colors(colors.collect::<Vec<_>>())
}
