//! Adding a file's times to the player's, each only once.

use std::collections::HashMap;
use std::fmt;

use super::{FileList, Heading, List, ListId, Solve, Times, TimesFile, counted};

/// What an import did. It displays as a sentence or two for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// The times that were new.
    pub added: usize,
    /// The times that were here already, or were deleted here one by one.
    pub known: usize,
    /// The lists that gained times.
    pub lists: Vec<ListId>,
    damage: Option<String>,
}

/// What no edit changes, here or elsewhere. Spreadsheets may change a scramble's spacing.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint(Option<i64>, u64, String);

impl Fingerprint {
    fn of(solve: &Solve) -> Self {
        Self(solve.date, solve.ms, solve.scramble.split_whitespace().collect())
    }
}

impl Times {
    /// Adds the times that are not here yet. Those that are keep their penalties and comments.
    pub fn import(&mut self, file: TimesFile) -> Imported {
        self.sync();
        // Undated solves can be alike, so each one here accounts for just one in the file.
        let mut holders: HashMap<Fingerprint, Vec<ListId>> = HashMap::new();
        for list in self.lists() {
            for solve in list.solves().iter().chain(list.deleted_solves()) {
                holders.entry(Fingerprint::of(solve)).or_default().push(list.id());
            }
        }
        let mut imported = Imported { damage: file.damage, ..Imported::default() };
        for (heading, mut solves) in file.lists.into_iter().flat_map(FileList::unmixed) {
            let mut continued = None;
            solves.retain(|solve| {
                let Some(lists) = holders.get_mut(&Fingerprint::of(solve)) else { return true };
                let fits =
                    |id: &ListId| self.list(*id).is_some_and(|list| list.heading.competes_with(&heading));
                // A date makes it the same solve even if another program has lost its puzzle or kind.
                let any = || solve.date.and(lists.len().checked_sub(1));
                let Some(index) = lists.iter().rposition(fits).or_else(any) else { return true };
                continued = Some(lists.remove(index)).filter(fits).or(continued);
                imported.known += 1;
                false
            });
            if !solves.is_empty() {
                let list = continued.or_else(|| self.namesake(&heading));
                let list = list.unwrap_or_else(|| self.stage_list(heading));
                imported.added += solves.len();
                if !imported.lists.contains(&list) {
                    imported.lists.push(list);
                }
                for solve in solves {
                    self.stage_solve(list, solve);
                }
            }
        }
        self.sync();
        imported
    }

    /// An empty list that is waiting under that name. Unrelated times are never joined into one run.
    fn namesake(&self, heading: &Heading) -> Option<ListId> {
        let is_waiting = |list: &&List| list.heading == *heading && list.solves().is_empty();
        self.lists().find(is_waiting).map(List::id)
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (added, lists) = (counted(self.added, "time"), counted(self.lists.len(), "list"));
        match (self.added, self.known) {
            (0, 0) => write!(f, "The file holds no times."),
            (0, known) => {
                write!(f, "Nothing was added: you already had the file's {}.", counted(known, "time"))
            }
            (_, 0) => write!(f, "Added {added} to {lists}."),
            (_, known) => write!(f, "Added {added} to {lists}, and skipped {known} that you already had."),
        }?;
        self.damage.iter().try_for_each(|damage| write!(f, " In the file, {damage}."))
    }
}
