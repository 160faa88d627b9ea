//! Copies of a 3D puzzle's stickers that float outside it, to show the faces that look away.

use crate::bodies::vertex;
use crate::polygon::Polygon;
use crate::{PuzzleMesh, Vertex};
use hypertwist_puzzle::Puzzle;

/// How far out the hints float. Any nearer, and a cube would hide most of those behind it in the home view.
const REACH: f64 = 1.6;
// As fractions of a typical sticker's half-width.
const MARGIN: f64 = 0.2;
const ROUNDING: f64 = 0.42;

pub(crate) fn add(mesh: &mut PuzzleMesh, puzzle: &Puzzle) {
    let stickers: Vec<Polygon> = puzzle.stickers().iter().map(Polygon::of_sticker).collect();
    let size = Polygon::typical_half_width(&stickers);
    let segments = if stickers.len() > 1_000 { 1 } else { 4 };
    let first = mesh.indices.len();
    for face in puzzle.faces() {
        let (normal, pole) = (face.plane.normal.truncate(), face.plane.pole().truncate());
        let corners = stickers[face.slots.clone()].iter().flat_map(|sticker| &sticker.corners);
        let spread_squared = corners.map(|corner| corner.distance_squared(pole)).fold(0.0, f64::max);
        let lift = normal * (REACH * REACH - spread_squared).sqrt() - pole;
        for part in face.slots.clone() {
            let flat = stickers[part].with_margin(size * MARGIN);
            let floating = |point| vertex(point + lift, -normal, part, Vertex::HINT);
            let rim = mesh.push(flat.rounded(size * ROUNDING, segments).map(floating));
            mesh.fan(rim.rev());
        }
    }
    mesh.hint_indices = mesh.indices.split_off(first);
    mesh.hint_reach = REACH as f32;
}
