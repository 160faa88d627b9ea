//! Convex outlines on the net. Each runs anticlockwise as seen, with y down.

use glam::Vec2;

/// Outlines that overlap by less than this only touch.
const TOUCHING: f32 = 1e-4;

/// The top left and bottom right of the box round some points.
pub(super) fn bounds(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    points.into_iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

/// The middle of each side, and the direction out of it.
pub(super) fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    let ends = outline.iter().zip(outline.iter().cycle().skip(1));
    ends.map(|(&from, &to)| (from.midpoint(to), (to - from).perp().normalize_or_zero()))
}

/// How far a point is inside; negative outside.
pub(super) fn depth(outline: &[Vec2], point: Vec2) -> f32 {
    sides(outline).map(|(middle, out)| out.dot(middle - point)).reduce(f32::min).unwrap_or(f32::MIN)
}

pub(super) fn overlap(a: &[Vec2], b: &[Vec2]) -> bool {
    let keeps_out = |a: &[Vec2], b: &[Vec2]| {
        sides(a).any(|(middle, out)| b.iter().all(|&point| out.dot(point - middle) > -TOUCHING))
    };
    !keeps_out(a, b) && !keeps_out(b, a)
}
