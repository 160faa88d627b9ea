//! The text that csTimer shows for a session or an average, in any of its languages.
//!
//! Below some figures, each solve is a numbered entry: `3. (14.34+[a comment])   R U   @2024-02-29 18:05:00`.
//! With scrambles and dates turned off, the results run on with commas between them.

use super::timers::{self, NO_DATE};
use super::{column_names, gather};
use crate::times::{FileList, quoted};

/// The figures above the solves take no more lines than this.
const LINES_ABOVE: usize = 200;

/// The index of the line where the solves begin.
pub(super) fn start(text: &str) -> Option<usize> {
    let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).take(LINES_ABOVE);
    let mut above: Option<&str> = None;
    let mut index_above = 0;
    for (index, line) in lines {
        // The one translation without a colon above the solves is Swedish.
        let is_heading = |above: &str| above.ends_with([':', '：']) || above == "Tidslista";
        let is_solve = |above: &str| after_number(above).is_none() && begins_with_a_time(above);
        let (entry, may_start) = match after_number(line) {
            Some(entry) => (entry, above.is_none_or(is_heading)),
            None => (
                line,
                above.is_some_and(is_heading) && line.split_whitespace().any(|word| word.ends_with(',')),
            ),
        };
        let (result, ..) = split_entry(entry);
        if may_start && result.contains(['.', 'F']) && timers::result(result).is_some() {
            return Some(index);
        }
        if after_number(line).is_some() && begins_with_a_time(entry) && above.is_some_and(is_solve) {
            return Some(index_above);
        }
        (above, index_above) = (Some(line.trim()), index);
    }
    None
}

/// Nothing if the text is no such list.
pub(super) fn read(text: &str) -> Option<Result<Vec<FileList>, String>> {
    let names = column_names(&["time", "comment", "scramble", "date", "no"]);
    let rows = rows(text, start(text)?);
    Some(rows.and_then(|rows| gather(&timers::ONE_LIST, &names, "line", rows.into_iter())))
}

/// The line and the cells of each solve.
fn rows(text: &str, start: usize) -> Result<Vec<(usize, Vec<String>)>, String> {
    let mut lines = (1..).zip(text.lines()).skip(start).peekable();
    // The first solve may be the one that has lost its number.
    let mut first_two = lines.clone().filter(|(_, line)| !line.trim().is_empty()).take(2);
    let is_numbered = first_two.any(|(_, line)| after_number(line).is_some_and(begins_with_a_time));
    let (mut rows, is_more) =
        (Vec::new(), |line: &str| !line.trim().is_empty() && after_number(line).is_none());
    let mut push = |line: usize, cells: [&str; 4]| {
        let cells = cells.iter().map(|cell| cell.trim().to_owned()).chain([rows.len().to_string()]).collect();
        rows.push((line, cells));
    };
    while let Some((number, line)) = lines.next() {
        let first = match after_number(line) {
            Some(first) => first,
            None if !is_numbered => line,
            None if begins_with_a_time(line) => return Err(unnumbered(number, line)),
            // Other text after a blank line is the rest of a post.
            None => continue,
        };
        let mut entry = first.to_owned();
        while let Some((_, more)) = lines.next_if(|(_, line)| is_more(line)) {
            entry.extend(["\n", more]);
        }
        if is_numbered {
            let (result, comment, rest) = split_entry(&entry);
            let scramble_line = number + entry[..entry.len() - rest.len()].matches('\n').count();
            check_scramble(scramble_line, rest)?;
            let dated = rest.rsplit_once('@').filter(|(before, _)| before.ends_with(char::is_whitespace));
            let (scramble, date) = dated.unwrap_or((rest, NO_DATE));
            push(number, [result, comment, scramble, date.lines().next().unwrap_or_default()]);
            continue;
        }
        let mut rest = entry.trim();
        while !rest.is_empty() {
            let (result, comment, after) = split_entry(rest);
            push(number, [result, comment, "", NO_DATE]);
            rest = after.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        }
        break;
    }
    Ok(rows)
}

/// A scramble may take several lines, so it must be kept from taking in the next solve.
fn check_scramble(number: usize, scramble: &str) -> Result<(), String> {
    let mut lines = (number..).zip(scramble.lines());
    if lines.next().is_some_and(|(_, line)| line.split(". ").skip(1).any(begins_with_a_time)) {
        return Err(format!("line {number}: it has two solves; give each a line of its own"));
    }
    lines.find(|(_, line)| has_a_time(line)).map_or(Ok(()), |(number, line)| Err(unnumbered(number, line)))
}

fn unnumbered(number: usize, line: &str) -> String {
    format!(
        "line {number}: {} has a time, but does not start with a number such as `3. `",
        quoted(line.trim())
    )
}

fn has_a_time(text: &str) -> bool {
    let is_decimal = |it: &[u8]| matches!(it, [b'0'..=b'9', b'.', b'0'..=b'9']);
    text.contains("DNF") || text.as_bytes().windows(3).any(is_decimal)
}

/// Whether there is a time before any word.
fn begins_with_a_time(text: &str) -> bool {
    let (figures, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    has_a_time(figures) || rest.starts_with("DNF")
}

/// What follows `12. `.
fn after_number(line: &str) -> Option<&str> {
    let (number, rest) = line.trim_start().split_once('.')?;
    (number.parse::<u32>().is_ok() && rest.starts_with(char::is_whitespace)).then_some(rest)
}

/// The result, its comment, and what follows them. An average puts round brackets about those that it drops.
fn split_entry(entry: &str) -> (&str, &str, &str) {
    let entry = entry.trim_start();
    let (is_dropped, entry) = entry.strip_prefix('(').map_or((false, entry), |entry| (true, entry));
    let (result, rest) =
        entry.split_at(entry.find(|c: char| c == '[' || c.is_whitespace()).unwrap_or(entry.len()));
    let Some(rest) = rest.strip_prefix('[') else {
        let result = result.trim_end_matches(',');
        return (result.strip_suffix(')').filter(|_| is_dropped).unwrap_or(result), "", rest);
    };
    // A comment may have brackets of its own, as a commutator does.
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    };
    let (comment, rest) = rest.split_once(closes).or_else(|| rest.split_once(']')).unwrap_or((rest, ""));
    (result, comment, rest.strip_prefix(')').unwrap_or(rest))
}
