//! Finds where a value stands in a puzzle file, for mistakes that only show once it is being built.

use std::ops::Range;

use crate::TextError;

/// The way to a value, from the top of the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place(Vec<Key>);

#[derive(Clone, Debug)]
enum Key {
    Field(&'static str),
    Item(usize),
}

/// A mistake in the value at a place.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    place: Place,
    message: String,
}

impl Place {
    /// A field at the top of the file.
    pub fn top(name: &'static str) -> Self {
        Self::default().field(name)
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.then(Key::Field(name))
    }

    /// An entry of a list or a map, or an argument in round brackets.
    pub fn item(&self, index: usize) -> Self {
        self.then(Key::Item(index))
    }

    fn then(&self, key: Key) -> Self {
        Self(self.0.iter().cloned().chain([key]).collect())
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { place: self.clone(), message: message.into() }
    }

    /// The bytes of the value, if the text has it.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let (span, steps) = self.follow(text);
        (steps == self.0.len()).then_some(span)
    }

    /// The innermost value on the way that the text has, and the number of keys that led to it.
    fn follow(&self, text: &str) -> (Range<usize>, usize) {
        let all = tokens(text);
        let mut value = &all[..];
        // Attributes, `#![enable(...)]`, come before the puzzle.
        while value.first().is_some_and(|token| token.text == "#") {
            value =
                &value[value.iter().position(|token| token.text == "]").map_or(value.len(), |end| end + 1)..];
        }
        let mut steps = 0;
        for key in &self.0 {
            let entries = entries(value);
            let next = match key {
                Key::Item(index) => entries.get(*index).copied(),
                Key::Field(name) => entries.iter().find_map(|entry| match entry {
                    [first, colon, rest @ ..] if first.text == *name && colon.text == ":" => Some(rest),
                    _ => None,
                }),
            };
            let Some(next) = next else { break };
            (value, steps) = (next, steps + 1);
        }
        let span =
            value.first().zip(value.last()).map(|(first, last)| first.start..last.start + last.text.len());
        (span.unwrap_or(0..0), steps)
    }
}

impl Fault {
    pub fn locate(self, text: &str) -> TextError {
        TextError::new(text, self.place.follow(text).0, self.message)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    /// How it changes the depth of brackets.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// The comma-separated entries inside the first pair of brackets.
fn entries<'a, 'b>(value: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let (mut depth, mut start, mut entries) = (0, 0, Vec::new());
    for (index, token) in value.iter().enumerate() {
        let ends_entry = depth == 1 && (token.text == "," || token.nesting() < 0);
        if ends_entry && start < index {
            entries.push(&value[start..index]);
        }
        if ends_entry || depth == 0 {
            start = index + 1;
        }
        depth += token.nesting();
    }
    entries
}

/// Strings, words and punctuation, without spaces and comments.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    let (mut start, mut tokens) = (0, Vec::new());
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (length, kept) = if rest.starts_with("//") {
            (rest.find('\n'), false)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (comment.find("*/").map(|end| end + 4), false)
        } else if first == '"' {
            (string_length(rest), true)
        } else if in_word(first) {
            (rest.find(|c| !in_word(c)), true)
        } else {
            (Some(first.len_utf8()), !first.is_whitespace())
        };
        let length = length.unwrap_or(rest.len());
        if kept {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

fn string_length(text: &str) -> Option<usize> {
    let mut escaped = true;
    let end = text.find(|c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map(|end| end + 1)
}
