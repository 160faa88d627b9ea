//! The file of times. It is only ever appended to, so running copies can share it.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::PathBuf;

use hypertwist_vfs as vfs;

use super::book::Change;
use super::lines::{self, FORMAT, Lines};
use crate::DataDir;

/// How many of the last bytes read are compared, to notice that the file was replaced.
const BOOKMARK: usize = 256;

#[derive(Debug)]
pub(super) struct Journal {
    home: DataDir,
    /// 1 for `times.jsonl`; higher if the files before are not ours to add to.
    number: usize,
    has_header: bool,
    read_to: u64,
    bookmark: Vec<u8>,
}

/// What is new in the file.
#[derive(Debug, Default)]
pub(super) struct News {
    pub changes: Vec<Change>,
    /// These are all of a file, and not a continuation of what was read before.
    pub from_start: bool,
    pub warnings: Vec<String>,
}

impl Journal {
    pub fn new(home: &DataDir) -> Self {
        Self { home: home.clone(), number: 1, has_header: false, read_to: 0, bookmark: Vec::new() }
    }

    pub fn path(&self) -> PathBuf {
        self.home.path(&self.name())
    }

    fn name(&self) -> String {
        if self.number == 1 { "times.jsonl".to_owned() } else { format!("times-{}.jsonl", self.number) }
    }

    pub fn read_news(&mut self) -> io::Result<News> {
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
                    self.advance(&bytes[..lines.settled]);
                    return Ok(News { changes: lines.changes, from_start, warnings });
                }
                Err(cause) => {
                    let name = self.name();
                    *self = Self { number: self.number + 1, ..Self::new(&self.home) };
                    warnings.push(format!(
                        "{name} cannot be used ({cause}), and is left as it is. Times are kept in {} instead.",
                        self.name()
                    ));
                }
            }
        }
    }

    /// Returns once the lines are on the disk. They are then among the news, in their place among others' lines.
    pub fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        let (path, folder) = (self.path(), self.home.path(""));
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
                let start = file.seek(SeekFrom::Start(self.read_to - self.bookmark.len() as u64))?;
                bytes.reserve(length.saturating_sub(start) as usize);
                file.take(length.saturating_sub(start)).read_to_end(&mut bytes)?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        if !bytes.starts_with(&self.bookmark) {
            *self = Self { number: self.number, ..Self::new(&self.home) };
            return self.unread_bytes();
        }
        bytes.drain(..self.bookmark.len());
        Ok(bytes)
    }

    fn advance(&mut self, bytes: &[u8]) {
        self.read_to += bytes.len() as u64;
        self.bookmark.extend(&bytes[bytes.len().saturating_sub(BOOKMARK)..]);
        self.bookmark.drain(..self.bookmark.len().saturating_sub(BOOKMARK));
    }
}
