//! Rows, numbers and dates as spreadsheets write them.

use csv_core::{ReadFieldResult, ReaderBuilder};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

/// The trimmed cells of each row, with the number of the line where it starts.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rest, mut line) = (text.as_bytes(), 1);
    std::iter::from_fn(move || {
        let first_line = line + rest.iter().take_while(|&&byte| byte == b'\n').count();
        let (mut cells, mut cell, mut buffer) = (Vec::new(), Vec::new(), [0; 256]);
        loop {
            let (outcome, read, written) = reader.read_field(rest, &mut buffer);
            line += rest[..read].iter().filter(|&&byte| byte == b'\n').count();
            rest = &rest[read..];
            cell.extend(&buffer[..written]);
            match outcome {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    cells.push(String::from_utf8_lossy(&cell).trim().to_owned());
                    cell.clear();
                    if record_end {
                        return Some((first_line, cells));
                    }
                }
                ReadFieldResult::End => return None,
            }
        }
    })
}

/// A whole number, perhaps with its thousands marked, or with a fraction of one or two zeros.
pub fn whole(cell: &str) -> Option<u64> {
    let zeros = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    let groups: Vec<&str> =
        zeros.unwrap_or(cell).split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| groups.len() == 1 || is_grouped)
}

/// Unix seconds, from those or from a date with its year first. Without an offset it is UTC, as exported.
pub fn date(cell: &str) -> Option<i64> {
    if let Some(number) = whole(cell) {
        // From 1973 on, so that a spreadsheet's count of days is not mistaken for one.
        return match number {
            100_000_000..100_000_000_000 => Some(number.cast_signed()),
            100_000_000_000..100_000_000_000_000 => Some(number.cast_signed() / 1000),
            _ => None,
        };
    }
    let cell = cell.replace('/', "-");
    let in_utc = || TimeZone::UTC.to_timestamp(cell.parse::<DateTime>().ok()?).ok();
    cell.parse::<Timestamp>().ok().or_else(in_utc).map(|date| date.as_second())
}
