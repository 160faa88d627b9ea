//! The player's macros for one puzzle.

use std::path::Path;
use std::sync::Arc;

use hypertwist_puzzle::Puzzle;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text;
use hypertwist_vfs::{self as vfs, Lock};

use super::Macro;
use super::edit::Edit;
use super::file::{File, LARGEST_FILE, StoredMacro};
use super::owner::{ListFile, Owner};
use crate::save::StoredPuzzle;

use crate::{DataDir, write_atomically};

/// One puzzle's macros. Each change is written at once, on top of what other running copies have written.
///
/// Errors are sentences for the player. A change that cannot be written holds here all the same, and is
/// written with the next one, or by [`Self::refresh`].
#[derive(Debug)]
pub struct MacroLibrary {
    file: ListFile,
    label: String,
    puzzle: Arc<Puzzle>,
    /// All the macros, with those that do not fit the puzzle, which an edit of its file may bring back.
    stored: Vec<StoredMacro>,
    macros: Vec<Macro>,
    /// Where each of `macros` is in `stored`.
    stored_indices: Vec<usize>,
    unwritten: Vec<(Edit, StoredMacro)>,
    deleted: Vec<(usize, StoredMacro)>,
}

impl MacroLibrary {
    /// Reads the puzzle's macros, with a sentence if some cannot be used.
    pub fn open(data_dir: &DataDir, source: &PuzzleSource, puzzle: Arc<Puzzle>) -> (Self, Option<String>) {
        let mut library = Self {
            file: ListFile::of(data_dir, source),
            label: StoredPuzzle::label(source),
            puzzle,
            stored: Vec::new(),
            macros: Vec::new(),
            stored_indices: Vec::new(),
            unwritten: Vec::new(),
            deleted: Vec::new(),
        };
        let read = library.synchronise();
        let first_error = library
            .parse_stored()
            .map(|cause| format!("Some macros do not fit, and are kept aside: {cause}."));
        (library, read.err().or(first_error))
    }

    /// In the player's order. The other methods take indices into this.
    pub fn macros(&self) -> &[Macro] {
        &self.macros
    }

    /// Adds macros at the end, unless they are there already. A name that is taken gets a number.
    pub fn add(&mut self, macros: &[Macro]) -> Result<(), String> {
        let stored = macros.iter().map(|sequence| (Edit::Add(None), StoredMacro::of(&self.puzzle, sequence)));
        self.apply(stored.collect())
    }

    /// A name that is taken gets a number.
    pub fn rename(&mut self, index: usize, name: &str) -> Result<(), String> {
        self.edit(index, Edit::Rename(name.to_owned()))
    }

    /// Gives a macro a key, which any other macro then loses, or takes its key away.
    pub fn bind(&mut self, index: usize, key: Option<&str>) -> Result<(), String> {
        self.edit(index, Edit::Bind(key.map(str::to_owned)))
    }

    /// Moves a macro so that it has another index.
    pub fn reorder(&mut self, index: usize, to: usize) -> Result<(), String> {
        self.edit(index, Edit::MoveTo(self.stored_indices.get(to).copied().unwrap_or(usize::MAX)))
    }

    /// [`Self::undo_delete`] brings it back.
    pub fn delete(&mut self, index: usize) -> Result<(), String> {
        self.deleted.extend(
            self.stored_indices
                .get(index)
                .map(|&stored_index| (stored_index, self.stored[stored_index].clone())),
        );
        self.edit(index, Edit::Remove)
    }

    /// The name of the macro that [`Self::undo_delete`] would bring back.
    pub fn last_deleted(&self) -> Option<&str> {
        self.deleted.last().map(|(_, stored)| &*stored.name)
    }

    /// Puts the macro last deleted back where it was.
    pub fn undo_delete(&mut self) -> Result<(), String> {
        let edit = self.deleted.pop().map(|(stored_index, stored)| (Edit::Add(Some(stored_index)), stored));
        self.apply(edit.into_iter().collect())
    }

    /// Takes in other running copies' changes, and writes any of this one's that are unwritten.
    pub fn refresh(&mut self) -> Result<(), String> {
        self.apply(Vec::new())
    }

    /// Writes some macros to a file of their own. Any file there must be one of macros that can be read.
    pub fn export(&self, macros: &[Macro], path: &Path) -> Result<(), String> {
        let stored: Vec<_> = macros.iter().map(|sequence| StoredMacro::of(&self.puzzle, sequence)).collect();
        File::open(path).map_err(|cause| {
            format!("{} is left as it is, since it cannot be read ({cause}).", path.display())
        })?;
        self.write(&stored, None, path)
    }

    /// Adds the macros of an exported file, all or none, and says how many were new.
    pub fn import(&mut self, path: &Path) -> Result<usize, String> {
        let refusal = |cause: String| format!("{}: {cause}", path.display());
        let text = text::read(path, LARGEST_FILE).map_err(|error| refusal(error.to_string()))?;
        let file = File::read(&text).map_err(|error| refusal(error.to_string()))?;
        if file.puzzle != self.label {
            return Err(refusal(format!("these macros are for `{}`, not for `{}`", file.puzzle, self.label)));
        }
        let macros: Vec<Macro> =
            StoredMacro::parse_all(&self.puzzle, &file.macros).collect::<Result<_, _>>().map_err(refusal)?;
        let before = self.macros.len();
        self.add(&macros).map(|()| self.macros.len().saturating_sub(before))
    }

    fn edit(&mut self, index: usize, edit: Edit) -> Result<(), String> {
        let edit =
            self.stored_indices.get(index).map(|&stored_index| (edit, self.stored[stored_index].clone()));
        self.apply(edit.into_iter().collect())
    }

    fn apply(&mut self, mut edits: Vec<(Edit, StoredMacro)>) -> Result<(), String> {
        edits.iter().for_each(|(edit, subject)| edit.apply(subject, &mut self.stored));
        self.unwritten.append(&mut edits);
        let written = self.synchronise();
        self.parse_stored();
        written
    }

    fn synchronise(&mut self) -> Result<(), String> {
        let ListFile { path, owner, inherited } = &self.file;
        let lock = || {
            let folder = path.parent().map_or(Ok(()), vfs::create_dir_all);
            let locked = folder.and_then(|()| Lock::wait(&path.with_extension("lock")));
            locked.map_err(|error| format!("{} cannot be saved: {error}", path.display()))
        };
        // An owner's list is locked even to be read, since an edit of the puzzle is noted in it.
        let _lock = match self.unwritten.is_empty() {
            true => (owner.is_some() && vfs::exists(path)).then(lock).and_then(Result::ok),
            false => Some(lock()?),
        };
        let read = |path: &Path| {
            File::open(path).map_err(|cause| {
            let name = path.display();
            format!("{name} cannot be used ({cause}). It is left as it is, so export any macros that you add now.")
        })
        };
        let own = read(path)?;
        let is_edited = own.as_ref().is_some_and(|file| file.owner != *owner);
        let file = match (own, inherited) {
            (None, Some(inherited)) => read(inherited)?,
            (own, _) => own,
        };
        self.stored = file.map_or(Vec::new(), |file| file.macros);
        if is_edited || !self.unwritten.is_empty() {
            self.unwritten.iter().for_each(|(edit, subject)| edit.apply(subject, &mut self.stored));
            self.write(&self.stored, owner.clone(), path)?;
            self.unwritten.clear();
        }
        Ok(())
    }

    fn write(&self, macros: &[StoredMacro], owner: Option<Owner>, path: &Path) -> Result<(), String> {
        let text = File::text(&self.label, owner, macros);
        let written = text.and_then(|text| write_atomically(path, &text).map_err(|error| error.to_string()));
        written.map_err(|cause| format!("{} cannot be saved: {cause}", path.display()))
    }

    /// Parses the stored macros for the puzzle, and gives the first error.
    fn parse_stored(&mut self) -> Option<String> {
        let mut first_error = None;
        let parsed = StoredMacro::parse_all(&self.puzzle, &self.stored).enumerate().filter_map(
            |(stored_index, parsed)| {
                parsed
                    .map(|sequence| (stored_index, sequence))
                    .map_err(|cause| _ = first_error.get_or_insert(cause))
                    .ok()
            },
        );
        (self.stored_indices, self.macros) = parsed.unzip();
        first_error
    }
}
