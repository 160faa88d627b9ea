//! One level: as it is written, and as it is played.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Job, Metric, Puzzle, State, Twist};
use hypertwist_solve::{Found, Goal, SearchBudget, SolveError, shortest_way};
use serde::{Deserialize, Serialize};

use crate::CourseError;
use crate::file::{Quoted, Spot};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// From a file. The spots are where to point if the challenge, or its par, turns out to be wrong.
    Written { scramble: Option<Quoted>, pattern: Option<Quoted>, title_spot: Spot, par_spot: Option<Spot> },
    /// Random twists, to be solved.
    Drawn { seed: u64, twists: usize },
    /// Either of those, after its search.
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
    pub fn proved(self, puzzle: &Puzzle, job: &Job) -> Result<Self, CourseError> {
        Ok(Self { task: Task::Proved(self.prepare(puzzle, job)?), ..self })
    }

    /// Reads the moves for `puzzle`, which is built from [`Self::source`], and proves the par by search.
    pub fn prepare(&self, puzzle: &Puzzle, job: &Job) -> Result<Setup, CourseError> {
        let (scramble, pattern, title_spot, par_spot) = match &self.task {
            Task::Written { scramble, pattern, title_spot, par_spot } => {
                (scramble, pattern, title_spot, par_spot)
            }
            Task::Proved(setup) => return Ok(setup.clone()),
            &Task::Drawn { seed, twists } => {
                let start = Scrambler::new(seed).scramble(puzzle, Some(twists))?;
                return Ok(Setup::search(puzzle, start, None, job)?);
            }
        };
        let moves = |text: &Option<Quoted>| text.as_ref().map(|text| text.moves(puzzle)).transpose();
        let start = moves(scramble)?.unwrap_or_default();
        let pattern = moves(pattern)?;
        let setup = Setup::search(puzzle, start, pattern.as_deref(), job).map_err(|error| match error {
            SolveError::TooFar { searched } => title_spot.mistake(format!(
                "this challenge is too long to find its par: the search reaches {searched} moves; make it shorter"
            )),
            other => other.into(),
        })?;
        if setup.par == 0 {
            return Err(title_spot.mistake("this challenge is won before the first move"));
        }
        match par_spot {
            Some(spot) if self.par != Some(setup.par) => Err(spot.mistake(format!(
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
    pub fn hint(&self, puzzle: &Puzzle, state: &State, job: &Job) -> Result<Twist, CourseError> {
        if let Some(twist) = self.next_in_solution(puzzle, state) {
            return Ok(twist);
        }
        match shortest_way(puzzle, state, &goal(puzzle, self.goal.as_ref())?, SearchBudget::Moment, job) {
            Ok(way) => way.twists.first().copied().ok_or(CourseError::AlreadyWon),
            Err(SolveError::TooFar { .. }) => Err(CourseError::TooFar),
            Err(other) => Err(other.into()),
        }
    }

    /// Keeps hints on the way to the goal that is shown, and gives them where the par took long to prove.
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
