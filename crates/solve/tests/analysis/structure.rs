//! Piece types, orbits, and which states are within reach.

use hypertwist_puzzle::{Job, State, StickerPosition};
use hypertwist_solve::analysis::{Analysis, Orbit, piece_types};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{from_fields, puzzle};

#[test]
fn pieces_have_the_names_that_players_use() {
    let tips = from_fields("shape: Regular([4, 3]), cuts: [(axes: Vertices, at: [0.9])]");
    for (puzzle, expected) in [
        (puzzle("3x3x3"), "8 corners, 12 edges, 6 centres"),
        (puzzle("fto"), "6 corners, 12 edges, 24 centres"),
        (puzzle("dino"), "12 edges"),
        (puzzle("hyperskewb"), "32 3-colour pieces, 72 1-colour pieces"),
        (puzzle("one-cube-3"), "54 stickers"),
        (tips, "1 6-colour piece, 8 corners"),
    ] {
        let types: Vec<_> =
            piece_types(&puzzle).iter().map(|kind| format!("{} {}", kind.count, kind.name)).collect();
        assert_eq!(types.join(", "), expected);
    }
    assert_eq!(piece_types(&puzzle("5^4"))[3].sets, [8, 48, 64, 96]);
}

#[test]
fn a_hypercubes_orientations_do_not_commute() {
    let puzzle = puzzle("3^4");
    let analysis = Analysis::new(&puzzle, &Job::default()).unwrap();
    let free = analysis.orbits().iter().filter_map(|orbit| {
        Some((orbit.places().len(), orbit.orientations().order(), orbit.invariants()?.orientation_sums()))
    });
    assert_eq!(free.collect::<Vec<_>>(), [(24, 2, 2), (16, 12, 3), (32, 6, 2)]);
}

#[test]
fn whatever_the_generators_make_is_within_reach() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for id in ["4x4x4", "5x5x5", "skewb", "helicopter", "3^4", "hyperskewb", "one-cube-3"] {
        let puzzle = puzzle(id);
        let analysis = Analysis::new(&puzzle, &Job::default()).unwrap();
        let mut state = puzzle.solved();
        for _ in 0..100 {
            let twists = analysis.generators();
            puzzle.apply(&mut state, twists[random.next_u32() as usize % twists.len()]);
            assert!(analysis.reaches(&state), "{id}");
        }
    }
}

#[test]
fn a_cubes_invariants_are_linked() {
    let puzzle = puzzle("3x3x3");
    let analysis = Analysis::new(&puzzle, &Job::default()).unwrap();
    let [edges, corners] =
        [2, 3].map(|width| analysis.orbits().iter().find(|orbit| orbit.width() == width).unwrap());
    let two_of = |orbit: &Orbit| {
        let (first, second) = orbit.slots().split_at(orbit.width());
        first.iter().copied().zip(second.iter().copied()).collect::<Vec<_>>()
    };
    let reaches = |swaps: &[_]| {
        let mut colors = puzzle.solved().colors().to_vec();
        swaps
            .iter()
            .for_each(|&(a, b): &(StickerPosition, StickerPosition)| colors.swap(a.index(), b.index()));
        analysis.reaches(&State::from_colors(colors))
    };
    assert!(!reaches(&two_of(edges)) && !reaches(&two_of(corners)));
    assert!(reaches(&[two_of(edges), two_of(corners)].concat()));
    let flip = |piece: &[StickerPosition]| (piece[0], piece[1]);
    let flips: Vec<_> = edges.places().map(flip).collect();
    assert!(!reaches(&flips[..1]) && reaches(&flips[..2]));
    assert!(!reaches(&[flip(corners.slots())]));
    assert!(!analysis.reaches(&State::from_colors([])));
}
