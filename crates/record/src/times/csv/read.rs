//! Reading our CSV back, after a spreadsheet has had it.

use std::collections::HashMap;

use super::{FORMAT, cells, unguarded};
use crate::document::newer;
use crate::times::score::LONGEST_MS;
use crate::times::{FileList, Heading, Kind, Penalty, Replay, Solve, quoted, typed};

const REQUIRED: [&str; 5] = ["list", "puzzle", "kind", "milliseconds", "penalty"];
/// The header is looked for this far down, below any titles.
const TITLE_ROWS: usize = 20;

pub fn read(text: &str) -> Result<Vec<FileList>, String> {
    let top = &text[..text.floor_char_boundary(1 << 16)];
    let header = b",;\t|".iter().find_map(|&separator| {
        let mut rows = cells::rows(top, separator).take(TITLE_ROWS);
        rows.find_map(|(line, cells)| {
            let names = column_names(&cells);
            let known = REQUIRED.iter().filter(|&required| names.iter().any(|name| name == required));
            (known.count() >= 3).then_some((separator, line, names))
        })
    });
    let (separator, header_line, names) =
        header.ok_or("it is not csTimer's export, nor a file of times or a CSV from Hypertwist")?;
    if let Some(missing) = REQUIRED.iter().find(|&required| !names.iter().any(|name| name == required)) {
        return Err(format!("line {header_line}: there is no column `{missing}`"));
    }
    let (mut lists, mut indices) = (Vec::new(), HashMap::new());
    for (line, cells) in cells::rows(text, separator).filter(|&(line, _)| line > header_line) {
        let row = Row { names: &names, cells: &cells };
        if cells.iter().all(String::is_empty) || row.get("milliseconds").eq_ignore_ascii_case("milliseconds")
        {
            continue;
        }
        let (heading, solve) = row.read().map_err(|cause| format!("line {line}: {cause}"))?;
        let index = *indices.entry(heading).or_insert_with_key(|heading: &Heading| {
            lists.push(FileList::new(heading.clone(), Vec::new()));
            lists.len() - 1
        });
        lists[index].solves.push(solve);
    }
    for list in &mut lists {
        // The rows may have been sorted by another column, and averages depend on their order.
        if list.solves.iter().all(|solve| solve.date.is_some()) {
            list.solves.sort_by_key(|solve| solve.date);
        }
    }
    Ok(lists)
}

fn column_names(cells: &[String]) -> Vec<String> {
    let letters = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    cells.iter().map(letters).collect()
}

struct Row<'a> {
    names: &'a [String],
    cells: &'a [String],
}

impl Row<'_> {
    /// Empty if there is no such column.
    fn get(&self, column: &str) -> &str {
        let index = self.names.iter().position(|name| name == column);
        index.and_then(|index| self.cells.get(index)).map_or("", String::as_str)
    }

    fn text(&self, column: &str) -> String {
        unguarded(self.get(column)).to_owned()
    }

    fn parse<T>(&self, column: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        let cell = self.get(column);
        let shown = || if cell.is_empty() { "nothing".to_owned() } else { quoted(cell) };
        parse(cell).ok_or_else(|| format!("the column `{column}` has {}, and needs {wanted}", shown()))
    }

    fn optional<T>(
        &self,
        column: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        (!self.get(column).is_empty()).then(|| self.parse(column, wanted, parse)).transpose()
    }

    fn read(&self) -> Result<(Heading, Solve), String> {
        let filled =
            |cells: &[String]| cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if filled(self.cells) > self.names.len() {
            return Err("the row has more cells than the header".to_owned());
        }
        if self.names.iter().skip(self.cells.len()).any(|name| name == "format") {
            return Err("the row is cut short".to_owned());
        }
        if self.get("puzzle").is_empty() && self.get("kind").is_empty() {
            return Err("the row has no puzzle and no kind; if it is a total or a note, delete it".to_owned());
        }
        match self.optional("format", "a whole number", count)? {
            Some(format) if format > FORMAT => Err(newer(format)),
            _ => Ok((self.heading()?, self.solve()?)),
        }
    }

    fn heading(&self) -> Result<Heading, String> {
        let some_text = |cell: &str| (!cell.is_empty()).then(|| unguarded(cell).to_owned());
        let kind = |cell: &str| Kind::ALL.into_iter().find(|kind| cell.eq_ignore_ascii_case(kind.word()));
        Ok(Heading {
            name: self.parse("list", "a name", some_text)?,
            puzzle: self.parse("puzzle", "a puzzle's id", some_text)?,
            kind: self.parse("kind", "`real`, `screen` or `macros`", kind)?,
            event: some_text(self.get("event")),
        })
    }

    fn solve(&self) -> Result<Solve, String> {
        let time = |cell: &str| cells::whole(cell).filter(|&ms| ms <= LONGEST_MS);
        let splits = |cell: &str| cell.split_whitespace().map(time).collect::<Option<Vec<u64>>>();
        let turns = self.optional("turns", "a whole number", count)?;
        let moves = Some(self.text("moves")).filter(|moves| !moves.is_empty());
        Ok(Solve {
            ms: self.parse("milliseconds", "a whole number, such as 12340", time)?,
            penalty: self.optional("penalty", "seconds to add, or `DNF`", penalty)?.unwrap_or_default(),
            date: self.optional("date", "its year first, as in 2024-02-29T18:05:00Z", cells::date)?,
            scramble: self.text("scramble"),
            comment: self.text("comment"),
            splits: self.parse("splits", "milliseconds with spaces between them", splits)?,
            replay: moves.map(|moves| Replay::from_text(&moves, turns)),
            unranked: self.optional("ranked", "`yes` or `no`", yes_or_no)? == Some(false),
        })
    }
}

fn count(cell: &str) -> Option<u32> {
    cells::whole(cell)?.try_into().ok()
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
