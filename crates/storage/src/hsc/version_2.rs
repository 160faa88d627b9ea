//! The KDL logs of Hyperspeedcube 2: versions 2 and 3, which differ in nothing that a cube uses.

use std::ops::Range;
use std::time::Duration;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text::shorten;
use hypertwist_puzzle::{Job, TextError, Twist};

use super::clock::Clock;
use super::nodes::{self, Entry, Node};
use super::{Event, Log, moves};
use crate::files::{ReaderError, build, cut_short};

pub(super) fn read(text: &str, job: &Job) -> Result<Log, ReaderError> {
    let document = nodes::parse(text, job)?;
    let reader = Reader { text, job };
    let version =
        document.child("version").ok_or_else(|| reader.mistake(0..0, "the log has no `version`"))?;
    if !matches!(version.arguments().next().and_then(|number| number.value.as_integer()), Some(2 | 3)) {
        let message = "Hypertwist reads versions 1 to 3 of Hyperspeedcube's log, and this is another";
        return Err(reader.mistake(version.span.clone(), message).into());
    }

    let mut solves = document.children.iter().filter(|node| node.name == "solve").peekable();
    let (source, place) = reader.source(solves.peek().ok_or_else(|| cut_short(text, "its `solve`"))?)?;
    let puzzle = build(&source, job, |message| reader.mistake(place, message))?;
    let mut log = Log::new(source, puzzle);
    for solve in solves {
        let (source, place) = reader.source(solve)?;
        if source.id() != log.source.id() {
            let message =
                "this solve is of another puzzle than the first; give each puzzle a file of its own";
            return Err(reader.mistake(place, message).into());
        }
        reader.solve(solve, &mut log)?;
    }
    Ok(log)
}

struct Reader<'a> {
    text: &'a str,
    job: &'a Job,
}

impl Reader<'_> {
    fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> TextError {
        // A string with escapes is not as long as it is written.
        let [start, end] = [span.start, span.end].map(|at| self.text.floor_char_boundary(at));
        TextError::new(self.text, start..end, message)
    }

    fn lacks(&self, node: &Node, what: &str) -> TextError {
        self.mistake(node.span.clone(), format!("this `{}` has no `{what}`", node.name))
    }

    fn required<'a>(&self, node: &'a Node, name: &str) -> Result<&'a Node, TextError> {
        node.child(name).ok_or_else(|| self.lacks(node, name))
    }

    /// A string, and where it starts.
    fn string<'a>(&self, entry: &'a Entry) -> Result<(&'a str, usize), TextError> {
        let span = entry.span.clone();
        let string =
            entry.value.as_string().ok_or_else(|| self.mistake(span.clone(), "text is needed here"))?;
        Ok((string, span.start + self.text[span].rfind(string).unwrap_or_default()))
    }

    fn source(&self, solve: &Node) -> Result<(PuzzleSource, Range<usize>), TextError> {
        let puzzle = self.required(solve, "puzzle")?;
        let (id, start) = self.string(puzzle.property("id").ok_or_else(|| self.lacks(puzzle, "id"))?)?;
        let source = match id.trim_end_matches(')').split_once([':', '(']) {
            Some(("ft_cube", layers)) => moves::source(3, layers),
            Some(("ft_hypercube", layers)) => moves::source(4, layers),
            _ => Err(format!("Hypertwist reads logs of `ft_cube` and `ft_hypercube`, not `{}`", shorten(id))),
        };
        let place = start..start + id.len();
        Ok((source.map_err(|message| self.mistake(place.clone(), message))?, place))
    }

    /// The moves of a `twists` node, in the groups that are undone together.
    fn groups(&self, node: &Node, log: &mut Log) -> Result<Vec<Vec<Twist>>, ReaderError> {
        let mut groups = Vec::new();
        for argument in node.arguments() {
            let (moves, start) = self.string(argument)?;
            for word in moves::words(moves) {
                self.job.check()?;
                let place = start + word.start..start + word.end;
                groups.push(log.parse(&moves[word]).map_err(|message| self.mistake(place, message))?);
            }
        }
        Ok(groups)
    }

    fn solve(&self, solve: &Node, log: &mut Log) -> Result<(), ReaderError> {
        let first = log.events.len();
        let earlier = log.events.iter().rev().find_map(|(_, time)| *time).unwrap_or_default();
        if first > 0 {
            log.events.push((Event::Reset, Some(earlier)));
        }
        let (mut clock, mut input_at) = (Clock::default(), None);
        for node in &self.required(solve, "log")?.children {
            if node.name == "start-session" {
                clock.stop();
            }
            let date = node.property("time").and_then(|time| time.value.as_string()?.parse().ok());
            let millis = node.property("duration").and_then(|ms| u32::try_from(ms.value.as_integer()?).ok());
            let time = clock.read(date, millis.map(|millis| Duration::from_millis(millis.into())));
            let time = time.map(|time| earlier + time);
            match &*node.name {
                "scramble" => {
                    let twists = self.required(self.required(solve, "scramble")?, "twists")?;
                    let scramble = self.groups(twists, log)?.concat();
                    log.events.push((Event::Scramble(scramble), time));
                }
                "twists" => {
                    let groups = self.groups(node, log)?;
                    log.events
                        .extend(groups.into_iter().map(|group| (Event::Twists(group), input_at.take())));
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
