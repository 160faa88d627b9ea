//! Times as a table, one solve to a row: our CSV, and the files of other timers that come down to rows.

mod cells;
mod cubedesk;
mod ours;
mod row;
mod time_list;
mod timers;

use std::collections::{HashMap, HashSet};

pub(super) use cubedesk::read as read_cubedesk;
pub use ours::to_csv;

use self::row::Row;
use super::{FileList, ListInfo, Solve};

/// One program's table.
struct Layout {
    /// The columns that it needs, in lower case and without spaces or signs.
    columns: &'static [&'static str],
    /// Whether a column `No.` gives the order of its solves. In other tables it is the user's own.
    is_numbered: bool,
    read: fn(&Row) -> Result<(ListInfo, Solve), String>,
}

const LAYOUTS: [&Layout; 3] = [&ours::LAYOUT, &timers::TWISTY_TIMER, &timers::ONE_LIST];

/// The header is looked for this far down, below any titles.
const TITLE_ROWS: usize = 20;
/// A row with this many of a layout's columns is a header.
const HEADER_COLUMNS: usize = 3;

struct Header {
    layout: &'static Layout,
    separator: u8,
    /// 0 for a file that has none.
    line: usize,
    names: Vec<String>,
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let top = &text[..text.floor_char_boundary(1 << 16)];
        b",;\t|".iter().find_map(|&separator| {
            cells::rows(top, separator).take(TITLE_ROWS).enumerate().find_map(|(index, (line, cells))| {
                let implied = timers::implied_columns(&cells).filter(|_| index == 0);
                let (line, names) = implied.map_or_else(|| (line, column_names(&cells)), |names| (0, names));
                let known =
                    |layout: &Layout| names.iter().filter(|it| layout.columns.contains(&it.as_str())).count();
                let layout = LAYOUTS.into_iter().rev().max_by_key(|layout| known(layout))?;
                (known(layout) >= HEADER_COLUMNS).then_some(Self { layout, separator, line, names })
            })
        })
    }
}

fn column_names(cells: &[impl AsRef<str>]) -> Vec<String> {
    let letters = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    cells.iter().map(|cell| letters(cell.as_ref())).collect()
}

/// Whether a text that begins so is one that [`read`] knows.
pub(super) fn begins(head: &str) -> bool {
    Header::find(head).is_some() || time_list::start(head).is_some()
}

pub(super) fn read(text: &str) -> Result<Vec<FileList>, String> {
    let text = timers::as_valid_csv(text);
    let Some(Header { layout, separator, line: header_line, names }) = Header::find(&text) else {
        return time_list::read(&text).unwrap_or_else(|| {
            Err("it is not a file of times from Hypertwist, csTimer, Twisty Timer, Cubic Timer, CubeTime or CubeDesk"
                .to_owned())
        });
    };
    if let Some(missing) = layout.columns.iter().find(|&column| !names.iter().any(|name| name == column)) {
        return Err(format!("line {header_line}: there is no column `{missing}`"));
    }
    // Files that were joined end to end repeat their header.
    let is_header =
        |cells: &[String]| cells.len() >= HEADER_COLUMNS && column_names(&cells[..2]) == names[..2];
    let rows = cells::rows(&text, separator).filter(|(line, cells)| {
        *line > header_line && !cells.iter().all(String::is_empty) && !is_header(cells)
    });
    gather(layout, &names, "line", rows)
}

/// Makes lists of rows. Each row has a number, and `place` says in a message what that counts.
fn gather(
    layout: &Layout,
    names: &[String],
    place: &str,
    rows: impl Iterator<Item = (usize, Vec<String>)>,
) -> Result<Vec<FileList>, String> {
    let (mut lists, mut indices, mut spellings) = (Vec::new(), HashMap::new(), HashMap::new());
    for (number, cells) in rows {
        let row = Row { names, cells: &cells };
        let is_too_long = cells.iter().skip(names.len()).any(|cell| !cell.is_empty());
        let read = if is_too_long {
            Err("the row has more cells than the header".to_owned())
        } else {
            (layout.read)(&row)
        };
        let (info, solve) = read.map_err(|cause| format!("{place} {number}: {cause}"))?;
        let index = *spellings.entry(info).or_insert_with_key(|info: &ListInfo| {
            *indices.entry(info.clone().normalised()).or_insert_with_key(|info: &ListInfo| {
                lists.push((info.clone(), Vec::new()));
                lists.len() - 1
            })
        });
        lists[index].1.push((cells::integer(row.get("no")).filter(|_| layout.is_numbered), solve));
    }
    let in_order = |(info, mut rows): (ListInfo, Vec<(Option<u64>, Solve)>)| {
        // The rows may have been sorted by another column, and averages depend on their order.
        let mut numbers = HashSet::new();
        if rows.iter().all(|(number, _)| number.is_some() && numbers.insert(*number)) {
            rows.sort_by_key(|(number, _)| *number);
        } else if rows.iter().all(|(_, solve)| solve.date.is_some()) {
            rows.sort_by_key(|(_, solve)| solve.date);
        }
        FileList { info, solves: rows.into_iter().map(|(_, solve)| solve).collect() }
    };
    Ok(lists.into_iter().map(in_order).collect())
}
