//! The triangles of a 3D puzzle: bevelled plastic bodies, rounded stickers and a solid core.

use glam::DVec3;

use crate::polygon::Polygon;
use crate::{PuzzleMesh, Vertex};
use hypertwist_puzzle::geometry::{Plane, Polytope};
use hypertwist_puzzle::{PiecePosition, Puzzle};

// As fractions of a typical sticker's half-width.
const BEVEL: f64 = 0.085;
const STICKER_MARGIN: f64 = 0.15;
const STICKER_ROUNDING: f64 = 0.42;
const STICKER_HEIGHT: f64 = 0.008;
/// How far a sticker's edge leans out for the light, which makes it look slightly domed.
const DOME: f64 = 0.1;

pub(crate) fn vertex(position: DVec3, normal: DVec3, part: usize, inwards: f32) -> Vertex {
    let [position, normal] = [position, normal].map(|vector| vector.as_vec3().extend(0.0));
    Vertex { position, normal, part: part as u32, inwards, ..Vertex::default() }
}

pub(crate) fn add(mesh: &mut PuzzleMesh, puzzle: &Puzzle) {
    let stickers: Vec<Polygon> = puzzle.stickers().iter().map(Polygon::of_sticker).collect();
    let size = Polygon::typical_half_width(&stickers);

    let segments = if stickers.len() > 1_000 { 2 } else { 6 };
    for (part, sticker) in stickers.iter().enumerate() {
        add_sticker(mesh, sticker, size, segments, part);
    }
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        add_body(mesh, &piece.shape, size * BEVEL, PuzzleMesh::body_part(puzzle, PiecePosition::new(index)));
    }
    add_core(mesh, puzzle, size * BEVEL);
}

fn add_sticker(mesh: &mut PuzzleMesh, sticker: &Polygon, size: f64, segments: usize, part: usize) {
    let flat = sticker.with_margin(size * STICKER_MARGIN);
    let (normal, lift) = (flat.normal, flat.normal * size * STICKER_HEIGHT);
    let centre = flat.corners.iter().sum::<DVec3>() / flat.corners.len() as f64;
    let reach = flat.corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max);
    let middle = mesh.push([vertex(centre + lift, normal, part, 1.0)]);
    let on_rim = |point: DVec3| vertex(point + lift, normal + (point - centre) * DOME / reach, part, 0.0);
    let rim = mesh.push(flat.rounded(size * STICKER_ROUNDING, segments).map(on_rim));
    mesh.fan(middle.chain(rim.clone()).chain([rim.start]));
}

/// Draws each side a little small, and bridges the gaps. The sides' normals blend across the bridges.
fn add_body(mesh: &mut PuzzleMesh, solid: &Polytope, bevel: f64, part: usize) {
    /// One side's copy of a corner of the solid.
    struct Wedge {
        corner: DVec3,
        next_corner: DVec3,
        vertex: u32,
        next_vertex: u32,
    }

    let sides = Polygon::sides_of(solid);
    let bevel = sides.iter().map(|side| 0.25 * side.max_inset()).fold(bevel, f64::min);
    let mut wedges = Vec::new();
    for side in &sides {
        let flat =
            mesh.push(side.inset(bevel).corners.iter().map(|&point| vertex(point, side.normal, part, 1.0)));
        mesh.fan(flat.clone());
        let next_vertices = flat.clone().cycle().skip(1);
        wedges.extend(flat.zip(next_vertices).enumerate().map(|(index, (vertex, next_vertex))| Wedge {
            corner: side.corners[index],
            next_corner: side.beside(index)[1],
            vertex,
            next_vertex,
        }));
    }

    // Each edge is walked once in each direction. Corners are copies of the same numbers, so == is safe.
    let across = |wedge: &Wedge| {
        wedges.iter().find(|other| other.corner == wedge.next_corner && other.next_corner == wedge.corner)
    };
    let at_vertex = |vertex: u32| wedges.iter().find(|wedge| wedge.vertex == vertex);
    for wedge in &wedges {
        if let Some(other) = across(wedge).filter(|other| other.vertex > wedge.vertex) {
            mesh.fan([wedge.next_vertex, wedge.vertex, other.next_vertex, other.vertex]);
        }
        let clockwise =
            |wedge: &&Wedge| at_vertex(across(wedge)?.next_vertex).filter(|next| next.vertex != wedge.vertex);
        let others = std::iter::successors(clockwise(&wedge), clockwise)
            .take_while(|other| other.vertex != wedge.vertex);
        let others: Vec<u32> = others.take(sides.len()).map(|other| other.vertex).collect();
        if others.iter().all(|&other| other > wedge.vertex) {
            mesh.fan([wedge.vertex].into_iter().chain(others.into_iter().rev()));
        }
    }
}

fn add_core(mesh: &mut PuzzleMesh, puzzle: &Puzzle, bevel: f64) {
    /// Keeps a slab just behind the inner faces of the pieces in its layer.
    const GAP: f64 = 7e-4;
    let nearest_face = puzzle.faces().iter().map(|face| face.plane.distance).fold(1.0, f64::min);
    let mut core = puzzle.solid().clone();
    core.scale((1.0 - 2.0 * bevel / nearest_face).max(0.1));
    for (_, axis) in puzzle.axis_pairs() {
        for (layer, part) in mesh.slabs_of(axis.pair).enumerate() {
            let top = layer
                .checked_sub(1)
                .map(|above| Plane { normal: axis.direction, distance: axis.cuts[above] - GAP });
            let bottom =
                axis.cuts.get(layer).map(|cut| Plane { normal: -axis.direction, distance: -cut - GAP });
            let clip = |slab: Polytope, (plane, label): (Option<Plane>, u32)| match plane {
                Some(plane) => slab.clipped(plane, label),
                None => Some(slab),
            };
            let slab = [(top, u32::MAX), (bottom, u32::MAX - 1)].into_iter().try_fold(core.clone(), clip);
            for side in slab.iter().flat_map(Polygon::sides_of) {
                let corners =
                    mesh.push(side.corners.iter().map(|&point| vertex(point, side.normal, part, 1.0)));
                mesh.fan(corners);
            }
        }
    }
}
