//! Versions 1 and 2 of the log, which hold a hypercube's final colours and name moves by stickers.

use glam::DVec4;
use hypertwist_puzzle::text::shorten;
use hypertwist_puzzle::{ColorId, Puzzle, State, Sticker, TextError};

use super::grips::{Grips, LogMove};
use super::scanner::Scanner;

const CELLS: usize = 8;
/// The positions that a move can name in a cell, whatever the puzzle's length.
const POSITIONS: usize = 27;

/// For each cell, the three directions along which its stickers are counted, fastest first, and its normal.
const FRAMES: [[DVec4; 4]; CELLS] = [
    [DVec4::X, DVec4::Y, DVec4::Z, DVec4::NEG_W],
    [DVec4::X, DVec4::Y, DVec4::NEG_W, DVec4::NEG_Z],
    [DVec4::X, DVec4::NEG_W, DVec4::Z, DVec4::NEG_Y],
    [DVec4::NEG_W, DVec4::Y, DVec4::Z, DVec4::NEG_X],
    [DVec4::W, DVec4::Y, DVec4::Z, DVec4::X],
    [DVec4::X, DVec4::W, DVec4::Z, DVec4::Y],
    [DVec4::X, DVec4::Y, DVec4::W, DVec4::Z],
    [DVec4::X, DVec4::Y, DVec4::NEG_Z, DVec4::W],
];

/// The number in its cell of the sticker at a point. Our hypercube reaches from -½ to ½.
fn position(cell: usize, point: DVec4, length: usize) -> usize {
    let row = |direction: &DVec4| (((point.dot(*direction) + 0.5) * length as f64) as usize).min(length - 1);
    FRAMES[cell][..3].iter().rev().fold(0, |number, direction| number * length + row(direction))
}

/// Whether a line of moves comes next.
pub(super) fn is_bare_history(mut scanner: Scanner) -> bool {
    let is_move = |word: &str| {
        let grip = word.split([':', '.']).next().unwrap_or_default();
        (2..=3).contains(&grip.len()) && grip.bytes().all(|byte| byte.is_ascii_digit())
    };
    let words: Vec<&str> = scanner.line().take(10).collect();
    words.len() > 2 && words.into_iter().all(is_move)
}

/// Whether colours come next. A move has at most three digits in a row, and a cell at least eight.
pub(super) fn has_colors(mut scanner: Scanner) -> bool {
    scanner.peek();
    scanner.take_while(|c| c.is_ascii_digit()).len() > 3
}

/// The length of the puzzle whose colours come next.
pub(super) fn length(mut scanner: Scanner) -> Result<usize, TextError> {
    scanner.field("its colours", |row| {
        let length = (row.len() as f64).cbrt().round() as usize;
        let fits = length.pow(3) == row.len();
        fits.then_some(length)
            .ok_or_else(|| format!("a cell of a hypercube cannot have {} stickers", row.len()))
    })
}

pub(super) fn colors(scanner: &mut Scanner, puzzle: &Puzzle, length: usize) -> Result<State, TextError> {
    let cell_of =
        |normal: DVec4| FRAMES.iter().position(|frame| frame[3].dot(normal) > 0.5).expect("a hypercube");
    let mut palette = [ColorId::default(); CELLS];
    puzzle.faces().iter().for_each(|face| palette[cell_of(face.plane.normal)] = face.color);

    let stickers = length.pow(3);
    let read_row = |row: &str| {
        let color = |digit: char| Some(palette[digit.to_digit(CELLS as u32)? as usize]);
        let colors = row.chars().map(color).collect::<Option<Vec<_>>>().filter(|row| row.len() == stickers);
        colors
            .ok_or_else(|| format!("`{}` is not a cell's {stickers} colours, each from 0 to 7", shorten(row)))
    };
    let rows = (0..CELLS).map(|_| scanner.field("the last of its colours", read_row));
    let rows: Vec<Vec<ColorId>> = rows.collect::<Result<_, _>>()?;
    let color = |sticker: &Sticker| {
        let cell = cell_of(puzzle.face(sticker.face).plane.normal);
        rows[cell][position(cell, sticker.centre, length)]
    };
    Ok(State::from_colors(puzzle.stickers().iter().map(color).collect::<Vec<_>>()))
}

/// The grip of version 3 for each cell and position.
pub(super) struct Positions([[usize; POSITIONS]; CELLS]);

impl Positions {
    pub fn new(grips: &Grips) -> Self {
        let mut numbers = [[0; POSITIONS]; CELLS];
        for (number, numbered) in grips.numbered_grips().iter().enumerate() {
            let cell = number / POSITIONS;
            numbers[cell][position(cell, numbered.centre, 3)] = number;
        }
        Self(numbers)
    }

    /// A digit for the cell, a position, and perhaps a mask: `04` or `414:2`.
    pub fn read_move(&self, scanner: &mut Scanner) -> Result<LogMove, &'static str> {
        let mut read = || {
            let (cell, position) = scanner.take_while(|c| c.is_ascii_digit()).split_at_checked(1)?;
            let grip = *self.0.get(cell.parse::<usize>().ok()?)?.get(position.parse::<usize>().ok()?)?;
            let mask = if scanner.eat(':') { scanner.integer()? } else { 1 };
            Some(LogMove { grip, direction: 1, mask })
        };
        read().ok_or(
            "is not a move of this version: a cell from 0 to 7 and a position from 0 to 26, as in `414:2`",
        )
    }
}
