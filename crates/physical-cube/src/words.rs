//! Paints, stickers and pieces in words.

use hypertwist_cube3::Face;
use hypertwist_puzzle::{ColorId, Puzzle};
use hypertwist_solve::list_in_words;

use crate::layout::Layout;

pub(crate) const NUMBERS: [&str; 8] = ["no", "one", "two", "three", "four", "five", "six", "seven"];
pub(crate) const ORDINALS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

/// What the player calls each colour.
#[derive(Clone, Debug)]
pub(crate) struct ColorNames(pub [String; 6]);

impl ColorNames {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(std::array::from_fn(|color| puzzle.color(ColorId::new(color)).name.into()))
    }

    pub fn of(&self, color: u8) -> &str {
        &self.0[usize::from(color)]
    }

    /// "white, green and red"
    pub fn at(&self, colors: &[u8], slots: &[usize]) -> String {
        list_in_words(slots.iter().map(|&slot| self.of(colors[slot])))
    }
}

impl Layout {
    /// "at the top left of the front face", as that face was seen when it was entered.
    pub fn sticker_words(&self, slot: usize) -> String {
        let (face, row, column) = self.locate(slot);
        let end = |index: usize, words: [&'static str; 3]| match index {
            0 => Some(words[0]),
            _ if 2 * index + 1 == self.size => Some(words[1]),
            _ => (index + 1 == self.size).then_some(words[2]),
        };
        let spot = match (end(row, ["top", "middle", "bottom"]), end(column, ["left", "middle", "right"])) {
            (Some("middle"), Some("middle")) => "in the middle".into(),
            (Some(row), Some(column)) => format!("at the {row} {column}"),
            _ => format!("in row {}, column {}", row + 1, column + 1),
        };
        format!("{spot} of the {} face", face.word())
    }

    /// "top front right corner"
    pub fn place_words(&self, slots: &[usize]) -> String {
        let mut faces: Vec<Face> = slots.iter().map(|&slot| self.face_of(slot)).collect();
        faces.sort_by_key(|face| [0, 2, 1][face.axis()]);
        let words: Vec<&str> = faces.into_iter().map(Face::word).collect();
        format!("{} {}", words.join(" "), self.kind_words(slots))
    }

    pub fn kind_words(&self, slots: &[usize]) -> &'static str {
        match (slots.len(), self.size) {
            (3, _) => "corner",
            (_, 3) => "edge",
            _ => "edge piece",
        }
    }
}
