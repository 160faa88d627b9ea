//! The whole-puzzle rotations behind the view buttons.

use std::f64::consts::TAU;

use glam::{DMat4, DQuat};

use hypertwist_puzzle::geometry::sort_key;
use hypertwist_puzzle::{Puzzle, Twist};

/// Rotations that show another side. One that the puzzle does not have is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ViewTurns {
    /// The smallest turn about the upright axis that takes the front to the left: `y` on a cube.
    pub left: Vec<Twist>,
    /// Undoes `left`.
    pub right: Vec<Twist>,
    /// Brings the back nearest to the front, keeping the top up if it can: `y2` on a cube.
    pub far_side: Vec<Twist>,
}

impl ViewTurns {
    /// The rotations for the view buttons. In 4D they turn the 3D picture and keep its middle cell.
    pub fn new(puzzle: &Puzzle) -> Self {
        let of_picture =
            puzzle.reorientations().iter().skip(1).filter(|turn| turn.rotation.w_axis.w > 1.0 - 1e-9);
        let spins = of_picture.clone().filter_map(|turn| Some((tilt_and_angle(&turn.rotation)?, turn)));
        let left = spins.min_by_key(|(key, _)| *key).map_or_else(Vec::new, |(_, turn)| turn.twists.clone());
        let right = left.iter().rev().map(|&twist| puzzle.inverse(twist)).collect();
        let far_side = of_picture
            .filter(|turn| turn.rotation.z_axis.z < -1e-6)
            .min_by_key(|turn| [turn.rotation.z_axis.z, -turn.rotation.y_axis.y].map(sort_key))
            .map_or_else(Vec::new, |turn| turn.twists.clone());
        Self { left, right, far_side }
    }
}

/// Sorts the most upright axis first, and then the least angle clockwise from above. `None` for a horizontal axis.
fn tilt_and_angle(rotation: &DMat4) -> Option<[i64; 2]> {
    let (axis, angle) = DQuat::from_mat4(rotation).normalize().to_axis_angle();
    let clockwise = (-angle * axis.y.signum()).rem_euclid(TAU);
    (axis.y.abs() > 0.7).then(|| [-axis.y.abs(), clockwise].map(sort_key))
}
