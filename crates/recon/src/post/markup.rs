//! The BBCode of forums and the Markdown of chats, round a solve.

use hypertwist_puzzle::text::is_invisible;
use rustc_hash::FxHashSet;

/// Takes out each tag that the text also closes, so that the rotation `[U]` stays unless there is a `[/U]`.
pub(super) fn without_bbcode(text: &str) -> String {
    let name =
        |tag: &str| tag.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default().to_lowercase();
    let closers = text
        .split("[/")
        .skip(1)
        .filter_map(|rest| Some(name(rest)).filter(|name| rest[name.len()..].starts_with(']')));
    let closed: FxHashSet<String> = closers.filter(|name| !name.is_empty()).collect();
    let mut pieces = text.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = |tag: &str| {
            let name = name(tag);
            let has_value =
                tag[name.len()..].starts_with('=') || (name.len() > 1 && tag[name.len()..].starts_with(' '));
            closed.contains(&name) && (tag.len() == name.len() || has_value) && !tag.contains('\n')
        };
        match piece.split_once(']').filter(|(tag, _)| is_tag(tag.trim_start_matches('/'))) {
            // Cells of a table need a space between them.
            Some((tag, rest)) => plain.extend([if tag.eq_ignore_ascii_case("/td") { " " } else { "" }, rest]),
            None => plain.extend(["[", piece]),
        }
    }
    plain
}

/// A line without the marks of a quotation, a heading, a bullet, bold type or code. No move starts with one.
pub(super) fn without_markdown(line: &str) -> String {
    let mut line = trim(line).trim_start_matches(['>', ' ']);
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=_*|: ".contains(c)) && !line.contains("-- ");
    if is_rule
        || line.contains("---") && line.starts_with('|')
        || line.starts_with("```") && !line[3..].contains(['`', ' ', '\''])
    {
        return String::new();
    }
    if let Some((mark, rest)) = line.split_once(' ')
        && (["-", "*"].contains(&mark) || mark.chars().all(|c| c == '#'))
    {
        line = trim(rest);
    }
    match line.chars().next() {
        Some('*') => trim(&line.replace("**", "")).to_owned(),
        Some('_') => trim(&line.replace("__", "")).to_owned(),
        Some('`') => without_backticks(line).to_owned(),
        _ => line.to_owned(),
    }
}

/// Moves that are set as code. A backtick that follows a move is a prime, so only a matching pair goes.
pub(super) fn without_backticks(text: &str) -> &str {
    let inside = text.trim_start_matches('`');
    inside.strip_suffix(&text[..text.len() - inside.len()]).unwrap_or(text)
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}
