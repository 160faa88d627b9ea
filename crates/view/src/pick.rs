//! The sticker under the pointer.

use glam::{DVec4, Vec2, Vec3};

use crate::{Projection, PuzzleMesh, Vertex};
use hypertwist_puzzle::{AxisId, Puzzle, StickerPosition};

/// A point on a sticker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The sticker's position.
    pub slot: StickerPosition,
    /// The point on the puzzle's own surface, before any shrinking.
    pub point: DVec4,
}

impl PuzzleMesh {
    /// What is seen at a point of the screen, with the puzzle at rest.
    pub fn pick(&self, puzzle: &Puzzle, projection: &Projection, at: Vec2) -> Option<Hit> {
        self.pick_where(puzzle, projection, at, |_| true)
    }

    /// As [`Self::pick`], but in 4D it passes through stickers that are not solid.
    pub fn pick_where(
        &self,
        puzzle: &Puzzle,
        projection: &Projection,
        at: Vec2,
        solid: impl Fn(StickerPosition) -> bool,
    ) -> Option<Hit> {
        if puzzle.dimension() == 3 {
            pick_on_surface(puzzle, projection, at)
        } else {
            self.pick_solid(projection, at, solid)
        }
    }

    fn pick_solid(
        &self,
        projection: &Projection,
        at: Vec2,
        solid: impl Fn(StickerPosition) -> bool,
    ) -> Option<Hit> {
        let (eye, ray) = projection.ray(at);
        let settings = &projection.settings;
        let placed = |vertex: &Vertex| {
            projection.to_view_space(settings.shrink(
                vertex.position,
                vertex.sticker_centre,
                vertex.cell_centre,
            ))
        };
        let mut nearest: Option<(f32, Hit)> = None;
        for (slot, (triangles, radius)) in
            self.stickers.iter().enumerate().filter(|(slot, _)| solid(StickerPosition::new(*slot)))
        {
            let indices = &self.indices[triangles.clone()];
            let any = &self.vertices[indices[0] as usize];
            let centre = settings.shrink(any.sticker_centre, any.sticker_centre, any.cell_centre);
            // The most that perspective can enlarge this sticker: by its nearness, and again by slant.
            let (radius, turned) =
                (radius * settings.cell_size * settings.sticker_size, projection.rotation * centre);
            let depth = settings.eye_4d - turned.w;
            let bound =
                radius * settings.fit / (depth - radius) * (turned.truncate().length() / depth).hypot(1.0);
            if (projection.to_view_space(centre) - eye).cross(ray).length() > bound
                || projection.hides(any.normal, centre)
            {
                continue;
            }
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| &self.vertices[index as usize]);
                let Some((distance, u, v)) = cross_triangle(eye, ray, [a, b, c].map(placed)) else {
                    continue;
                };
                if nearest.is_none_or(|(best, _)| distance < best) {
                    let point = a.position * (1.0 - u - v) + b.position * u + c.position * v;
                    nearest =
                        Some((distance, Hit { slot: StickerPosition::new(slot), point: point.as_dvec4() }));
                }
            }
        }
        nearest.map(|(_, hit)| hit)
    }
}

/// How far along a ray a triangle lies, and the weights there of its second and third corners.
fn cross_triangle(eye: Vec3, ray: Vec3, [a, b, c]: [Vec3; 3]) -> Option<(f32, f32, f32)> {
    /// Keeps a ray from slipping between two triangles.
    const SLACK: f32 = 1e-4;
    let (normal, spoke) = ((b - a).cross(c - a), (eye - a).cross(ray));
    let facing = -ray.dot(normal);
    let (u, v) = ((c - a).dot(spoke) / facing, -(b - a).dot(spoke) / facing);
    (facing > 0.0 && u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK)
        .then(|| ((eye - a).dot(normal) / facing, u, v))
}

/// Picks on a 3D puzzle, as one convex solid. The plastic round a sticker counts as that sticker.
fn pick_on_surface(puzzle: &Puzzle, projection: &Projection, at: Vec2) -> Option<Hit> {
    let (eye, ray) = projection.ray(at);
    let [eye, ray] = [eye / projection.settings.fit, ray]
        .map(|vector| (projection.orbit.inverse() * vector).extend(0.0).as_dvec4());
    let entered = puzzle.faces().iter().filter(|face| face.plane.normal.dot(ray) < 0.0);
    let distances = entered.map(|face| (-face.plane.height(eye) / face.plane.normal.dot(ray), face));
    let (distance, face) = distances.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let point = eye + ray * distance;
    if puzzle.faces().iter().any(|face| face.plane.height(point) > 1e-9) {
        return None;
    }
    let layers: Vec<(AxisId, usize)> = puzzle
        .axis_pairs()
        .map(|(id, axis)| (id, axis.cuts.partition_point(|&cut| cut > axis.direction.dot(point))))
        .collect();
    let slot = face.slots.clone().map(StickerPosition::new).find(|&slot| {
        layers.iter().all(|&(axis, layer)| puzzle.layer_of(puzzle.sticker(slot).piece, axis) == layer)
    })?;
    Some(Hit { slot, point })
}
