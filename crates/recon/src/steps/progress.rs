//! How far a cube has got, layer by layer and as Roux sees it.

use hypertwist_cube3::{Color, ColorScheme, Face, Facelets, Rotation, Turn};

use crate::cube::CubeView;
use crate::cube::masks::*;

/// How far the last layer has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LastLayerState {
    /// The first two layers are not done.
    Unreached,
    Mixed,
    EdgesOriented,
    Oriented,
    CornersPermuted,
    OneTurnAway,
    Solved,
}

impl LastLayerState {
    pub fn of(relative: &Facelets) -> Self {
        match relative.at_home() {
            ALL => Self::Solved,
            home if home & F2L != F2L => Self::Unreached,
            home if home & TOP_CROSS != TOP_CROSS => Self::Mixed,
            home if home & TOP_FACE != TOP_FACE => Self::EdgesOriented,
            _ if relative.auf_for(ALL).is_some() => Self::OneTurnAway,
            _ if relative.auf_for(TOP_CORNERS).is_some() => Self::CornersPermuted,
            _ => Self::Oriented,
        }
    }
}

/// Progress on one bottom colour. Bit `k` of a set is about the front, or front right, of `views[k]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerProgress {
    /// The cube from its four sides, whose colours come in the same order in any orientation.
    pub views: [CubeView; 4],
    pub cross: bool,
    pub pairs: u8,
    pub small_blocks: u8,
    pub large_blocks: u8,
    pub oriented: u8,
    /// The views with an EOLine: every edge oriented, and the two edges of the line solved.
    pub lines: u8,
    pub top: LastLayerState,
}

impl LayerProgress {
    pub fn of(cube: &Facelets, bottom: Color) -> Self {
        let mut views = CubeView::with_bottom(cube, bottom).y_rotations();
        let first = (0..4).min_by_key(|&index| views[index].colors.centre(Face::F)).unwrap_or(0);
        views.rotate_left(first);
        let homes = views.map(|view| view.relative.at_home());
        let having =
            |mask: u64| (0..4).map(|index| u8::from(homes[index] & mask == mask) << index).sum::<u8>();
        let oriented_in = |index: usize| u8::from(views[index].relative.edges_are_oriented());
        let oriented = oriented_in(0) * 0b0101 + oriented_in(1) * 0b1010;
        Self {
            cross: having(CROSS) != 0,
            pairs: having(PAIRS[0]),
            small_blocks: having(SMALL_BLOCK),
            large_blocks: having(LARGE_BLOCK),
            oriented,
            lines: oriented & having(LINE),
            top: LastLayerState::of(&views[0].relative),
            views,
        }
    }

    /// For each bottom colour, the progress in each of the states.
    pub fn by_color(states: &[Facelets]) -> [Vec<Self>; 6] {
        Face::ALL.map(|color| states.iter().map(|state| Self::of(state, color)).collect())
    }

    /// 0 with no cross, 1 with a cross, and one more for each pair.
    pub fn level(&self) -> u32 {
        if self.cross { 1 + self.pairs.count_ones() } else { 0 }
    }

    /// The first view in a set.
    pub fn view(&self, set: u8) -> &CubeView {
        &self.views[set.trailing_zeros() as usize % 4]
    }

    /// How strongly this progress suggests that the solver builds on this colour.
    pub fn weight(&self) -> u32 {
        let opening = [(self.small_blocks, 1), (self.large_blocks, 3), (self.lines, 3)];
        let opening = opening.iter().filter(|(set, _)| *set != 0).map(|(_, weight)| weight).sum::<u32>();
        if self.cross { 4 + 4 * self.level() + self.top as u32 } else { opening }
    }
}

/// Progress by Roux's method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RouxStage {
    None,
    First,
    Both,
    Corners,
    Oriented,
    Sides,
    Solved,
}

impl RouxStage {
    /// The stage, and the view with the scheme's first block at the bottom left, wherever the middle slice is.
    pub fn of(cube: &Facelets, scheme: ColorScheme) -> (Self, CubeView) {
        let rotations = Rotation::bringing(cube, scheme.color(Face::L), Face::L);
        let mut views = rotations
            .map(|rotation| cube.rotated(rotation))
            .map(|colors| CubeView { colors, relative: scheme.recolored(&colors) });
        match views.find(|view| view.relative.has(LEFT_BLOCK)) {
            Some(view) => (Self::in_this_orientation(&view.relative), view),
            None => (Self::None, CubeView::new(*cube)),
        }
    }

    pub fn in_this_orientation(relative: &Facelets) -> Self {
        const TOP_AND_BOTTOM: u64 = TOP_FACE | TOP_FACE << 27;
        let is_oriented = |cube: Facelets| cube.showing(Face::U) | cube.showing(Face::D) == TOP_AND_BOTTOM;
        match relative.at_home() {
            ALL => Self::Solved,
            home if home & LEFT_BLOCK != LEFT_BLOCK => Self::None,
            home if home & BLOCKS != BLOCKS => Self::First,
            _ if relative.auf_for(TOP_CORNERS).is_none() => Self::Both,
            _ if !is_oriented(*relative) && !is_oriented(relative.after(&[Turn::M])) => Self::Corners,
            _ if relative.auf_for(TOP_CORNERS | SIDE_EDGES).is_none() => Self::Oriented,
            _ => Self::Sides,
        }
    }
}
