//! The words, numbers, moves and marks of MagicCube4D's files.

use std::ops::Range;

use hypertwist_puzzle::text::{is_invisible, shorten};
use hypertwist_puzzle::{Job, TextError, Twist, limits};

use super::grips::{Grips, LogMove};
use crate::files::{ReaderError, cut_short, report};

/// One entry of a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Twist(Twist),
    /// The character after an `m`.
    Mark(char),
}

impl Item {
    pub fn twists(items: &[Self]) -> impl DoubleEndedIterator<Item = Twist> {
        items.iter().filter_map(|&item| if let Self::Twist(twist) = item { Some(twist) } else { None })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn text_from(&self, start: usize) -> &'a str {
        &self.text[start..]
    }

    fn rest(&self) -> &'a str {
        self.text_from(self.at)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += if found { wanted.len_utf8() } else { 0 };
        found
    }

    /// Goes on to the next thing, on any line, and gives its first character.
    pub fn peek(&mut self) -> Option<char> {
        self.take_while(is_gap);
        self.rest().chars().next()
    }

    /// The words of the next line that has any.
    pub fn line(&mut self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.peek();
        self.take_while(|c| c != '\n').split(is_gap).filter(|word| !word.is_empty())
    }

    /// Reads the next word, up to a gap or an `@`, as `what`.
    pub fn field<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&'a str) -> Result<T, String>,
    ) -> Result<T, TextError> {
        if self.peek().is_none() {
            return Err(self.cut_short(what));
        }
        let start = self.at;
        let word = self.take_while(|c| !is_gap(c) && c != '@');
        read(word).map_err(|message| self.mistake(start..self.at, message))
    }

    /// Reads the next word as a number.
    pub fn number<T: std::str::FromStr>(&mut self, what: &str) -> Result<T, TextError> {
        self.field(what, |word| {
            word.replace('−', "-")
                .parse()
                .map_err(|_| format!("`{}` stands where {what} should", shorten(word)))
        })
    }

    pub fn expect(&mut self, wanted: char, what: &str) -> Result<(), TextError> {
        self.peek();
        if self.eat(wanted) { Ok(()) } else { Err(self.missing(what)) }
    }

    /// Digits, with a minus sign or none.
    pub fn integer(&mut self) -> Option<i64> {
        let sign = if self.eat('-') || self.eat('−') || self.eat('–') { -1 } else { 1 };
        Some(sign * self.take_while(|c| c.is_ascii_digit()).parse::<i64>().ok()?)
    }

    /// A move of version 3.
    pub fn plain_move(&mut self) -> Result<LogMove, &'static str> {
        let mut read = || {
            let grip = self.integer()?.try_into().ok()?;
            let direction = self.eat(',').then(|| self.integer())??;
            let mask = self.eat(',').then(|| self.integer())??;
            Some(LogMove { grip, direction, mask })
        };
        read().ok_or("is not a move such as `20,1,1`, or a mark such as `m|`")
    }

    /// The next entry of a list of moves, or `None` at the `.` that closes it.
    fn item(
        &mut self,
        grips: &Grips,
        read_move: &impl Fn(&mut Self) -> Result<LogMove, &'static str>,
    ) -> Result<Option<Item>, TextError> {
        const END: &str = "the `.` that closes its moves";
        loop {
            let first = self.peek().ok_or_else(|| self.cut_short(END))?;
            let start = self.at;
            match first {
                '.' => {
                    self.at += 1;
                    return Ok(None);
                }
                // Where the undo cursor once was.
                'c' => self.at += 1,
                'm' => {
                    self.at += 1;
                    let mark = self.rest().chars().next().ok_or_else(|| self.cut_short(END))?;
                    self.eat(mark);
                    return Ok(Some(Item::Mark(mark)));
                }
                _ => {
                    let found =
                        read_move(self).map_err(|predicate| self.unexpected(start, predicate, END))?;
                    let twist =
                        grips.twist(found).map_err(|message| self.mistake(start..self.at, message))?;
                    if let Some(twist) = twist {
                        return Ok(Some(Item::Twist(twist)));
                    }
                }
            }
        }
    }

    /// A list of moves, with the `.` that closes it.
    pub fn items(
        &mut self,
        grips: &Grips,
        read_move: impl Fn(&mut Self) -> Result<LogMove, &'static str>,
        job: &Job,
    ) -> Result<Vec<Item>, ReaderError> {
        let mut items = Vec::new();
        while let Some(item) = self.item(grips, &read_move)? {
            if items.len() == limits::MOVES {
                let message = format!("there are more moves than the limit of {}", limits::MOVES);
                return Err(self.mistake(self.at..self.at, message).into());
            }
            report(job, "Reading the moves", self.at, self.text.len())?;
            items.push(item);
        }
        Ok(items)
    }

    pub fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> TextError {
        TextError::new(self.text, span, message)
    }

    pub fn cut_short(&self, missing: &str) -> TextError {
        cut_short(self.text, missing.trim_end_matches(','))
    }

    /// `what` is not what comes next.
    pub fn missing(&self, what: &str) -> TextError {
        self.unexpected(self.at, &format!("stands where {what} should"), what)
    }

    /// Blames the word at `start`, unless reading it ran into the end of the file.
    fn unexpected(&self, start: usize, predicate: &str, missing: &str) -> TextError {
        if self.rest().trim_end().is_empty() {
            return self.cut_short(missing);
        }
        let word = Self { at: start, ..*self }.take_while(|c| !is_gap(c));
        self.mistake(start..start + word.len(), format!("`{}` {predicate}", shorten(word)))
    }
}
