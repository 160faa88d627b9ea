//! Pictures to share: a card, and an animation.

mod animation;
mod card;
mod svg;

pub use animation::animation;
pub use card::{Card, Pixels};
use hypertwist_puzzle::Puzzle;
use hypertwist_puzzle::color::Rgb;
use serde::{Deserialize, Serialize};

/// The colours round the puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// The game's own.
    #[default]
    Dark,
    /// For paper and bright pages.
    Light,
}

/// How a picture is coloured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Light or dark.
    pub theme: Theme,
    /// One for each of the puzzle's colours.
    pub stickers: Vec<Rgb>,
}

impl Style {
    /// A style with the puzzle's own colours.
    pub fn new(puzzle: &Puzzle, theme: Theme) -> Self {
        Self { theme, stickers: puzzle.colors().iter().map(|color| color.rgb).collect() }
    }
}

struct ThemeColors {
    /// The background's colours at the top and at the bottom.
    background: [Rgb; 2],
    panel: Rgb,
    rule: Rgb,
    text: Rgb,
    muted: Rgb,
    accent: Rgb,
}

impl Theme {
    fn colors(self) -> ThemeColors {
        let colors = match self {
            Self::Dark => [0x222838, 0x12141c, 0x272c3c, 0x2e3446, 0xe8eaf0, 0x9aa2b8, 0x6ea8ff],
            Self::Light => [0xffffff, 0xf6f7fb, 0xebeef5, 0xdfe3ec, 0x1b1f2b, 0x5d667e, 0x1f62d0],
        };
        let [top, bottom, panel, rule, text, muted, accent] =
            colors.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue]);
        ThemeColors { background: [top, bottom], panel, rule, text, muted, accent }
    }
}
