//! One flat part of a puzzle, and where it lies on the net.

use glam::{DVec2, DVec4, Vec2};

use hypertwist_puzzle::StickerPosition;

/// A face, or a slice of a cell.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub slots: Vec<StickerPosition>,
    /// Its outline on the puzzle.
    pub corners: Vec<DVec4>,
    /// Its middle on the puzzle.
    pub centre: DVec4,
    /// Its middle on the net.
    pub at: Vec2,
    /// The directions on the puzzle that run right and down on the net. Both are as long as the net's scale.
    pub axes: [DVec4; 2],
}

impl Sheet {
    /// Where a point of the puzzle is on the net.
    pub fn place(&self, point: DVec4) -> Vec2 {
        self.at + DVec2::from(self.axes.map(|axis| axis.dot(point - self.centre))).as_vec2()
    }

    /// Undoes [`Self::place`].
    pub fn point_at(&self, at: Vec2) -> DVec4 {
        let ([right, down], offset) = (self.axes, (at - self.at).as_dvec2());
        self.centre + (right * offset.x + down * offset.y) / right.length_squared()
    }

    pub fn outline(&self) -> Vec<Vec2> {
        self.corners.iter().map(|&corner| self.place(corner)).collect()
    }

    /// Turns it about the net's origin by the angle of a unit vector.
    pub fn turn(&mut self, by: Vec2) {
        let ([right, down], [cos, sin]) = (self.axes, by.as_dvec2().to_array());
        self.axes = [right * cos - down * sin, right * sin + down * cos];
        self.at = by.rotate(self.at);
    }
}
