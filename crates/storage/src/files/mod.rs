//! Opens any save or log by what is in it, and writes the format that a file's name asks for.

mod error;
mod kind;

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text::{self, ReadError};
use hypertwist_puzzle::{Job, Puzzle};

pub use self::error::FileError;
pub(crate) use self::error::{ReaderError, build, cut_short, report};
pub use self::kind::FileKind;
use crate::macros::Macro;
use crate::{Save, hsc, mc4d, write_atomically};

const LOG_EXTENSION: &str = "log";
/// In bytes.
const LARGEST_MACRO_FILE: usize = 1 << 20;

/// Reads a save, or a log of MagicCube4D or Hyperspeedcube, and builds its puzzle.
pub fn open(path: &Path, job: &Job) -> Result<Save, FileError> {
    let text = text::read(path, Save::LARGEST_FILE).map_err(|error| FileError::new(path, error))?;
    from_text(&text, path, job)
}

/// As [`open`], for text that has been read. `path` names it in messages.
pub fn from_text(text: &str, path: &Path, job: &Job) -> Result<Save, FileError> {
    let is_named_as_save = has_extension(path, Save::EXTENSION);
    let read = match FileKind::of_text(text).or(is_named_as_save.then_some(FileKind::Save)) {
        Some(FileKind::Save) => Save::from_text(text, job).map_err(ReaderError::from),
        Some(FileKind::Mc4dLog) => mc4d::read_log(text, job),
        Some(FileKind::HscLog) if text.len() > hsc::LARGEST_FILE => {
            return Err(FileError::new(path, ReadError::TooLarge(hsc::LARGEST_FILE)));
        }
        Some(FileKind::HscLog) => hsc::read_log(text, job),
        Some(other) => return Err(FileError::new(path, format!("it is {other}, not a save or a log"))),
        None if text.trim().is_empty() => return Err(FileError::new(path, "it is empty")),
        None => {
            let cause = "it is not a Hypertwist save, a MagicCube4D log or a Hyperspeedcube log";
            return Err(FileError::new(path, cause));
        }
    };
    job.check()?;
    read.map_err(|error| error.in_file(path))
}

/// Writes a `.twist` or a `.log` in one step. A file that is there and does not open as one is left alone.
pub fn write(save: &Save, path: &Path) -> Result<(), FileError> {
    if has_extension(path, Save::EXTENSION) {
        return save.write(path).map_err(FileError::Refused);
    }
    let text = to_text(save, path)?;
    if !may_replace_log(path) {
        let cause = "the file of that name is not a log that Hypertwist can open, so it is left as it is";
        return Err(unsaved(path, cause));
    }
    write_atomically(path, &text).map_err(|error| unsaved(path, error))
}

/// The text of a `.twist` or a `.log`, whichever `path` is named as.
pub fn to_text(save: &Save, path: &Path) -> Result<String, FileError> {
    let text = if has_extension(path, Save::EXTENSION) {
        save.to_text()
    } else if has_extension(path, LOG_EXTENSION) {
        mc4d::log_text(save)
            .map_err(|cause| unsaved(path, format!("{cause}; a .twist file holds any solve")))?
    } else {
        return Err(unsaved(path, "the name must end in .twist, or in .log for MagicCube4D"));
    };
    if text.len() > Save::LARGEST_FILE {
        return Err(unsaved(path, ReadError::TooLarge(Save::LARGEST_FILE)));
    }
    Ok(text)
}

fn unsaved(path: &Path, cause: impl Display) -> FileError {
    FileError::Refused(format!("{} cannot be saved: {cause}", path.display()))
}

fn may_replace_log(path: &Path) -> bool {
    let opens = |old: String| old.trim().is_empty() || mc4d::read_log(&old, &Job::default()).is_ok();
    !hypertwist_vfs::is_file(path) || text::read(path, Save::LARGEST_FILE).is_ok_and(opens)
}

/// Whether the name is like those of the files that [`open`] reads.
pub fn is_named_as_a_solve(path: &Path) -> bool {
    [Save::EXTENSION, LOG_EXTENSION, "hsc"].iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// The macros of one puzzle, from another program's file.
#[derive(Clone, Debug)]
pub struct ImportedMacros {
    /// Which puzzle.
    pub source: PuzzleSource,
    /// What their stickers and twists refer to.
    pub puzzle: Arc<Puzzle>,
    /// In the file's order.
    pub macros: Vec<Macro>,
}

/// Reads MagicCube4D's `.macros`. Each goes to the puzzle that it was recorded on.
///
/// MagicCube4D offers a macro at every length of its shape, so those that fit the `open` puzzle go to it too.
pub fn import_macros(
    path: &Path,
    open: Option<&PuzzleSource>,
    job: &Job,
) -> Result<Vec<ImportedMacros>, FileError> {
    let text = text::read(path, LARGEST_MACRO_FILE).map_err(|error| FileError::new(path, error))?;
    if !mc4d::is_macros(&text) {
        return Err(FileError::new(path, format!("it is not {}", FileKind::Mc4dMacros)));
    }
    mc4d::read_macros(&text, open, job).map_err(|error| error.in_file(path))
}
