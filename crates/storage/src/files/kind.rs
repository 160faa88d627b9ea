//! Telling from its first lines what a file is.

use std::fmt;
use std::io::Read;
use std::path::Path;

use hypertwist_puzzle::{ron_text, text};
use hypertwist_vfs as vfs;

use crate::times::TimesFile;
use crate::{hsc, mc4d};

/// How much of a file is looked at, in bytes.
const HEAD: usize = 32 * 1024;

/// The word that starts each of our RON files, and a field that tells it when that word is left out.
const RON_FILES: [(FileKind, &str, &str); 5] = [
    (FileKind::Save, "Save", "steps"),
    (FileKind::Puzzle, "Puzzle", "shape"),
    (FileKind::Challenges, "Challenges", "challenges"),
    (FileKind::Macros, "Macros", "macros"),
    (FileKind::Draft, "Draft", "solution"),
];

/// What a file looks like. Its reader may still find it damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A puzzle's definition.
    Puzzle,
    /// A chapter of challenges.
    Challenges,
    /// A `.twist` file.
    Save,
    /// MagicCube4D's `.log`.
    Mc4dLog,
    /// Hyperspeedcube's `.hsc`.
    HscLog,
    /// Our macros.
    Macros,
    /// MagicCube4D's `.macros`.
    Mc4dMacros,
    /// A reconstruction from the studio.
    Draft,
    /// Lists of times, ours or another timer's.
    Times,
}

impl FileKind {
    /// Looks only at the start of the file, and never at its name. `None` also if it cannot be read.
    pub fn of(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        // Opening a pipe would wait for its writer.
        vfs::is_file(path).then(|| vfs::open(path))?.ok()?.take(HEAD as u64).read_to_end(&mut head).ok()?;
        if TimesFile::is_ours(&head) {
            return Some(Self::Times);
        }
        // The cut may have split a character.
        Self::of_text(&(0..4).find_map(|cut| text::decode(&head[..head.len().saturating_sub(cut)]).ok())?)
    }

    /// As [`Self::of`], for text that has been read.
    pub fn of_text(text: &str) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(HEAD)];
        if mc4d::is_macros(head) {
            return Some(Self::Mc4dMacros);
        }
        if mc4d::is_log(head) {
            return Some(Self::Mc4dLog);
        }
        // Before our RON files, whose telling words a table may have too.
        if TimesFile::begins(head) {
            return Some(Self::Times);
        }
        let head = ron_text::tidy(head);
        if hsc::is_log(&head) {
            return Some(Self::HscLog);
        }
        let words: Vec<&str> = ron_text::words(&head).collect();
        let by_root = RON_FILES.iter().find(|(_, root, _)| words.first() == Some(root));
        let by_field = |word: &&str| RON_FILES.iter().find(|(.., field)| field == word);
        let found = by_root.or_else(|| words.iter().find_map(by_field).filter(|_| words.contains(&"format")));
        found.map(|&(kind, ..)| kind)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Puzzle => "a puzzle file",
            Self::Challenges => "a challenge file",
            Self::Save => "a saved solve",
            Self::Mc4dLog => "a MagicCube4D log",
            Self::HscLog => "a Hyperspeedcube log",
            Self::Macros => "a file of macros",
            Self::Mc4dMacros => "a file of MagicCube4D's macros",
            Self::Draft => "a reconstruction",
            Self::Times => "a file of times",
        })
    }
}
