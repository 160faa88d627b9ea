//! Times as a table for spreadsheets, one solve to a row.

mod cells;
mod read;

use super::{List, Penalty};
pub(super) use read::read;

const FORMAT: u32 = 1;

/// `result` is for people and is not read back. `format` is last and never empty, so a cut row shows.
const HEADER: &str = "list,puzzle,kind,event,result,milliseconds,penalty,date,scramble,comment,splits,moves,turns,ranked,format";

/// The text of a CSV file. Its byte-order mark tells spreadsheets that it is UTF-8.
pub fn to_csv<'a>(lists: impl IntoIterator<Item = &'a List>) -> String {
    let mut table = format!("\u{feff}{HEADER}\r\n");
    for list in lists {
        let heading = list.heading();
        for solve in list.solves() {
            let splits: Vec<String> = solve.splits.iter().map(u64::to_string).collect();
            let row = [
                text_cell(&heading.name),
                text_cell(&heading.puzzle),
                heading.kind.word().to_owned(),
                text_cell(heading.event.as_deref().unwrap_or_default()),
                solve.to_string(),
                solve.ms.to_string(),
                penalty_cell(solve.penalty),
                solve.timestamp().map(|date| date.to_string()).unwrap_or_default(),
                text_cell(&solve.scramble),
                text_cell(&solve.comment),
                splits.join(" "),
                solve.replay.as_ref().map(|replay| text_cell(&replay.moves)).unwrap_or_default(),
                solve.replay.as_ref().map(|replay| replay.turns.to_string()).unwrap_or_default(),
                if solve.unranked { "no" } else { "yes" }.to_owned(),
                FORMAT.to_string(),
            ];
            table += &row.join(",");
            table += "\r\n";
        }
    }
    table
}

fn penalty_cell(penalty: Penalty) -> String {
    penalty.added_ms().map_or("DNF".to_owned(), |ms| (f64::from(ms) / 1000.0).to_string())
}

fn text_cell(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
    let text = if needs_guard(&text) { format!("'{text}") } else { text };
    if text.contains([',', ';', '"', '\n', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// Whether a spreadsheet might run the text, trim it, or make a number or a date of it.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_sign = |c: char| "=+-@＝＋－＠".contains(c) || c.is_whitespace();
    let is_numeric = |c: char| c.is_ascii_digit() || "/-:.,%eE ".contains(c);
    text.starts_with(is_sign)
        || (text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(is_numeric))
}

/// Text as it was before [`text_cell`] put an apostrophe in front.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
