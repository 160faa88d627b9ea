//! Pieces and places in words.

use hypertwist_puzzle::{ColorId, Puzzle};

use super::{Color, Face, Piece, Place};

/// Top and bottom come first, then front and back, as in "the top front right corner".
const SPOKEN_ORDER: [Face; 6] = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];

/// What a cube's puzzle file calls its colours.
#[derive(Clone, Debug)]
pub(crate) struct Names([String; 6]);

impl Names {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Face::ALL.map(|color| puzzle.color(ColorId::new(color.index())).name.to_lowercase()))
    }

    pub fn color(&self, color: Color) -> &str {
        &self.0[color.index()]
    }

    /// "white, green and red"
    pub fn colors(&self, colors: impl IntoIterator<Item = Color>) -> String {
        list(colors.into_iter().map(|color| self.color(color)))
    }

    /// "green and red edge"
    pub fn piece(&self, piece: Piece) -> String {
        format!("{} {}", self.colors(spoken(piece)), kind(piece))
    }
}

/// "top front right corner"
pub(crate) fn place_name(place: Place) -> String {
    let words: Vec<_> = spoken(place).map(Face::word).chain([kind(place)]).collect();
    words.join(" ")
}

/// "a, b and c"
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let words: Vec<&str> = items.iter().map(S::as_ref).collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

fn spoken(set: Place) -> impl Iterator<Item = Face> {
    SPOKEN_ORDER.into_iter().filter(move |&face| set.has(face))
}

fn kind(set: Place) -> &'static str {
    match set.len() {
        1 => "centre",
        2 => "edge",
        _ => "corner",
    }
}
