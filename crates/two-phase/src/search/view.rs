//! The same problem in six forms: a cube and its inverse, each standing on each axis.

use crate::cube::Cube;
use crate::moves::Move;
use crate::symmetry::Symmetry;

pub struct View {
    pub cube: Cube,
    pub is_inverse: bool,
    rotation: &'static Symmetry,
}

impl View {
    /// Leaves out a view that only repeats an earlier one, as those of a symmetric cube do.
    pub fn all(cube: &Cube) -> Vec<Self> {
        let mut views: Vec<Self> = Vec::new();
        for (cube, is_inverse) in [(*cube, false), (cube.inverse(), true)] {
            for rotation in Symmetry::axes() {
                let cube = rotation.cube(&cube);
                let mut images = Symmetry::upright().iter().map(|symmetry| symmetry.cube(&cube));
                if !images.any(|image| views.iter().any(|view| view.cube == image)) {
                    views.push(Self { cube, is_inverse, rotation });
                }
            }
        }
        views
    }

    /// From a solution of this view to one of the real cube.
    pub fn real_solution(&self, seen: Vec<Move>) -> Vec<Move> {
        let moves = seen.into_iter().map(|seen| self.rotation.real_move(seen));
        if self.is_inverse { moves.rev().map(Move::inverse).collect() } else { moves.collect() }
    }
}
