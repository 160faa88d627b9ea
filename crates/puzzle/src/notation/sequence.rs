//! The grammar above single moves: groups, repeats, commutators and conjugates.

use super::cursor::Cursor;
use super::word;
use crate::{Puzzle, TextError, Twist, limits};

pub(super) fn parse(puzzle: &Puzzle, text: &str) -> Result<Vec<Twist>, TextError> {
    let mut parser = Parser { puzzle, cursor: Cursor::new(text), twists: Vec::new(), budget: limits::MOVES };
    parser.sequence(0)?;
    match parser.cursor.peek() {
        None => Ok(parser.twists),
        Some(c @ (')' | ']')) => Err(parser.here(&format!("`{c}` closes no bracket"))),
        Some(c) => Err(parser.here(&format!("`{c}` belongs inside square brackets, as in `[R{c} U]`"))),
    }
}

struct Parser<'a> {
    puzzle: &'a Puzzle,
    cursor: Cursor<'a>,
    twists: Vec<Twist>,
    /// Twists that may still be made. Those that a count of 0 throws away are not given back.
    budget: usize,
}

impl Parser<'_> {
    /// Reads moves and groups, up to the end or to punctuation that is not theirs.
    fn sequence(&mut self, depth: usize) -> Result<(), TextError> {
        loop {
            self.cursor.skip_filler()?;
            let start = self.cursor.at;
            match self.cursor.peek() {
                None | Some(')' | ']' | ',' | ':') => return Ok(()),
                Some('(' | '[') if depth == limits::MOVE_NESTING => {
                    return Err(self.here(&format!("brackets are nested deeper than the limit of {depth}")));
                }
                Some('(' | '[') => self.group(depth + 1)?,
                Some(_) => {
                    let twist = word::parse(self.puzzle, &mut self.cursor)?;
                    self.spend(1, start)?;
                    self.twists.push(twist);
                }
            }
        }
    }

    fn group(&mut self, depth: usize) -> Result<(), TextError> {
        let (start, first) = (self.cursor.at, self.twists.len());
        let square = self.cursor.next_char() == Some('[');
        self.sequence(depth)?;
        if square {
            let second = self.twists.len();
            let separator = self.cursor.next_if(|c| c == ',' || c == ':').ok_or_else(|| {
                let message = "square brackets need a comma or a colon: `[A, B]` or `[A: B]`";
                self.cursor.mistake_in(start, self.cursor.at, message)
            })?;
            self.sequence(depth)?;
            let end = self.twists.len();
            let undone = [first..second, second..end];
            for part in &undone[..if separator == ',' { 2 } else { 1 }] {
                self.spend(part.len(), start)?;
                let from = self.twists.len();
                self.twists.extend_from_within(part.clone());
                self.invert(from);
            }
        }
        let closer = if square { "]" } else { ")" };
        if !self.cursor.eat(closer) {
            return Err(match self.cursor.peek() {
                Some(found) => {
                    self.here(&format!("`{found}` stands where `{closer}` should close the bracket"))
                }
                None => self.cursor.mistake_in(
                    start,
                    start,
                    &format!("this bracket is never closed with `{closer}`"),
                ),
            });
        }

        let (count, reversed) = word::count_and_prime(&mut self.cursor);
        let count = count.unwrap_or(1).saturating_mul(self.spelled_out_repeat().unwrap_or(1));
        if reversed {
            self.invert(first);
        }
        let length = self.twists.len() - first;
        self.spend(length.saturating_mul(count.saturating_sub(1)), start)?;
        if count == 0 || length == 0 {
            self.twists.truncate(first);
        } else {
            (1..count).for_each(|_| self.twists.extend_from_within(first..first + length));
        }
        Ok(())
    }

    /// The count in `(R U)*3` or `(R U) x 3`. In `x2` and `x 3Rw` the x is a rotation.
    fn spelled_out_repeat(&mut self) -> Option<usize> {
        let mut ahead = self.cursor;
        ahead.skip_spaces();
        let star = ahead.eat("*");
        let letter =
            !star && ahead.next_if(|c| c == 'x' || c == 'X').is_some() && ahead.peek()?.is_whitespace();
        ahead.skip_spaces();
        let count = ahead.number()?;
        let starts_a_move = ahead.peek().is_some_and(|c| c.is_alphabetic() || c == '-');
        (star || (letter && !starts_a_move)).then(|| {
            self.cursor = ahead;
            count
        })
    }

    fn invert(&mut self, from: usize) {
        let part = &mut self.twists[from..];
        part.reverse();
        part.iter_mut().for_each(|twist| *twist = self.puzzle.inverse(*twist));
    }

    fn spend(&mut self, twists: usize, start: usize) -> Result<(), TextError> {
        self.budget = self.budget.checked_sub(twists).ok_or_else(|| {
            let message = format!("this expands to more than the limit of {} moves", limits::MOVES);
            self.cursor.mistake_in(start, self.cursor.at, &message)
        })?;
        Ok(())
    }

    fn here(&self, message: &str) -> TextError {
        self.cursor.mistake_in(self.cursor.at, self.cursor.at, message)
    }
}
