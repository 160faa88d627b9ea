//! A small still picture of a puzzle, drawn without a graphics card.

use glam::{Vec2, Vec3, Vec4Swizzles};

use super::light::{Surface, shade};
use super::{Camera, Model, Projection, Vertex};
use crate::color::{PLASTIC, from_linear, to_linear};
use crate::{LineId, Puzzle, State};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
/// How much of the picture's width or height the puzzle takes.
const FILL: f32 = 0.98;

/// The puzzle from its home camera, filling a transparent square of `size` pixels a side.
///
/// The bytes are sRGB red, green and blue and unmultiplied alpha, in rows from the top.
pub fn picture(puzzle: &Puzzle, state: &State, size: usize) -> Vec<u8> {
    let model = Model::new(puzzle);
    let projection = Projection::new(&Camera::home(puzzle), model.lens);
    let core = model.slabs_of(LineId::default());
    let shown = |vertex: &Vertex| match puzzle.dimension() {
        3 => (vertex.part as usize) < core.end && !vertex.is_hint(),
        _ => !projection.hides(vertex.normal, vertex.cell_centre),
    };
    let corners: Vec<Option<Corner>> =
        model.vertices.iter().map(|vertex| shown(vertex).then(|| Corner::new(vertex, &projection))).collect();

    let colors: Vec<Vec3> = puzzle.colors().iter().map(|color| to_linear(color.rgb)).collect();
    let plastic = to_linear(PLASTIC);
    let mut canvas = Canvas::framing(corners.iter().flatten(), size * SAMPLES, projection.lens.eye_3d);
    for triangle in model.indices.as_chunks::<3>().0 {
        let [Some(a), Some(b), Some(c)] = triangle.map(|index| corners[index as usize]) else { continue };
        let (surface, color) = match state.colors().get(model.vertices[triangle[0] as usize].part as usize) {
            None => (Surface::Plastic, plastic),
            Some(color) if puzzle.dimension() == 3 => (Surface::Sticker, colors[color.index()]),
            Some(color) => (Surface::Solid, colors[color.index()]),
        };
        canvas.fill([a, b, c], surface, color);
    }
    (0..size * size).flat_map(|pixel| canvas.pixel(pixel % size, pixel / size)).collect()
}

/// A vertex as the camera sees it.
#[derive(Clone, Copy)]
struct Corner {
    on_stage: Vec2,
    position: Vec3,
    normal: Vec3,
    inwards: f32,
}

impl Corner {
    fn new(vertex: &Vertex, projection: &Projection) -> Self {
        let point = projection.lens.shrink(vertex.position, vertex.sticker_centre, vertex.cell_centre);
        Self {
            on_stage: projection.to_stage(point),
            position: projection.to_picture(point),
            normal: projection.orbit * vertex.normal.xyz(),
            inwards: vertex.inwards,
        }
    }
}

struct Canvas {
    side: usize,
    /// The point of the stage in the middle, and samples per unit of the stage.
    centre: Vec2,
    scale: f32,
    eye: Vec3,
    /// One over the depth, which is 0 where nothing has been drawn, and the light.
    samples: Vec<(f32, Vec3)>,
}

impl Canvas {
    fn framing<'a>(corners: impl Iterator<Item = &'a Corner>, side: usize, eye: f32) -> Self {
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), corner| {
            (low.min(corner.on_stage), high.max(corner.on_stage))
        });
        Self {
            side,
            centre: low.midpoint(high),
            scale: FILL * side as f32 / (high - low).max_element(),
            eye: Vec3::Z * eye,
            samples: vec![(0.0, Vec3::ZERO); side * side],
        }
    }

    fn fill(&mut self, corners: [Corner; 3], surface: Surface, color: Vec3) {
        let [a, b, c] = corners.map(|corner| {
            (corner.on_stage - self.centre) * Vec2::new(self.scale, -self.scale) + self.side as f32 / 2.0
        });
        // Rows run downwards, so a triangle that faces the eye is clockwise here.
        let area = (b - a).perp_dot(c - a);
        if area >= 0.0 {
            return;
        }
        let weights_at = |p: Vec2| {
            Vec3::new((b - p).perp_dot(c - p), (c - p).perp_dot(a - p), (a - p).perp_dot(b - p)) / area
        };
        let [p, q, r] = corners.map(|corner| corner.position);
        let flat_normal = (q - p).cross(r - p);
        let nearness = (self.eye.z - Vec3::new(p.z, q.z, r.z)).recip();
        let inwards = Vec3::from(corners.map(|corner| corner.inwards));
        // On a solid sticker the outline is the last sample before the edge.
        let outline = Vec2::AXES.map(|step| (weights_at(a + step) - Vec3::X).dot(inwards).abs());

        let low = a.min(b).min(c).round().as_usizevec2();
        let high = a.max(b).max(c).round().min(Vec2::splat(self.side as f32)).as_usizevec2();
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let weights = weights_at(Vec2::new(x as f32, y as f32) + 0.5);
            let sample = &mut self.samples[y * self.side + x];
            if weights.min_element() < 0.0 || weights.dot(nearness) <= sample.0 {
                continue;
            }
            let blend = |[u, v, w]: [Vec3; 3]| u * weights.x + v * weights.y + w * weights.z;
            let solid = surface == Surface::Solid;
            let normal = if solid { flat_normal } else { blend(corners.map(|corner| corner.normal)) };
            let light = shade(surface, color, normal.normalize(), (self.eye - blend([p, q, r])).normalize());
            let outlined = solid && weights.dot(inwards) < 0.7 * (outline[0] + outline[1]);
            *sample = (weights.dot(nearness), if outlined { light * 0.3 } else { light });
        }
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let rows = (y * SAMPLES..).take(SAMPLES);
        let samples = rows.flat_map(|row| &self.samples[row * self.side + x * SAMPLES..][..SAMPLES]);
        let (sum, count) = samples
            .filter(|(nearness, _)| *nearness > 0.0)
            .fold((Vec3::ZERO, 0), |(sum, count), (_, light)| (sum + light.min(Vec3::ONE), count + 1));
        let [red, green, blue] = from_linear(sum / count.max(1) as f32);
        [red, green, blue, (255 * count / (SAMPLES * SAMPLES)) as u8]
    }
}
