//! The direction from which a puzzle is first seen.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};

use crate::Puzzle;

// Yaw and pitch, in degrees.
const USUAL_3D: (f32, f32) = (32.0, 26.0);
const USUAL_HYPERCUBE: (f32, f32) = (38.0, 24.0);

/// The w of a cell's normal above which the cell counts as facing the 4D eye, and so as hidden.
pub const FACING: f64 = 0.55;

/// The 3D rotation of the home camera. The puzzle caches it, since on the 120-cell the search is too slow for each frame.
pub(super) fn default_orbit(puzzle: &Puzzle) -> Quat {
    *puzzle.default_orbit.get_or_init(|| match puzzle.view_angles() {
        Some(view) => orbit((view.yaw, view.pitch)),
        None if puzzle.dimension() == 3 => orbit(USUAL_3D),
        None if puzzle.is_box() => orbit(USUAL_HYPERCUBE),
        None => clearest_orbit(puzzle),
    })
}

fn orbit((yaw, pitch): (f32, f32)) -> Quat {
    Quat::from_rotation_x(pitch.to_radians()) * Quat::from_rotation_y(-yaw.to_radians())
}

/// The view from above and to the right in which a 4D puzzle's cells stand least in front of each other.
fn clearest_orbit(puzzle: &Puzzle) -> Quat {
    /// Roughly the width of a cell, where those beside the middle one lie at 0.6.
    const CELL: f32 = 0.25;
    let normals = puzzle.faces().iter().map(|cell| cell.plane.normal).filter(|normal| normal.w < FACING);
    let cells: Vec<Vec3> = normals.map(|normal| (normal.xyz() / (1.6 - normal.w)).as_vec3()).collect();
    let overlap = |orbit: Quat| {
        let seen: Vec<Vec2> = cells.iter().map(|&cell| (orbit * cell).xy() / CELL).collect();
        let pairs = seen.iter().enumerate().flat_map(|(index, a)| seen[..index].iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| (1.0 + a.distance_squared(*b)).powi(-3)).sum::<f32>()
    };
    let angles = (6..=14).flat_map(|yaw| (2..=9).map(move |pitch| (5.0 * yaw as f32, 5.0 * pitch as f32)));
    let scored = angles.map(orbit).map(|orbit| (overlap(orbit), orbit));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Quat::IDENTITY, |(_, orbit)| orbit)
}
