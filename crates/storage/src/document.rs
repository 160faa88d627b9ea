//! Versioned RON files that the game keeps for the player. One that cannot be read is never overwritten.

use std::io::ErrorKind;
use std::path::Path;

use hypertwist_puzzle::text::{self, ReadError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::DataDir;
use crate::ron_out::options;

/// The contents of one file. Each has a field `format`, and defaults for the fields that a file lacks.
pub trait Document: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    /// The file's name, without `.ron`.
    const NAME: &str;
    /// The newest format that this build knows.
    const FORMAT: u32;

    /// In bytes.
    const LARGEST_FILE: usize = 4 << 20;

    /// Brings values that are out of range back into it.
    fn clamp(&mut self);

    /// Takes in what another running copy of the game has written since this one last read or wrote the file.
    fn absorb(&mut self, _on_disk: Self, _as_read: &Self) {}
}

/// A document's file.
#[derive(Debug)]
pub struct DocumentFile<T> {
    home: DataDir,
    saved: T,
    /// The file is there but is not ours to replace.
    locked: bool,
}

enum Trouble {
    Damaged(String),
    NotOurs(String),
}

impl<T: Document> DocumentFile<T> {
    /// Reads the file. If that fails, the defaults come with a sentence for the player.
    pub fn open(home: &DataDir) -> (Self, T, Option<String>) {
        let mut keeper = Self { home: home.clone(), saved: T::default(), locked: false };
        let warning = match keeper.read() {
            Ok(document) => {
                keeper.saved = document;
                None
            }
            Err(trouble) => Some(keeper.get_past(trouble)),
        };
        let document = keeper.saved.clone();
        (keeper, document, warning)
    }

    /// Whether the document differs from what was last read or written.
    pub fn is_behind(&self, document: &T) -> bool {
        self.saved != *document
    }

    /// Writes the document in one step. The error is a sentence for the player.
    pub fn save(&mut self, document: &mut T) -> Result<(), String> {
        let warning = match self.read() {
            _ if self.locked => None,
            Ok(on_disk) => {
                document.absorb(on_disk, &self.saved);
                None
            }
            Err(trouble) => Some(self.get_past(trouble)),
        };
        if !self.locked {
            let config = ron::ser::PrettyConfig::new().depth_limit(4).compact_arrays(true);
            let text = options().to_string_pretty(document, config).map_err(|error| error.to_string())?;
            let written = self.home.replace_file(&Self::file_name(), &(text + "\n"));
            written.map_err(|error| {
                format!("{} cannot be saved: {error}", self.home.path(&Self::file_name()).display())
            })?;
        }
        self.saved = document.clone();
        warning.map_or(Ok(()), Err)
    }

    fn file_name() -> String {
        format!("{}.ron", T::NAME)
    }

    fn read(&self) -> Result<T, Trouble> {
        match text::read(&self.home.path(&Self::file_name()), T::LARGEST_FILE) {
            Ok(text) => parse(&text),
            Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
            Err(error @ ReadError::Io(_)) => Err(Trouble::NotOurs(error.to_string())),
            Err(error) => Err(Trouble::Damaged(error.to_string())),
        }
    }

    /// Moves a damaged file out of the way, or else leaves the file alone for good. Says which.
    fn get_past(&mut self, trouble: Trouble) -> String {
        let name = Self::file_name();
        let cause = match trouble {
            Trouble::Damaged(cause) => match self.home.set_aside(T::NAME) {
                Ok(path) => {
                    let aside = Path::new(path.file_name().unwrap_or_default()).display();
                    return format!(
                        "{name} is damaged ({cause}). It has been kept as {aside}, and a new one begun."
                    );
                }
                Err(_) => cause,
            },
            Trouble::NotOurs(cause) => cause,
        };
        self.locked = true;
        format!("{name} cannot be used ({cause}). It is left as it is, so changes made now will not be kept.")
    }
}

fn parse<T: Document>(text: &str) -> Result<T, Trouble> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let text = format!("{text}\n");
    let damaged = |error: ron::error::SpannedError| {
        Trouble::Damaged(format!(
            "line {}, column {}: {}",
            error.span.start.line, error.span.start.col, error.code
        ))
    };
    let Header { format } = options().from_str(&text).map_err(damaged)?;
    if format > T::FORMAT {
        return Err(Trouble::NotOurs(newer(format)));
    }
    let mut document: T = options().from_str(&text).map_err(damaged)?;
    document.clamp();
    Ok(document)
}

/// Why a file of a later format than this build's is left alone.
pub(crate) fn newer(format: impl std::fmt::Display) -> String {
    format!("its format, {format}, is that of a newer Hypertwist")
}
