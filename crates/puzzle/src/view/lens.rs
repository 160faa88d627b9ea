//! The perspective that suits a puzzle.

use glam::{DVec4, Vec4};

use super::vantage::FACING;
use super::{Camera, Projection};
use crate::{Face, Puzzle};

/// The perspective, and how far a 4D puzzle is pulled apart. Distances are in the puzzle's radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The size at which each cell is drawn, about its centre.
    pub cell_size: f32,
    /// The size at which each sticker is drawn, about its centre.
    pub sticker_size: f32,
    /// The 4D eye's distance along w.
    pub eye_4d: f32,
    /// The 3D eye's distance along z.
    pub eye_3d: f32,
    /// Enlarges the picture after the step from 4D to 3D, so that from home it about fills a ball of radius 1.
    pub fit: f32,
}

impl Lens {
    /// Settings that show this puzzle well.
    pub fn new(puzzle: &Puzzle) -> Self {
        if puzzle.dimension() == 3 { Self::for_3d(puzzle) } else { Self::for_4d(puzzle) }
    }

    /// A tetrahedron spans much less than the ball round it, so it is let a little way outside.
    fn for_3d(puzzle: &Puzzle) -> Self {
        let corners = puzzle.solid().points();
        let spans = corners.clone().flat_map(|a| corners.clone().map(move |b| a.distance(b)));
        let fit = (2.0 / spans.fold(0.0, f64::max)).sqrt().min(1.1) as f32;
        Self { cell_size: 1.0, sticker_size: 1.0, eye_4d: 1.0, eye_3d: 5.0, fit }
    }

    fn for_4d(puzzle: &Puzzle) -> Self {
        let angles = puzzle.view_angles().unwrap_or_default();
        let mut lens = Self {
            cell_size: angles.cell_size.unwrap_or_else(|| usual_cell_size(puzzle)),
            sticker_size: angles.sticker_size.unwrap_or(0.66),
            eye_4d: 1.6,
            eye_3d: 7.0,
            fit: 1.0,
        };
        let points: Vec<(Vec4, &Face)> = puzzle
            .stickers()
            .iter()
            .flat_map(|sticker| {
                let (centre, cell) = (sticker.centre.as_vec4(), puzzle.face(sticker.face));
                let placed = move |point: DVec4| lens.shrink(point.as_vec4(), centre, cell.centre.as_vec4());
                sticker.shape.points().map(move |point| (placed(point), cell))
            })
            .collect();

        // From afar a simplex shows one cell of its five. The eye comes in until it is well behind each cell
        // that only leans towards it, but stays clear of the stickers however they turn.
        let radius = points.iter().map(|(point, _)| point.length()).fold(0.0, f32::max);
        let leaning = puzzle
            .faces()
            .iter()
            .map(|cell| cell.plane)
            .filter(|plane| (1e-6..FACING).contains(&plane.normal.w));
        let behind_all =
            leaning.map(|plane| (0.5 * plane.distance / plane.normal.w) as f32).fold(lens.eye_4d, f32::min);
        lens.eye_4d = behind_all.max(1.35 * radius);

        let home = Projection::new(&Camera::home(puzzle), lens);
        let shown =
            points.iter().filter(|(_, cell)| !home.hides(cell.plane.normal.as_vec4(), cell.centre.as_vec4()));
        lens.fit = shown.map(|(point, _)| home.to_picture(*point).length()).fold(1e-3, f32::max).recip();
        lens
    }

    /// Where a point of a sticker is drawn, given the centres of the sticker and of its cell.
    pub fn shrink(&self, point: Vec4, sticker: Vec4, cell: Vec4) -> Vec4 {
        cell.lerp(sticker.lerp(point, self.sticker_size), self.cell_size)
    }

    /// The factor that makes the ball of radius 1 appear as the circle of radius 1.
    pub fn focal_length(&self) -> f32 {
        (self.eye_3d * self.eye_3d - 1.0).sqrt()
    }
}

/// Cells that are wide for their distance from the centre hide each other, so they are drawn smaller.
fn usual_cell_size(puzzle: &Puzzle) -> f32 {
    let distances = puzzle.faces().iter().map(|cell| cell.plane.distance);
    let distance = distances.clone().fold(1.0, f64::min).midpoint(distances.fold(0.0, f64::max));
    let half_width = (1.0 - distance * distance).sqrt();
    (0.75 * distance / half_width).clamp(0.25, 0.43) as f32
}
