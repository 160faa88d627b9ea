//! The grammar above single moves: groups, repeats, commutators and conjugates.

use std::ops::Range;

use super::cursor::Cursor;
use super::{Origin, Reading, word};
use crate::{Puzzle, TextError, Twist, limits};

pub(super) fn parse(
    puzzle: &Puzzle,
    text: &str,
    limit: usize,
    spent: &mut usize,
) -> Result<Vec<Twist>, TextError> {
    let mut parser = Parser { spent: limit.min(*spent), ..Parser::new(puzzle, text, limit, false) };
    let parsed = parser.all();
    *spent = parser.spent;
    parsed.map(|()| parser.read.twists)
}

pub(super) fn read(puzzle: &Puzzle, text: &str, limit: usize) -> Reading {
    let mut parser = Parser::new(puzzle, text, limit, true);
    let last = parser.all().err();
    parser.read.mistakes.extend(last);
    parser.read.mistakes.sort_by_key(|mistake| mistake.span.start);
    parser.read
}

struct Parser<'a> {
    puzzle: &'a Puzzle,
    cursor: Cursor<'a>,
    /// Whether to go on after a mistake, and to fill in more of `read` than its twists.
    editing: bool,
    read: Reading,
    limit: usize,
    /// Twists made so far. Those that a count of 0 throws away are not given back.
    spent: usize,
}

impl<'a> Parser<'a> {
    fn new(puzzle: &'a Puzzle, text: &'a str, limit: usize, editing: bool) -> Self {
        Self { puzzle, cursor: Cursor::new(text), editing, read: Reading::default(), limit, spent: 0 }
    }

    fn all(&mut self) -> Result<(), TextError> {
        loop {
            self.sequence(0)?;
            self.skip(match self.cursor.peek() {
                None => return Ok(()),
                Some(c @ (')' | ']')) => self.here(&format!("`{c}` closes no bracket")),
                Some(c) => self.here(&format!("`{c}` belongs inside square brackets, as in `[R{c} U]`")),
            })?;
        }
    }

    /// Reads moves and groups, up to the end or to punctuation that is not theirs.
    fn sequence(&mut self, depth: usize) -> Result<(), TextError> {
        loop {
            let (comments, editing) = (&mut self.read.comments, self.editing);
            if let Err(mistake) = self.cursor.skip_filler(|span| comments.extend(editing.then_some(span))) {
                self.skip(mistake)?;
                continue;
            }
            let start = self.cursor.at;
            match self.cursor.peek() {
                None | Some(')' | ']' | ',' | ':') => return Ok(()),
                Some('(' | '[') if depth == limits::MOVE_NESTING => {
                    return Err(self.here(&format!("brackets are nested deeper than the limit of {depth}")));
                }
                Some('(' | '[') => self.group(depth + 1)?,
                Some(_) => match word::parse(self.puzzle, &mut self.cursor) {
                    Ok(twist) => self.push(twist, start..self.cursor.at)?,
                    Err(mistake) => self.skip(mistake)?,
                },
            }
        }
    }

    fn push(&mut self, twist: Twist, span: Range<usize>) -> Result<(), TextError> {
        self.spend(1, span.start)?;
        self.read.twists.push(twist);
        if self.editing {
            self.read.words.push((twist, span.clone()));
            self.read.origins.push(Origin { due: span.end, span });
        }
        Ok(())
    }

    fn group(&mut self, depth: usize) -> Result<(), TextError> {
        let (start, first) = (self.cursor.at, self.read.twists.len());
        let square = self.cursor.next_char() == Some('[');
        self.sequence(depth)?;
        let mut undone = Vec::new();
        if square {
            let second = self.read.twists.len();
            let Some(separator) = self.cursor.next_if(|c| c == ',' || c == ':') else {
                let message = "square brackets need a comma or a colon: `[A, B]` or `[A: B]`";
                self.note(self.cursor.mistake_in(start, self.cursor.at, message))?;
                self.cursor.eat("]");
                return Ok(());
            };
            self.sequence(depth)?;
            undone.push(first..second);
            undone.extend((separator == ',').then_some(second..self.read.twists.len()));
        }
        let closer = if square { "]" } else { ")" };
        if !self.cursor.eat(closer) {
            return match self.cursor.peek() {
                Some(found) => self
                    .skip(self.here(&format!("`{found}` stands where `{closer}` should close the bracket"))),
                None => {
                    let message = format!("this bracket is never closed with `{closer}`");
                    self.note(self.cursor.mistake_in(start, start, &message))
                }
            };
        }

        let (count, reversed) = word::count_and_prime(&mut self.cursor);
        let count = count.unwrap_or(1).saturating_mul(self.spelled_out_repeat().unwrap_or(1));
        for part in undone {
            self.spend(part.len(), start)?;
            let from = self.read.twists.len();
            self.copy(part);
            self.invert(from);
        }
        if reversed {
            self.invert(first);
        }
        let length = self.read.twists.len() - first;
        if let Err(mistake) = self.spend(length.saturating_mul(count.saturating_sub(1)), start) {
            return self.note(mistake);
        }
        if count == 0 || length == 0 {
            self.read.twists.truncate(first);
            self.read.origins.truncate(first);
        } else {
            (1..count).for_each(|_| self.copy(first..first + length));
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

    fn copy(&mut self, part: Range<usize>) {
        let from = self.read.twists.len();
        self.read.twists.extend_from_within(part.clone());
        if self.editing {
            self.read.origins.extend_from_within(part);
            self.fall_due(from);
        }
    }

    fn invert(&mut self, from: usize) {
        let part = &mut self.read.twists[from..];
        part.reverse();
        part.iter_mut().for_each(|twist| *twist = self.puzzle.inverse(*twist));
        if self.editing {
            self.read.origins[from..].reverse();
            self.fall_due(from);
        }
    }

    fn fall_due(&mut self, from: usize) {
        self.read.origins[from..].iter_mut().for_each(|origin| origin.due = self.cursor.at);
    }

    fn spend(&mut self, twists: usize, start: usize) -> Result<(), TextError> {
        if twists > self.limit - self.spent {
            let message = format!("this takes the moves past the limit of {}", self.limit);
            return Err(self.cursor.mistake_in(start, self.cursor.at, &message));
        }
        self.spent += twists;
        Ok(())
    }

    /// Keeps a mistake for the editor, or else fails with it.
    fn note(&mut self, mistake: TextError) -> Result<(), TextError> {
        if !self.editing || self.read.mistakes.len() + 1 >= limits::MISTAKES {
            return Err(mistake);
        }
        self.read.mistakes.push(mistake);
        Ok(())
    }

    fn skip(&mut self, mistake: TextError) -> Result<(), TextError> {
        self.cursor.at = self.cursor.at.max(mistake.span.end);
        self.note(mistake)
    }

    fn here(&self, message: &str) -> TextError {
        self.cursor.mistake_in(self.cursor.at, self.cursor.at, message)
    }
}
