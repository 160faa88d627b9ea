//! A solve's steps, in a file that is only ever added to. Each line has a checksum, so a torn one shows.

use std::fmt::Write;
use std::sync::Arc;

use hypertwist_puzzle::Puzzle;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::document::newer;
use crate::ron_out::{one_line, options};
use crate::save::{Item, Reader, Scribe, Seconds, StoredPuzzle};
use crate::{Bookmark, History, NodeId};

const TITLE: &str = "Hypertwist journal, format ";
const FORMAT: u32 = 1;
const POINTS_IN_A_LINE: usize = 1_024;

/// Points are numbered from 1 down the file.
#[derive(Serialize, Deserialize)]
enum Record {
    Puzzle(StoredPuzzle),
    Steps {
        after: u32,
        steps: Vec<Item>,
    },
    /// In place of all earlier ones.
    Notes {
        marks: Vec<(u32, String)>,
        helps: Vec<(u32, Seconds)>,
    },
}

fn append(text: &mut String, record: &Record) {
    let record = one_line(record);
    _ = writeln!(text, "{:016x} {record}", XxHash64::oneshot(0, record.as_bytes()));
}

fn record_in(line: &[u8]) -> Option<Record> {
    let (checksum, record) = str::from_utf8(line).ok()?.strip_suffix('\n')?.trim_end().split_once(' ')?;
    let is_whole = u64::from_str_radix(checksum, 16).ok()? == XxHash64::oneshot(0, record.as_bytes());
    is_whole.then(|| options().from_str(record).ok())?
}

/// The first two lines.
pub(super) fn opening(puzzle: &StoredPuzzle) -> String {
    let mut text = format!("{TITLE}{FORMAT}\n");
    append(&mut text, &Record::Puzzle(puzzle.clone()));
    text
}

/// Writes what a history has gained since it was last asked.
#[derive(Debug)]
pub(super) struct Diarist {
    scribe: Scribe,
    points: usize,
    notes: u64,
}

impl Diarist {
    /// For a journal that has only its opening.
    pub fn new() -> Self {
        Self { scribe: Scribe::default(), points: 1, notes: 0 }
    }

    /// For a journal that has all of this history.
    pub fn after(history: &History) -> Self {
        Self { points: history.tree.size(), notes: history.notes.revision, ..Self::new() }
    }

    pub fn catch_up(&mut self, history: &History, text: &mut String) {
        let tree = &history.tree;
        let points: Vec<NodeId> = tree.points_from(self.points).collect();
        let in_one_line = |&a: &NodeId, &b: &NodeId| {
            tree.deed(a).continues
                || (tree.node(b).parent == a && !b.index().is_multiple_of(POINTS_IN_A_LINE))
        };
        for run in points.chunk_by(in_one_line) {
            let mut steps = Vec::new();
            self.scribe.write(history, run, &mut steps);
            append(text, &Record::Steps { after: tree.node(run[0]).parent.0, steps });
        }
        if self.notes != history.notes.revision {
            let marks = history.bookmarks().iter().map(|mark| (mark.point.0, mark.name.clone())).collect();
            let helps = history.notes.helps.iter().map(|(point, &at)| (point.0, Seconds(at))).collect();
            append(text, &Record::Notes { marks, helps });
        }
        (self.points, self.notes) = (tree.size(), history.notes.revision);
    }
}

/// A journal whose opening has been read.
pub(super) struct Journal<'a> {
    pub puzzle: StoredPuzzle,
    bytes: &'a [u8],
    opening: usize,
}

/// As much of a journal as is sound.
pub(super) struct Replayed {
    pub reader: Reader,
    pub bytes: usize,
    pub lines: usize,
}

impl<'a> Journal<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let [first, second] = [lines.next(), lines.next()].map(Option::unwrap_or_default);
        let format =
            String::from_utf8_lossy(first).split_once(TITLE).and_then(|(_, n)| n.trim().parse().ok());
        match (format, record_in(second)) {
            (Some(FORMAT), Some(Record::Puzzle(puzzle))) => {
                Ok(Self { puzzle, bytes, opening: first.len() + second.len() })
            }
            (Some(FORMAT), _) => Err("line 2 of its journal is damaged".to_owned()),
            (Some(format), _) if format > FORMAT => Err(newer(format)),
            _ => Err("line 1 of its journal is damaged".to_owned()),
        }
    }

    /// Stops at the first line that is torn or makes no sense.
    pub fn replay(&self, puzzle: Arc<Puzzle>) -> Replayed {
        let mut replayed = Replayed { reader: Reader::new(puzzle), bytes: self.opening, lines: 2 };
        for line in self.bytes[self.opening..].split_inclusive(|&byte| byte == b'\n') {
            if record_in(line).and_then(|record| obey(&mut replayed.reader, record)).is_none() {
                break;
            }
            replayed.bytes += line.len();
            replayed.lines += 1;
        }
        replayed
    }
}

fn obey(reader: &mut Reader, record: Record) -> Option<()> {
    match record {
        Record::Puzzle(_) => return None,
        Record::Steps { after, steps } => reader.read(reader.stop(after as usize)?, &steps).ok()?,
        Record::Notes { marks, helps } => {
            reader.history.notes.bookmarks.clear();
            for (point, name) in marks {
                reader.history.insert_bookmark(Bookmark { name, point: reader.stop(point as usize)? });
            }
            for (point, at) in helps {
                reader.history.note_help_with(reader.stop(point as usize)?, at.0);
            }
        }
    }
    Some(())
}
