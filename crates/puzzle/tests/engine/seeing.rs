//! Lenses, hints, view turns, faded stickers and colour-blind colours.

use glam::{Mat3, Vec2, Vec3};
use hypertwist_puzzle::StickerPosition;
use hypertwist_puzzle::color::{Rgb, color_blind_safe, oklab};
use hypertwist_puzzle::view::{Camera, Projection, ProjectionSettings, PuzzleMesh};

use crate::properties::PUZZLES;
use crate::{after, puzzle};

#[test]
fn a_click_passes_through_faded_stickers_to_the_middle_of_a_cell() {
    let cube = puzzle("6^4");
    let model = PuzzleMesh::new(&cube);
    let projection = Projection::new(&Camera::home(&cube), model.lens);
    let solid = |slot: StickerPosition| cube.piece(cube.sticker(slot).piece).slots.len() == 1;
    let grid = (-40..40).flat_map(|x| (-40..40).map(move |y| Vec2::new(x as f32, y as f32) / 40.0));
    let picked: Vec<StickerPosition> =
        grid.filter_map(|at| Some(model.pick_where(&cube, &projection, at, solid)?.slot)).collect();
    assert!(picked.iter().all(|&slot| solid(slot)));
    let mut stickers = picked.iter().map(|&slot| cube.sticker(slot));
    assert!(stickers.any(|sticker| sticker.centre.distance(cube.face(sticker.face).centre) < 0.15));
}

#[test]
fn an_adjusted_lens_keeps_both_eyes_outside_the_puzzle() {
    for puzzle in ["3x3", "2^4", "hyperskewb"].map(puzzle) {
        let model = PuzzleMesh::new(&puzzle);
        let usual = model.lens;
        assert_eq!(
            ProjectionSettings::adjusted(
                &puzzle,
                usual.cell_size,
                usual.sticker_size,
                usual.eye_4d,
                usual.eye_3d
            ),
            usual
        );
        let extremes = [f32::NAN, -1.0, 0.7, f32::INFINITY];
        for (size, eye) in extremes.into_iter().flat_map(|size| extremes.map(|eye| (size, eye))) {
            let lens = ProjectionSettings::adjusted(&puzzle, size, size, eye, eye);
            let mut camera = Camera::home(&puzzle);
            if puzzle.dimension() == 4 {
                camera.rotate_4d_by(Vec2::new(0.5, 0.3));
            }
            let projection = Projection::new(&camera, lens);
            for vertex in &model.vertices {
                let point = lens.shrink(vertex.position, vertex.sticker_centre, vertex.cell_centre);
                assert!((projection.rotation * point).w < lens.eye_4d, "{lens:?}");
                assert!(projection.to_picture(point).length() < lens.eye_3d, "{lens:?}");
            }
        }
    }
}

#[test]
fn hints_float_outside_their_stickers_and_face_inwards() {
    for puzzle in PUZZLES.iter().filter(|puzzle| puzzle.dimension() == 3) {
        let model = PuzzleMesh::new(puzzle);
        let mut hinted = vec![false; puzzle.stickers().len()];
        for triangle in model.hint_indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| model.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| corner.position.truncate());
            let normal = puzzle.face(puzzle.stickers()[corners[0].part as usize].face).plane.normal.as_vec4();
            assert!(corners.iter().all(|corner| corner.is_hint() && corner.normal == -normal));
            assert!((b - a).cross(c - a).dot(normal.truncate()) < 1e-7, "{}", puzzle.id());
            assert!((1.0..=model.hint_reach).contains(&a.length()), "{}", puzzle.id());
            hinted[corners[0].part as usize] = true;
        }
        assert!(!hinted.contains(&false), "{}", puzzle.id());
    }
}

#[test]
fn view_turns_are_whole_rotations() {
    for (id, moves) in
        [("3x3", ["y", "y'", "y2"]), ("one-cube-3", ["y", "y'", "y2"]), ("3^4", ["xz", "zx", "xz2"])]
    {
        let cube = puzzle(id);
        let turns = cube.view_turns();
        let states =
            [turns.left, turns.right, turns.far_side].map(|twists| cube.after(&cube.solved(), twists));
        assert_eq!(states, moves.map(|moves| after(&cube, moves)), "{id}");
    }
    for puzzle in PUZZLES.iter().filter(|puzzle| puzzle.dimension() == 3) {
        let turns = puzzle.view_turns();
        assert!(!turns.left.is_empty() && !turns.far_side.is_empty(), "{}", puzzle.id());
        let there_and_back = [turns.left, turns.right].concat();
        assert!(there_and_back.iter().chain(&turns.far_side).all(|&twist| puzzle.is_rotation(twist)));
        assert_eq!(puzzle.after(&puzzle.solved(), there_and_back), puzzle.solved());
    }
}

/// Full colour vision and the three dichromacies of Machado, Oliveira and Fernandes (2009), by rows.
const VISIONS: [[f32; 9]; 4] = [
    [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
    [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
    [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
    [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
];

fn least_contrast(scheme: &[Rgb]) -> f32 {
    let seen = |rgb: Rgb, vision: &[f32; 9]| {
        let light = Vec3::from(rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2)));
        let light = (Mat3::from_cols_array(vision).transpose() * light).clamp(Vec3::ZERO, Vec3::ONE);
        oklab(light.to_array().map(|channel| (channel.powf(1.0 / 2.2) * 255.0).round() as u8))
    };
    let pairs = (0..scheme.len()).flat_map(|a| (0..a).map(move |b| (scheme[a], scheme[b])));
    let contrasts =
        pairs.flat_map(|(a, b)| VISIONS.map(|vision| seen(a, &vision).distance(seen(b, &vision))));
    contrasts.fold(1.0, f32::min)
}

#[test]
fn the_safe_scheme_stays_distinct_for_colour_blind_players() {
    for (id, least) in [
        ("pyraminx", 0.14),
        ("3x3", 0.13),
        ("fto", 0.11),
        ("3^4", 0.11),
        ("megaminx", 0.07),
        ("120-cell", 0.01),
    ] {
        let puzzle = puzzle(id);
        let usual: Vec<Rgb> = puzzle.colors().iter().map(|color| color.rgb).collect();
        let safe = color_blind_safe(&puzzle);
        assert_eq!(safe.len(), usual.len());
        assert!(least_contrast(&safe) > least_contrast(&usual).max(least), "{id}: {}", least_contrast(&safe));
        if safe.len() <= 8 {
            assert!(
                safe.iter().zip(usual).all(|(&safe, usual)| oklab(safe).distance(oklab(usual)) < 0.2),
                "{id}"
            );
        }
    }
}

#[test]
fn each_hidden_face_of_a_cube_has_hints_in_sight_from_home() {
    let cube = puzzle("3x3");
    let model = PuzzleMesh::new(&cube);
    let projection = Projection::new(&Camera::home(&cube), model.lens);
    for face in cube.faces().iter().filter(|face| "DLB".contains(&face.name)) {
        let hints = model.vertices.iter().filter(|v| v.is_hint() && face.slots.contains(&(v.part as usize)));
        let beside = hints
            .clone()
            .filter(|v| model.pick(&cube, &projection, projection.to_stage(v.position)).is_none());
        let share = beside.count() as f32 / hints.count() as f32;
        assert!(share > 0.25, "{}: {share}", face.name);
    }
}
