//! Our own CSV, and reading it back after a spreadsheet has had it.

use jiff::tz::TimeZone;

use super::{Layout, Row, cells};
use crate::format::check_format;
use crate::times::score::LONGEST_MS;
use crate::times::{ListInfo, Penalty, Replay, Solve, SolveKind, TimeList, exported, typed};

const FORMAT: u32 = 1;

/// `result` is for people and is not read back. `format` is last and never empty, so a cut row shows.
const HEADER: &str = "list,puzzle,kind,event,result,milliseconds,penalty,date,scramble,comment,splits,moves,turns,ranked,format";

pub(super) const LAYOUT: Layout = Layout {
    columns: &["list", "puzzle", "kind", "milliseconds", "penalty"],
    is_numbered: false,
    read: |row| {
        row.check_reaches("format")?;
        if row.get("puzzle").is_empty() && row.get("kind").is_empty() {
            return Err("the row has no puzzle and no kind; if it is a total or a note, delete it".to_owned());
        }
        check_format(row.optional("format", "a whole number", count)?.unwrap_or(1), FORMAT)?;
        Ok((read_info(row)?, read_solve(row)?))
    },
};

/// The text of a CSV file. Its byte-order mark tells spreadsheets that it is UTF-8.
pub fn to_csv<'a>(lists: impl IntoIterator<Item = &'a TimeList>) -> String {
    let mut table = format!("\u{feff}{HEADER}\r\n").into_bytes();
    // A cell with the comment sign is quoted. Spreadsheets may split at a semicolon, and run what follows it.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .comment(Some(b';'))
        .from_writer(&mut table);
    for (info, list) in exported::with_infos(lists) {
        for solve in list.solves() {
            writer.write_record(row(&info, solve)).expect("memory takes any row");
        }
    }
    drop(writer);
    String::from_utf8(table).expect("the cells are text")
}

fn row(info: &ListInfo, solve: &Solve) -> [String; 15] {
    let splits: Vec<String> = solve.splits.iter().map(u64::to_string).collect();
    [
        escaped(&info.name),
        escaped(&info.puzzle),
        info.kind.word().to_owned(),
        escaped(info.event.as_deref().unwrap_or_default()),
        if info.is_timed() { info.result(solve) } else { escaped(&info.result(solve)) },
        solve.ms.to_string(),
        solve.penalty.added_ms().map_or("DNF".to_owned(), |ms| (f64::from(ms) / 1000.0).to_string()),
        solve.timestamp().map(|date| date.to_string()).unwrap_or_default(),
        escaped(&solve.scramble),
        escaped(&solve.comment),
        splits.join(" "),
        solve.replay.as_ref().map(|replay| escaped(&replay.moves)).unwrap_or_default(),
        solve.replay.as_ref().map(|replay| replay.turns.to_string()).unwrap_or_default(),
        if solve.unranked { "no" } else { "yes" }.to_owned(),
        FORMAT.to_string(),
    ]
}

/// Text that stays text in a spreadsheet. A tab goes, since some split a cell there.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    if needs_escape(&text) { format!("'{text}") } else { text }
}

/// Whether a spreadsheet might run the text, trim it, or make a number or a date of it.
fn needs_escape(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_sign = |c: char| "=+-@＝＋－＠".contains(c) || c.is_whitespace();
    let is_numeric = |c: char| c.is_ascii_digit() || "/-:.,%eE ".contains(c);
    text.starts_with(is_sign)
        || (text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(is_numeric))
}

/// Text as it was before [`escaped`] put an apostrophe in front.
fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_escape(text)).unwrap_or(cell)
}

fn read_info(row: &Row) -> Result<ListInfo, String> {
    let some_text = |cell: &str| (!cell.is_empty()).then(|| unescaped(cell).to_owned());
    let kind = |cell: &str| SolveKind::ALL.into_iter().find(|kind| cell.eq_ignore_ascii_case(kind.word()));
    Ok(ListInfo {
        name: row.parse("list", "a name", some_text)?,
        puzzle: row.parse("puzzle", "a puzzle's id", some_text)?,
        kind: row.parse("kind", "`real`, `screen` or `macros`", kind)?,
        event: some_text(row.get("event")),
    })
}

fn read_solve(row: &Row) -> Result<Solve, String> {
    let text = |column: &str| unescaped(row.get(column)).to_owned();
    let time = |cell: &str| cells::integer(cell).filter(|&ms| ms <= LONGEST_MS);
    let splits = |cell: &str| cell.split_whitespace().map(time).collect::<Option<Vec<u64>>>();
    let turns = row.optional("turns", "a whole number", count)?;
    let moves = Some(text("moves")).filter(|moves| !moves.is_empty());
    Ok(Solve {
        ms: row.parse("milliseconds", "a whole number, such as 12340", time)?,
        penalty: row.optional("penalty", "seconds to add, or `DNF`", penalty)?.unwrap_or_default(),
        date: row.optional("date", cells::DATE_WANTED, |cell| cells::date(cell, || TimeZone::UTC))?,
        scramble: text("scramble"),
        comment: text("comment"),
        splits: row.parse("splits", "milliseconds with spaces between them", splits)?,
        replay: moves.map(|moves| Replay::from_text(&moves, turns)),
        unranked: row.optional("ranked", "`yes` or `no`", yes_or_no)? == Some(false),
    })
}

fn count(cell: &str) -> Option<u32> {
    cells::integer(cell)?.try_into().ok()
}

fn penalty(cell: &str) -> Option<Penalty> {
    match cell.to_lowercase().trim_start_matches(['\'', '+']) {
        "dnf" | "dns" => Some(Penalty::Dnf),
        seconds => typed::added_seconds(&seconds.replace(',', ".")),
    }
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}
