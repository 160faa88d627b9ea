//! The 2×2×2 in the fewest moves, from a table of every position's distance.
//!
//! Turning only U, R and F holds one corner still, which folds the 24 solved orientations into one.

use std::sync::OnceLock;

use hypertwist_puzzle::{Cancelled, Job, Metric, Puzzle};

use crate::cube::{CORNERS, Corners, CubeTwists, Face, Turn};
use crate::solver::{Problem, Solver};
use crate::{Method, Solution, SolveError};

const MOVING_CORNERS: usize = 7;
const PERMUTATIONS: usize = 5040;
/// The last moving corner's orientation follows from the others.
const ORIENTATIONS: usize = 729;
const POSITIONS: usize = PERMUTATIONS * ORIENTATIONS;
const UNREACHED: u8 = u8::MAX;

/// Half turns come first, so that a quarter-turn solution says `R2` rather than `R R`.
const TURNS: [Turn; 9] = {
    let (u, r, f) = (Turn::outer(Face::U), Turn::outer(Face::R), Turn::outer(Face::F));
    [u.twice(), r.twice(), f.twice(), u, r, f, u.inverse(), r.inverse(), f.inverse()]
};

/// Solves the 2×2×2 optimally.
pub(crate) struct PocketSolver;

impl Solver for PocketSolver {
    fn methods(&self) -> &[Method] {
        &[Method::Auto, Method::Optimal]
    }

    fn applies_to(&self, puzzle: &Puzzle) -> bool {
        puzzle.cube_size() == Some(2)
    }

    fn solve(&self, problem: &Problem) -> Result<Solution, SolveError> {
        let Some(cube) = problem.cube else { return problem.pass_on() };
        let turns = shortest(&cube.corners, problem.request.metric, problem.job)?;
        let twists = CubeTwists::new(problem.puzzle, 2);
        Ok(Solution::searched(turns.into_iter().map(|turn| twists.twist(turn)).collect(), true))
    }
}

/// A shortest solution of `corners`, whose bottom back left corner is solved.
fn shortest(corners: &Corners, metric: Metric, job: &Job) -> Result<Vec<Turn>, Cancelled> {
    let table = Table::shared(metric, job)?;
    let mut position = permutation(corners) * ORIENTATIONS + orientation(corners);
    let mut solution = Vec::new();
    while let Some((turn, next)) = table.step_home(position) {
        solution.push(turn);
        position = next;
    }
    Ok(solution)
}

fn permutation(corners: &Corners) -> usize {
    corners.permutation_rank(MOVING_CORNERS)
}

fn orientation(corners: &Corners) -> usize {
    corners.orientation_rank(MOVING_CORNERS - 1)
}

/// For each value of a coordinate, its value after each of [`TURNS`].
fn move_table(size: usize, coordinate: fn(&Corners) -> usize) -> Vec<[u16; TURNS.len()]> {
    let turns = TURNS.map(|turn| Corners::of_turn(&CORNERS, turn));
    let mut table = vec![[0; TURNS.len()]; size];
    let mut seen = vec![false; size];
    let mut pending = vec![Corners::solved()];
    while let Some(corners) = pending.pop() {
        table[coordinate(&corners)] = turns.map(|turn| {
            let next = corners.then(&turn);
            let value = coordinate(&next);
            if !std::mem::replace(&mut seen[value], true) {
                pending.push(next);
            }
            value as u16
        });
    }
    table
}

/// The move tables, and the distance of every position in one metric.
struct Table {
    metric: Metric,
    permutations: Vec<[u16; TURNS.len()]>,
    orientations: Vec<[u16; TURNS.len()]>,
    distances: Vec<u8>,
}

impl Table {
    /// Built on first use; a cancelled build leaves nothing behind.
    fn shared(metric: Metric, job: &Job) -> Result<&'static Self, Cancelled> {
        static HALF: OnceLock<Table> = OnceLock::new();
        static QUARTER: OnceLock<Table> = OnceLock::new();
        let cell = match metric {
            Metric::Htm => &HALF,
            Metric::Qtm => &QUARTER,
        };
        match cell.get() {
            Some(table) => Ok(table),
            None => Self::build(metric, job).map(|table| cell.get_or_init(|| table)),
        }
    }

    fn build(metric: Metric, job: &Job) -> Result<Self, Cancelled> {
        let mut table = Self {
            metric,
            permutations: move_table(PERMUTATIONS, permutation),
            orientations: move_table(ORIENTATIONS, orientation),
            distances: vec![UNREACHED; POSITIONS],
        };
        let single_moves: Vec<usize> =
            (0..TURNS.len()).filter(|&turn| TURNS[turn].length(metric) == 1).collect();
        table.distances[0] = 0;
        let (mut reached, mut distance) = (1, 0);
        while reached < POSITIONS {
            job.check()?;
            job.report("Measuring every position", reached as f32 / POSITIONS as f32);
            for position in 0..POSITIONS {
                if table.distances[position] != distance {
                    continue;
                }
                for &turn in &single_moves {
                    let next = table.after(position, turn);
                    if table.distances[next] == UNREACHED {
                        table.distances[next] = distance + 1;
                        reached += 1;
                    }
                }
            }
            distance += 1;
        }
        Ok(table)
    }

    fn after(&self, position: usize, turn: usize) -> usize {
        usize::from(self.permutations[position / ORIENTATIONS][turn]) * ORIENTATIONS
            + usize::from(self.orientations[position % ORIENTATIONS][turn])
    }

    /// A turn that starts a shortest solution, and where it leads; none when solved.
    fn step_home(&self, position: usize) -> Option<(Turn, usize)> {
        let distance = |position: usize| usize::from(self.distances[position]);
        (0..TURNS.len())
            .map(|turn| (TURNS[turn], self.after(position, turn)))
            .find(|&(turn, next)| distance(next) + turn.length(self.metric) == distance(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn census(metric: Metric) -> Vec<usize> {
        let distances = &Table::shared(metric, &Job::default()).unwrap().distances;
        let mut counts = vec![0; usize::from(*distances.iter().max().unwrap()) + 1];
        for &distance in distances {
            counts[usize::from(distance)] += 1;
        }
        counts
    }

    /// OEIS A079761 and A079762.
    #[test]
    fn positions_at_each_distance_match_the_published_counts() {
        assert_eq!(
            census(Metric::Htm),
            [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
        );
        assert_eq!(
            census(Metric::Qtm),
            [1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276]
        );
    }
}
