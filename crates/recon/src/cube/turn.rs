//! The 54 moves that cubers write.

use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use hypertwist_puzzle::{Puzzle, TextError, Twist};
use serde::{Deserialize, Serialize};

use super::standard;

/// Faces, wide turns, slices and rotations. In each run of six, and of three, the axes go y, x, z.
const LETTERS: &[u8; 18] = b"URFDLBurfdlbEMSyxz";

/// For each facelet, where its sticker comes from.
pub(super) type Shuffle = [u8; 54];

static SHUFFLES: LazyLock<[Shuffle; 54]> = LazyLock::new(|| {
    from_fn(|index| {
        let twists = standard().parse_moves(&Turn(index as u8).to_string()).expect("a move of the cube");
        shuffle(standard(), twists[0])
    })
});

fn shuffle(puzzle: &Puzzle, twist: Twist) -> Shuffle {
    let mut sources = from_fn(|index| index as u8);
    puzzle.permute(&mut sources, twist);
    sources
}

/// A letter, and one to three quarters clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Turn(u8);

impl Turn {
    /// # Panics
    /// If the letter is no move, or the quarters make whole turns.
    pub const fn new(letter: u8, quarters: u8) -> Self {
        let mut kind = 0;
        while LETTERS[kind] != letter {
            kind += 1;
        }
        Self(kind as u8 * 3 + (quarters % 4 - 1))
    }

    /// No turn, then the three of this letter.
    pub fn or_none(letter: u8) -> [Option<Self>; 4] {
        [0, 1, 3, 2].map(|quarters| (quarters > 0).then(|| Self::new(letter, quarters)))
    }

    /// The three turns of each of these letters.
    pub fn all_of(letters: &str) -> Vec<Self> {
        letters.bytes().flat_map(|letter| [1, 3, 2].map(|quarters| Self::new(letter, quarters))).collect()
    }

    /// The turn that does what a twist of a 3×3×3 does. `R0` and `{1,3}R` have none.
    pub fn of(puzzle: &Puzzle, twist: Twist) -> Option<Self> {
        let wanted = shuffle(puzzle, twist);
        SHUFFLES.iter().position(|shuffle| *shuffle == wanted).map(|index| Self(index as u8))
    }

    /// Below 18 for a face turn.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As it is written.
    pub fn letter(self) -> u8 {
        LETTERS[self.index() / 3]
    }

    /// Clockwise.
    pub fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    /// Turns about one axis commute.
    pub fn axis(self) -> u8 {
        self.0 / 3 % 3
    }

    /// Whether it is `x`, `y` or `z`.
    pub fn is_rotation(self) -> bool {
        self.0 >= 45
    }

    /// The turn that undoes it.
    pub fn inverse(self) -> Self {
        Self(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    /// Left for right.
    pub fn mirrored(self) -> Self {
        let letter = match self.letter() {
            b'M' | b'x' => return self,
            b'R' => b'L',
            b'L' => b'R',
            b'r' => b'l',
            b'l' => b'r',
            other => other,
        };
        Self::new(letter, 4 - self.quarters())
    }

    /// Whether a search should try it next: not the same face again, and opposite faces in one order only.
    pub fn may_follow(self, last: Option<Self>) -> bool {
        last.is_none_or(|last| last.axis() != self.axis() || last.0 / 3 < self.0 / 3)
    }

    pub(super) fn shuffle(self) -> &'static Shuffle {
        &SHUFFLES[self.index()]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(self.letter()), ["", "2", "'"][self.index() % 3])
    }
}

/// Reads moves in the 3×3×3's notation.
pub fn parse(text: &str) -> Result<Vec<Turn>, TextError> {
    let cube = standard();
    let mut turns = Vec::new();
    for twist in cube.parse_moves(text)?.into_iter().filter(|&twist| cube.shortest_way(twist).amount != 0) {
        let unwritten =
            || TextError::new(text, 0..text.len(), "write a turn of two outer layers as two moves");
        turns.push(Turn::of(cube, twist).ok_or_else(unwritten)?);
    }
    Ok(turns)
}

/// With spaces between them.
pub fn print(turns: &[Turn]) -> String {
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

/// The turns that undo these.
pub fn inverse(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}

/// In the slice turn metric.
pub fn length(turns: &[Turn]) -> usize {
    turns.iter().filter(|turn| !turn.is_rotation()).count()
}

/// With turns of the same letter merged wherever only parallel turns lie between them.
pub fn cancelled(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let mut kept: Vec<Turn> = Vec::new();
    for turn in turns {
        let mut parallel = (0..kept.len()).rev().take_while(|&index| kept[index].axis() == turn.axis());
        match parallel.find(|&index| kept[index].letter() == turn.letter()) {
            None => kept.push(turn),
            Some(index) if kept[index] == turn.inverse() => _ = kept.remove(index),
            Some(index) => kept[index] = Turn::new(turn.letter(), kept[index].quarters() + turn.quarters()),
        }
    }
    kept
}
