//! Reads RON as people type and paste it, and puts the parser's complaints into plain words.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;

use crate::definition::{Place, tokens};
use crate::text::{is_invisible, likely, shorten};
use crate::{TextError, limits};

/// One of the kinds of file that users write.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The word that it starts with.
    pub root: &'static str,
    /// As in "a puzzle file".
    pub noun: &'static str,
    /// The version of its format that this build reads.
    pub format: u32,
}

/// Undoes what word processors and web pages do to RON, keeping every line and column where it was.
pub fn tidy(text: &str) -> String {
    let (mut opened_by, mut comment, mut last) = (None, Comment::None, ' ');
    let mut tidy = |c: char| {
        let curly = matches!(c, '“' | '”' | '„');
        match opened_by {
            _ if comment == Comment::Line && c == '\n' => comment = Comment::None,
            _ if comment == Comment::Block && (last, c) == ('*', '/') => {
                (comment, last) = (Comment::None, ' ');
                return c;
            }
            _ if comment != Comment::None => {}
            Some(opener) if last != '\\' && (c == '"' || (curly && opener != '"')) => {
                opened_by = None;
                return '"';
            }
            Some(_) => {}
            None if c == '"' || curly => {
                opened_by = Some(c);
                return '"';
            }
            None if is_invisible(c) || (c.is_whitespace() && !c.is_ascii()) => return ' ',
            None if matches!(c, '−' | '–') => return '-',
            None if last == '/' && matches!(c, '/' | '*') => {
                (comment, last) = (if c == '/' { Comment::Line } else { Comment::Block }, ' ');
                return c;
            }
            None => {}
        }
        last = if last == '\\' { ' ' } else { c };
        c
    };
    // A last line break closes a comment that ends the file.
    text.chars().map(&mut tidy).chain((!text.ends_with('\n')).then_some('\n')).collect()
}

#[derive(PartialEq)]
enum Comment {
    None,
    Line,
    Block,
}

/// The words that lie outside strings and comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).into_iter().map(|token| token.text).filter(|text| text.starts_with(char::is_alphabetic))
}

impl Kind {
    /// Reads text that has been through [`tidy`].
    pub fn read<'a, T: Deserialize<'a>>(&self, text: &'a str) -> Result<T, TextError> {
        check_tokens(text, self)?;
        let known = self.format;
        // Before the fields, since a newer file may have ones that this build does not know.
        if let Some(span) = Place::top("format").find(text)
            && let Ok(format) = ron::from_str::<u32>(&text[span.clone()])
            && format != known
        {
            let message = match format {
                0 => format!("there is no format 0; write `format: {known}`"),
                _ => format!("format {format} needs a newer Hypertwist; this one reads format {known}"),
            };
            return Err(TextError::new(text, span, message));
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(text).map_err(|error| explain(text, &error, self))
    }
}

fn check_tokens(text: &str, Kind { root, noun, format }: &Kind) -> Result<(), TextError> {
    let tokens = tokens(text);
    if tokens.is_empty() {
        return Err(TextError::new(
            text,
            0..0,
            format!("the file is empty; a {noun} file starts with `{root}(format: {format},`"),
        ));
    }
    let mut depth = 0;
    for token in tokens {
        depth += token.nesting();
        let span = token.start..token.start + token.text.len();
        if depth > limits::FILE_NESTING as isize {
            let message = format!("brackets are nested deeper than the limit of {}", limits::FILE_NESTING);
            return Err(TextError::new(text, span, message));
        }
        if token.text == "/" {
            return Err(TextError::new(text, span, "a fraction goes in quotes, as in \"1/3\""));
        }
    }
    Ok(())
}

fn explain(text: &str, error: &SpannedError, Kind { root, noun, .. }: &Kind) -> TextError {
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let cut_short =
        text[end..].trim().is_empty() && tokens(text).iter().map(|t| t.nesting()).sum::<isize>() > 0;
    if cut_short || matches!(error.code, Error::Eof | Error::ExpectedStringEnd) {
        let last = text.trim_end().len();
        return TextError::new(
            text,
            last..last,
            "the file ends too soon; a closing bracket or quote is missing",
        );
    }
    let message = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("word", found, expected),
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExpectedNamedStructLike(expected) | Error::ExpectedDifferentStructName { expected, .. }
            if expected == root =>
        {
            format!("this is not a {noun} file, which starts with `{root}(`")
        }
        Error::ExpectedIdentifier => {
            "a word without quotes is needed here, such as a field's name; comments start with //".to_owned()
        }
        Error::ExpectedComma => "a comma is missing before this".to_owned(),
        Error::ExpectedString => "text in double quotes is needed here".to_owned(),
        Error::TrailingCharacters => "there is more after the last closing bracket".to_owned(),
        other => {
            let message = other.to_string();
            let mut chars = message.chars().take(200);
            chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
        }
    };
    // The parser's span may open with spaces, or be empty and lie just after the word at fault.
    let mut tokens = tokens(text).into_iter().map(|token| token.start..token.start + token.text.len());
    let after_word = start >= end && matches!(error.code, Error::Message(_));
    let token = tokens.find(|token| token.end > start || (after_word && token.end == start));
    TextError::new(text, token.unwrap_or(end..end), message)
}

fn unknown(kind: &str, found: &str, expected: &[&str]) -> String {
    let hint = match likely(found, expected.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of `{}`", expected.join("`, `")),
    };
    format!("unknown {kind} `{}`; {hint}", shorten(found))
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_in_a_comment_opens_nothing_and_tidying_twice_is_tidying_once() {
        for comment in ["// 3\" wide\n", "/* 3\" wide */", "/*/ \" **/"] {
            let once = tidy(&format!("{comment}(“a–b”, –1)"));
            assert_eq!(once, format!("{comment}(\"a–b\", -1)\n"));
            assert_eq!(tidy(&once), once);
        }
    }
}
