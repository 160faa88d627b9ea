//! Solves the last levels of the Minkwitz table, where look-alikes have too many arrangements to list and are placed
//! sticker by sticker.
//!
//! Any sticker with the right tag can be brought home, but a choice may leave the rest unsolvable. A backtracking
//! search finds choices that work. It drops one as soon as some set of points, which the later levels keep among
//! themselves, holds the wrong tags.

use serde::{Deserialize, Serialize};

use super::constraints::{ConstraintError, ConstraintPoints};
use super::minkwitz_table::{Element, Level};
use super::rng::SeededRng;
use super::sparse::{self, Point};
use crate::analysis::mix;

/// The first try may take this many steps for each choice.
const STEPS_PER_CHOICE: usize = 4;

/// What the search needs of a table: its levels that offer a choice, and the sets of points to check after each.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Backtrack {
    /// The sets that no choice changes.
    cells: Vec<Vec<Point>>,
    choices: Vec<Choice>,
}

/// A level at which any of several stickers can be brought home.
#[derive(Serialize, Deserialize)]
struct Choice {
    base: usize,
    /// The sets that this choice is the last to change.
    cells: Vec<Vec<Point>>,
}

impl Backtrack {
    /// Joins the points into orbits, from the last level to the first. Each join gives its smaller half as a cell.
    pub fn new(constraints: &ConstraintPoints, levels: &[Level]) -> Self {
        let Some(first) = constraints.bases.get(constraints.first_choice).map(|base| base.points.start)
        else {
            return Self::default();
        };
        let mut cell_of: Vec<usize> = (0..constraints.tags.len()).collect();
        let mut cells: Vec<Vec<Point>> =
            (0..constraints.tags.len() as Point).map(|point| vec![point]).collect();
        let mut choices = Vec::new();
        for base in (constraints.first_choice..levels.len()).rev().filter(|&base| !levels[base].is_empty()) {
            let mut choice = Choice { base, cells: Vec::new() };
            let pairs = levels[base].values().flat_map(|entry| entry.permutation.pairs());
            for &(from, to) in pairs.filter(|&&(from, _)| from >= first) {
                let mut ends = [from, to].map(|point| cell_of[point as usize]);
                ends.sort_by_key(|&cell| cells[cell].len());
                if ends[0] != ends[1] {
                    let smaller = std::mem::take(&mut cells[ends[0]]);
                    smaller.iter().for_each(|&point| cell_of[point as usize] = ends[1]);
                    cells[ends[1]].extend(&smaller);
                    choice.cells.push(smaller);
                }
            }
            choices.push(choice);
        }
        choices.reverse();
        cells.retain(|cell| cell.first().is_some_and(|&point| point >= first));
        Self { cells, choices }
    }

    /// Entries that give every point its own tag, where it now has the one `shown`, found within so many `steps`.
    pub fn search<'a>(
        &self,
        constraints: &ConstraintPoints,
        levels: &'a [Level],
        shown: &[u32],
        mut steps: usize,
    ) -> Result<Vec<&'a Element>, ConstraintError> {
        let error = |point: Point| {
            ConstraintError::Arrangement(constraints.bases[constraints.base_of[point as usize]].orbit)
        };
        if let Some(cell) = self.cells.iter().find(|cell| !has_right_tags(cell, constraints, shown)) {
            return Err(error(cell[0]));
        }
        let Some(last) = self.choices.last() else { return Ok(Vec::new()) };
        // An early mistake can take very long to undo, so the search starts afresh with other choices, mostly after
        // few steps and now and then after many: Luby's schedule.
        let (mut rng, mut tries) = (None, 0_usize);
        while steps > 0 {
            tries += 1;
            let allowed = (STEPS_PER_CHOICE * self.choices.len()).saturating_mul(luby(tries)).min(steps);
            match self.try_once(constraints, levels, shown.to_vec(), allowed, rng.as_mut()) {
                Outcome::Found(entries) => return Ok(entries),
                Outcome::Exhausted => return Err(error(constraints.bases[last.base].points.start)),
                Outcome::Stopped => steps -= allowed,
            }
            rng.get_or_insert_with(SeededRng::new);
        }
        Err(ConstraintError::Undecided)
    }

    /// One depth-first attempt. Without `rng`, the cheapest entries are tried first.
    fn try_once<'a>(
        &self,
        constraints: &ConstraintPoints,
        levels: &'a [Level],
        mut shown: Vec<u32>,
        steps: usize,
        mut rng: Option<&mut SeededRng>,
    ) -> Outcome<'a> {
        let mut options_at = |choice: &Choice, shown: &[u32]| {
            let point = constraints.bases[choice.base].points.start as usize;
            let sources = (point..shown.len()).filter(|&source| shown[source] == constraints.tags[point]);
            let entry = |source| levels[choice.base].get(&constraints.key(choice.base, |_| source as Point));
            // None leaves the sticker that is there.
            let option = |source| if source == point { Some(None) } else { entry(source).map(Some) };
            let mut options: Vec<Option<&Element>> = sources.filter_map(option).collect();
            options.sort_by_cached_key(|option| match &mut rng {
                Some(rng) => rng.below(1 << 16),
                None => usize::MAX - option.map_or(0, |entry| entry.cost),
            });
            options
        };
        // For each choice that has been reached, the options left. The last is the one being tried.
        let mut path = vec![options_at(&self.choices[0], &shown)];
        for _ in 0..steps {
            let depth = path.len() - 1;
            if let Some(&option) = path[depth].last() {
                option.inspect(|entry| sparse::carry(&mut shown, entry.permutation.pairs().iter().copied()));
                if self.choices[depth].cells.iter().all(|cell| has_right_tags(cell, constraints, &shown)) {
                    let Some(next) = self.choices.get(depth + 1) else {
                        return Outcome::Found(path.iter().filter_map(|options| *options.last()?).collect());
                    };
                    path.push(options_at(next, &shown));
                    continue;
                }
            } else {
                path.pop();
            }
            let Some(options) = path.last_mut() else { return Outcome::Exhausted };
            if let Some(entry) = options.pop().flatten() {
                sparse::carry(&mut shown, entry.permutation.undone());
            }
        }
        Outcome::Stopped
    }
}

enum Outcome<'a> {
    Found(Vec<&'a Element>),
    Exhausted,
    Stopped,
}

fn has_right_tags(cell: &[Point], constraints: &ConstraintPoints, shown: &[u32]) -> bool {
    let sum =
        |tags: &[u32]| cell.iter().map(|&point| mix(tags[point as usize].into())).fold(0, u64::wrapping_add);
    sum(shown) == sum(&constraints.tags)
}

/// The Luby sequence: 1, 1, 2, 1, 1, 2, 4, 1 and so on, from index 1.
fn luby(index: usize) -> usize {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}
