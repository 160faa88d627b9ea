//! The camera's 4D rotations.

use glam::{Mat4, Vec2};
use hypertwist_puzzle::FaceId;
use hypertwist_puzzle::camera::{Camera, Rotor};

use crate::puzzle;

#[test]
fn centring_a_cell_brings_back_a_symmetric_view() {
    let cube = puzzle("3^4");
    for cell in (0..8).map(FaceId::new) {
        let mut camera = Camera::home(&cube);
        camera.rotate_4d_by(Vec2::new(0.23, -0.1));
        camera.centre_on(&cube, cell);
        let view = camera.rotor.matrix();
        assert!((view * cube.face(cell).plane.normal.as_vec4()).w < -0.9999);
        assert!(cube.symmetries().iter().any(|symmetry| symmetry.as_mat4().abs_diff_eq(view, 1e-4)));
    }
}

#[test]
fn a_rotor_glides_to_any_symmetry() {
    for symmetry in puzzle("2^4").symmetries().iter().map(|symmetry| symmetry.as_mat4()) {
        let target = Rotor::from_matrix(symmetry);
        let halfway = Rotor::IDENTITY.towards(target, 0.5).matrix();
        assert!((halfway * halfway).abs_diff_eq(symmetry, 1e-3));
        assert!((halfway * halfway.transpose()).abs_diff_eq(Mat4::IDENTITY, 1e-4));
    }
}
