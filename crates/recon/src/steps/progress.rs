//! How far a cube has got, layer by layer and as Roux sees it.

use crate::cube::masks::*;
use crate::cube::{ColorScheme, Facelets, Pieces, Rotation, Turn, View, face};

/// How far the last layer has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Top {
    /// The first two layers are not done.
    Unreached,
    Mixed,
    EdgesOriented,
    Oriented,
    CornersPermuted,
    OneTurnAway,
    Solved,
}

impl Top {
    pub fn of(plain: &Facelets) -> Self {
        match plain.at_home() {
            ALL => Self::Solved,
            home if home & F2L != F2L => Self::Unreached,
            home if home & TOP_CROSS != TOP_CROSS => Self::Mixed,
            home if home & TOP_FACE != TOP_FACE => Self::EdgesOriented,
            _ if plain.top_turn_for(ALL).is_some() => Self::OneTurnAway,
            _ if plain.top_turn_for(TOP_CORNERS).is_some() => Self::CornersPermuted,
            _ => Self::Oriented,
        }
    }
}

/// Progress on one bottom colour. Bit `k` of a set is about the front, or front right, of `views[k]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layers {
    /// Their colours come in the same order however the cube is held.
    pub views: [View; 4],
    pub cross: bool,
    pub pairs: u8,
    pub small_blocks: u8,
    pub large_blocks: u8,
    pub oriented: u8,
    /// Oriented, with the two edges of the line.
    pub lines: u8,
    pub top: Top,
}

impl Layers {
    pub fn of(cube: &Facelets, bottom: u8) -> Self {
        let mut views = View::standing_on(cube, bottom).all_round();
        let first = (0..4).min_by_key(|&index| views[index].colors.centre(face::F)).unwrap_or(0);
        views.rotate_left(first);
        let homes = views.map(|view| view.plain.at_home());
        let having =
            |mask: u64| (0..4).map(|index| u8::from(homes[index] & mask == mask) << index).sum::<u8>();
        let oriented_in = |index: usize| u8::from(Pieces::of(&views[index].plain).edges_are_oriented());
        let oriented = oriented_in(0) * 0b0101 + oriented_in(1) * 0b1010;
        Self {
            cross: having(CROSS) != 0,
            pairs: having(PAIRS[0]),
            small_blocks: having(SMALL_BLOCK),
            large_blocks: having(LARGE_BLOCK),
            oriented,
            lines: oriented & having(LINE),
            top: Top::of(&views[0].plain),
            views,
        }
    }

    /// 0 with no cross, 1 with a cross, and one more for each pair.
    pub fn level(&self) -> u32 {
        if self.cross { 1 + self.pairs.count_ones() } else { 0 }
    }

    /// The first view in a set.
    pub fn view(&self, set: u8) -> &View {
        &self.views[set.trailing_zeros() as usize % 4]
    }

    /// Evidence that this colour is the solver's.
    pub fn weight(&self) -> u32 {
        let opening = [(self.small_blocks, 1), (self.large_blocks, 3), (self.lines, 3)];
        let opening = opening.iter().filter(|(set, _)| *set != 0).map(|(_, weight)| weight).sum::<u32>();
        if self.cross { 4 + 4 * self.level() + self.top as u32 } else { opening }
    }
}

/// Progress by Roux's method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blocks {
    None,
    First,
    Both,
    Corners,
    Oriented,
    Sides,
    Solved,
}

impl Blocks {
    /// With the view that has the frame's first block at the bottom left, wherever the middle slice is.
    pub fn of(cube: &Facelets, frame: ColorScheme) -> (Self, View) {
        let holds = Rotation::bringing(cube, frame.0[usize::from(face::L)], face::L);
        let mut views =
            holds.map(|hold| cube.held(hold)).map(|colors| View { colors, plain: frame.recolored(&colors) });
        match views.find(|view| view.plain.has(LEFT_BLOCK)) {
            Some(view) => (Self::as_held(&view.plain), view),
            None => (Self::None, View::new(*cube)),
        }
    }

    pub fn as_held(plain: &Facelets) -> Self {
        const TOP_AND_BOTTOM: u64 = TOP_FACE | TOP_FACE << 27;
        let is_oriented = |cube: Facelets| cube.showing(face::U) | cube.showing(face::D) == TOP_AND_BOTTOM;
        match plain.at_home() {
            ALL => Self::Solved,
            home if home & LEFT_BLOCK != LEFT_BLOCK => Self::None,
            home if home & BLOCKS != BLOCKS => Self::First,
            _ if plain.top_turn_for(TOP_CORNERS).is_none() => Self::Both,
            _ if !is_oriented(*plain) && !is_oriented(plain.after(&[Turn::new(b'M', 1)])) => Self::Corners,
            _ if plain.top_turn_for(TOP_CORNERS | SIDE_EDGES).is_none() => Self::Oriented,
            _ => Self::Sides,
        }
    }
}
