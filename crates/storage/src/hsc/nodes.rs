//! A KDL document, of either version, as a tree of nodes that know their places.
//!
//! The `kdl` crate is given one node at a time. On a whole document it cannot be stopped, blames a mistake on
//! the outermost node round it, and recurses once for each.

use std::ops::Range;

use hypertwist_puzzle::{Job, TextError, limits};
use kdl::{KdlEntry, KdlNode, KdlValue};

use crate::files::{ReaderError, cut_short, report};

#[derive(Default)]
pub(super) struct Node {
    pub name: String,
    /// Without its children.
    pub span: Range<usize>,
    pub entries: Vec<Entry>,
    pub children: Vec<Node>,
}

/// An argument, or a property.
pub(super) struct Entry {
    pub key: Option<String>,
    pub value: KdlValue,
    pub span: Range<usize>,
}

impl Node {
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn property(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key.as_deref() == Some(key))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.key.is_none())
    }
}

/// A nameless node that holds all the others.
pub(super) fn parse(text: &str, job: &Job) -> Result<Node, ReaderError> {
    let (mut parent, mut outer) = (Node::default(), Vec::new());
    let mut at = 0;
    while at < text.len() {
        report(job, "Reading the moves", at, text.len())?;
        let span = next_node(text, at)?;
        let mistake = |message: &str| TextError::new(text, span.end..span.end + 1, message);
        if !outer.is_empty() && text[span.end..].trim_start().is_empty() {
            break;
        }
        let node = read_node(text, span.clone())?;
        at = span.end + 1;
        match text.as_bytes().get(span.end) {
            Some(b'{') if outer.len() == limits::FILE_NESTING => {
                return Err(mistake(&format!(
                    "brackets are nested deeper than the limit of {}",
                    outer.len()
                ))
                .into());
            }
            Some(b'{') => outer.push(std::mem::replace(&mut parent, node.unwrap_or_default())),
            Some(b'}') => {
                parent.children.extend(node);
                let above = outer.pop().ok_or_else(|| mistake("this `}` closes no bracket"))?;
                let closed = std::mem::replace(&mut parent, above);
                parent.children.push(closed);
            }
            Some(b'/') => {
                parent.children.extend(node);
                at = text[at..].find('\n').map_or(text.len(), |length| at + length);
            }
            _ => parent.children.extend(node),
        }
    }
    if outer.is_empty() { Ok(parent) } else { Err(cut_short(text, "its last closing `}`").into()) }
}

/// From the first thing after `from` to the brace, semicolon, line end or `//` that ends it.
fn next_node(text: &str, from: usize) -> Result<Range<usize>, TextError> {
    let mut start = text.len() - text[from..].trim_start().len();
    let (mut at, mut comments) = (start, 0);
    let bytes = text.as_bytes();
    loop {
        match bytes[at..] {
            [] | [b'{' | b'}' | b';' | b'\n', ..] | [b'/', b'/', ..] => return Ok(start..at),
            [b'"', ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    !std::mem::replace(&mut escaped, false) && {
                        escaped = byte == b'\\';
                        byte == b'"'
                    }
                };
                at += 2 + bytes[at + 1..]
                    .iter()
                    .position(closes)
                    .ok_or_else(|| unclosed(text, start, "quote"))?;
            }
            [b'/', b'*', ..] => {
                let length = text[at + 2..].find("*/").ok_or_else(|| unclosed(text, start, "comment"))? + 4;
                comments += text[at..at + length].matches("/*").count() - 1;
                start += if text[start..at].trim().is_empty() { at + length - start } else { 0 };
                at += length;
            }
            [b'/', b'-', ..] => (at, comments) = (at + 2, comments + 1),
            [b'\\', b'\n', ..] => at += 2,
            _ => at += 1,
        }
        if comments > limits::FILE_NESTING {
            let message = format!("comments are nested deeper than the limit of {}", limits::FILE_NESTING);
            return Err(TextError::new(text, start..start, message));
        }
    }
}

fn unclosed(text: &str, start: usize, what: &str) -> TextError {
    match text[start..].trim_end().contains('\n') {
        true => TextError::new(text, start..start, format!("a {what} on this line is never closed")),
        false => cut_short(text, &format!("the end of a {what}")),
    }
}

/// The parser of KDL 1 panics on a node that is named by a keyword, with or without a type before it.
fn has_plain_name(node: &str) -> bool {
    let word = node.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    node.starts_with('"') || !["", "true", "false", "null"].contains(&word)
}

/// `None` if there is nothing, or a node that `/-` comments out.
fn read_node(text: &str, span: Range<usize>) -> Result<Option<Node>, TextError> {
    let written = text[span.clone()].trim();
    if written.is_empty() || written.starts_with("/-") {
        return Ok(None);
    }
    let start = span.end - text[span].trim_start().len();
    let place = |offset: usize| start + written.floor_char_boundary(offset);
    // Early logs are KDL 1, and later ones KDL 2.
    let as_version_1 = || has_plain_name(written).then(|| KdlNode::parse_v1(written).ok())?;
    let node = KdlNode::parse(written).or_else(|error| as_version_1().ok_or(error)).map_err(|error| {
        let first = error.diagnostics.into_iter().next();
        let (offset, cause) = first.map(|first| (first.span.offset(), first.message)).unwrap_or_default();
        let cause = cause.map(|cause| format!(": {}", cause.to_lowercase())).unwrap_or_default();
        TextError::new(text, place(offset)..place(offset), format!("this is not valid KDL{cause}"))
    })?;
    let entry = |entry: &KdlEntry| Entry {
        key: entry.name().map(|key| key.value().to_owned()),
        value: entry.value().clone(),
        span: place(entry.span().offset())..place(entry.span().offset() + entry.span().len()),
    };
    Ok(Some(Node {
        name: node.name().value().to_owned(),
        span: start..start + written.len(),
        entries: node.entries().iter().map(entry).collect(),
        children: Vec::new(),
    }))
}
