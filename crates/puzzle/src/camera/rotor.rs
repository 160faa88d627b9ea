//! 4D rotations as pairs of quaternions, which can be blended and do not drift.

use glam::{Mat3, Mat4, Quat, Vec4};

/// The rotation that takes a point p, read as a quaternion, to `left * p * right`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotor {
    left: Quat,
    right: Quat,
}

impl Rotor {
    /// No rotation.
    pub const IDENTITY: Self = Self { left: Quat::IDENTITY, right: Quat::IDENTITY };

    /// The same rotation as a matrix makes.
    pub fn from_matrix(matrix: Mat4) -> Self {
        // Undoing where w went leaves a rotation of x, y and z alone.
        let w_image = Quat::from_vec4(matrix.w_axis).normalize();
        let undone = |column: Vec4| (w_image.conjugate() * Quat::from_vec4(column)).xyz();
        let rest = Mat3::from_cols(undone(matrix.x_axis), undone(matrix.y_axis), undone(matrix.z_axis));
        let rest = Quat::from_mat3(&rest).normalize();
        Self { left: w_image * rest, right: rest.conjugate() }
    }

    /// The same rotation, as a matrix.
    pub fn matrix(self) -> Mat4 {
        let [x, y, z, w] = Vec4::AXES.map(|axis| Vec4::from(self.left * Quat::from_vec4(axis) * self.right));
        Mat4::from_cols(x, y, z, w)
    }

    /// A fraction of the shorter way to another rotation.
    pub fn towards(self, other: Self, fraction: f32) -> Self {
        // Negating both halves gives the same rotation; negating one does not.
        let sign = (self.left.dot(other.left) + self.right.dot(other.right)).signum();
        let blend = |from: Quat, to: Quat| {
            let (from, to) = (Vec4::from(from), Vec4::from(to) * sign);
            let aside = (to - from * from.dot(to)).normalize_or(Vec4::new(-from.y, from.x, -from.w, from.z));
            let (sin, cos) = (2.0 * from.distance(to).atan2(from.distance(-to)) * fraction).sin_cos();
            Quat::from_vec4(from * cos + aside * sin).normalize()
        };
        Self { left: blend(self.left, other.left), right: blend(self.right, other.right) }
    }
}
