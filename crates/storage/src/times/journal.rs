//! The file of times. It is only ever appended to, so running copies can share it.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::PathBuf;

use hypertwist_vfs as vfs;

use super::all_lists::Change;
use super::lines::{self, FORMAT, Lines};
use crate::DataDir;

/// How many of the last bytes read are compared, to notice that the file was replaced.
const TAIL_BYTES: usize = 256;

#[derive(Debug)]
pub(super) struct Journal {
    data_dir: DataDir,
    /// 1 for `times.jsonl`; higher if the files before are not ours to add to.
    number: usize,
    has_header: bool,
    read_to: u64,
    tail: Vec<u8>,
}

/// What is new in the file.
#[derive(Debug, Default)]
pub(super) struct NewEntries {
    pub changes: Vec<Change>,
    /// These are all of a file, and not a continuation of what was read before.
    pub from_start: bool,
    pub warnings: Vec<String>,
}

impl Journal {
    pub fn new(data_dir: &DataDir) -> Self {
        Self { data_dir: data_dir.clone(), number: 1, has_header: false, read_to: 0, tail: Vec::new() }
    }

    pub fn path(&self) -> PathBuf {
        self.data_dir.path(&self.name())
    }

    fn name(&self) -> String {
        if self.number == 1 { "times.jsonl".to_owned() } else { format!("times-{}.jsonl", self.number) }
    }

    pub fn read_new_entries(&mut self) -> io::Result<NewEntries> {
        let mut warnings = Vec::new();
        loop {
            let bytes = self.unread_bytes()?;
            let from_start = self.read_to == 0;
            let parsed = match bytes[..] {
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if from_start => Err("it is in UTF-16".to_owned()),
                _ => Lines::parse(&bytes),
            };
            match parsed {
                Ok(lines) => {
                    // Line numbers are right only when counted from the start.
                    let damage = lines.damage().filter(|_| from_start);
                    warnings.extend(damage.map(|damage| format!("In {}, {damage}.", self.name())));
                    self.has_header |= lines.changes.iter().any(|change| matches!(change, Change::Format(_)));
                    self.advance(&bytes[..lines.consumed]);
                    return Ok(NewEntries { changes: lines.changes, from_start, warnings });
                }
                Err(cause) => {
                    let name = self.name();
                    *self = Self { number: self.number + 1, ..Self::new(&self.data_dir) };
                    warnings.push(format!(
                        "{name} cannot be used ({cause}), and is left as it is. Times are kept in {} instead.",
                        self.name()
                    ));
                }
            }
        }
    }

    /// Returns once the lines are on the disk. The next read gives them back, in order with other copies' lines.
    pub fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        let (path, folder) = (self.path(), self.data_dir.path(""));
        vfs::create_dir_all(&folder)?;
        if !self.has_header {
            // The first line alone has no break before it, so only one copy may take the file for empty.
            let _lock = vfs::Lock::wait(&path.with_extension("lock"))?;
            let mut header = Vec::new();
            lines::write_line(&Change::Format(FORMAT), &mut header);
            let is_first_line = vfs::length(&path).unwrap_or_default() == 0;
            vfs::append(&path, &header[usize::from(is_first_line)..])?;
            vfs::sync_folder(&folder);
        }
        vfs::append(&path, lines)
    }

    /// Starts again from the top if the file is gone, or no longer has what was last read where it was.
    fn unread_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match vfs::open(&self.path()) {
            Ok(mut file) => {
                let length = vfs::length(&self.path())?;
                let start = file.seek(SeekFrom::Start(self.read_to - self.tail.len() as u64))?;
                bytes.reserve(length.saturating_sub(start) as usize);
                file.take(length.saturating_sub(start)).read_to_end(&mut bytes)?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        if !bytes.starts_with(&self.tail) {
            *self = Self { number: self.number, ..Self::new(&self.data_dir) };
            return self.unread_bytes();
        }
        bytes.drain(..self.tail.len());
        Ok(bytes)
    }

    fn advance(&mut self, bytes: &[u8]) {
        self.read_to += bytes.len() as u64;
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}
