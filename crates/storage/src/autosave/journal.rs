//! A solve's steps, in a file that is only ever added to. Each line has a checksum, so a torn one shows.

use std::fmt::Write;
use std::sync::Arc;

use hypertwist_puzzle::Puzzle;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::format::check_format;
use crate::ron_writer::{one_line, options};
use crate::save::{Item, Seconds, StepReader, StepWriter, StoredPuzzle};
use crate::{Bookmark, History, NodeId};

const TITLE: &str = "Hypertwist journal, format ";
const FORMAT: u32 = 1;
const NODES_IN_A_LINE: usize = 1_024;

/// One line of the journal. Nodes are numbered from 1 down the file.
#[derive(Serialize, Deserialize)]
enum Record {
    Puzzle(StoredPuzzle),
    Steps {
        after: u32,
        steps: Vec<Item>,
    },
    /// All the bookmarks and shown hints, in place of any earlier `Notes`.
    Notes {
        #[serde(rename = "marks")]
        bookmarks: Vec<(u32, String)>,
        #[serde(rename = "helps")]
        hints_shown: Vec<(u32, Seconds)>,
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
pub(super) fn header(puzzle: &StoredPuzzle) -> String {
    let mut text = format!("{TITLE}{FORMAT}\n");
    append(&mut text, &Record::Puzzle(puzzle.clone()));
    text
}

/// Writes what a history has gained since it was last asked.
#[derive(Debug)]
pub(super) struct JournalWriter {
    step_writer: StepWriter,
    node_count: usize,
    notes: u64,
}

impl JournalWriter {
    /// For a journal that has only its header.
    pub fn new() -> Self {
        Self { step_writer: StepWriter::default(), node_count: 1, notes: 0 }
    }

    /// For a journal that has all of this history.
    pub fn after(history: &History) -> Self {
        Self { node_count: history.tree.size(), notes: history.notes.revision, ..Self::new() }
    }

    pub fn catch_up(&mut self, history: &History, text: &mut String) {
        let tree = &history.tree;
        let ids: Vec<NodeId> = tree.ids_from(self.node_count).collect();
        let in_one_line = |&a: &NodeId, &b: &NodeId| {
            tree.interned(a).continues
                || (tree.node(b).parent == a && !b.index().is_multiple_of(NODES_IN_A_LINE))
        };
        for run in ids.chunk_by(in_one_line) {
            let mut steps = Vec::new();
            self.step_writer.write(history, run, &mut steps);
            append(text, &Record::Steps { after: tree.node(run[0]).parent.0, steps });
        }
        if self.notes != history.notes.revision {
            let bookmarks =
                history.bookmarks().iter().map(|bookmark| (bookmark.node.0, bookmark.name.clone())).collect();
            let hints_shown = history.notes.hints_shown.iter().map(|(id, &at)| (id.0, Seconds(at))).collect();
            append(text, &Record::Notes { bookmarks, hints_shown });
        }
        (self.node_count, self.notes) = (tree.size(), history.notes.revision);
    }
}

/// A journal whose header has been read.
pub(super) struct Journal<'a> {
    pub puzzle: StoredPuzzle,
    bytes: &'a [u8],
    header_bytes: usize,
}

/// As much of a journal as is sound.
pub(super) struct Replayed {
    pub reader: StepReader,
    pub bytes: usize,
    pub lines: usize,
}

impl<'a> Journal<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let [first, second] = [lines.next(), lines.next()].map(Option::unwrap_or_default);
        let format =
            String::from_utf8_lossy(first).split_once(TITLE).and_then(|(_, n)| n.trim().parse().ok());
        let Some(format @ 1_u32..) = format else {
            return Err("line 1 of its journal is damaged".to_owned());
        };
        check_format(format, FORMAT)?;
        match record_in(second) {
            Some(Record::Puzzle(puzzle)) => {
                Ok(Self { puzzle, bytes, header_bytes: first.len() + second.len() })
            }
            _ => Err("line 2 of its journal is damaged".to_owned()),
        }
    }

    /// Stops at the first line that is torn or makes no sense.
    pub fn replay(&self, puzzle: Arc<Puzzle>) -> Replayed {
        let mut replayed = Replayed { reader: StepReader::new(puzzle), bytes: self.header_bytes, lines: 2 };
        for line in self.bytes[self.header_bytes..].split_inclusive(|&byte| byte == b'\n') {
            if record_in(line).and_then(|record| apply_record(&mut replayed.reader, record)).is_none() {
                break;
            }
            replayed.bytes += line.len();
            replayed.lines += 1;
        }
        replayed
    }
}

fn apply_record(reader: &mut StepReader, record: Record) -> Option<()> {
    match record {
        Record::Puzzle(_) => return None,
        Record::Steps { after, steps } => reader.read(reader.node(after as usize)?, &steps).ok()?,
        Record::Notes { bookmarks, hints_shown } => {
            reader.history.notes.bookmarks.clear();
            for (id, name) in bookmarks {
                reader.history.insert_bookmark(Bookmark { name, node: reader.node(id as usize)? });
            }
            for (id, at) in hints_shown {
                reader.history.note_help_on(reader.node(id as usize)?, at.0);
            }
        }
    }
    Some(())
}
