//! Averages by the competition rules, for every row of a list.

use std::fmt;
use std::ops::Range;

use super::{Penalty, Score, Solve};

/// A figure for the latest few solves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Average {
    /// One solve.
    Single,
    /// The mean of three.
    Mo3,
    /// The average of five.
    Ao5,
    /// The average of twelve.
    Ao12,
    /// The average of a hundred.
    Ao100,
}

impl Average {
    /// From the shortest to the longest.
    pub const ALL: [Self; 5] = [Self::Single, Self::Mo3, Self::Ao5, Self::Ao12, Self::Ao100];

    /// How many solves it takes.
    pub fn solves(self) -> usize {
        [1, 3, 5, 12, 100][self as usize]
    }

    /// How many of the best it drops, and of the worst.
    pub fn dropped(self) -> usize {
        if self.solves() < 5 { 0 } else { self.solves().div_ceil(20) }
    }

    fn of_sorted(self, window: &[Score]) -> Score {
        let counting = &window[self.dropped()..window.len() - self.dropped()];
        let total: Option<u64> = counting.iter().map(|score| score.ms()).sum();
        total.map_or(Score::Dnf, |total| Score::average(total.into(), counting.len()))
    }
}

impl fmt::Display for Average {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["single", "mo3", "ao5", "ao12", "ao100"][*self as usize])
    }
}

/// The best value of one [`Average`] in a list. It is never a DNF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    /// The result.
    pub score: Score,
    /// The index of the solve that first completed it.
    pub row: usize,
}

/// The figures of one list. Reading any of them takes constant time.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// For each [`Average`], its value at every row from the first that has one.
    columns: [Vec<Score>; 5],
    totals: Totals,
    /// The results are not times, so the solves are counted and no more.
    only_counts: bool,
}

#[derive(Clone, Debug, Default)]
struct Totals {
    count: usize,
    dnfs: usize,
    /// The solves that have a time.
    finished: usize,
    finished_ms: u128,
    turns: u64,
    turning_ms: u128,
    /// How many of the latest solves may set records.
    ranked_run: usize,
    best: [Option<Best>; 5],
    worst: Option<Score>,
}

impl Statistics {
    /// Works them out, for solves that are in order from the oldest.
    pub fn of(solves: &[Solve]) -> Self {
        let mut statistics = Self::default();
        statistics.update(solves, 0..solves.len());
        statistics
    }

    /// For solves whose results are not times.
    pub(super) fn counts_of(solves: &[Solve]) -> Self {
        let mut statistics = Self { only_counts: true, ..Self::default() };
        statistics.update(solves, 0..solves.len());
        statistics
    }

    /// Catches up with a list in which the rows `changed` have replaced some others, or none.
    pub(super) fn update(&mut self, solves: &[Solve], changed: Range<usize>) {
        for (average, column) in Average::ALL.into_iter().zip(&mut self.columns).filter(|_| !self.only_counts)
        {
            let windows_in = |rows: usize| rows.saturating_sub(average.solves() - 1);
            let (before, after) = (windows_in(changed.start), windows_in(solves.len() - changed.end));
            column
                .splice(before..column.len() - after, slide(average, &solves[before..solves.len() - after]));
        }
        if changed.start < self.totals.count {
            self.totals = Totals::default();
        }
        for solve in &solves[self.totals.count..] {
            self.tally(solve);
        }
    }

    fn tally(&mut self, solve: &Solve) {
        let row = self.totals.count;
        let scores = Average::ALL.map(|average| self.at(average, row).filter(|&score| score != Score::Dnf));
        let totals = &mut self.totals;
        totals.count += 1;
        totals.dnfs += usize::from(solve.penalty == Penalty::Dnf);
        totals.ranked_run = if solve.unranked { 0 } else { totals.ranked_run + 1 };
        if let Some(ms) = solve.total_ms().filter(|_| !self.only_counts) {
            totals.finished += 1;
            totals.finished_ms += u128::from(ms);
            totals.worst = totals.worst.max(Some(solve.score()));
            if let Some(replay) = &solve.replay {
                totals.turns += u64::from(replay.turns);
                totals.turning_ms += u128::from(solve.ms);
            }
        }
        for ((average, score), best) in Average::ALL.into_iter().zip(scores).zip(&mut totals.best) {
            if let Some(score) = score
                && totals.ranked_run >= average.solves()
                && best.is_none_or(|best| score < best.score)
            {
                *best = Some(Best { score, row });
            }
        }
    }

    /// All the solves, DNFs included.
    pub fn count(&self) -> usize {
        self.totals.count
    }

    /// The solves that did not finish.
    pub fn dnfs(&self) -> usize {
        self.totals.dnfs
    }

    /// The mean of the finished solves, with penalties, from their uncut times.
    pub fn mean_ms(&self) -> Option<f64> {
        (self.totals.finished > 0).then(|| self.totals.finished_ms as f64 / self.totals.finished as f64)
    }

    /// The same, rounded for display.
    pub fn mean(&self) -> Option<Score> {
        (self.totals.finished > 0).then(|| Score::average(self.totals.finished_ms, self.totals.finished))
    }

    /// The slowest finished solve.
    pub fn worst(&self) -> Option<Score> {
        self.totals.worst
    }

    /// Over the finished solves whose moves are known.
    pub fn turns_per_second(&self) -> Option<f64> {
        let Totals { turns, turning_ms, .. } = self.totals;
        (turning_ms > 0).then(|| turns as f64 * 1000.0 / turning_ms as f64)
    }

    /// The average over the solves that end at `row`. Nothing if they are too few.
    pub fn at(&self, average: Average, row: usize) -> Option<Score> {
        self.columns[average as usize].get(row.checked_sub(average.solves() - 1)?).copied()
    }

    /// The average over the latest solves.
    pub fn current(&self, average: Average) -> Option<Score> {
        self.columns[average as usize].last().copied()
    }

    /// The best that holds no unranked solve.
    pub fn best(&self, average: Average) -> Option<Best> {
        self.totals.best[average as usize]
    }
}

/// The average of each window of `solves`, found by keeping one window sorted as it moves.
fn slide(average: Average, solves: &[Solve]) -> Vec<Score> {
    let (mut column, mut window) = (Vec::new(), Vec::with_capacity(average.solves()));
    for (index, solve) in solves.iter().enumerate() {
        let entering = solve.score();
        window.insert(window.partition_point(|&score| score < entering), entering);
        if window.len() == average.solves() {
            column.push(average.of_sorted(&window));
            let leaving = solves[index + 1 - window.len()].score();
            window.remove(window.partition_point(|&score| score < leaving));
        }
    }
    column
}
