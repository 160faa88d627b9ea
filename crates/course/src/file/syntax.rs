//! RON as people type and paste it, and the parser's complaints in plain words.

use hypertwist_puzzle::{TextError, limits};
use ron::error::{Error, Position, SpannedError};

/// Straightens the quotes round strings and blanks comments and odd spaces, keeping every line and column.
pub(super) fn tidy(text: &str) -> String {
    #[derive(Clone, Copy)]
    enum Within {
        Code,
        Text { opener: char },
        Escape { opener: char },
        LineComment,
        BlockComment,
        CommentEnd,
    }
    let mut within = Within::Code;
    let following = text.chars().skip(1).chain([' ']);
    let tidy = |(c, next): (char, char)| {
        let is_curly = matches!(c, '“' | '”' | '„');
        let blank = if c == '\n' { c } else { ' ' };
        let shown;
        (within, shown) = match within {
            Within::Code if c == '"' || is_curly => (Within::Text { opener: c }, '"'),
            Within::Code if (c, next) == ('/', '/') => (Within::LineComment, blank),
            Within::Code if (c, next) == ('/', '*') => (Within::BlockComment, blank),
            Within::Code if c.is_whitespace() || is_invisible(c) => (within, blank),
            Within::Text { opener } if c == '"' || (is_curly && opener != '"') => (Within::Code, '"'),
            Within::Text { opener } if c == '\\' => (Within::Escape { opener }, c),
            Within::Escape { opener } => (Within::Text { opener }, c),
            Within::Code | Within::Text { .. } => (within, c),
            Within::LineComment if c == '\n' => (Within::Code, blank),
            Within::BlockComment if (c, next) == ('*', '/') => (Within::CommentEnd, blank),
            Within::CommentEnd => (Within::Code, blank),
            Within::LineComment | Within::BlockComment => (within, blank),
        };
        shown
    };
    text.chars().zip(following).map(tidy).collect()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The stretches of tidy text that lie outside strings, each with its offset.
fn code(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut escaped = false;
    let is_quote = move |c| {
        let is_quote = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        is_quote
    };
    let parts = text.split(is_quote).scan(0, |offset, part| {
        let start = std::mem::replace(offset, *offset + part.len() + 1);
        Some((start, part))
    });
    parts.step_by(2)
}

/// The words of tidy text that lie outside strings.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    code(text).flat_map(|(_, part)| part.split(|c: char| !c.is_alphanumeric()))
}

/// The depth of brackets after each one, with its offset.
fn depths(text: &str) -> impl Iterator<Item = (usize, isize)> {
    let brackets = code(text).flat_map(|(start, part)| {
        part.match_indices(['(', '[', '{', ')', ']', '}']).map(move |(at, bracket)| (start + at, bracket))
    });
    brackets.scan(0, |depth, (at, bracket)| {
        *depth += if "([{".contains(bracket) { 1 } else { -1 };
        Some((at, *depth))
    })
}

pub(super) fn check_nesting(text: &str) -> Result<(), TextError> {
    let limit = limits::FILE_NESTING;
    match depths(text).find(|&(_, depth)| depth > limit as isize) {
        Some((at, _)) => Err(TextError::new(
            text,
            at..at + 1,
            format!("brackets are nested deeper than the limit of {limit}"),
        )),
        None => Ok(()),
    }
}

pub(super) fn explain(text: &str, error: &SpannedError) -> TextError {
    if text.trim().is_empty() {
        return TextError::new(
            text,
            0..0,
            "the file is empty; a chapter starts with `Challenges(format: 1,`",
        );
    }
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let is_open = depths(text).last().is_some_and(|(_, depth)| depth > 0);
    if is_open
        && (text[end..].trim().is_empty() || matches!(error.code, Error::Eof | Error::ExpectedStringEnd))
    {
        let last = text.trim_end().len();
        return TextError::new(
            text,
            last..last,
            "the file ends too soon; a closing bracket or quote is missing",
        );
    }
    let message = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => {
            format!("unknown field `{found:.32}`; use one of `{}`", expected.join("`, `"))
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExpectedNamedStructLike("Challenges")
        | Error::ExpectedDifferentStructName { expected: "Challenges", .. } => {
            "this is not a challenge file, which starts with `Challenges(`".to_owned()
        }
        Error::ExpectedIdentifier => "a field's name is needed here; comments start with //".to_owned(),
        Error::ExpectedComma => "a comma is missing before this".to_owned(),
        Error::TrailingCharacters => "there is more after the last closing bracket".to_owned(),
        other => {
            let message = other.to_string();
            let mut chars = message.chars().take(200);
            chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
        }
    };
    // The parser's span may open with spaces.
    let start = text.len() - text[start..].trim_start().len();
    TextError::new(text, start..end.max(start), message)
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}
