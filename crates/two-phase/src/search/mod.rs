//! One search serves every aim: it hunts for short solutions, and then proves that none is shorter.

mod pass;
mod phase_one;
mod phase_two;
mod record;
mod view;

use std::num::NonZeroUsize;
use std::time::Duration;

use hypertwist_puzzle::{Cancelled, Job, Metric};

use self::pass::Pass;
use self::record::Record;
use self::view::View;
use crate::cube::{Cube, Turn};
use crate::moves::Move;
use crate::tables::Tables;
use crate::workers;

/// Every solution of up to so many turns is tried first, which takes microseconds.
const ALWAYS_TRIED: usize = 10;
/// A hunt for a first solution gives up after this round.
const LAST_PATIENT_ROUND: usize = 15;

/// When a search ends, if it has not proved its answer the shortest by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At the first solution, or after a fixed amount of work. On one thread the outcome is always the same.
    First,
    /// Once it has a solution and this time has passed.
    Shorter(Duration),
    /// At the [reach](crate::Size::reach) of the tables.
    Proof,
}

/// How to solve a cube.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// When to stop.
    pub aim: Aim,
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
}

impl Search {
    /// Searches for a solution of `cube`, which must have one.
    pub fn run(&self, cube: &Cube, tables: &Tables, job: &Job) -> Result<Outcome, Cancelled> {
        let (views, record) = (View::all(cube), Record::new(self, cube, job));
        let threads = workers::count(self.threads);
        let (last_round, reach) = match (self.aim, tables.size.reach()) {
            (Aim::First, reach) => (LAST_PATIENT_ROUND, reach),
            (Aim::Proof, reach) => (reach - 2, reach),
            (Aim::Shorter(_), _) => {
                let last = Pass::last_possible_round(tables.size);
                (last, last + 1)
            }
        };
        let wants_at_most = |turns: usize| record.limit() <= turns as i32;

        Pass::Opening(ALWAYS_TRIED).run(tables, &views, &record, 1);
        let is_proved = wants_at_most(ALWAYS_TRIED)
            || (Pass::Hunt(last_round).run(tables, &views, &record, threads)
                && (self.aim == Aim::Proof || wants_at_most(reach))
                && Pass::Proof(reach).run(tables, &views, &record, threads)
                && wants_at_most(reach));
        job.check()?;
        Ok(Outcome {
            turns: record.into_best().map(|best| best.into_iter().map(Move::turn).collect()),
            is_proved,
        })
    }
}
