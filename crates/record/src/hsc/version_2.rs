//! The KDL logs of Hyperspeedcube 2: versions 2 and 3, which differ in nothing that a cube uses.

use std::ops::Range;
use std::time::Duration;

use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::text::shorten;
use hypertwist_puzzle::{Job, TextError, Twist, limits};
use kdl::{KdlDocument, KdlEntry, KdlError, KdlNode, KdlValue};

use super::clock::Clock;
use super::{Event, Log, moves};
use crate::files::{Stop, build, cut_short};

pub(super) fn read(text: &str, job: &Job) -> Result<Log, Stop> {
    let document = parse(text)?;
    let reader = Reader { text, job };
    let version = document.get("version").ok_or_else(|| reader.mistake(0..0, "the log has no `version`"))?;
    if !matches!(version.get(0), Some(KdlValue::Integer(2 | 3))) {
        let message = "Hypertwist reads versions 1 to 3 of Hyperspeedcube's log, and this is another";
        return Err(reader.mistake(name_of(version), message).into());
    }

    let mut solves = document.nodes().iter().filter(|node| node.name().value() == "solve").peekable();
    let (source, place) = reader.source(solves.peek().ok_or_else(|| cut_short(text, "its `solve`"))?)?;
    let puzzle = build(&source, job, |message| reader.mistake(place, message))?;
    let mut log = Log::new(source, puzzle);
    for solve in solves {
        let (source, place) = reader.source(solve)?;
        if source.id() != log.source.id() {
            let message = "this solve is of another puzzle than the first; give each puzzle a file of its own";
            return Err(reader.mistake(place, message).into());
        }
        reader.solve(solve, &mut log)?;
    }
    Ok(log)
}

/// Early logs are KDL 1, and later ones KDL 2.
fn parse(text: &str) -> Result<KdlDocument, TextError> {
    // The parser recurses at every brace, and says little of one that is never closed.
    let mut depth = 0;
    for (at, brace) in text.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { usize::saturating_sub(depth, 1) };
        if depth > limits::FILE_NESTING {
            let message = format!("brackets are nested deeper than the limit of {}", limits::FILE_NESTING);
            return Err(TextError::new(text, at..at + 1, message));
        }
    }
    let complaint = |error: KdlError| {
        let first = error.diagnostics.into_iter().min_by_key(|diagnostic| diagnostic.span.offset());
        first.map(|diagnostic| (diagnostic.span.offset(), diagnostic.message.unwrap_or_default()))
    };
    KdlDocument::parse_v2(text).or_else(|newer| {
        KdlDocument::parse_v1(text).map_err(|older| {
            if depth > 0 && !text.trim_end().ends_with("\n}") {
                return cut_short(text, "its last closing `}`");
            }
            // The reading that got farther is that of the right version.
            let (at, cause) = complaint(newer).max(complaint(older)).unwrap_or_default();
            let at = text.floor_char_boundary(at);
            TextError::new(text, at..at, format!("this is not KDL, which the log is written in: {cause}"))
        })
    })
}

fn name_of(node: &KdlNode) -> Range<usize> {
    let start = node.name().span().offset();
    start..start + node.name().span().len()
}

fn child<'a>(node: &'a KdlNode, name: &str) -> Option<&'a KdlNode> {
    node.children()?.get(name)
}

struct Reader<'a> {
    text: &'a str,
    job: &'a Job,
}

impl Reader<'_> {
    fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> TextError {
        let [start, end] = [span.start, span.end].map(|at| self.text.floor_char_boundary(at));
        TextError::new(self.text, start..end, message)
    }

    fn required<'a>(&self, node: &'a KdlNode, name: &str) -> Result<&'a KdlNode, TextError> {
        let missing = || self.mistake(name_of(node), format!("this `{}` has no `{name}`", node.name().value()));
        child(node, name).ok_or_else(missing)
    }

    /// A string, and where it starts.
    fn string<'a>(&self, entry: &'a KdlEntry) -> Result<(&'a str, usize), TextError> {
        let span = entry.span().offset()..entry.span().offset() + entry.span().len();
        let string = entry.value().as_string().ok_or_else(|| self.mistake(span.clone(), "text is needed here"))?;
        let inside = self.text.get(span.clone()).and_then(|written| written.rfind(string));
        Ok((string, span.start + inside.unwrap_or_default()))
    }

    fn source(&self, solve: &KdlNode) -> Result<(Source, Range<usize>), TextError> {
        let puzzle = self.required(solve, "puzzle")?;
        let id = puzzle.entry("id").ok_or_else(|| self.mistake(name_of(puzzle), "this `puzzle` has no `id`"))?;
        let (id, start) = self.string(id)?;
        let source = match id.trim_end_matches(')').split_once([':', '(']) {
            Some(("ft_cube", layers)) => moves::source(3, layers),
            Some(("ft_hypercube", layers)) => moves::source(4, layers),
            _ => Err(format!("Hypertwist reads logs of `ft_cube` and `ft_hypercube`, not `{}`", shorten(id))),
        };
        let place = start..start + id.len();
        Ok((source.map_err(|message| self.mistake(place.clone(), message))?, place))
    }

    /// The moves of a `twists` node, in the groups that are undone together.
    fn groups(&self, node: &KdlNode, log: &mut Log) -> Result<Vec<Vec<Twist>>, Stop> {
        let mut groups = Vec::new();
        for entry in node.entries().iter().filter(|entry| entry.name().is_none()) {
            let (moves, start) = self.string(entry)?;
            for word in moves::words(moves) {
                self.job.check()?;
                let place = start + word.start..start + word.end;
                groups.push(log.parse(&moves[word]).map_err(|message| self.mistake(place, message))?);
            }
        }
        Ok(groups)
    }

    fn solve(&self, solve: &KdlNode, log: &mut Log) -> Result<(), Stop> {
        let first = log.events.len();
        let earlier = log.events.iter().rev().find_map(|(_, time)| *time).unwrap_or_default();
        if first > 0 {
            log.events.push((Event::Reset, Some(earlier)));
        }
        let (mut clock, mut input_at) = (Clock::default(), None);
        for node in self.required(solve, "log")?.iter_children() {
            let date = node.get("time").and_then(|time| time.as_string()?.parse().ok());
            let millis = node.get("duration").and_then(|millis| u32::try_from(millis.as_integer()?).ok());
            let name = node.name().value();
            if name == "start-session" {
                clock.stop();
            }
            let time = clock.read(date, millis.map(|millis| Duration::from_millis(millis.into())));
            let time = time.map(|time| earlier + time);
            match name {
                "scramble" => {
                    let twists = self.required(self.required(solve, "scramble")?, "twists")?;
                    let scramble = self.groups(twists, log)?.concat();
                    log.events.push((Event::Scramble(scramble), time));
                }
                "twists" => {
                    let groups = self.groups(node, log)?;
                    log.events.extend(groups.into_iter().map(|group| (Event::Twists(group), input_at.take())));
                }
                "undo" => log.events.push((Event::Undo, time)),
                "redo" => log.events.push((Event::Redo, time)),
                "click" | "drag-twist" | "start-solve" => input_at = time,
                "end-solve" => {
                    if let Some((Event::Twists(_) | Event::Redo, last)) = log.events[first..].last_mut() {
                        *last = time.or(*last);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
