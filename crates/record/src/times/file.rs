//! A file of times in any format that we read.

use std::path::Path;

use hypertwist_puzzle::text;

use super::book::Book;
use super::lines::{self, Lines};
use super::{Heading, Kind, Solve, cstimer, csv};

/// In bytes; room for about a million times.
pub const LARGEST_FILE: usize = 256 << 20;

/// The contents of our own file, our CSV or csTimer's export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimesFile {
    /// In the order of display.
    pub lists: Vec<FileList>,
    /// Which lines of our own file could not be read.
    pub damage: Option<String>,
    /// The first line of our own file that is cut short, as a kill in mid-write leaves it.
    pub torn_line: Option<usize>,
}

/// A list as a file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileList {
    /// What it is.
    pub heading: Heading,
    /// Oldest first.
    pub solves: Vec<Solve>,
    /// csTimer mixes kinds: these rows, in order, were solved on screen although the list is of real solves.
    pub screen_rows: Vec<usize>,
}

impl TimesFile {
    /// Reads a file. The error is a sentence for the player.
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = text::read(path, LARGEST_FILE).map_err(|error| error.to_string());
        let file = text.and_then(|text| Self::parse(&text));
        file.map_err(|cause| format!("{} cannot be imported: {cause}.", path.display()))
    }

    /// Tells the format from the text. The error gives the place and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_change = |line: &str| matches!(lines::parse_line(line.as_bytes()), Ok(Some(_)));
        let lists = match text.trim_start().chars().next() {
            None => return Err("it is empty".to_owned()),
            _ if text.trim_start().lines().take(4).any(is_change) => return Self::parse_ours(text),
            Some('{') => cstimer::read(text)?,
            Some(_) => csv::read(text)?,
        };
        Ok(Self { lists, ..Self::default() })
    }

    fn parse_ours(text: &str) -> Result<Self, String> {
        let lines = Lines::parse(text.as_bytes())?;
        let (damage, torn_line) = (lines.damage(), lines.first_torn);
        let mut book = Book::default();
        lines.changes.into_iter().for_each(|change| book.apply(change));
        let lists = book.live_lists().map(|list| FileList::new(list.heading.clone(), list.solves().to_vec()));
        Ok(Self { lists: lists.collect(), damage, torn_line })
    }
}

impl FileList {
    pub(super) fn new(heading: Heading, solves: Vec<Solve>) -> Self {
        Self { heading, solves, screen_rows: Vec::new() }
    }

    /// A list for each kind of solve in it.
    pub(super) fn unmixed(self) -> impl Iterator<Item = (Heading, Vec<Solve>)> {
        let (mut usual, mut on_screen) = (Vec::new(), Vec::new());
        for (row, solve) in self.solves.into_iter().enumerate() {
            if self.screen_rows.binary_search(&row).is_ok() { &mut on_screen } else { &mut usual }
                .push(solve);
        }
        let screen_heading = Heading { kind: Kind::Screen, ..self.heading.clone() };
        [(self.heading, usual), (screen_heading, on_screen)]
            .into_iter()
            .filter(|(_, solves)| !solves.is_empty())
    }
}
