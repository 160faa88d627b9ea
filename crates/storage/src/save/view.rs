//! The camera, as files hold it.

use glam::{Mat4, Quat, Vec4};
use hypertwist_puzzle::camera::{Camera, Rotor};
use serde::{Deserialize, Serialize};

type Four = (f32, f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredView {
    /// A quaternion: x, y, z, w.
    orbit: Four,
    /// The columns of a matrix.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rotation_4d: Option<[Four; 4]>,
}

impl StoredView {
    pub fn of(camera: &Camera) -> Self {
        let columns = || camera.rotor.matrix().to_cols_array_2d().map(Four::from);
        Self { orbit: camera.orbit.into(), rotation_4d: (camera.rotor != Rotor::IDENTITY).then(columns) }
    }

    /// `None` if the numbers make no rotation: a view is not worth refusing a solve for.
    pub fn camera(&self) -> Option<Camera> {
        let rotor = match self.rotation_4d {
            None => Rotor::IDENTITY,
            Some(columns) => {
                let matrix = Mat4::from_cols_array_2d(&columns.map(Into::into));
                let is_rigid = (matrix * matrix.transpose()).abs_diff_eq(Mat4::IDENTITY, 1e-2);
                (is_rigid && matrix.determinant() > 0.0).then(|| Rotor::from_matrix(matrix))?
            }
        };
        Some(Camera { rotor, orbit: Quat::from_vec4(Vec4::from(self.orbit).try_normalize()?) })
    }
}
