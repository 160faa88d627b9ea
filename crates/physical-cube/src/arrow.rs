//! The arrow that shows a move on the cube.

use glam::{Vec3, Vec4Swizzles};
use hypertwist_cube3::Face;
use hypertwist_puzzle::{FaceId, Puzzle, Twist};

use crate::motion::Motion;

// As fractions of the distance from the cube's centre to a face.
const HEIGHT: f32 = 1.02;
const REACH: f32 = 0.85;
const RADIUS: f32 = 0.62;
const WIDEST: f32 = 0.24;

const CURVE_SEGMENTS: u8 = 24;

/// A path just above a face that the home camera sees, in the puzzle's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// From the tail to the tip: two for a straight arrow, more for a curved one.
    pub points: Vec<Vec3>,
    /// The face that it lies on.
    pub face: FaceId,
    /// That face's outward direction.
    pub normal: Vec3,
    /// A width for the shaft at which a head twice as wide stays on the turning layers.
    pub width: f32,
    /// Whether the move is a half turn, which deserves a second head.
    pub is_half_turn: bool,
}

impl Arrow {
    /// The arrow for a twist of a cube. It lies on the front if the move shows there, and else on the top.
    pub fn new(puzzle: &Puzzle, twist: Twist) -> Self {
        let motion = Motion::new(puzzle, twist).facing();
        let normal_of = |face: Face| puzzle.face(FaceId::new(face.index())).plane.normal.xyz().as_vec3();
        let half = puzzle.face(FaceId::new(Face::F.index())).centre.length() as f32;
        let is_curved = motion.face == Face::F && motion.layers.contains(0);
        let face = if motion.face == Face::F && !is_curved { Face::U } else { Face::F };
        let (axis, normal) = (normal_of(motion.face), normal_of(face));
        let (sense, is_half_turn) = (f32::from(motion.quarters.signum()), motion.quarters.abs() == 2);

        let (flat, width): (Vec<Vec3>, f32) = if is_curved {
            let (up, sweep) = (normal_of(Face::U), if is_half_turn { 270_f32 } else { 170.0 }.to_radians());
            let point = |step: u8| {
                let (sin, cos) =
                    ((f32::from(step) / f32::from(CURVE_SEGMENTS) - 0.5) * sweep * sense).sin_cos();
                (up * cos + up.cross(axis) * sin) * RADIUS
            };
            ((0..=CURVE_SEGMENTS).map(point).collect(), WIDEST)
        } else {
            let span = motion.layers.spans().next().unwrap_or(0..=0);
            let [near, far] =
                [*span.start(), span.end() + 1].map(|cut| 1.0 - 2.0 * cut as f32 / motion.size as f32);
            let (middle, along) = (axis * (near + far) / 2.0, normal.cross(axis) * sense * REACH);
            (vec![middle - along, middle + along], WIDEST.min((near - far) / 2.0))
        };
        let points = flat.into_iter().map(|point| (point + normal * HEIGHT) * half).collect();
        Self { points, face: FaceId::new(face.index()), normal, width: width * half, is_half_turn }
    }
}
