//! All the lists, as the changes so far have left them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::{Deserialize, Serialize};

use super::{ListId, ListInfo, Penalty, Solve, SolveId, TimeList, UNKNOWN_PUZZLE};

/// One line of the file. Making a change a second time does nothing, so a failed write can be repeated.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Format(u32),
    List {
        id: ListId,
        #[serde(rename = "heading")]
        info: ListInfo,
    },
    Rename {
        list: ListId,
        name: String,
    },
    Use(ListId),
    DeleteList(ListId),
    RestoreList(ListId),
    Time {
        id: SolveId,
        list: ListId,
        solve: Solve,
    },
    Penalty {
        time: SolveId,
        penalty: Penalty,
    },
    Comment {
        time: SolveId,
        comment: String,
    },
    DeleteTime(SolveId),
    RestoreTime(SolveId),
}

#[derive(Debug, Default)]
pub(super) struct AllLists {
    /// In the order of their making, deleted ones too.
    pub lists: Vec<TimeList>,
    /// The lists that were chosen for use, each once, the latest last.
    pub chosen: Vec<ListId>,
    list_indices: HashMap<ListId, usize>,
    /// Each solve's list, and its serial number there.
    places: HashMap<SolveId, (usize, usize)>,
}

impl AllLists {
    pub fn list(&self, id: ListId) -> Option<&TimeList> {
        self.list_indices.get(&id).map(|&index| &self.lists[index])
    }

    pub fn live_lists(&self) -> impl Iterator<Item = &TimeList> {
        self.lists.iter().filter(|list| !list.is_deleted)
    }

    /// The list and row of a solve that is not deleted.
    pub fn find(&self, id: SolveId) -> Option<(&TimeList, usize)> {
        let &(index, serial) = self.places.get(&id)?;
        let list = Some(&self.lists[index]).filter(|list| !list.is_deleted)?;
        Some((list, list.row(serial).ok()?))
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Format(_) => {}
            Change::List { id, info } => {
                let info = without_blanks(info).normalised();
                let index = self.index_or_new(id, || info.clone());
                // A second line for a list names the puzzle that its first did not.
                if self.lists[index].info.puzzle == UNKNOWN_PUZZLE {
                    self.lists[index].info.puzzle = info.puzzle;
                }
            }
            Change::Rename { name, .. } if name.trim().is_empty() => {}
            Change::Rename { list, name } => self.with_list(list, |list| list.info.name = name),
            Change::Use(id) => {
                self.chosen.retain(|&other| other != id);
                self.chosen.push(id);
            }
            Change::DeleteList(id) => self.with_list(id, |list| list.is_deleted = true),
            Change::RestoreList(id) => self.with_list(id, |list| list.is_deleted = false),
            Change::Time { id, list, solve } => {
                let index = self.index_or_new(list, recovered_info);
                if let Entry::Vacant(place) = self.places.entry(id) {
                    place.insert((index, self.lists[index].push(id, solve)));
                }
            }
            Change::Penalty { time, penalty } => {
                self.with_solve(time, |list, serial| list.edit(serial, |solve| solve.penalty = penalty));
            }
            Change::Comment { time, comment } => {
                self.with_solve(time, |list, serial| list.edit(serial, |solve| solve.comment = comment));
            }
            Change::DeleteTime(id) => self.with_solve(id, TimeList::delete),
            Change::RestoreTime(id) => self.with_solve(id, TimeList::restore),
        }
    }

    /// The changes that would give `other` the lists and solves that it lacks.
    pub fn missing_from(&self, other: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        for list in self.live_lists() {
            if other.list(list.id()).is_none() {
                changes.push(Change::List { id: list.id(), info: list.info.clone() });
            }
            changes.extend(list.solves().iter().enumerate().filter_map(|(row, solve)| {
                let id = list.solve_id(row).filter(|id| !other.places.contains_key(id))?;
                Some(Change::Time { id, list: list.id(), solve: solve.clone() })
            }));
        }
        changes
    }

    fn index_or_new(&mut self, id: ListId, info: impl FnOnce() -> ListInfo) -> usize {
        *self.list_indices.entry(id).or_insert_with(|| {
            self.lists.push(TimeList::new(id, info()));
            self.lists.len() - 1
        })
    }

    fn with_list(&mut self, id: ListId, change: impl FnOnce(&mut TimeList)) {
        if let Some(&index) = self.list_indices.get(&id) {
            change(&mut self.lists[index]);
        }
    }

    fn with_solve(&mut self, id: SolveId, change: impl FnOnce(&mut TimeList, usize)) {
        if let Some(&(index, serial)) = self.places.get(&id) {
            change(&mut self.lists[index], serial);
        }
    }
}

/// Fills in a blank name or puzzle, which an exported table could not be read back with.
fn without_blanks(info: ListInfo) -> ListInfo {
    let or = |text: String, other| if text.trim().is_empty() { other } else { text };
    let ListInfo { name, puzzle, .. } = recovered_info();
    ListInfo { name: or(info.name, name), puzzle: or(info.puzzle, puzzle), ..info }
}

/// For the times of a list whose own line is damaged.
fn recovered_info() -> ListInfo {
    ListInfo::real("Recovered", UNKNOWN_PUZZLE)
}
