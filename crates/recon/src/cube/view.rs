//! A cube in one orientation, as it is drawn and as its progress is judged.

use hypertwist_cube3::{Color, Face, Facelets, Rotation, Turn};

/// The cube in one orientation, in two colourings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CubeView {
    /// Its own colours, for drawing and naming.
    pub colors: Facelets,
    /// Each colour renamed after the face where it belongs, for comparing with masks and cases.
    pub relative: Facelets,
}

impl CubeView {
    /// The view in which each colour belongs with its centre.
    pub fn new(colors: Facelets) -> Self {
        Self { colors, relative: colors.centred() }
    }

    /// The view after the easiest rotation that brings this colour's centre to the bottom.
    pub fn with_bottom(cube: &Facelets, bottom: Color) -> Self {
        Self::new(
            Rotation::bringing(cube, bottom, Face::D).next().map_or(*cube, |rotation| cube.rotated(rotation)),
        )
    }

    /// This view, and those after `y`, `y2` and `y'`.
    pub fn y_rotations(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|quarters| Self::new(self.colors.after([&Turn::Y.times(quarters)])))
    }
}
