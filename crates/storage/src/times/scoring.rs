//! The events that are not won by the clock: fewest moves and multi-blind.
//!
//! csTimer has only a time and a comment for each attempt, so those are what is stored, and the result is read
//! from them.

use std::cmp::Reverse;
use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::names::{FEWEST_MOVES, MULTI_BLIND};
use super::{ListInfo, Penalty, Score, Solve};

/// Outside these, a number is taken for something other than the length of a solution.
const MOVE_COUNTS: RangeInclusive<u64> = 15..=99;

/// What a finished attempt at fewest moves or multi-blind achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// A solution in the fewest moves.
    Moves {
        /// Its length.
        moves: u64,
    },
    /// Several cubes, blindfolded.
    Cubes {
        /// Those that ended solved.
        solved: u16,
        /// All of them.
        attempted: u16,
        /// The time, with its penalty.
        ms: u64,
    },
}

impl Outcome {
    /// Less is better. Nothing if a competition would call it a DNF.
    fn rank(self) -> Option<(Reverse<u16>, u64, u16)> {
        match self {
            Self::Moves { moves } => Some((Reverse(0), moves, 0)),
            Self::Cubes { solved, attempted, ms } => {
                let missed = attempted - solved;
                Some((Reverse(solved.checked_sub(missed).filter(|_| solved > 1)?), ms, missed))
            }
        }
    }
}

/// As in `28 moves` and `9/10 54:12`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Moves { moves } => format!("{moves} moves"),
            Self::Cubes { solved, attempted, ms } => format!("{solved}/{attempted} {}", Score::single(ms)),
        })
    }
}

impl ListInfo {
    /// Whether its results are times. Other lists have no mean, averages or charts, and take no new times.
    pub fn is_timed(&self) -> bool {
        !matches!(self.event.as_deref(), Some(FEWEST_MOVES | MULTI_BLIND))
    }

    /// A solve's result in this list: `9.50`, `DNF(9.50)`, `28 moves` or `9/10 54:12`.
    pub fn result(&self, solve: &Solve) -> String {
        match (self.outcome(solve), self.event.as_deref()) {
            _ if self.is_timed() => solve.to_string(),
            _ if solve.penalty == Penalty::Dnf => Score::Dnf.to_string(),
            (Some(outcome), _) => outcome.to_string(),
            (None, Some(MULTI_BLIND)) => format!("?/? {}", solve.score()),
            (None, _) => "? moves".to_owned(),
        }
    }

    /// The best result of a list that is not timed.
    pub fn best_outcome(&self, solves: &[Solve]) -> Option<Outcome> {
        let outcomes = solves.iter().filter(|solve| !solve.unranked).filter_map(|solve| self.outcome(solve));
        outcomes.filter(|outcome| outcome.rank().is_some()).min_by_key(|outcome| outcome.rank())
    }

    fn outcome(&self, solve: &Solve) -> Option<Outcome> {
        let ms = solve.total_ms()?;
        match self.event.as_deref()? {
            FEWEST_MOVES => move_count(solve).map(|moves| Outcome::Moves { moves }),
            MULTI_BLIND => {
                cubes(&solve.comment).map(|(solved, attempted)| Outcome::Cubes { solved, attempted, ms })
            }
            _ => None,
        }
    }
}

/// People type the count as the time, where csTimer makes `28` either 28.00 or 0.28, or begin the comment with it.
fn move_count(solve: &Solve) -> Option<u64> {
    let typed = [1000, 10].map(|unit| solve.ms.is_multiple_of(unit).then_some(solve.ms / unit));
    let comment = solve.comment.to_lowercase();
    let opening =
        comment.trim_start_matches(['[', '(', ' ']).split([']', '(', ')', ',', ';', '\n']).next()?;
    let written = opening.trim().trim_end_matches("moves").trim_end_matches("htm").trim().parse().ok();
    typed.into_iter().chain([written]).flatten().find(|count| MOVE_COUNTS.contains(count))
}

/// The first `solved/attempted` in a comment.
fn cubes(comment: &str) -> Option<(u16, u16)> {
    comment.split(|c: char| !c.is_ascii_digit() && c != '/').find_map(|word| {
        let (solved, attempted) = word.split_once('/')?;
        Some((solved.parse().ok()?, attempted.parse().ok()?))
            .filter(|(solved, attempted)| solved <= attempted)
    })
}
