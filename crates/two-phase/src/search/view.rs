//! The same problem in six forms: a cube and its inverse, each standing on each axis.

use hypertwist_cube3::Cube;

use crate::moves::Move;
use crate::symmetry::Symmetry;

pub struct View {
    pub cube: Cube,
    pub is_inverse: bool,
    rotation: &'static Symmetry,
    /// The upright symmetries, other than the identity, that leave the cube as it is.
    own: Vec<&'static Symmetry>,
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
                    let own = Symmetry::upright()[1..].iter().filter(|symmetry| symmetry.cube(&cube) == cube);
                    views.push(Self { cube, is_inverse, rotation, own: own.collect() });
                }
            }
        }
        views
    }

    /// Of the ways to start that differ only by one of the cube's own symmetries, one is enough.
    pub fn is_first_of_its_images(&self, mut start: impl Iterator<Item = Move>) -> bool {
        let mut own = self.own.clone();
        start.all(|next| {
            let is_first = own.iter().all(|symmetry| symmetry.real_move(next).0 >= next.0);
            own.retain(|symmetry| symmetry.real_move(next) == next);
            is_first
        })
    }

    /// From a solution of this view to one of the real cube.
    pub fn real_solution(&self, seen: Vec<Move>) -> Vec<Move> {
        let moves = seen.into_iter().map(|seen| self.rotation.real_move(seen));
        if self.is_inverse { moves.rev().map(Move::inverse).collect() } else { moves.collect() }
    }
}
