//! Hyperspeedcube's `.hsc` logs. `docs/reference/other-programs.md` is the guide for users.

mod clock;
mod moves;
mod nodes;
mod version_1;
mod version_2;

use std::time::Duration;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle, TextError, Twist, limits, ron_text};

use crate::files::{ReaderError, report};
use crate::{Author, History, Save, Step};

/// In bytes.
pub(crate) const LARGEST_FILE: usize = 32 << 20;

/// Whether a text has Hyperspeedcube's opening comment, or starts with a version as its logs do.
pub(crate) fn is_log(text: &str) -> bool {
    let is_comment =
        |line: &&str| line.is_empty() || ["#", "//", "---"].iter().any(|sign| line.starts_with(sign));
    let mut lines = text.lines().map(str::trim);
    lines.clone().take_while(is_comment).any(|line| line.contains("Hyperspeedcube puzzle log"))
        || (lines.find(|line| !is_comment(line)).is_some_and(|line| line.starts_with("version"))
            && lines.any(|line| line.starts_with("puzzle")))
}

pub(crate) fn read_log(text: &str, job: &Job) -> Result<Save, ReaderError> {
    let text = &ron_text::tidy(text);
    let log = if version_1::is_log(text) { version_1::read(text, job) } else { version_2::read(text, job) };
    log?.play(text, job)
}

enum Event {
    Reset,
    Scramble(Vec<Twist>),
    /// Undone together. A move that turned nothing has no twist, and still takes an undo.
    Twists(Vec<Twist>),
    Undo,
    Redo,
}

/// What every version comes down to.
struct Log {
    source: PuzzleSource,
    puzzle: Puzzle,
    /// Each with its time, if the log gives one.
    events: Vec<(Event, Option<Duration>)>,
    twists_read: usize,
}

impl Log {
    fn new(source: PuzzleSource, puzzle: Puzzle) -> Self {
        Self { source, puzzle, events: Vec::new(), twists_read: 0 }
    }

    /// Reads one move, or one group of them.
    fn parse(&mut self, word: &str) -> Result<Vec<Twist>, String> {
        let mut parse =
            |text: &str| self.puzzle.parse_moves_within(text, limits::MOVES, &mut self.twists_read);
        parse(word).or_else(|error| {
            let clipped = moves::clipped(word, &self.puzzle).ok_or(error.message)?;
            parse(&clipped).map_err(|error| error.message)
        })
    }

    fn play(self, text: &str, job: &Job) -> Result<Save, ReaderError> {
        let (events, times): (Vec<_>, Vec<_>) = self.events.into_iter().unzip();
        let mut history = History::new(self.puzzle.into());
        // Hyperspeedcube's undo and redo stacks: whether each entry turned anything.
        let (mut undo, mut redo, mut undone) = (Vec::new(), Vec::new(), 0);
        for (done, (event, time)) in events.into_iter().zip(clock::spread(&times)).enumerate() {
            report(job, "Making the twists", done, times.len())?;
            match &event {
                // Hyperspeedcube does not undo a scramble.
                Event::Reset | Event::Scramble(_) => (undo, redo) = Default::default(),
                Event::Twists(twists) => {
                    undo.push(!twists.is_empty());
                    redo.clear();
                }
                Event::Undo | Event::Redo => {
                    let (from, to) = match event {
                        Event::Undo => (&mut undo, &mut redo),
                        _ => (&mut redo, &mut undo),
                    };
                    let entry = from.pop();
                    to.extend(entry);
                    if entry != Some(true) {
                        continue;
                    }
                }
            }
            match event {
                Event::Reset => _ = history.push(Step::Reset, time),
                Event::Scramble(twists) => _ = history.push(Step::Scramble(twists.into()), time),
                Event::Twists(twists) => match twists[..] {
                    [] => {}
                    [twist] => _ = history.push(Step::Twist(twist, Author::Player), time),
                    _ => _ = history.push_group("", &twists, time),
                },
                Event::Undo => undone += history.undo().len(),
                Event::Redo => _ = history.redo(),
            }
            if undone > limits::MOVES {
                let message = format!("this log undoes more moves than the limit of {}", limits::MOVES);
                return Err(TextError::new(text, 0..0, message).into());
            }
        }
        Ok(Save::new(self.source, history))
    }
}
