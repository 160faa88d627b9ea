//! A file of times in any format that we read.

use std::io::Read;
use std::path::Path;

use hypertwist_puzzle::text::{self, ReadError};
use hypertwist_vfs as vfs;

use super::all_lists::AllLists;
use super::lines::{self, Lines};
use super::{ListInfo, Solve, cstimer, json, table};

/// In bytes; room for about a million times.
const LARGEST_FILE: usize = 256 << 20;

/// The contents of our own file, our CSV or another timer's export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimesFile {
    /// In the order of display.
    pub lists: Vec<FileList>,
    /// What could not be read, and was passed over.
    pub damage: Option<String>,
    /// The first line of our own file that is cut short, as a kill in mid-write leaves it.
    pub torn_line: Option<usize>,
    /// Its moves have been through csTimer's names, so a scramble may not be spelt as it once was.
    pub(super) is_translated: bool,
}

/// A list of one kind of solve, from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileList {
    /// Its name, puzzle and kind.
    pub info: ListInfo,
    /// Oldest first.
    pub solves: Vec<Solve>,
}

impl TimesFile {
    /// Reads a file. The error is a sentence for the player.
    pub fn read(path: &Path) -> Result<Self, String> {
        let file = vfs::open(path).map_err(|error| ReadError::from(error).to_string());
        file.and_then(Self::read_from)
            .map_err(|cause| format!("{} cannot be imported: {cause}.", path.display()))
    }

    /// Reads a stream. Our own format is UTF-8 line by line, so that a spoilt byte costs only its line.
    pub fn read_from(reader: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let length = reader.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        let text = match length {
            Err(error) => Err(error.into()),
            Ok(length) if length > LARGEST_FILE => Err(ReadError::TooLarge(LARGEST_FILE)),
            Ok(_) if lines::begins(&bytes) => return Self::parse_ours(&bytes),
            Ok(_) => text::decode(&bytes),
        };
        Self::parse(&text.map_err(|error| error.to_string())?)
    }

    /// Tells the format from the text. The error gives the place and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lists = match text.trim_start().chars().next() {
            None => return Err("it is empty".to_owned()),
            _ if lines::begins(text.as_bytes()) => return Self::parse_ours(text.as_bytes()),
            Some('{') => match json::parse(text)? {
                export if export["solves"].is_array() => table::read_cubedesk(&export)?,
                export => return cstimer::read(export),
            },
            Some(_) => table::read(text)?,
        };
        Ok(Self { lists, ..Self::default() })
    }

    /// Whether a file that begins so is in our own format, which need not be valid text as a whole.
    pub(crate) fn is_ours(head: &[u8]) -> bool {
        lines::begins(head)
    }

    /// Whether a text that begins so is meant as a file of times.
    pub(crate) fn begins(head: &str) -> bool {
        if head.trim_start().starts_with('{') {
            return ["\"session", "\"properties\"", "\"format\""].iter().any(|key| head.contains(key));
        }
        table::begins(head)
    }

    fn parse_ours(bytes: &[u8]) -> Result<Self, String> {
        let lines = Lines::parse(bytes)?;
        let (damage, torn_line) = (lines.damage(), lines.first_torn);
        let mut all = AllLists::default();
        lines.changes.into_iter().for_each(|change| all.apply(change));
        let lists =
            all.live_lists().map(|list| FileList { info: list.info.clone(), solves: list.solves().to_vec() });
        Ok(Self { lists: lists.collect(), damage, torn_line, is_translated: false })
    }
}
