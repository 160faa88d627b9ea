//! A method that a person can learn: one kind of piece after another, with a few algorithms.
//!
//! It builds on the plan of [`crate::general`], and uses that module's terms. A [`TeachingPlan`] adds a three-cycle
//! and some turning algorithms for each free orbit, and an order of all places. Each step depends only on the state,
//! and lengthens the run of solved places at the start of that order, so asking again never goes round in circles.

mod algorithms;
mod effect;
mod gestures;
mod notation;
mod orbit;
mod plan;
mod repertoire;
mod setups;
mod solve_state;
mod track;
mod turning;

use self::plan::TeachingPlan;
pub use self::repertoire::{Algorithm, PieceKind, Repertoire, repertoire};
use self::solve_state::SolveState;
use crate::general::plan_cache::plan_for;
use crate::solver::{Problem, Solver};
use crate::{Method, Solution, SolveError};

/// Solves any puzzle one piece at a time.
pub(crate) struct TeachSolver;

impl Solver for TeachSolver {
    fn methods(&self) -> &[Method] {
        &[Method::Teach]
    }

    fn solve(&self, problem: &Problem) -> Result<Solution, SolveError> {
        let &Problem { puzzle, request, job, .. } = problem;
        let stages = if puzzle.is_track() {
            track::solve(puzzle, &request.state, job)?
        } else {
            let plan = plan_for(puzzle, request.cache.as_deref(), job)?;
            let teaching = TeachingPlan::of(puzzle, &plan, job)?;
            SolveState::new(puzzle, &plan, &teaching, &request.state, job)?.solve()?
        };
        Ok(Solution { method: Method::Teach, optimal: false, stages })
    }
}
