//! Solvers: a state in, explained stages out.
//!
//! [`solve`] sees only the colours, blocks until it is done, and replays its answer on the puzzle before
//! returning it. [`shortest_way`] searches for a pattern too, and a [`LblHints`] gives one routine at a time.

pub mod analysis;
mod cube;
mod error;
mod general;
mod goal;
mod layers;
mod pocket;
mod request;
mod scramble;
mod search;
mod small;
mod solution;
mod track;
mod two_phase;

use hypertwist_puzzle::{ColorId, Job, Puzzle, State};
use web_time::Instant;

pub use crate::cube::names::list as list_in_words;
use crate::cube::{CubeTwists, LegalCube, Names};
pub use crate::error::{Impossible, SolveError};
pub use crate::goal::{Goal, SearchBudget, shortest_way};
pub use crate::layers::{LblHints, StageProgress};
pub use crate::request::{DEFAULT_MEMORY_CAP, Method, Request, Tables};
pub use crate::scramble::{ScrambleError, scramble};
pub use crate::search::Found;
use crate::search::{Effort, Search};
use crate::small::SmallPuzzle;
pub use crate::solution::{Solution, Stage, Step};
pub use crate::two_phase::{TablesError, large_tables_ready, prepare_large_tables};

/// Solves the request's state, to any orientation of the solved puzzle.
pub fn solve(puzzle: &Puzzle, request: &Request, job: &Job) -> Result<Solution, SolveError> {
    job.check()?;
    if !request.method.applies_to(puzzle) {
        return Err(SolveError::NotApplicable(request.method));
    }
    check_colors(puzzle, &request.state)?;
    let solver = Solver { puzzle, request, job, started: Instant::now() };
    let solution = solver.dispatch()?;
    if !puzzle.is_solved(&puzzle.after(&request.state, solution.twists())) {
        return Err(SolveError::WrongAnswer);
    }
    match solver.exceeded_limit(&solution) {
        Some(max_moves) => Err(SolveError::NoneShortEnough { max_moves }),
        None => Ok(solution),
    }
}

struct Solver<'a> {
    puzzle: &'a Puzzle,
    request: &'a Request,
    job: &'a Job,
    started: Instant,
}

impl Solver<'_> {
    fn dispatch(&self) -> Result<Solution, SolveError> {
        let Request { state, method, .. } = self.request;
        if !matches!(method, Method::Layers | Method::TwoPhase) && self.puzzle.is_solved(state) {
            return Ok(Solution::searched(Vec::new(), true));
        }
        let small_cube = match self.puzzle.cube_size() {
            Some(size @ (2 | 3)) => Some((size, LegalCube::new(size, state, &Names::new(self.puzzle))?)),
            _ => None,
        };
        if small_cube.is_none()
            && let Some(solution) = self.small()?
        {
            return Ok(solution);
        }
        match (method, small_cube) {
            (Method::General, _) => general::by_name(self.puzzle, self.request, self.job),
            (Method::Layers, Some((_, cube))) => Ok(self.layers(&cube)),
            (_, Some((2, cube))) => self.pocket(&cube),
            (_, Some((_, cube))) => two_phase::solve(self.puzzle, &cube, self.request, self.job),
            (Method::Auto, None) => self.shortest_or(|| general::solve(self.puzzle, self.request, self.job)),
            _ => self.search(),
        }
    }

    fn pocket(&self, cube: &LegalCube) -> Result<Solution, SolveError> {
        let turns = pocket::solve(&cube.corners, self.request.metric, self.job)?;
        let twists = CubeTwists::new(self.puzzle, 2);
        Ok(Solution::searched(turns.into_iter().map(|turn| twists.twist(turn)).collect(), true))
    }

    fn layers(&self, cube: &LegalCube) -> Solution {
        let size = self.puzzle.cube_size().unwrap_or_default();
        let (names, twists) = (Names::new(self.puzzle), CubeTwists::new(self.puzzle, size));
        let solve = if size == 2 { layers::solve_corners_only } else { layers::solve };
        let stages = solve(cube, self.request.metric, &names, &twists);
        Solution { method: Method::Layers, optimal: self.puzzle.is_solved(&self.request.state), stages }
    }

    /// The fewest moves, if they are wanted and the puzzle has few enough positions.
    fn small(&self) -> Result<Option<Solution>, SolveError> {
        let method = self.request.method;
        if !matches!(method, Method::Auto | Method::Optimal) {
            return Ok(None);
        }
        let Some(small) = SmallPuzzle::new(self.puzzle, self.job)? else { return Ok(None) };
        match small.solve(self.request, self.job) {
            Err(SolveError::TooFar { .. }) if method == Method::Auto => Ok(None),
            result => result.map(Some),
        }
    }

    fn search(&self) -> Result<Solution, SolveError> {
        let found = Search::new(self.puzzle, self.request, &Goal::SOLVED, self.job)?.run(Effort::FULL)?;
        Ok(Solution::searched(found.twists, found.proved))
    }

    /// Searches briefly for the shortest solution, and for longer if given time or if `fallback` is too long.
    fn shortest_or(
        &self,
        fallback: impl FnOnce() -> Result<Solution, SolveError>,
    ) -> Result<Solution, SolveError> {
        let mut search = match Search::new(self.puzzle, self.request, &Goal::SOLVED, self.job) {
            Err(SolveError::TooFar { .. }) => return fallback(),
            search => search?,
        };
        let mut shortest = |effort| match search.run(effort) {
            Ok(found) => Ok(Some(Solution::searched(found.twists, found.proved))),
            Err(SolveError::TooFar { .. }) => Ok(None),
            Err(error) => Err(error),
        };
        if let Some(solution) = shortest(Effort::BRIEF)? {
            return Ok(solution);
        }
        let fallback = fallback()?;
        let further = match self.request.time {
            _ if self.exceeded_limit(&fallback).is_some() => Effort::FULL,
            Some(time) => Effort::FULL.until(self.started.checked_add(time)),
            None => return Ok(fallback),
        };
        Ok(shortest(further)?.unwrap_or(fallback))
    }

    fn exceeded_limit(&self, solution: &Solution) -> Option<usize> {
        self.request
            .max_moves
            .filter(|&max_moves| solution.length(self.puzzle, self.request.metric) > max_moves)
    }
}

/// Twists keep the number of stickers of each colour, on every puzzle.
fn check_colors(puzzle: &Puzzle, state: &State) -> Result<(), SolveError> {
    let color_count = puzzle.colors().len();
    if state.colors().len() != puzzle.stickers().len()
        || state.colors().iter().any(|c| c.index() >= color_count)
    {
        return Err(SolveError::ForeignState);
    }
    let tally = |state: &State| {
        let mut counts = vec![0_usize; color_count];
        state.colors().iter().for_each(|color| counts[color.index()] += 1);
        counts
    };
    let (found, wanted) = (tally(state), tally(&puzzle.solved()));
    let wrong = (0..color_count).filter(|&color| found[color] != wanted[color]).map(|color| {
        let name = puzzle.color(ColorId::new(color)).name.to_lowercase();
        let stickers = if found[color] == 1 { "sticker" } else { "stickers" };
        format!("{name} is on {} {stickers} instead of {}", found[color], wanted[color])
    });
    match cube::names::list(wrong) {
        counts if counts.is_empty() => Ok(()),
        counts => Err(Impossible::ColorCount { counts }.into()),
    }
}
