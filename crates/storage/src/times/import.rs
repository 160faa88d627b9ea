//! Adding a file's times to the player's, each only once.

use std::collections::HashMap;
use std::fmt;

use super::{FileList, ListId, ListInfo, Solve, TimeList, Times, TimesFile, UNKNOWN_PUZZLE, counted};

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

/// Identifies a solve by what no edit changes, here or in another timer. A scramble's spacing is left out,
/// since spreadsheets may change it.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint(Option<i64>, u64, String);

impl Fingerprint {
    fn of(solve: &Solve, is_translated: bool) -> Self {
        // csTimer's CSV has in hundredths the solves that its export has in milliseconds.
        let time = if solve.date.is_some() { solve.ms / 10 } else { solve.ms };
        // Its dates are to the second, so they tell solves apart where a scramble's spelling cannot.
        let scramble = if is_translated && solve.date.is_some() { "" } else { &solve.scramble };
        Self(solve.date, time, scramble.split_whitespace().collect())
    }
}

/// A bare solve has only its time, which an unrelated one may have too.
fn is_bare(solve: &Solve) -> bool {
    solve.date.is_none() && solve.scramble.is_empty()
}

/// Whether the bare solves of a list and those of a file are one run: all of one side are in the other.
fn share_bare_solves(list: &TimeList, bare: &[Solve]) -> bool {
    let mut unmatched: HashMap<u64, usize> = HashMap::new();
    bare.iter().for_each(|solve| *unmatched.entry(solve.ms).or_default() += 1);
    let mut is_matched = |solve: &&Solve| {
        unmatched.get_mut(&solve.ms).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    let only_here = list.solves().iter().filter(|solve| is_bare(solve) && !is_matched(solve)).count();
    list.deleted_solves().filter(|solve| is_bare(solve)).for_each(|solve| _ = is_matched(&solve));
    only_here == 0 || unmatched.values().all(|&left| left == 0)
}

impl Times {
    /// Adds the times that are not here yet. Those that are keep their penalties and comments.
    pub fn import(&mut self, file: TimesFile) -> Imported {
        self.sync();
        // Undated solves can be alike, so each one here accounts for just one in the file.
        let mut holders: HashMap<Fingerprint, Vec<ListId>> = HashMap::new();
        for list in self.lists() {
            for solve in list.solves().iter().chain(list.deleted_solves()) {
                holders.entry(Fingerprint::of(solve, file.is_translated)).or_default().push(list.id());
            }
        }
        let mut imported = Imported { damage: file.damage, ..Imported::default() };
        for FileList { info, mut solves } in file.lists {
            let (mut continued, mut shared) = (None, HashMap::new());
            let bare: Vec<Solve> = solves.iter().filter(|solve| is_bare(solve)).cloned().collect();
            solves.retain(|solve| {
                let Some(lists) = holders.get_mut(&Fingerprint::of(solve, file.is_translated)) else {
                    return true;
                };
                let mut fits = |id: &ListId| {
                    self.list(*id).is_some_and(|list| {
                        (info.puzzle == UNKNOWN_PUZZLE
                            || list.info.competes_with(&info)
                            || list.info.exported().competes_with(&info))
                            && (!is_bare(solve)
                                || *shared.entry(*id).or_insert_with(|| share_bare_solves(list, &bare)))
                    })
                };
                // A date makes it the same solve even if another program has lost its puzzle or kind.
                let any = || solve.date.and(lists.len().checked_sub(1));
                let Some(index) = lists.iter().rposition(&mut fits).or_else(any) else { return true };
                continued = Some(lists.remove(index)).filter(fits).or(continued);
                imported.known += 1;
                false
            });
            if !solves.is_empty() {
                let list = continued.unwrap_or_else(|| {
                    let info = self.with_own_path(info);
                    self.empty_list_like(&info).unwrap_or_else(|| self.stage_list(info))
                });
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
    fn empty_list_like(&self, info: &ListInfo) -> Option<ListId> {
        let is_waiting = |list: &&TimeList| list.info == *info && list.solves().is_empty();
        self.lists().find(is_waiting).map(TimeList::id)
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
