//! Writes RON for people to read: a list has one entry to a line, and everything else stays on its line.
//!
//! `PrettyConfig` breaks lines by depth alone, or for all structs or all lists at once, so it cannot give this.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// With no line break in it.
pub(crate) fn one_line(value: &impl Serialize) -> String {
    let text = options().to_string_pretty(value, PrettyConfig::new().depth_limit(0));
    // The library escapes every apostrophe, which a sequence of moves is better without.
    text.expect("the files' types are plain data").replace("\\'", "'")
}

/// A whole file, from a struct.
pub(crate) fn readable(root: &str, value: &impl Serialize) -> String {
    let line = one_line(value);
    let mut text = String::with_capacity(line.len() * 9 / 8) + root;
    // For each open bracket, whether its entries get lines of their own.
    let mut open: Vec<bool> = Vec::new();
    let (mut in_string, mut escaped) = (false, false);
    let new_line = |text: &mut String, open: &[bool]| {
        text.push('\n');
        open.iter().filter(|&&spread| spread).for_each(|_| text.push_str("    "));
    };
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        if in_string || c == '"' {
            in_string ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            text.push(c);
            continue;
        }
        if matches!(c, ')' | ']' | '}') && open.pop() == Some(true) {
            text.push(',');
            new_line(&mut text, &open);
        }
        text.push(c);
        if matches!(c, '(' | '[' | '{') {
            let is_short = chars.peek().is_some_and(|&next| next == ']' || next.is_ascii_digit());
            open.push(open.is_empty() || (c == '[' && !is_short));
        }
        if matches!(c, '(' | '[' | ',') && open.last() == Some(&true) {
            chars.next_if_eq(&' ');
            new_line(&mut text, &open);
        }
    }
    text + "\n"
}
