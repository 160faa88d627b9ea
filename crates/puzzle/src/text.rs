//! Reading users' text however it was saved, and pointing at a place in it.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use unicode_width::UnicodeWidthStr;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system refused.
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is longer than this many bytes.
    #[error("it is larger than the limit of {} KiB", .0 / 1024)]
    TooLarge(usize),
    /// It holds control bytes.
    #[error("it is not a text file")]
    NotText,
    /// It is marked as being in this encoding, and breaks its rules.
    #[error("it starts as {0} text, but is damaged or cut short")]
    Damaged(&'static str),
}

/// Reads a file of at most `limit` bytes; see [`decode`].
pub fn read(path: &Path, limit: usize) -> Result<String, ReadError> {
    read_from(hypertwist_vfs::open(path)?, limit)
}

/// Reads a stream of at most `limit` bytes; see [`decode`].
pub fn read_from(reader: impl Read, limit: usize) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge(limit)) } else { decode(&bytes) }
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Every line ends in `\n` afterwards.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    if is_damaged && encoding != UTF_8 {
        return Err(ReadError::Damaged(encoding.name()));
    }
    // Old Windows tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.chars().any(|c| c.is_ascii_control() && !c.is_whitespace()) {
        return Err(ReadError::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Characters that take no room, which pasted text picks up.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The ASCII character that a full-width one stands for; any other is returned as it is.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest_match<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = shorten(word).to_lowercase();
    let similarity = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (similarity(candidate), candidate));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// Users' text, cut to a length that fits in a message.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A mistake at a place in some text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct TextError {
    /// The cause.
    pub message: String,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// Two lines for a fixed-width font: the text round the mistake, and marks under it.
    pub excerpt: String,
}

impl TextError {
    /// A mistake at the bytes `span` of `text`.
    pub fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        const CONTEXT: usize = 40;
        let (before, rest) = text.split_at(span.start);
        let line_start = before.rsplit('\n').next().unwrap_or_default();
        let column = line_start.chars().count();
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let lead: String = line_start.chars().skip(column.saturating_sub(CONTEXT)).map(printable).collect();
        let tail: String = rest.chars().take_while(|&c| c != '\n').take(CONTEXT).map(printable).collect();
        let marked: String = tail.chars().zip(text[span.clone()].chars()).map(|(shown, _)| shown).collect();
        Self {
            message: message.into(),
            span,
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt: format!(
                "{lead}{tail}\n{}{}",
                " ".repeat(lead.width()),
                "^".repeat(marked.width().max(1))
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let text = "R’ ×\r\nU\rF\n";
        let little: Vec<u8> =
            "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = little.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
        let marked = format!("\u{feff}{text}");
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big, b"R\x92 \xd7\r\nU\rF\n\x1a"] {
            assert_eq!(decode(bytes).unwrap(), "R’ ×\nU\nF\n");
        }
    }

    #[test]
    fn text_that_is_not_utf_8_is_always_windows_1252() {
        for text in ["D2\u{a0}F'\u{a0}L\u{a0}B2\u{a0}U", "L´BDU´", "F’R’L’", "3×3×3", "«œuf» ±2 µs", "Übung"]
        {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn a_stray_byte_in_marked_utf_8_spoils_only_itself() {
        assert_eq!(decode(b"\xef\xbb\xbfR\xe2\x80\x99 // caf\xe9").unwrap(), "R’ // caf\u{fffd}");
    }

    #[test]
    fn binary_and_endless_input_is_refused() {
        assert!(matches!(decode(b"\x89PNG\0"), Err(ReadError::NotText)));
        assert!(matches!(decode(b"\xff\xfeR\0U"), Err(ReadError::Damaged("UTF-16LE"))));
        assert!(matches!(read_from(io::repeat(b'R'), 1024), Err(ReadError::TooLarge(1024))));
    }

    #[test]
    fn an_error_counts_characters_and_marks_them() {
        let error = TextError::new("é\nR’ Qq U", 8..10, "no");
        assert_eq!(error.to_string(), "line 2, column 4: no");
        assert_eq!(error.excerpt, "R’ Qq U\n   ^^");
    }

    #[test]
    fn the_marks_stay_under_the_mistake_after_wide_and_invisible_characters() {
        let error = TextError::new("Ｒ\u{200b} Ｕ Ｑq F", 11..15, "no");
        assert_eq!(error.column, 6);
        assert_eq!(error.excerpt, "Ｒ\u{200b} Ｕ Ｑq F\n      ^^^");
    }
}
