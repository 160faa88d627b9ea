//! The way that One Cube's stickers bend as they slide.

use glam::{Vec3, Vec4Swizzles};
use hypertwist_puzzle::{PiecePosition, Twist};
use hypertwist_view::{PuzzleMesh, Vertex};

use crate::puzzle;

#[test]
fn whole_steps_lay_a_sticker_exactly_on_another() {
    let cube = puzzle("one-cube-3");
    let mesh = PuzzleMesh::new(&cube);
    let of_part = |part: usize| {
        mesh.vertices.iter().filter(move |vertex| vertex.part as usize == part && !vertex.is_hint())
    };
    for twist in cube.parse_moves("R U2' M7 B13").unwrap() {
        let axis = cube.axis_of(twist).direction.as_vec4().xyz();
        for (from, to) in cube.moved(twist) {
            for vertex in of_part(from.index()) {
                let (point, normal) =
                    mesh.track.unwrap().slide(vertex.position.xyz(), axis, twist.amount.into());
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
    let mesh = PuzzleMesh::new(&cube);
    let (track, twist): (_, Twist) = (mesh.track.unwrap(), cube.parse_moves("R").unwrap()[0]);
    let core = Vec3::splat(track.half_width - track.radius);
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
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
