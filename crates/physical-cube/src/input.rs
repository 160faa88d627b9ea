//! The stickers that the player has painted.

use hypertwist_cube3::Face;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hypertwist_puzzle::{ColorId, FaceId, Puzzle, State, StickerPosition};

use crate::layout::{BLANK, Layout};
use crate::pieces::counts;
use crate::words::ColorNames;
use crate::{Fix, inferred};

/// The sizes of cube that can be entered.
pub const SIZES: RangeInclusive<usize> = 2..=7;

/// What one slot of a [`FaceletInput`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// Nothing yet.
    Blank,
    /// What the player put there.
    Painted(ColorId),
    /// What follows from the painted stickers.
    Inferred(ColorId),
}

impl Shown {
    /// The colour, however it got there.
    pub fn color(self) -> Option<ColorId> {
        match self {
            Self::Blank => None,
            Self::Painted(color) | Self::Inferred(color) => Some(color),
        }
    }
}

/// A real cube's colours, as far as they have been entered.
#[derive(Clone, Debug)]
pub struct FaceletInput {
    pub(crate) layout: Arc<Layout>,
    pub(crate) names: ColorNames,
    pub(crate) painted: Vec<u8>,
    /// The painted stickers and the inferred ones.
    pub(crate) filled: Vec<u8>,
    /// Earlier values of `painted`, each with its layout, since a paste may change the size.
    history: Vec<(Arc<Layout>, Vec<u8>)>,
}

impl FaceletInput {
    /// A blank cube.
    ///
    /// # Panics
    /// Unless the puzzle is a cube of one of the [`SIZES`].
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let size = puzzle.cube_size().filter(|size| SIZES.contains(size)).expect("a cube of 2 to 7 layers");
        let (names, blank) = (ColorNames::new(&puzzle), vec![BLANK; puzzle.stickers().len()]);
        let layout = Arc::new(Layout::new(puzzle, size));
        Self { layout, names, painted: blank.clone(), filled: blank, history: Vec::new() }
    }

    /// A cube with every sticker painted, from a state of `puzzle` in the player's colours.
    pub fn from_state(puzzle: Arc<Puzzle>, state: &State) -> Self {
        Self::with_colors(puzzle, colors_of(state))
    }

    pub(crate) fn with_colors(puzzle: Arc<Puzzle>, colors: Vec<u8>) -> Self {
        let mut input = Self::new(puzzle);
        input.replace(input.layout.clone(), colors);
        input.history.clear();
        input
    }

    /// The cube being entered. A paste, or undoing one, may change it.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.layout.puzzle
    }

    /// The stickers along one edge.
    pub fn size(&self) -> usize {
        self.layout.size
    }

    /// Paints one sticker, inferred or not, or with `None` blanks it.
    pub fn paint(&mut self, slot: StickerPosition, color: Option<ColorId>) {
        self.edit(|_, colors| colors[slot.index()] = color.map_or(BLANK, |color| color.index() as u8));
    }

    /// Blanks every sticker. This too can be undone.
    pub fn clear(&mut self) {
        self.edit(|_, colors| colors.fill(BLANK));
    }

    /// Turns the stickers of one face, clockwise if positive, and leaves the other faces alone.
    pub fn turn_face(&mut self, face: FaceId, quarters: i32) {
        self.edit(|layout, colors| {
            layout.turn_face(colors, Face::ALL[face.index()], quarters.rem_euclid(4) as usize)
        });
    }

    /// Makes a fix from the latest [`Self::check`], after which the check passes.
    pub fn apply(&mut self, fix: &Fix) {
        if fix.colors.len() == self.painted.len() {
            self.replace(self.layout.clone(), fix.colors.clone());
        }
    }

    /// Whether there is a change to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Takes back the last change, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.history.pop() else { return false };
        (self.layout, self.painted) = earlier;
        self.filled = inferred::fill(&self.layout, &self.painted);
        true
    }

    /// What to draw in a slot.
    pub fn shown(&self, slot: StickerPosition) -> Shown {
        match (self.painted[slot.index()], self.filled[slot.index()]) {
            (_, BLANK) => Shown::Blank,
            (BLANK, color) => Shown::Inferred(ColorId::new(color.into())),
            (color, _) => Shown::Painted(ColorId::new(color.into())),
        }
    }

    /// The stickers of each colour, inferred ones included. A whole cube has the square of its size of each.
    pub fn counts(&self) -> [usize; 6] {
        counts(self.filled.iter().copied())
    }

    /// Whether no sticker is blank.
    pub fn is_complete(&self) -> bool {
        !self.filled.contains(&BLANK)
    }

    /// A face's first blank slot in reading order. A face with none is done.
    pub fn next_blank(&self, face: FaceId) -> Option<StickerPosition> {
        self.layout
            .face_slots(Face::ALL[face.index()])
            .find(|&slot| self.filled[slot] == BLANK)
            .map(StickerPosition::new)
    }

    fn edit(&mut self, change: impl FnOnce(&Layout, &mut [u8])) {
        let mut painted = self.painted.clone();
        change(&self.layout, &mut painted);
        self.replace(self.layout.clone(), painted);
    }

    pub(crate) fn replace(&mut self, layout: Arc<Layout>, painted: Vec<u8>) {
        if painted != self.painted {
            self.filled = inferred::fill(&layout, &painted);
            let layout = std::mem::replace(&mut self.layout, layout);
            self.history.push((layout, std::mem::replace(&mut self.painted, painted)));
        }
    }
}

pub(crate) fn colors_of(state: &State) -> Vec<u8> {
    state.colors().iter().map(|color| color.index() as u8).collect()
}
