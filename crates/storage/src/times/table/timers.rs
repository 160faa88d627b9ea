//! The tables of other timers.

use std::borrow::Cow;

use jiff::tz::TimeZone;

use super::{Layout, Row, cells, column_names};
use crate::times::names::{self, MULTI_BLIND};
use crate::times::score::LONGEST_MS;
use crate::times::{ListInfo, Penalty, Solve, UNKNOWN_PUZZLE, typed};

/// What csTimer writes for a solve that has none.
pub(super) const NO_DATE: &str = "N/A";
/// No setting of csTimer divides a solve into more.
const MOST_PHASES: usize = 32;

/// The backup of Twisty Timer, and of Cubic Timer, which grew from it.
pub(super) const TWISTY_TIMER: Layout = Layout {
    columns: &["puzzle", "category", "timemillis", "datemillis", "penalty"],
    is_numbered: false,
    read: |row| {
        refuse_a_total(row, "datemillis")?;
        let info = info(row.get("category"), row.get("puzzle"));
        // Cubic Timer counts a multi-blind attempt's +2s, which its time includes, in the hundreds.
        let code = |cell: &str| {
            [Penalty::None, Penalty::PLUS_TWO, Penalty::Dnf]
                .get(cells::integer(cell)? as usize % 100)
                .copied()
        };
        let penalty = row.parse("penalty", "0, 1 for +2, or 2 for DNF", code)?;
        let mut solve = Solve { penalty, ..details(row, "datemillis")? };
        let total = row.parse("timemillis", "a whole number, such as 12340", cells::integer)?;
        if names::puzzle_and_event(&info.puzzle).is_some_and(|(_, event)| event == Some(MULTI_BLIND)) {
            let (solved, attempted, seconds) =
                row.parse("timemillis", "a multi-blind result", |_| multi_blind(total))?;
            solve.comment = format!("[{solved}/{attempted}] {}", solve.comment).trim_end().to_owned();
            solve.ms = (seconds * 1000).saturating_sub(penalty.added_ms().unwrap_or(0).into());
        } else {
            let on_clock =
                total.checked_sub(penalty.added_ms().unwrap_or(0).into()).filter(|&ms| ms <= LONGEST_MS);
            solve.ms = row.parse("timemillis", "a time that includes its penalty", |_| on_clock)?;
        }
        Ok((info, solve))
    },
};

/// One list of results as they are shown: csTimer's CSV and time list, CubeTime's CSV, Twisty Timer's text.
pub(super) const ONE_LIST: Layout = Layout {
    columns: &["time", "scramble", "date"],
    is_numbered: true,
    read: |row| {
        refuse_a_total(row, "date")?;
        let (ms, penalty) = row.parse("time", "a time, such as 12.34, 14.34+ or DNF(12.34)", result)?;
        let is_dnf = |cell: &str| cell.eq_ignore_ascii_case("dnf").then_some(Penalty::Dnf);
        let wanted = "`DNF` or nothing; a +2 is written in the time, as in 14.34+";
        let penalty = row.optional("penalty", wanted, is_dnf)?.unwrap_or(penalty);
        let solve =
            Solve { ms, penalty, splits: splits(row, ms).unwrap_or_default(), ..details(row, "date")? };
        Ok((info(row.get("session"), row.get("puzzle")), solve))
    },
};

fn refuse_a_total(row: &Row, date_column: &str) -> Result<(), String> {
    if row.get(date_column).is_empty() && row.get("scramble").is_empty() {
        return Err("the row has no scramble and no date; if it is a total or a note, delete it".to_owned());
    }
    Ok(())
}

pub(super) fn info(name: &str, puzzle: &str) -> ListInfo {
    let or = |text, other| if str::is_empty(text) { other } else { text };
    ListInfo::real(or(name, "Imported"), or(puzzle, UNKNOWN_PUZZLE))
}

/// All but the result. csTimer writes its dates in local time.
pub(super) fn details(row: &Row, date_column: &str) -> Result<Solve, String> {
    row.check_reaches(date_column)?;
    let date = |cell: &str| match cell {
        "" | "0" | NO_DATE => Some(None),
        _ => cells::date(cell, TimeZone::system).map(Some),
    };
    Ok(Solve {
        date: row.parse(date_column, cells::DATE_WANTED, date)?,
        scramble: row.get("scramble").to_owned(),
        comment: row.get("comment").to_owned(),
        ..Solve::default()
    })
}

/// Twisty Timer writes hours as in `1h 2:03.45`. csTimer may put the phases after an equals sign.
pub(super) fn result(cell: &str) -> Option<(u64, Penalty)> {
    let cell = cell.split('=').next()?;
    let (hours, rest) = cell.split_once("h ").unwrap_or(("0", cell));
    let (ms, penalty) = typed::result(rest)?;
    Some((u64::from(hours.parse::<u16>().ok()?) * 3_600_000 + ms, penalty))
        .filter(|&(ms, _)| ms <= LONGEST_MS)
}

/// csTimer gives the length of each phase: in columns `P.1`, `P.2` and so on, or as in `9.00=2.00+7.00`.
fn splits(row: &Row, ms: u64) -> Option<Vec<u64>> {
    let phases: Vec<&str> = match row.get("time").split_once('=') {
        Some((_, phases)) => phases.split('+').collect(),
        None => (1..=MOST_PHASES)
            .map(|number| row.get(&format!("p{number}")))
            .take_while(|cell| !cell.is_empty())
            .collect(),
    };
    let mut end = 0;
    let end_of = |phase: &&str| {
        end += result(phase)?.0;
        (end <= ms).then_some(end)
    };
    phases.split_last()?.1.iter().map(end_of).collect()
}

/// Cubic Timer packs 1000 less the points, then six digits of seconds, then three of the cubes missed.
fn multi_blind(packed: u64) -> Option<(u64, u64, u64)> {
    let (seconds, missed) = (packed / 1000 % 1_000_000, packed % 1000);
    let solved = (1000 + missed).checked_sub(packed / 1_000_000_000)?;
    Some((solved, solved + missed, seconds))
}

/// The columns of Twisty Timer's text, which has no header, if this is a row of it.
pub(super) fn implied_columns(cells: &[String]) -> Option<Vec<String>> {
    let [time, _, date, ..] = cells else { return None };
    // Cubic Timer writes a count of moves there too, without a fraction.
    let is_time = time.contains(['.', ',']) && result(time).is_some();
    (is_time && date.contains(':') && cells::date(date, || TimeZone::UTC).is_some())
        .then(|| column_names(&["time", "scramble", "date", "penalty"]))
}

/// Mends the three programs' files that do not quote their cells as CSV does. Each line stays where it is.
pub(super) fn as_valid_csv(text: &str) -> Cow<'_, str> {
    let (header, rows) = text.trim_start().split_once('\n').unwrap_or_default();
    let above = &text[..text.len() - rows.len()];
    if header.starts_with("Puzzle,Category,") && rows.contains("\";\"") {
        // Twisty Timer has commas only in its header, and does not escape a quote.
        let rows: String =
            rows.lines().map(|line| with_inner_quotes_doubled(line.trim_end()) + "\n").collect();
        (above.replace(',', ";") + &rows).into()
    } else if header.starts_with("\"Puzzle\";\"Category\";") {
        // Cubic Timer escapes with a backslash.
        text.split(r"\\").map(|part| part.replace("\\\"", "\"\"")).collect::<Vec<_>>().join(r"\").into()
    } else if header.trim_end() == "Time,Comment,Scramble,Date" {
        // CubeTime does not quote a scramble, though a Square-1's has commas and a Megaminx's has lines.
        let quoted = |row: &str| {
            let (before, date) = row.rsplit_once(',').filter(|_| row.ends_with(" +0000"))?;
            let (before, scramble) =
                before.rsplit_once("\",").filter(|(_, scramble)| !scramble.contains('"'))?;
            Some(format!("{before}\",\"{scramble}\",{date}"))
        };
        let rows = rows.split_inclusive(" +0000").map(|row| quoted(row).unwrap_or_else(|| row.to_owned()));
        (above.to_owned() + &rows.collect::<String>()).into()
    } else {
        text.into()
    }
}

fn with_inner_quotes_doubled(line: &str) -> String {
    const BETWEEN_CELLS: &str = "\";\"";
    let start = usize::from(line.starts_with('"') && line.contains(BETWEEN_CELLS));
    let end = line.len() - usize::from(line[start..].ends_with('"'));
    let cells: Vec<String> =
        line[start..end].split(BETWEEN_CELLS).map(|cell| cell.replace('"', "\"\"")).collect();
    format!("{}{}{}", &line[..start], cells.join(BETWEEN_CELLS), &line[end..])
}
