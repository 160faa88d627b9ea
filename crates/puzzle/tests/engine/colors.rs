//! Default colours and colour-blind colours.

use glam::{Mat3, Vec3};
use hypertwist_puzzle::color::{Rgb, color_blind_safe, oklab};
use hypertwist_puzzle::{Face, Puzzle};

use crate::{from_fields, puzzle};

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
