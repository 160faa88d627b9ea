//! A named list of times.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Histogram, ListInfo, Solve, Statistics, TrendPoint, charts};

/// Names a list for good, in every running copy of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ListId(pub(super) u64);

/// Names a solve for good, in every running copy of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SolveId(pub(super) u64);

/// Solves in the order in which they were added. Figures are worked out on first use, and then kept current.
#[derive(Clone, Debug)]
pub struct TimeList {
    id: ListId,
    pub(super) info: ListInfo,
    pub(super) is_deleted: bool,
    solves: Vec<Solve>,
    /// For each solve, its serial number (how many came before it, deleted ones included) and its id.
    serials: Vec<(usize, SolveId)>,
    deleted: BTreeMap<usize, (SolveId, Solve)>,
    statistics: OnceLock<Statistics>,
    charts: OnceLock<(Vec<TrendPoint>, Histogram)>,
}

impl TimeList {
    pub(super) fn new(id: ListId, info: ListInfo) -> Self {
        Self {
            id,
            info,
            is_deleted: false,
            solves: Vec::new(),
            serials: Vec::new(),
            deleted: BTreeMap::new(),
            statistics: OnceLock::new(),
            charts: OnceLock::new(),
        }
    }

    /// Its id.
    pub fn id(&self) -> ListId {
        self.id
    }

    /// Its name, puzzle and kind.
    pub fn info(&self) -> &ListInfo {
        &self.info
    }

    /// Oldest first. An index into these is a row.
    pub fn solves(&self) -> &[Solve] {
        &self.solves
    }

    /// The id of the solve in a row.
    pub fn solve_id(&self, row: usize) -> Option<SolveId> {
        self.serials.get(row).map(|&(_, id)| id)
    }

    /// Its figures.
    pub fn statistics(&self) -> &Statistics {
        self.statistics.get_or_init(|| self.info.statistics(&self.solves))
    }

    /// At most 400 points, which cover all the rows.
    pub fn trend(&self) -> &[TrendPoint] {
        &self.charts().0
    }

    /// At most 24 bins, of a round width.
    pub fn histogram(&self) -> &Histogram {
        &self.charts().1
    }

    fn charts(&self) -> &(Vec<TrendPoint>, Histogram) {
        self.charts.get_or_init(|| (charts::trend(self.statistics()), Histogram::of(self.statistics())))
    }

    pub(super) fn deleted_solves(&self) -> impl Iterator<Item = &Solve> {
        self.deleted.values().map(|(_, solve)| solve)
    }

    /// The row of the solve with this serial number, or else the row where it would go.
    pub(super) fn row(&self, serial: usize) -> Result<usize, usize> {
        self.serials.binary_search_by_key(&serial, |&(serial, _)| serial)
    }

    /// Adds a solve at the end, and gives its serial number.
    pub(super) fn push(&mut self, id: SolveId, solve: Solve) -> usize {
        let serial = self.solves.len() + self.deleted.len();
        self.insert(self.solves.len(), serial, id, solve);
        serial
    }

    pub(super) fn edit(&mut self, serial: usize, edit: impl FnOnce(&mut Solve)) {
        if let Ok(row) = self.row(serial) {
            edit(&mut self.solves[row]);
            self.changed(row..row + 1);
        } else if let Some((_, solve)) = self.deleted.get_mut(&serial) {
            edit(solve);
        }
    }

    pub(super) fn delete(&mut self, serial: usize) {
        if let Ok(row) = self.row(serial) {
            self.deleted.insert(serial, (self.serials.remove(row).1, self.solves.remove(row)));
            self.changed(row..row);
        }
    }

    pub(super) fn restore(&mut self, serial: usize) {
        if let (Err(row), Some((id, solve))) = (self.row(serial), self.deleted.remove(&serial)) {
            self.insert(row, serial, id, solve);
        }
    }

    fn insert(&mut self, row: usize, serial: usize, id: SolveId, solve: Solve) {
        self.solves.insert(row, solve);
        self.serials.insert(row, (serial, id));
        self.changed(row..row + 1);
    }

    fn changed(&mut self, rows: Range<usize>) {
        self.charts.take();
        if let Some(statistics) = self.statistics.get_mut() {
            statistics.update(&self.solves, rows);
        }
    }
}
