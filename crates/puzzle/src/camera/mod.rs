//! The direction from which a puzzle is seen.
//!
//! Saves hold a camera and MagicCube4D logs are converted to one, so it lives here and not with the drawing code.

mod default_view;
mod rotor;

use glam::{DMat4, DVec4, Mat4, Quat, Vec2, Vec3};

pub use self::default_view::FACING;
pub use self::rotor::Rotor;
use crate::geometry::{longest_direction, reject, rotation, similarity};
use crate::{FaceId, Puzzle, Twist};

/// How the puzzle is turned on the screen. Turning it changes no state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Applied first, in four dimensions.
    pub rotor: Rotor,
    /// Applied to the 3D picture.
    pub orbit: Quat,
}

impl Camera {
    /// The symmetric view that a puzzle opens in.
    pub fn home(puzzle: &Puzzle) -> Self {
        Self { rotor: Rotor::IDENTITY, orbit: default_view::default_orbit(puzzle) }
    }

    /// Turns the picture by these angles to the right and up.
    pub fn orbit_by(&mut self, angles: Vec2) {
        // Sideways it spins about whichever of its own axes is most upright, so that it never ends on a corner.
        let axes = Vec3::AXES.map(|axis| self.orbit * axis).map(|axis| axis * axis.y.signum());
        let up = axes.into_iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(Vec3::Y);
        self.orbit =
            (Quat::from_rotation_x(-angles.y) * Quat::from_axis_angle(up, angles.x) * self.orbit).normalize();
    }

    /// Pushes the middle cell outwards by these angles, to the right and up on the screen.
    pub fn rotate_4d_by(&mut self, angles: Vec2) {
        if let Some(along) = (self.orbit.inverse() * angles.extend(0.0)).try_normalize() {
            let turn = rotation([DVec4::NEG_W, along.extend(0.0).as_dvec4()], angles.length().into());
            self.rotor = Rotor::from_matrix(turn.as_mat4() * self.rotor.matrix());
        }
    }

    /// Brings a cell to the middle, in the symmetric view nearest to this one.
    pub fn centre_on(&mut self, puzzle: &Puzzle, cell: FaceId) {
        let normal = puzzle.face(cell).plane.normal;
        let centred = |view: &DMat4| to_middle(*view * normal) * *view;
        let wanted = centred(&self.rotor.matrix().as_dmat4());
        let depth = |symmetry: &DMat4| (*symmetry * normal).w;
        let deepest = puzzle.symmetries().iter().map(depth).fold(1.0, f64::min);
        let views =
            puzzle.symmetries().iter().filter(|symmetry| depth(symmetry) < deepest + 1e-6).map(centred);
        let nearest = views.max_by(|a, b| similarity(a, &wanted).total_cmp(&similarity(b, &wanted)));
        self.rotor = Rotor::from_matrix(nearest.unwrap_or(wanted).as_mat4());
    }

    /// The whole-puzzle rotation, and its twists, that would put each face where its name says on the screen.
    pub fn nearest_orientation<'a>(&self, puzzle: &'a Puzzle) -> (DMat4, &'a [Twist]) {
        // A shape with many sides has a rotation nearer to the home view than no rotation is.
        let home = Self::home(puzzle);
        if self.is_near(&home) {
            return (DMat4::IDENTITY, &[]);
        }
        // Angles are measured from halfway between the front view and the home view, so that both count as unrotated.
        let square = Quat::IDENTITY.slerp(home.orbit, 0.5);
        let turned = Mat4::from_quat(square.inverse() * self.orbit) * self.rotor.matrix();
        puzzle.nearest_reorientation(&turned.as_dmat4())
    }

    /// Keeps the picture as it is after the puzzle itself has been given this rotation.
    pub fn absorb(&mut self, puzzle: &Puzzle, rotation: &DMat4) {
        let undone = rotation.transpose().as_mat4();
        if puzzle.dimension() == 3 {
            self.orbit = (self.orbit * Quat::from_mat4(&undone)).normalize();
        } else {
            self.rotor = Rotor::from_matrix(self.rotor.matrix() * undone);
        }
    }

    /// A fraction of the way to another camera; that camera itself once the rest would not show.
    pub fn towards(&self, other: &Self, fraction: f32) -> Self {
        let next = Self {
            rotor: self.rotor.towards(other.rotor, fraction),
            orbit: self.orbit.slerp(other.orbit, fraction),
        };
        if next.is_near(other) { *other } else { next }
    }

    fn is_near(&self, other: &Self) -> bool {
        let near = |a: Mat4, b: Mat4| a.abs_diff_eq(b, 2e-3);
        near(self.rotor.matrix(), other.rotor.matrix())
            && near(Mat4::from_quat(self.orbit), Mat4::from_quat(other.orbit))
    }
}

/// The smallest rotation that takes a direction to -w.
fn to_middle(direction: DVec4) -> DMat4 {
    let sideways = reject(direction, &[DVec4::W]);
    let aside = longest_direction([sideways, DVec4::X * 1e-4]);
    rotation([aside, DVec4::NEG_W], sideways.length().atan2(-direction.w))
}
