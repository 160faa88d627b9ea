//! Rows, numbers and dates as spreadsheets write them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

/// For messages about a cell that [`date`] does not read.
pub const DATE_WANTED: &str = "its year first, as in 2024-02-29T18:05:00Z";

/// The trimmed cells of each row, with the number of the line where it starts.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading fails only on what text in memory cannot have: bad UTF-8, or a fault of the disk.
    reader.into_records().flatten().filter_map(|record| {
        // The position is that of the blank lines before the row.
        let position = record.position()?;
        let blanks = text.bytes().skip(position.byte() as usize).take_while(|byte| b"\r\n".contains(byte));
        let line = position.line() as usize + blanks.filter(|&byte| byte == b'\n').count();
        Some((line, record.iter().map(|cell| cell.trim().to_owned()).collect()))
    })
}

/// A whole number, perhaps with its thousands marked, or with a fraction of one or two zeros.
pub fn integer(cell: &str) -> Option<u64> {
    let zeros = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    let groups: Vec<&str> =
        zeros.unwrap_or(cell).split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| groups.len() == 1 || is_grouped)
}

/// Unix seconds, from those or from a date with its year first. `zone` is for one without an offset.
pub fn date(cell: &str, zone: fn() -> TimeZone) -> Option<i64> {
    if let Some(number) = integer(cell) {
        // From 1973 on, so that a spreadsheet's count of days is not mistaken for one.
        return match number {
            100_000_000..100_000_000_000 => Some(number.cast_signed()),
            100_000_000_000..100_000_000_000_000 => Some(number.cast_signed() / 1000),
            _ => None,
        };
    }
    let cell = cell.replace('/', "-").replace('\u{202f}', " ");
    let in_zone = || zone().to_timestamp(cell.parse::<DateTime>().ok()?).ok();
    // CubeTime's dates have a space before the offset, and follow the phone's choice of 12 or 24 hours.
    let spaced =
        || ["%F %T %z", "%F %I:%M:%S %p %z"].iter().find_map(|form| Timestamp::strptime(form, &cell).ok());
    cell.parse::<Timestamp>().ok().or_else(in_zone).or_else(spaced).map(|date| date.as_second())
}
