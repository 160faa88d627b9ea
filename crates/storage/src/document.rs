//! Versioned RON files that the game keeps for the player. One that cannot be read is never overwritten.

use std::io::ErrorKind;
use std::path::Path;

use hypertwist_puzzle::text::{self, ReadError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::DataDir;
use crate::format::check_format;
use crate::ron_writer::options;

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
    fn merge(&mut self, _on_disk: Self, _as_read: &Self) {}
}

/// Reads and writes one [`Document`], and remembers what the file last held.
#[derive(Debug)]
pub struct DocumentFile<T> {
    data_dir: DataDir,
    saved: T,
    /// The file is there but is not ours to replace.
    is_read_only: bool,
}

enum DocumentError {
    /// The file is set aside, and a new one begun.
    Damaged(String),
    /// The file is newer or cannot be read, and is left as it is.
    Unusable(String),
}

impl<T: Document> DocumentFile<T> {
    /// Reads the file. If that fails, the defaults come with a sentence for the player.
    pub fn open(data_dir: &DataDir) -> (Self, T, Option<String>) {
        let mut file = Self { data_dir: data_dir.clone(), saved: T::default(), is_read_only: false };
        let warning = match file.read() {
            Ok(document) => {
                file.saved = document;
                None
            }
            Err(error) => Some(file.recover(error)),
        };
        let document = file.saved.clone();
        (file, document, warning)
    }

    /// Whether the document differs from what was last read or written.
    pub fn is_behind(&self, document: &T) -> bool {
        self.saved != *document
    }

    /// Writes the document in one step. The error is a sentence for the player.
    pub fn save(&mut self, document: &mut T) -> Result<(), String> {
        let warning = match self.read() {
            _ if self.is_read_only => None,
            Ok(on_disk) => {
                document.merge(on_disk, &self.saved);
                None
            }
            Err(error) => Some(self.recover(error)),
        };
        if !self.is_read_only {
            let config = ron::ser::PrettyConfig::new().depth_limit(4).compact_arrays(true);
            let text = options().to_string_pretty(document, config).map_err(|error| error.to_string())?;
            let written = self.data_dir.replace_file(&Self::file_name(), &(text + "\n"));
            written.map_err(|error| {
                format!("{} cannot be saved: {error}", self.data_dir.path(&Self::file_name()).display())
            })?;
        }
        self.saved = document.clone();
        warning.map_or(Ok(()), Err)
    }

    fn file_name() -> String {
        format!("{}.ron", T::NAME)
    }

    fn read(&self) -> Result<T, DocumentError> {
        match text::read(&self.data_dir.path(&Self::file_name()), T::LARGEST_FILE) {
            Ok(text) => parse(&text),
            Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
            Err(error @ ReadError::Io(_)) => Err(DocumentError::Unusable(error.to_string())),
            Err(error) => Err(DocumentError::Damaged(error.to_string())),
        }
    }

    /// Moves a damaged file out of the way, or else leaves the file alone for good. Says which.
    fn recover(&mut self, error: DocumentError) -> String {
        let name = Self::file_name();
        let cause = match error {
            DocumentError::Damaged(cause) => match self.data_dir.set_aside(T::NAME) {
                Ok(path) => {
                    let aside = Path::new(path.file_name().unwrap_or_default()).display();
                    return format!(
                        "{name} is damaged ({cause}). It has been kept as {aside}, and a new one begun."
                    );
                }
                Err(_) => cause,
            },
            DocumentError::Unusable(cause) => cause,
        };
        self.is_read_only = true;
        format!("{name} cannot be used ({cause}). It is left as it is, so changes made now will not be kept.")
    }
}

fn parse<T: Document>(text: &str) -> Result<T, DocumentError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let text = format!("{text}\n");
    let damaged = |error: ron::error::SpannedError| {
        DocumentError::Damaged(format!(
            "line {}, column {}: {}",
            error.span.start.line, error.span.start.col, error.code
        ))
    };
    let Header { format } = options().from_str(&text).map_err(damaged)?;
    check_format(format, T::FORMAT).map_err(DocumentError::Unusable)?;
    let mut document: T = options().from_str(&text).map_err(damaged)?;
    document.clamp();
    Ok(document)
}
