//! The solver that looks for the fewest moves on any puzzle, which succeeds on light scrambles.

use crate::search::{Search, SearchBudget};
use crate::solver::{Problem, Solver};
use crate::{Goal, Method, Solution, SolveError};

/// Searches from both ends, as far as its budget reaches.
pub(crate) struct ShortestSolver;

impl Solver for ShortestSolver {
    fn methods(&self) -> &[Method] {
        &[Method::Auto, Method::Optimal]
    }

    fn solve(&self, problem: &Problem) -> Result<Solution, SolveError> {
        let search = Search::new(problem.puzzle, problem.request, &Goal::SOLVED, problem.job);
        match (problem.request.method, search) {
            (Method::Auto, Err(SolveError::TooFar { .. })) => problem.pass_on(),
            (Method::Auto, search) => search_or_pass_on(search?, problem),
            (_, search) => search?.run(SearchBudget::Full).map(Solution::from),
        }
    }
}

/// Searches briefly, then asks the later solvers, and searches on if there is time or their answer is too long.
fn search_or_pass_on(mut search: Search, problem: &Problem) -> Result<Solution, SolveError> {
    let mut shortest = |budget, deadline| match search.run_until(budget, deadline) {
        Err(SolveError::TooFar { .. }) => Ok(None),
        found => found.map(|found| Some(Solution::from(found))),
    };
    if let Some(solution) = shortest(SearchBudget::Brief, None)? {
        return Ok(solution);
    }
    let fallback = problem.pass_on()?;
    let deadline = match problem.request.time {
        _ if problem.request.exceeded_limit(problem.puzzle, &fallback).is_some() => None,
        Some(time) => problem.started.checked_add(time),
        None => return Ok(fallback),
    };
    Ok(shortest(SearchBudget::Full, deadline)?.unwrap_or(fallback))
}
