//! Every step taken on a puzzle, with undo and redo, and what the steps add up to.

use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Metric, Puzzle, State, Twist};

/// Who made a twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// By hand.
    Player,
    /// The solver, asked for one step.
    Hint,
    /// The auto-solver.
    Solver,
}

/// One thing that can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A twist, or a whole-puzzle rotation.
    Twist(Twist, Author),
    /// Whole-puzzle rotations that only follow the camera, so that names mean the faces as they are seen.
    Regrip(Vec<Twist>),
    /// Starts an attempt from what these twists make of a solved puzzle.
    Scramble(Vec<Twist>),
    /// Goes back to solved, and abandons the attempt.
    Reset,
}

/// The solve so far, since the last scramble or reset. Times are on the caller's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Whole-puzzle rotations are free.
    pub moves: usize,
    /// The history's position just after the scramble, if there was one.
    pub scrambled_at: Option<usize>,
    /// Whether any of the moves was not the player's.
    pub assisted: bool,
    /// Whether any came from playing a solution, which earns no congratulations as a hint does.
    pub auto_solved: bool,
    /// When the first move after the scramble was made.
    pub started: Option<Duration>,
    /// When the scramble was first solved.
    pub finished: Option<Duration>,
}

impl Progress {
    /// What the clock shows, for a scrambled puzzle.
    pub fn elapsed(&self, now: Duration) -> Option<Duration> {
        self.scrambled_at?;
        Some(
            self.started
                .map_or(Duration::ZERO, |started| self.finished.unwrap_or(now).saturating_sub(started)),
        )
    }
}

#[derive(Clone, Debug)]
struct Entry {
    step: Step,
    /// After the step.
    progress: Progress,
    /// What a scramble or a reset replaced.
    replaced: Option<State>,
}

/// A puzzle's state, and the steps that led to it from solved.
#[derive(Clone, Debug)]
pub struct History {
    puzzle: Arc<Puzzle>,
    state: State,
    entries: Vec<Entry>,
    position: usize,
    /// The scramble last won, so that undoing and repeating its last move does not win it again.
    won: Option<usize>,
}

impl History {
    /// A solved puzzle.
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self { state: puzzle.solved(), puzzle, entries: Vec::new(), position: 0, won: None }
    }

    /// The same history on another build of the puzzle, if that turns in just the same way.
    pub fn moved_to(self, puzzle: Arc<Puzzle>) -> Option<Self> {
        puzzle.turns_like(&self.puzzle).then_some(Self { puzzle, ..self })
    }

    /// After the steps that are not undone.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The steps that are not undone.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.entries[..self.position].iter().map(|entry| &entry.step)
    }

    /// How many steps are not undone.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether there is an undone step.
    pub fn can_redo(&self) -> bool {
        self.position < self.entries.len()
    }

    /// The solve so far.
    pub fn progress(&self) -> Progress {
        self.entries[..self.position].last().map(|entry| entry.progress).unwrap_or_default()
    }

    /// Takes a step in place of any undone ones. Returns whether the player has just solved a scramble.
    pub fn push(&mut self, step: Step, now: Duration) -> bool {
        let before = self.progress();
        let replaced = matches!(step, Step::Scramble(_) | Step::Reset).then(|| self.state.clone());
        self.entries.truncate(self.position);
        self.won = self.won.filter(|&scramble| scramble < self.position);
        self.position += 1;
        Self::take(&self.puzzle, &mut self.state, &step);

        let progress = match step {
            Step::Regrip(_) => before,
            Step::Reset => Progress::default(),
            Step::Scramble(_) => Progress { scrambled_at: Some(self.position), ..Progress::default() },
            Step::Twist(twist, author) => self.after_twist(before, twist, author, now),
        };
        self.entries.push(Entry { step, progress, replaced });
        let wins = before.finished.is_none()
            && progress.finished.is_some()
            && !progress.auto_solved
            && self.won != progress.scrambled_at;
        if wins {
            self.won = progress.scrambled_at;
        }
        wins
    }

    fn after_twist(&self, before: Progress, twist: Twist, author: Author, now: Duration) -> Progress {
        let moves = self.puzzle.length(&[twist], Metric::Half);
        if moves == 0 {
            return before;
        }
        // Twisting a finished solve is free play.
        let before = if before.finished.is_some() { Progress::default() } else { before };
        let timed = before.scrambled_at.is_some();
        Progress {
            moves: before.moves + moves,
            assisted: before.assisted || author != Author::Player,
            auto_solved: before.auto_solved || author == Author::Solver,
            started: before.started.or(timed.then_some(now)),
            finished: (timed && self.puzzle.is_solved(&self.state)).then_some(now),
            ..before
        }
    }

    /// Takes back the last step, and returns it.
    pub fn undo(&mut self) -> Option<&Step> {
        self.position = self.position.checked_sub(1)?;
        let entry = &self.entries[self.position];
        if let Step::Twist(twist, _) = entry.step {
            self.puzzle.apply(&mut self.state, self.puzzle.inverse(twist));
        } else if let Step::Regrip(twists) = &entry.step {
            self.state =
                self.puzzle.after(&self.state, twists.iter().rev().map(|&twist| self.puzzle.inverse(twist)));
        } else if let Some(state) = &entry.replaced {
            self.state.clone_from(state);
        }
        Some(&entry.step)
    }

    /// Takes the last undone step again, and returns it.
    pub fn redo(&mut self) -> Option<&Step> {
        let step = &self.entries.get(self.position)?.step;
        self.position += 1;
        Self::take(&self.puzzle, &mut self.state, step);
        Some(step)
    }

    fn take(puzzle: &Puzzle, state: &mut State, step: &Step) {
        match step {
            Step::Twist(twist, _) => puzzle.apply(state, *twist),
            Step::Scramble(twists) => *state = puzzle.after(&puzzle.solved(), twists.iter().copied()),
            Step::Regrip(twists) => *state = puzzle.after(state, twists.iter().copied()),
            Step::Reset => *state = puzzle.solved(),
        }
    }
}

#[cfg(test)]
mod tests {
    use hypertwist_puzzle::Job;
    use hypertwist_puzzle::catalogue::Source;

    use super::*;

    fn scrambled(moves: &str) -> History {
        let mut history =
            History::new(Source::find("3x3", &[]).unwrap().build(&Job::default()).unwrap().into());
        assert!(!history.push(Step::Scramble(history.puzzle.parse_moves(moves).unwrap()), Duration::ZERO));
        history
    }

    /// Makes a move each second, and counts the wins.
    fn play(history: &mut History, moves: &str, author: Author) -> usize {
        let twists = history.puzzle.parse_moves(moves).unwrap();
        let mut wins =
            |twist| history.push(Step::Twist(twist, author), Duration::from_secs(history.position as u64));
        twists.into_iter().filter(|&twist| wins(twist)).count()
    }

    #[test]
    fn the_clock_runs_from_the_first_move_to_the_last() {
        let mut history = scrambled("R U F2 D'");
        assert_eq!(play(&mut history, "y y' D F2 U' R' x", Author::Player), 1);
        let progress = history.progress();
        assert_eq!((progress.moves, progress.elapsed(Duration::MAX)), (4, Some(Duration::from_secs(3))));
    }

    #[test]
    fn a_scramble_is_won_once_unless_it_is_started_again() {
        let mut history = scrambled("R U");
        assert_eq!(play(&mut history, "U' R'", Author::Player), 1);
        history.undo();
        assert_eq!(play(&mut history, "R' F F'", Author::Player), 0);
        while history.position() > 1 {
            history.undo();
        }
        assert_eq!(play(&mut history, "U' R'", Author::Player), 1);
    }

    #[test]
    fn a_solve_with_a_solver_move_in_it_is_no_win() {
        let mut history = scrambled("R U");
        assert_eq!(play(&mut history, "U'", Author::Solver) + play(&mut history, "R'", Author::Player), 0);
    }

    #[test]
    fn a_stray_scramble_or_reset_can_be_undone() {
        let mut history = scrambled("R U");
        play(&mut history, "(F D L)20", Author::Player);
        let before = (history.state().clone(), history.progress());
        for step in [Step::Reset, Step::Scramble(history.puzzle.parse_moves("B").unwrap())] {
            history.push(step.clone(), Duration::ZERO);
            let after = history.state().clone();
            assert_eq!(history.undo(), Some(&step));
            assert_eq!((history.state().clone(), history.progress()), before);
            history.redo();
            assert_eq!(history.state(), &after);
            history.undo();
        }
    }
}
