//! One level: as it is written, and as it is played.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Job, Metric, Puzzle, State, Twist};
use hypertwist_solve::{Found, Goal, SearchBudget, SolveError, shortest_way};
use serde::{Deserialize, Serialize};

use crate::ChallengeError;
use crate::file::{Location, Quoted};

/// A level, before its puzzle is built.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Challenge {
    /// What its stars are stored under. It never changes; those of players' files start with `own/`.
    pub id: String,
    /// A few words.
    pub title: String,
    /// One sentence that teaches something. A player's file may leave it empty.
    pub tip: String,
    /// Its puzzle.
    pub source: PuzzleSource,
    /// The fewest moves, if known before [`Self::prepare`].
    pub par: Option<usize>,
    pub(crate) task: Task,
}

/// Where the start and the goal of a challenge come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// From a file. The locations are where to point if the challenge, or its par, turns out to be wrong.
    Written {
        scramble: Option<Quoted>,
        pattern: Option<Quoted>,
        title_location: Location,
        par_location: Option<Location>,
    },
    /// Random twists, to be solved.
    Random { seed: u64, twists: usize },
    /// A task whose search is done, so that it need not be made again.
    Proved(Setup),
}

/// A level that is ready to play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The twists that take the solved puzzle to the start.
    pub start: Vec<Twist>,
    /// The pattern to make, as `solution` leaves it; none if the puzzle is to be solved.
    pub goal: Option<State>,
    /// The fewest moves that are known to win.
    pub par: usize,
    /// Whether the search has shown that no fewer do.
    pub is_proved: bool,
    /// One way of winning in `par`.
    pub solution: Vec<Twist>,
}

impl Challenge {
    /// The same challenge, which [`Self::prepare`] then sets up without a search.
    pub fn proved(self, puzzle: &Puzzle, job: &Job) -> Result<Self, ChallengeError> {
        Ok(Self { task: Task::Proved(self.prepare(puzzle, job)?), ..self })
    }

    /// Reads the moves for `puzzle`, which is built from [`Self::source`], and proves the par by search.
    pub fn prepare(&self, puzzle: &Puzzle, job: &Job) -> Result<Setup, ChallengeError> {
        let (scramble, pattern, title_location, par_location) = match &self.task {
            Task::Written { scramble, pattern, title_location, par_location } => {
                (scramble, pattern, title_location, par_location)
            }
            Task::Proved(setup) => return Ok(setup.clone()),
            &Task::Random { seed, twists } => {
                let start = Scrambler::new(seed).scramble(puzzle, Some(twists))?;
                return Ok(Setup::search(puzzle, start, None, job)?);
            }
        };
        let moves = |text: &Option<Quoted>| text.as_ref().map(|text| text.moves(puzzle)).transpose();
        let start = moves(scramble)?.unwrap_or_default();
        let pattern = moves(pattern)?;
        let setup = Setup::search(puzzle, start, pattern.as_deref(), job).map_err(|error| match error {
            SolveError::TooFar { searched } => title_location.mistake(format!(
                "this challenge is too long to find its par: the search reaches {searched} moves; make it shorter"
            )),
            other => other.into(),
        })?;
        if setup.par == 0 {
            return Err(title_location.mistake("this challenge is won before the first move"));
        }
        match par_location {
            Some(location) if self.par != Some(setup.par) => Err(location.mistake(format!(
                "the par is {}, as in `{}`; write that, or leave `par` out",
                setup.par,
                puzzle.print_moves(&setup.solution)
            ))),
            _ => Ok(setup),
        }
    }
}

impl Setup {
    /// The par as a player reads it, which says so if fewer moves may win.
    pub fn par_text(&self) -> String {
        format!("par {}{}", self.par, if self.is_proved { "" } else { " (not proved)" })
    }

    fn search(
        puzzle: &Puzzle,
        start: Vec<Twist>,
        pattern: Option<&[Twist]>,
        job: &Job,
    ) -> Result<Self, SolveError> {
        let state = puzzle.after(&puzzle.solved(), start.iter().copied());
        let target = pattern.map(|twists| puzzle.after(&puzzle.solved(), twists.iter().copied()));
        let found = shortest_way(puzzle, &state, &goal(puzzle, target.as_ref())?, SearchBudget::Full, job);
        // Where the search leaves twists out, the way that the author wrote down may be the shorter one.
        let undoing = start.iter().rev().map(|&twist| puzzle.inverse(twist));
        let written: Vec<Twist> = undoing.chain(pattern.unwrap_or_default().iter().copied()).collect();
        let length = |twists: &[Twist]| puzzle.length(twists, Metric::Htm);
        let Found { twists: solution, proved } = match found {
            Ok(found) if length(&found.twists) <= length(&written) => found,
            Err(SolveError::TooFar { searched }) if length(&written) <= searched.max(1) => {
                Found { proved: length(&written) == 1, twists: written }
            }
            Ok(_) => Found { proved: length(&written) == 1, twists: written },
            Err(error) => return Err(error),
        };
        let goal = pattern.map(|_| puzzle.after(&state, solution.iter().copied()));
        Ok(Self { start, goal, par: length(&solution), is_proved: proved, solution })
    }

    /// Whether `state` wins. A pattern counts however the puzzle is held, and in whichever colours.
    pub fn is_won(&self, puzzle: &Puzzle, state: &State) -> bool {
        goal(puzzle, self.goal.as_ref()).is_ok_and(|goal| goal.is_met(puzzle, state))
    }

    /// The next twist of a shortest way from `state`.
    pub fn hint(&self, puzzle: &Puzzle, state: &State, job: &Job) -> Result<Twist, ChallengeError> {
        if let Some(twist) = self.next_in_solution(puzzle, state) {
            return Ok(twist);
        }
        match shortest_way(puzzle, state, &goal(puzzle, self.goal.as_ref())?, SearchBudget::Moment, job) {
            Ok(way) => way.twists.first().copied().ok_or(ChallengeError::AlreadyWon),
            Err(SolveError::TooFar { .. }) => Err(ChallengeError::TooFar),
            Err(other) => Err(other.into()),
        }
    }

    /// The next twist of `solution`, if `state` lies on it. That keeps to the goal shown, and needs no search.
    fn next_in_solution(&self, puzzle: &Puzzle, state: &State) -> Option<Twist> {
        let mut passed = puzzle.after(&puzzle.solved(), self.start.iter().copied());
        self.solution.iter().copied().find(|&twist| {
            let is_here = passed == *state;
            puzzle.apply(&mut passed, twist);
            is_here
        })
    }
}

fn goal(puzzle: &Puzzle, pattern: Option<&State>) -> Result<Goal, SolveError> {
    pattern.map_or(Ok(Goal::SOLVED), |pattern| Goal::pattern(puzzle, pattern))
}
