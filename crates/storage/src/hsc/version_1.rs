//! The log of Hyperspeedcube 1: a few YAML keys, of which three matter.
//!
//! A YAML parser would fold the lists of moves into strings, and a mistake would lose its line and column.

use std::ops::Range;

use hypertwist_puzzle::text::shorten;
use hypertwist_puzzle::{Job, TextError, Twist};

use super::{Event, Log, moves};
use crate::files::{ReaderError, build, cut_short};

/// Where the value of a key at the left margin lies, with the indented lines after it.
fn value_of(key: &str, text: &str) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((*at, line))
    });
    let (end, rest) =
        lines.find_map(|(end, line)| Some((end, line.strip_prefix(key)?.trim_start().strip_prefix(':')?)))?;
    let more = lines.take_while(|(_, line)| line.starts_with(|c: char| c.is_whitespace() || c == '#'));
    Some(end - rest.len()..more.last().map_or(end, |(end, _)| end))
}

/// The words of a value, without comments, quotes, or the sign that starts a block of lines.
fn words_of<'a>(key: &str, text: &'a str) -> impl Iterator<Item = (Range<usize>, &'a str)> + use<'a> {
    let value = value_of(key, text).unwrap_or_default();
    let quoted = text[value.clone()].trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let value = quoted.map_or(value.clone(), |inside| {
        let start = value.start + text[value].find('"').unwrap_or_default() + 1;
        start..start + inside.len()
    });
    let lines = text[value.clone()].split_inclusive('\n').scan(value.start, |at, line| {
        *at += line.len();
        Some((*at - line.len(), line.split('#').next().unwrap_or_default()))
    });
    let spans =
        lines.flat_map(|(at, line)| moves::words(line).map(move |word| at + word.start..at + word.end));
    spans
        .map(|span| (span.clone(), &text[span]))
        .filter(|(_, word)| !word.starts_with(['>', '|']) && *word != "''")
}

pub(super) fn is_log(text: &str) -> bool {
    value_of("version", text).is_some()
}

pub(super) fn read(text: &str, job: &Job) -> Result<Log, ReaderError> {
    if let Some((span, version)) = words_of("version", text).next().filter(|(_, version)| *version != "1") {
        let message = format!("Hypertwist reads version 1 of this kind of log, not `{}`", shorten(version));
        return Err(TextError::new(text, span, message).into());
    }
    let place = value_of("puzzle", text).ok_or_else(|| cut_short(text, "its `puzzle`"))?;
    let mistake = |message: String| TextError::new(text, place.clone(), message);
    let words: Vec<&str> = text[place.clone()]
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let source = match words[..] {
        ["Rubiks3D", "layer_count", layers, ..] => moves::source(3, layers),
        ["Rubiks4D", "layer_count", layers, ..] => moves::source(4, layers),
        ["Rubiks3D" | "Rubiks4D", ..] | [] => Err("the puzzle's `layer_count` is missing".to_owned()),
        [other, ..] => Err(format!("Hypertwist reads `Rubiks3D` and `Rubiks4D`, not `{}`", shorten(other))),
    };
    let source = source.map_err(mistake)?;
    let puzzle = build(&source, job, mistake)?;

    let numbered =
        |(span, word)| moves::numbered(word, &puzzle).map_err(|message| TextError::new(text, span, message));
    let scramble: Vec<Twist> = words_of("scramble", text).map(numbered).collect::<Result<_, _>>()?;
    let promised = words_of("scramble_length", text).find_map(|(_, word)| word.parse().ok());
    if promised > Some(scramble.len()) && value_of("twists", text).is_none() {
        return Err(cut_short(text, "the end of its scramble").into());
    }

    let mut log = Log::new(source, puzzle);
    if !scramble.is_empty() {
        log.events.push((Event::Scramble(scramble), None));
    }
    for (span, word) in words_of("twists", text) {
        job.check()?;
        let twists = log.parse(&moves::respelt(word, &log.puzzle));
        log.events
            .push((Event::Twists(twists.map_err(|message| TextError::new(text, span, message))?), None));
    }
    Ok(log)
}
