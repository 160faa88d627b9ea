//! The rotations that carry a shape onto itself.

use glam::{DMat4, DVec4};

use super::{Plane, PointSet, longest_direction, reject};

/// Every rotation that permutes the planes of a bounded shape, the identity first.
pub(crate) fn rotations(planes: &[Plane], dimension: usize) -> Vec<DMat4> {
    let poles = PointSet::strict().with(planes.iter().map(Plane::pole));

    // A rotation is fixed by where it takes these few poles, chosen as far from dependent as can be.
    let (mut base, mut frame) = (Vec::new(), Vec::new());
    for _ in 0..dimension {
        let direction = longest_direction(poles.points().iter().map(|&pole| reject(pole, &frame)));
        let farthest = poles.points().iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        base.extend(farthest);
        frame.extend(farthest.map(|&pole| reject(pole, &frame).normalize()));
    }
    let from_base = columns(&base).inverse();

    let mut images: Vec<Vec<DVec4>> = vec![Vec::new()];
    for (count, &next) in base.iter().enumerate() {
        let extend = |chosen: &Vec<DVec4>| {
            let alike = |a: f64, b: f64| (a - b).abs() < 1e-9;
            let fits = |pole: &&DVec4| {
                alike(pole.length_squared(), next.length_squared())
                    && (0..count).all(|i| alike(pole.dot(chosen[i]), next.dot(base[i])))
            };
            poles.points().iter().filter(fits).map(|&pole| [chosen, &[pole][..]].concat()).collect::<Vec<_>>()
        };
        images = images.iter().flat_map(extend).collect();
    }

    let is_symmetry = |map: &DMat4| {
        map.determinant() > 0.0 && poles.points().iter().all(|&pole| poles.find(*map * pole).is_some())
    };
    let others = images.iter().filter(|image| **image != base).map(|image| columns(image) * from_base);
    [DMat4::IDENTITY].into_iter().chain(others.filter(is_symmetry)).collect()
}

/// The matrix with these columns; in 3D the fourth is w.
fn columns(vectors: &[DVec4]) -> DMat4 {
    DMat4::from_cols(vectors[0], vectors[1], vectors[2], vectors.get(3).copied().unwrap_or(DVec4::W))
}
