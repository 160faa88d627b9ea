//! One search serves every aim: it hunts for short solutions, and then proves that none is shorter.

mod pass;
mod phase_one;
mod phase_two;
mod record;
mod view;

use std::num::NonZeroUsize;
use std::time::Duration;

use hypertwist_cube3::{Cube, Turn};
use hypertwist_puzzle::{Cancelled, Job, Metric};

use self::pass::{Course, Pass};
use self::record::Record;
use self::view::View;
use crate::moves::Move;
use crate::tables::Tables;
use crate::workers;

/// Every solution of up to so many turns is tried first, which takes microseconds.
const ALWAYS_TRIED: usize = 10;

/// When a search ends, if it has not proved its answer the shortest by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopCondition {
    /// At the first solution, or after a fixed amount of work. On one thread the outcome is always the same.
    First,
    /// Once it has a solution and this time has passed.
    Shorter(Duration),
    /// After a fixed amount of work, which goes further with larger tables.
    Proof,
}

/// How to solve a cube.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// When to stop.
    pub aim: StopCondition,
    /// How moves are counted.
    pub metric: Metric,
    /// A longer solution is not accepted.
    pub max_moves: Option<usize>,
    /// The most threads to use; one per core without this.
    pub threads: Option<NonZeroUsize>,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The shortest solution found.
    pub turns: Option<Vec<Turn>>,
    /// Whether it is proved that there is none shorter or, without one, none within the limit.
    pub is_proved: bool,
    /// Without a proof, every solution of up to so many turns has still been tried.
    pub searched: usize,
}

impl Search {
    /// Searches for a solution of `cube`, which must have one.
    pub fn run(&self, cube: &Cube, tables: &Tables, job: &Job) -> Result<Outcome, Cancelled> {
        let course = Course { tables, views: View::all(cube), record: Record::new(self, cube, job) };
        let threads = workers::count(self.threads);
        let (last_round, reach) = match (self.aim, tables.size.reach) {
            (StopCondition::First, reach) => (tables.size.patience, reach.max(tables.size.patience + 1)),
            (StopCondition::Proof, reach) => (reach - 2, reach),
            (StopCondition::Shorter(_), _) => {
                let last = Pass::last_possible_round(tables.size);
                (last, last + 1)
            }
        };
        let wants_at_most = |turns: usize| course.record.limit() <= turns as i32;

        // Whatever the passes come to, every solution of up to so many turns has been tried.
        let mut searched = ALWAYS_TRIED;
        let _ = Pass::Opening(ALWAYS_TRIED).run(&course, 1);
        if !wants_at_most(searched) && !course.record.is_over() {
            let _ = Pass::Hunt(last_round).run(&course, threads);
            if !course.record.is_over() && (self.aim == StopCondition::Proof || wants_at_most(reach)) {
                searched = searched.max(Pass::Proof(reach).run(&course, threads).err().unwrap_or(reach));
            }
        }
        job.check()?;
        let is_proved = wants_at_most(searched);
        let turns = course.record.into_best().map(|best| best.into_iter().map(Move::turn).collect());
        Ok(Outcome { turns, is_proved, searched })
    }
}
