//! One Cube, whose rings slide.

use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Metric, PiecePosition};

use crate::{after, from_fields, puzzle};

#[test]
fn a_step_moves_one_ring_by_one_sticker() {
    let cube = puzzle("one-cube-2");
    assert_eq!((cube.pieces().len(), cube.cube_size()), (24, None));
    assert_eq!(cube.print_state(&after(&cube, "U")), "UUUURBRRFRFFDDDDLFLLBLBB");
    assert_eq!(cube.print_state(&after(&cube, "R")), "UUUFRRRRFFFDDDDBLLLLUBBB");
}

#[test]
fn three_steps_make_a_quarter_turn_of_a_middle_layer() {
    let (track, rigid) = (puzzle("one-cube-3"), puzzle("3x3"));
    assert_eq!(after(&track, "M3 E6 S3' x"), after(&rigid, "M E2 S' x"));
    assert_eq!(after(&track, "2R U5"), after(&track, "M' U7'"));
}

#[test]
fn all_the_rings_together_are_no_rotation() {
    let cube = puzzle("one-cube-3");
    let twists = cube.parse_moves("3Rw Rv Lv2 y").unwrap();
    assert_eq!(cube.print_moves(&twists), "3Rw x x2' y");
    for (&twist, slides) in twists.iter().zip([true, false, false, false]) {
        assert_eq!((cube.slides(twist), cube.is_rotation(twist)), (slides, !slides));
        let carried = (0..54).filter(|&piece| cube.turns_piece(twist, PiecePosition::new(piece))).count();
        assert_eq!(carried, if slides { 36 } else { 54 });
    }
    assert_ne!(after(&cube, "U 3Rw3"), after(&cube, "U x"));
}

#[test]
fn each_ring_is_a_move() {
    let cube = puzzle("one-cube-3");
    let twists = cube.parse_moves("R5 M Uw x F11").unwrap();
    assert_eq!([Metric::Htm, Metric::Qtm].map(|metric| cube.length(&twists, metric)), [5, 9]);
    assert_eq!(cube.basic_twists().len(), 9 * 11);
    assert!(cube.basic_twists().iter().all(|&twist| cube.moved(twist).count() == 12));
}

#[test]
fn a_scramble_leaves_a_sixth_of_the_stickers_on_their_faces() {
    for id in ["one-cube-2", "one-cube-7"] {
        let (cube, mut scrambler) = (puzzle(id), Scrambler::new(1));
        let solved = cube.solved();
        let at_home = |_| {
            let state = cube.after(&solved, scrambler.scramble(&cube, None).unwrap());
            state.colors().iter().zip(solved.colors()).filter(|(now, then)| now == then).count()
        };
        let share = (0..200).map(at_home).sum::<usize>() as f64 / (200 * cube.stickers().len()) as f64;
        assert!((share - 1.0 / 6.0).abs() < 0.015, "{id}: {share}");
    }
}

#[test]
fn only_an_evenly_cut_cube_can_be_a_track() {
    for (fields, cause) in [
        ("shape: Regular([5, 3]), cuts: [(axes: Faces, layers: 3)]", "a track needs a cube"),
        ("shape: Regular([4, 3, 3]), cuts: [(axes: Cells, layers: 2)]", "a track needs a cube"),
        ("shape: Regular([4, 3]), cuts: [(axes: Vertices, at: [0])]", "a track needs a cube"),
        ("shape: Regular([4, 3]), cuts: [(axes: Faces, at: [0.5])]", "a track needs a cube"),
        ("shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 20)]", "this track has more layers"),
    ] {
        let message = from_fields(&format!("{fields},\nmotion: Track")).unwrap_err();
        assert!(message.contains(&format!("line 3, column 9: {cause}")), "{message}");
    }
}
