//! The player's times, kept on disk as they change.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::{io, mem};

use web_time::SystemTime;

use super::all_lists::{AllLists, Change};
use super::journal::Journal;
use super::score::LONGEST_MS;
use super::{
    Average, ListId, ListInfo, Penalty, Score, Solve, SolveId, SolveKind, TimeList, UNKNOWN_PUZZLE, lines,
};
use crate::DataDir;

const FIRST_LIST: &str = "Main";
const FIRST_BLINDFOLDED_LIST: &str = "Blindfolded";

/// All the lists. A change takes effect at once, and is on disk when its method returns; if it cannot be,
/// [`Self::take_warning`] says why, and the next change or [`Self::sync`] tries again.
#[derive(Debug)]
pub struct Times {
    pub(super) all: AllLists,
    journal: Journal,
    unsaved: Vec<Change>,
    /// The changes that would take back this run's deletions.
    undo: Vec<Change>,
    last_id: u64,
    warnings: Vec<String>,
    is_failing: bool,
}

/// A solve that has been put in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Added {
    /// Its id.
    pub id: SolveId,
    /// The records that it set.
    pub bests: Vec<PersonalBest>,
}

/// A new record among all the lists of one puzzle and kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PersonalBest {
    /// Which record.
    pub average: Average,
    /// The new one.
    pub score: Score,
    /// The one that it beat, unless it is the first.
    pub previous: Option<Score>,
}

impl Times {
    /// Reads the file. Whatever is wrong with it becomes a warning.
    pub fn open(data_dir: &DataDir) -> Self {
        let mut times = Self {
            all: AllLists::default(),
            journal: Journal::new(data_dir),
            unsaved: Vec::new(),
            undo: Vec::new(),
            // Random, so that running copies do not clash, and small enough for any reader of JSON.
            last_id: RandomState::new().hash_one(SystemTime::now()) >> 12,
            warnings: Vec::new(),
            is_failing: false,
        };
        times.sync();
        times
    }

    /// The file in use.
    pub fn path(&self) -> PathBuf {
        self.journal.path()
    }

    /// The next sentence for the player about the file.
    pub fn take_warning(&mut self) -> Option<String> {
        (!self.warnings.is_empty()).then(|| self.warnings.remove(0))
    }

    /// Whether every change is on disk.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// Takes in what other running copies have written, and writes whatever is unsaved.
    pub fn sync(&mut self) {
        let outcome = self.catch_up().and_then(|()| self.write());
        if let (Err(error), false) = (&outcome, self.is_failing) {
            let path = self.path();
            self.warnings.push(format!(
                "{} cannot be used: {error}. New times are held while the game runs, and saved once it can be.",
                path.display()
            ));
        }
        self.is_failing = outcome.is_err();
    }

    /// Every list, the oldest first.
    pub fn lists(&self) -> impl Iterator<Item = &TimeList> {
        self.all.live_lists()
    }

    /// The lists of one puzzle and kind.
    pub fn lists_for(&self, puzzle: &str, kind: SolveKind) -> impl Iterator<Item = &TimeList> {
        self.lists().filter(move |list| list.info.puzzle == puzzle && list.info.kind == kind)
    }

    /// The lists that [`Self::restore_list`] can bring back.
    pub fn deleted_lists(&self) -> impl Iterator<Item = &TimeList> {
        self.all.lists.iter().filter(|list| list.is_deleted)
    }

    /// A list that is not deleted.
    pub fn list(&self, id: ListId) -> Option<&TimeList> {
        self.all.list(id).filter(|list| !list.is_deleted)
    }

    /// The list and row of a solve that is not deleted.
    pub fn find(&self, id: SolveId) -> Option<(&TimeList, usize)> {
        self.all.find(id)
    }

    /// The list that new times go to: the one chosen last, or else the first ordinary one.
    ///
    /// On screen it is never a blindfolded list. With a real puzzle, choosing one says that the solves are.
    pub fn in_use(&self, puzzle: &str, kind: SolveKind) -> Option<&TimeList> {
        let ordinary = self.lists_for(puzzle, kind).filter(|list| list.info.event.is_none());
        let fits = |list: &&TimeList| {
            list.info.is_timed() && (kind == SolveKind::Real || !list.info.is_blindfolded())
        };
        self.chosen_for(puzzle, kind).chain(ordinary).find(fits)
    }

    /// The list that blindfolded times go to: the one of those that was chosen last, or else the first.
    pub fn in_use_blindfolded(&self, puzzle: &str, kind: SolveKind) -> Option<&TimeList> {
        self.chosen_for(puzzle, kind)
            .chain(self.lists_for(puzzle, kind))
            .find(|list| list.info.is_blindfolded())
    }

    /// The latest choice first.
    fn chosen_for(&self, puzzle: &str, kind: SolveKind) -> impl Iterator<Item = &TimeList> {
        let chosen = self.all.chosen.iter().rev().filter_map(|&id| self.list(id));
        chosen.filter(move |list| list.info.puzzle == puzzle && list.info.kind == kind)
    }

    /// The record among all the lists that compete with one.
    pub fn personal_best(&self, list: ListId, average: Average) -> Option<Score> {
        let info = &self.all.list(list)?.info;
        let rivals = self.lists().filter(|other| other.info.competes_with(info));
        rivals.filter_map(|list| Some(list.statistics().best(average)?.score)).min()
    }

    /// Adds a solve to the list in use, which is made if there is none.
    pub fn add(&mut self, puzzle: &str, kind: SolveKind, solve: Solve) -> Added {
        self.sync();
        let in_use = self.in_use(puzzle, kind).map(TimeList::id);
        let list = in_use.unwrap_or_else(|| self.create_list(FIRST_LIST, puzzle, kind));
        self.add_to(list, solve)
    }

    /// Adds a solve to the blindfolded list in use, which is made if there is none.
    pub fn add_blindfolded(&mut self, puzzle: &str, kind: SolveKind, solve: Solve) -> Added {
        self.sync();
        let in_use = self.in_use_blindfolded(puzzle, kind).map(TimeList::id);
        let list = in_use
            .unwrap_or_else(|| self.stage_list(ListInfo::blindfolded(FIRST_BLINDFOLDED_LIST, puzzle, kind)));
        self.add_to(list, solve)
    }

    fn add_to(&mut self, list: ListId, solve: Solve) -> Added {
        let before = Average::ALL.map(|average| self.personal_best(list, average));
        let id = self.stage_solve(list, solve);
        let beaten = |(average, previous)| {
            let score = self.personal_best(list, average).filter(|&score| Some(score) != previous)?;
            Some(PersonalBest { average, score, previous })
        };
        let bests = Average::ALL.into_iter().zip(before).filter_map(beaten).collect();
        self.sync();
        Added { id, bests }
    }

    /// Makes a list, and puts it in use. A name that is taken gets a number.
    pub fn create_list(&mut self, name: &str, puzzle: &str, kind: SolveKind) -> ListId {
        let id = self.stage_list(ListInfo { kind, ..ListInfo::real(name, puzzle) });
        self.use_list(id);
        id
    }

    /// Sends new times of its puzzle and kind to this list.
    pub fn use_list(&mut self, id: ListId) {
        self.commit(Change::Use(id));
    }

    /// A name that is taken gets a number.
    pub fn rename_list(&mut self, id: ListId, name: &str) {
        if let Some(list) = self.list(id) {
            self.commit(Change::Rename { list: id, name: self.free_name(name, id, &list.info) });
        }
    }

    /// Says which puzzle a list is for, if that is [`UNKNOWN_PUZZLE`] so far.
    pub fn set_puzzle(&mut self, id: ListId, puzzle: &str) {
        if let Some(list) = self.list(id).filter(|list| list.info.puzzle == UNKNOWN_PUZZLE) {
            let info = ListInfo { puzzle: puzzle.to_owned(), ..list.info.clone() };
            let name = info.name.clone();
            self.stage(Change::List { id, info });
            self.rename_list(id, &name);
        }
    }

    /// Hides a list. Its times stay in the file.
    pub fn delete_list(&mut self, id: ListId) {
        if self.list(id).is_some() {
            self.undo.push(Change::RestoreList(id));
            self.commit(Change::DeleteList(id));
        }
    }

    /// Brings back a list, whenever it was deleted.
    pub fn restore_list(&mut self, id: ListId) {
        self.undo.retain(|change| !matches!(change, Change::RestoreList(other) if *other == id));
        self.commit(Change::RestoreList(id));
    }

    /// Takes a solve out of its list.
    pub fn delete_solve(&mut self, id: SolveId) {
        if self.find(id).is_some() {
            self.undo.push(Change::RestoreTime(id));
            self.commit(Change::DeleteTime(id));
        }
    }

    /// Whether something that was deleted in this run is still deleted.
    pub fn can_undo_delete(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Puts the solve or list that was deleted last back in its place.
    pub fn undo_delete(&mut self) {
        if let Some(change) = self.undo.pop() {
            self.commit(change);
        }
    }

    /// Replaces a solve's penalty.
    pub fn set_penalty(&mut self, id: SolveId, penalty: Penalty) {
        self.commit(Change::Penalty { time: id, penalty });
    }

    /// Replaces a solve's comment.
    pub fn set_comment(&mut self, id: SolveId, comment: &str) {
        self.commit(Change::Comment { time: id, comment: comment.to_owned() });
    }

    pub(super) fn stage_list(&mut self, info: ListInfo) -> ListId {
        let id = ListId(self.new_id());
        let name = self.free_name(&info.name, id, &info);
        self.stage(Change::List { id, info: ListInfo { name, ..info } });
        id
    }

    pub(super) fn stage_solve(&mut self, list: ListId, solve: Solve) -> SolveId {
        let id = SolveId(self.new_id());
        self.stage(Change::Time { id, list, solve: Solve { ms: solve.ms.min(LONGEST_MS), ..solve } });
        id
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn free_name(&self, wanted: &str, id: ListId, info: &ListInfo) -> String {
        let wanted = Some(wanted.trim()).filter(|name| !name.is_empty()).unwrap_or("Times");
        let others = || self.lists_for(&info.puzzle, info.kind).filter(|list| list.id() != id);
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while others().any(|list| list.info.name == name) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }

    fn stage(&mut self, change: Change) {
        self.unsaved.push(change.clone());
        self.all.apply(change);
    }

    fn commit(&mut self, change: Change) {
        self.stage(change);
        self.sync();
    }

    fn catch_up(&mut self) -> io::Result<()> {
        let entries = self.journal.read_new_entries()?;
        self.warnings.extend(entries.warnings);
        if !entries.from_start {
            // Another copy's choice of list must not redirect this one's times.
            let changes = entries.changes.into_iter().filter(|change| !matches!(change, Change::Use(_)));
            changes.for_each(|change| self.all.apply(change));
            return Ok(());
        }
        // The file may have been deleted or replaced. What it lacks is written again.
        let known = mem::take(&mut self.all);
        entries.changes.into_iter().for_each(|change| self.all.apply(change));
        let missing = known.missing_from(&self.all);
        let is_missing = |change: &Change| match *change {
            Change::List { id, .. } => known.list(id).is_some_and(|list| !list.is_deleted),
            Change::Time { id, .. } => known.find(id).is_some(),
            _ => false,
        };
        let others: Vec<Change> = self.unsaved.drain(..).filter(|change| !is_missing(change)).collect();
        missing.into_iter().chain(others).for_each(|change| self.stage(change));
        known.chosen.into_iter().for_each(|id| self.all.apply(Change::Use(id)));
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        if self.is_saved() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        self.unsaved.iter().for_each(|change| lines::write_line(change, &mut bytes));
        self.journal.append(&bytes)?;
        self.unsaved.clear();
        // Reading them back settles conflicting edits in the file's order, the same in every copy.
        self.catch_up()
    }
}
