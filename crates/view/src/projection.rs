//! The projection from four dimensions to the screen.
//!
//! The game's vertex shader repeats [`Projection`], so that what is picked is what is drawn.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

use crate::{Camera, ProjectionSettings};
use hypertwist_puzzle::Face;

/// From the puzzle to the screen: the plane in which the puzzle fills the circle of radius 1, with y up.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The camera's 4D rotation.
    pub rotation: Mat4,
    /// The camera's 3D rotation.
    pub orbit: Quat,
    /// The perspective.
    pub settings: ProjectionSettings,
}

impl Projection {
    /// Through this camera, with these settings.
    pub fn new(camera: &Camera, settings: ProjectionSettings) -> Self {
        Self { rotation: camera.rotor.matrix(), orbit: camera.orbit, settings }
    }

    /// A point in the 3D picture, whose eye is on the z axis.
    pub fn to_view_space(&self, point: Vec4) -> Vec3 {
        let turned = self.rotation * point;
        self.orbit * (turned.truncate() * self.settings.fit / (self.settings.eye_4d - turned.w))
    }

    /// A point on the screen.
    pub fn to_screen(&self, point: Vec4) -> Vec2 {
        self.view_to_screen(self.to_view_space(point))
    }

    /// A point of the 3D picture on the screen.
    pub(crate) fn view_to_screen(&self, point: Vec3) -> Vec2 {
        point.truncate() * self.settings.focal_length() / (self.settings.eye_3d - point.z)
    }

    /// Whether a cell faces the 4D eye. Such a cell would cover all the others, so it is not drawn.
    pub fn hides(&self, normal: Vec4, point: Vec4) -> bool {
        (self.rotation * normal).w * self.settings.eye_4d > normal.dot(point)
    }

    /// As [`Self::hides`], for a cell at rest.
    pub(crate) fn hides_cell(&self, cell: &Face) -> bool {
        self.hides(cell.plane.normal.as_vec4(), cell.centre.as_vec4())
    }

    /// The eye, and the direction from it through a point on the screen, in the 3D picture.
    pub(crate) fn ray(&self, at: Vec2) -> (Vec3, Vec3) {
        (Vec3::Z * self.settings.eye_3d, at.extend(-self.settings.focal_length()).normalize())
    }
}
