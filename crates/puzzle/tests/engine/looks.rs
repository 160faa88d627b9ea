//! Default colours, first views and pictures.

use std::collections::HashSet;

use glam::Vec2;
use hypertwist_puzzle::color::oklab;
use hypertwist_puzzle::view::{Camera, Projection, PuzzleMesh, picture};
use hypertwist_puzzle::{Face, Puzzle};

use crate::properties::PUZZLES;
use crate::{after, from_fields, puzzle};

/// The least difference in colour between any two faces, and between any two neighbours on a regular shape.
fn contrasts(puzzle: &Puzzle) -> [f32; 2] {
    let faces = puzzle.faces();
    let pairs = (0..faces.len()).flat_map(|a| (0..a).map(move |b| [&faces[a], &faces[b]]));
    let nearness = |[a, b]: &[&Face; 2]| a.plane.normal.dot(b.plane.normal);
    let nearest = pairs.clone().map(|pair| nearness(&pair)).fold(-1.0, f64::max);
    let contrast = |pair: [&Face; 2]| {
        let [a, b] = pair.map(|face| oklab(puzzle.color(face.color).rgb));
        a.distance(b)
    };
    let neighbours = pairs.clone().filter(|pair| nearness(pair) > nearest - 1e-6);
    [pairs.map(contrast).fold(1.0, f32::min), neighbours.map(contrast).fold(1.0, f32::min)]
}

#[test]
fn every_regular_shape_builds_in_colours_that_can_be_told_apart() {
    for (symbol, sides, faces, apart) in [
        ("3, 3", "Faces", 4, 0.2),
        ("4, 3", "Faces", 6, 0.15),
        ("3, 4", "Faces", 8, 0.15),
        ("5, 3", "Faces", 12, 0.1),
        ("3, 5", "Faces", 20, 0.09),
        ("3, 3, 3", "Cells", 5, 0.2),
        ("4, 3, 3", "Cells", 8, 0.15),
        ("3, 3, 4", "Cells", 16, 0.1),
        ("3, 4, 3", "Cells", 24, 0.08),
        ("5, 3, 3", "Cells", 120, 0.04),
        ("3, 3, 5", "Vertices", 600, 0.02),
    ] {
        let puzzle =
            from_fields(&format!("shape: Regular([{symbol}]), cuts: [(axes: {sides}, at: [0.97])]")).unwrap();
        let [any, neighbours] = contrasts(&puzzle);
        assert_eq!(puzzle.colors().len(), faces);
        assert!(any > apart && neighbours > 0.14, "{symbol}: {any}, {neighbours}");
        assert!(puzzle.colors().iter().all(|color| oklab(color.rgb).x > 0.5), "{symbol}");
    }
}

#[test]
fn default_colours_keep_away_from_those_given() {
    let fields = r##"shape: Regular([3, 3]), cuts: [(axes: Vertices, layers: 2)], colors: {"C": "#fff"}"##;
    let puzzle = from_fields(fields).unwrap();
    assert_eq!(puzzle.colors()[2].rgb, [255; 3]);
    assert!(contrasts(&puzzle)[0] > 0.2);
}

#[test]
fn every_puzzle_opens_square_and_fills_the_stage() {
    for puzzle in &*PUZZLES {
        let (camera, model) = (Camera::home(puzzle), PuzzleMesh::new(puzzle));
        assert!(camera.nearest_hold(puzzle).1.is_empty(), "{}", puzzle.id());
        let projection = Projection::new(&camera, model.lens);
        let shown =
            model.vertices.iter().filter(|v| !v.is_hint() && !projection.hides(v.normal, v.cell_centre));
        let placed = shown.map(|v| model.lens.shrink(v.position, v.sticker_centre, v.cell_centre));
        let reach = placed.map(|point| projection.to_stage(point).length()).fold(0.0, f32::max);
        assert!((0.85..1.12).contains(&reach), "{}: {reach}", puzzle.id());
    }
}

#[test]
fn a_4d_puzzle_opens_with_all_but_the_nearest_cell_in_sight() {
    for puzzle in PUZZLES.iter().filter(|puzzle| puzzle.dimension() == 4 && puzzle.faces().len() < 20) {
        let model = PuzzleMesh::new(puzzle);
        let projection = Projection::new(&Camera::home(puzzle), model.lens);
        let grid = (-25..25).flat_map(|x| (-25..25).map(move |y| Vec2::new(x as f32, y as f32) / 25.0));
        let hits = grid.filter_map(|at| model.pick(puzzle, &projection, at));
        let seen: HashSet<_> = hits.map(|hit| puzzle.sticker(hit.slot).face).collect();
        let facing = puzzle.faces().iter().filter(|cell| cell.plane.normal.w > 0.55).count();
        assert_eq!(seen.len(), puzzle.faces().len() - facing, "{}", puzzle.id());
    }
}

#[test]
fn a_picture_shows_the_state_on_a_clear_ground() {
    let cube = puzzle("3x3");
    for (moves, brightest) in [("", 1), ("y", 0), ("y2", 2)] {
        let bytes = picture(&cube, &after(&cube, moves), 64);
        let pixels = bytes.as_chunks::<4>().0;
        let on_front = pixels[36 * 64 + 21];
        assert_eq!((pixels.len(), pixels[0][3], on_front[3]), (64 * 64, 0, 255));
        assert_eq!((0..3).max_by_key(|&channel| on_front[channel]), Some(brightest), "{moves}");
        assert!(pixels.iter().any(|pixel| (1..255).contains(&pixel[3])), "edges are smoothed");
    }
    assert!(picture(&cube, &cube.solved(), 0).is_empty());
}

#[test]
fn every_puzzle_has_a_picture() {
    for puzzle in &*PUZZLES {
        let bytes = picture(puzzle, &puzzle.solved(), 32);
        let covered = bytes.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0).count();
        assert!(covered > 32 * 32 / 6, "{}: {covered}", puzzle.id());
    }
}
