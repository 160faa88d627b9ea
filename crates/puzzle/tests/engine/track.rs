//! One Cube, whose rings slide.

use glam::{Vec3, Vec4Swizzles};
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::view::{PuzzleMesh, Vertex};
use hypertwist_puzzle::{Metric, PiecePosition, Twist};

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

#[test]
fn whole_steps_lay_a_sticker_exactly_on_another() {
    let cube = puzzle("one-cube-3");
    let model = PuzzleMesh::new(&cube);
    let of_part = |part: usize| {
        model.vertices.iter().filter(move |vertex| vertex.part as usize == part && !vertex.is_hint())
    };
    for twist in cube.parse_moves("R U2' M7 B13").unwrap() {
        let axis = cube.axis_of(twist).direction.as_vec4().xyz();
        for (from, to) in cube.moved(twist) {
            for vertex in of_part(from.index()) {
                let (point, normal) =
                    model.track.unwrap().slide(vertex.position.xyz(), axis, twist.amount.into());
                let lies_there = |other: &Vertex| {
                    other.position.xyz().distance(point) < 1e-5 && other.normal.xyz().distance(normal) < 1e-4
                };
                assert!(of_part(to.index()).any(lies_there), "{}", cube.print_move(twist));
            }
        }
    }
}

#[test]
fn a_sliding_sticker_stays_outside_the_body() {
    let cube = puzzle("one-cube-2");
    let model = PuzzleMesh::new(&cube);
    let (track, twist): (_, Twist) = (model.track.unwrap(), cube.parse_moves("R").unwrap()[0]);
    let core = Vec3::splat(track.half_width - track.radius);
    for triangle in model.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| model.vertices[index as usize]);
        let part = corners[0].part as usize;
        if part >= 24 || !cube.turns_piece(twist, PiecePosition::new(part)) {
            continue;
        }
        for steps in (0..10).map(|tenths| tenths as f32 / 10.0) {
            let [a, b, c] = corners.map(|vertex| track.slide(vertex.position.xyz(), Vec3::X, steps).0);
            for point in [a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0] {
                assert!(point.distance(point.clamp(-core, core)) > track.radius, "at {steps} steps");
            }
        }
    }
}
