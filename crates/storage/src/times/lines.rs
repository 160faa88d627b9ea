//! Our own format: one change to a line, in JSON.

use serde::Deserialize;

use super::all_lists::Change;
use super::score::LONGEST_MS;
use super::{counted, json};
use crate::format::check_format;

/// The newest format that this build knows.
pub(super) const FORMAT: u32 = 1;

/// What some lines hold.
#[derive(Debug, Default)]
pub(super) struct Lines {
    pub changes: Vec<Change>,
    /// The bytes that need no second look. An unfinished last line may be one that is still being written.
    pub consumed: usize,
    /// The first line that is cut short, as a write that was never confirmed leaves it.
    pub first_torn: Option<usize>,
    /// The numbers of the lines that are spoilt in another way, each with the cause.
    damaged: Vec<(usize, String)>,
}

impl Lines {
    /// Reads what it can. It fails only on a newer format.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (mut lines, mut number) = (Self::default(), 1);
        for line in bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r')) {
            let is_last = !matches!(line.last(), Some(b'\n' | b'\r'));
            match parse_line(line) {
                Ok(Some(Change::Format(format))) => {
                    check_format(format, FORMAT)?;
                    lines.changes.push(Change::Format(format));
                }
                Ok(change) => lines.changes.extend(change),
                Err(error) if error.is_eof() => {
                    lines.first_torn.get_or_insert(number);
                    if is_last {
                        break;
                    }
                }
                Err(_) if str::from_utf8(line).is_err() => {
                    lines.damaged.push((number, "it is not UTF-8".to_owned()))
                }
                Err(error) => lines.damaged.push((number, json::cause(&error))),
            }
            lines.consumed += line.len();
            number += usize::from(line.ends_with(b"\n"));
        }
        Ok(lines)
    }

    /// Says which lines were passed over as damaged.
    pub fn damage(&self) -> Option<String> {
        let ((number, cause), others) = self.damaged.split_first()?;
        let others = match others.len() {
            0 => String::new(),
            count => format!(", as well as {}", counted(count, "later line")),
        };
        Some(format!("line {number} is damaged ({cause}) and was passed over{others}"))
    }
}

/// Whether one of the first few lines is a change.
pub(super) fn begins(bytes: &[u8]) -> bool {
    let lines =
        bytes.split(|&byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.trim_ascii().is_empty());
    lines.take(4).any(|line| matches!(parse_line(line), Ok(Some(_))))
}

/// Nothing for a blank line.
fn parse_line(line: &[u8]) -> serde_json::Result<Option<Change>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if matches!(line, [] | [0x1a]) {
        return Ok(None);
    }
    let change = serde_json::from_slice(line).or_else(|error| {
        // A newer header may have more fields.
        serde_json::from_slice(line).map(|Header { format }| Change::Format(format)).or(Err(error))
    })?;
    match change {
        Change::Time { solve, .. } if solve.splits.iter().chain([&solve.ms]).any(|&ms| ms > LONGEST_MS) => {
            Err(serde::de::Error::custom("the time is longer than 30 years"))
        }
        change => Ok(Some(change)),
    }
}

/// Each line has its line break before it, so that it can never be joined to one that was cut short.
pub(super) fn write_line(change: &Change, out: &mut Vec<u8>) {
    out.push(b'\n');
    serde_json::to_writer(out, change).expect("a change has only strings and integers");
}
