//! What lists and posts write beside moves: a number before them, and their count after them.

use super::cursor::Cursor;

/// What follows the number in a move count.
const UNITS: [&str; 19] = [
    "f", "q", "s", "h", "e", "htm", "qtm", "stm", "etm", "ftm", "atm", "btm", "obtm", "qstm", "sqtm", "move",
    "moves", "turn", "turns",
];

/// A line of a numbered list, without its `1.`, `2)`, `3:`, `#4` or `No. 5`.
pub fn without_list_number(line: &str) -> &str {
    let mut cursor = Cursor::new(line);
    cursor.skip_spaces();
    if skip_list_number(&mut cursor) { &line[cursor.at..] } else { line }
}

/// Takes the number that starts a line of a list, if one comes next.
pub(super) fn skip_list_number(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    if ahead.eat("No.") || ahead.eat("Scramble") {
        ahead.skip_spaces();
    }
    let has_sign = ahead.eat("#") || ahead.at > cursor.at;
    if ahead.number().is_none() {
        return false;
    }
    let has_mark = ahead.next_if(|c| ".):、\t".contains(c)).is_some();
    // `4.20` is a time, and `1.2R` could be anything.
    let ends = |c: char| if has_mark { !c.is_ascii_digit() } else { c.is_whitespace() };
    let found = (has_mark || has_sign) && ahead.peek().is_none_or(ends) && cursor.starts_line();
    if found {
        *cursor = ahead;
    }
    found
}

/// Takes a count such as `(18f*)`, `(11 STM, 13 QTM)` or `(3/8)`, and returns its first number.
pub(super) fn take_move_count(cursor: &mut Cursor) -> Option<usize> {
    let (mut ahead, mut first) = (*cursor, None);
    ahead.eat("(").then_some(())?;
    loop {
        ahead.skip_spaces();
        first.get_or_insert(ahead.number()?);
        ahead.skip_spaces();
        let unit: String = std::iter::from_fn(|| ahead.next_if(char::is_alphabetic)).collect();
        // One capital would be a move.
        let unit = if unit.len() > 1 { unit.to_ascii_lowercase() } else { unit };
        (unit.is_empty() || UNITS.contains(&&*unit)).then_some(())?;
        ahead.eat("*");
        ahead.skip_spaces();
        if ahead.eat(")") {
            *cursor = ahead;
            return first;
        }
        ahead.next_if(|c| ",/+-=".contains(c))?;
    }
}
