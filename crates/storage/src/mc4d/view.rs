//! MagicCube4D's one view matrix, and our camera's two rotations.

use glam::{DMat4, DVec4, Mat4, Quat};
use hypertwist_puzzle::camera::{Camera, Rotor};
use hypertwist_puzzle::{FaceId, Puzzle};

use super::elements::frame;
use super::symbol::Shape;

/// The matrix of a log. Each of its rows is where one direction of the puzzle is shown.
pub(super) fn rows(camera: &Camera, shape: Shape) -> [[f64; 4]; 4] {
    let shown = Mat4::from_quat(camera.orbit) * camera.rotor.matrix();
    orthonormalized(shown.as_dmat4() * frame(shape)).to_cols_array_2d()
}

/// The camera that shows the same, unless the matrix is no rotation.
pub(super) fn camera(rows: &[[f64; 4]; 4], shape: Shape, puzzle: &Puzzle) -> Option<Camera> {
    let given = DMat4::from_cols_array_2d(rows);
    let rotation = orthonormalized(given);
    if !(rotation.abs_diff_eq(given, 0.05) && rotation.determinant() > 0.0) {
        return None;
    }
    let shown = (rotation * frame(shape).transpose()).as_mat4();
    let with_orbit =
        |orbit: Quat| Camera { rotor: Rotor::from_matrix(Mat4::from_quat(orbit.inverse()) * shown), orbit };

    // The rotor is kept near a symmetric view, so that centring another cell later does not tilt the picture.
    let depth = |cell: &FaceId| (shown * puzzle.face(*cell).plane.normal.as_vec4()).w;
    let middle = (0..puzzle.faces().len()).map(FaceId::new).min_by(|a, b| depth(a).total_cmp(&depth(b)))?;
    let mut symmetric = with_orbit(Camera::home(puzzle).orbit);
    symmetric.centre_on(puzzle, middle);
    Some(with_orbit(Quat::from_mat4(&without_w(shown * symmetric.rotor.matrix().transpose())).normalize()))
}

/// A 3D rotation near to a 4D one that moves w only a little.
fn without_w(rotation: Mat4) -> Mat4 {
    let [x, y, z] = [0, 1, 2].map(|index| rotation.col(index).with_w(0.0).as_dvec4());
    orthonormalized(DMat4::from_cols(x, y, z, DVec4::W)).as_mat4()
}

/// The same matrix with columns of length 1 at right angles, which rounding has spoilt.
fn orthonormalized(mut matrix: DMat4) -> DMat4 {
    for index in 0..4 {
        let rest =
            (0..index).fold(matrix.col(index), |rest, done| rest.reject_from_normalized(matrix.col(done)));
        *matrix.col_mut(index) = rest.normalize_or_zero();
    }
    matrix
}
