//! One try at a lesson: the case that is set, and how a state is judged.

use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Puzzle, State, Twist};
use hypertwist_solve::{LblHints, StageProgress, Step};

use crate::LESSONS;

/// The last lesson, which is all the stages together.
const WHOLE_CUBE: usize = LESSONS.len() - 1;

/// A scramble may skip a stage by luck, but not this many in a row.
const MOST_SCRAMBLES: usize = 64;

/// A case to practise a lesson on.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The twists that take the solved cube to the case, held with white underneath.
    pub start: Vec<Twist>,
    lesson: usize,
}

/// How a state stands with a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lesson's goal is reached.
    Done,
    /// Everything before this stage is intact.
    Going {
        /// The stage being worked on.
        stage: &'static str,
        /// Its pieces that are right.
        done: usize,
        /// All its pieces.
        of: usize,
    },
    /// A stage before the lesson's is not intact, as happens in the middle of an algorithm.
    Broken {
        /// The earliest such stage.
        stage: &'static str,
    },
}

impl Exercise {
    /// A case for `LESSONS[lesson]` on the 3×3×3: a cube one algorithm away from the goal, or for the
    /// last lesson a whole scramble. On any other puzzle the start is empty and no state is ever done.
    pub fn new(lesson: usize, puzzle: &Puzzle, seed: u64) -> Self {
        let mut exercise = Self { start: Vec::new(), lesson: lesson.min(WHOLE_CUBE) };
        let mut scrambler = Scrambler::new(seed);
        let case = (0..MOST_SCRAMBLES).find_map(|_| exercise.random_case(puzzle, &mut scrambler));
        exercise.start = case.unwrap_or_default();
        exercise
    }

    /// A case that was set before.
    pub fn with_start(lesson: usize, start: Vec<Twist>) -> Self {
        Self { start, lesson: lesson.min(WHOLE_CUBE) }
    }

    /// Judges by the state alone, however the cube is held.
    pub fn judge(&self, puzzle: &Puzzle, state: &State) -> Verdict {
        let Ok(hints) = LblHints::new(puzzle, state) else {
            return Verdict::Broken { stage: LblHints::FIRST_STAGE };
        };
        let mut stages = hints.progress().into_iter().enumerate().take(self.lesson + 1);
        match stages.find(|(_, stage)| !stage.is_complete()) {
            None => Verdict::Done,
            Some((index, stage)) if index < self.lesson && self.lesson != WHOLE_CUBE => {
                Verdict::Broken { stage: stage.name }
            }
            Some((_, StageProgress { name, done, of })) => Verdict::Going { stage: name, done, of },
        }
    }

    /// The next set-up turns and the next whole algorithm; nothing once the lesson is done.
    pub fn advice(&self, puzzle: &Puzzle, state: &State) -> Vec<Step> {
        match LblHints::new(puzzle, state) {
            Ok(hints) if self.judge(puzzle, state) != Verdict::Done => hints.next_steps(),
            _ => Vec::new(),
        }
    }

    /// Follows the advice from a scramble and stops just short of the goal, so that the case is a real one.
    fn random_case(&self, puzzle: &Puzzle, scrambler: &mut Scrambler) -> Option<Vec<Twist>> {
        let orienting = LblHints::new(puzzle, &puzzle.solved()).ok()?.next_steps();
        let mut start: Vec<Twist> =
            twists(&orienting).chain(scrambler.scramble(puzzle, None).ok()?).collect();
        if self.lesson == WHOLE_CUBE {
            return Some(start);
        }
        let mut state = puzzle.after(&puzzle.solved(), start.iter().copied());
        loop {
            let advice = self.advice(puzzle, &state);
            let next = puzzle.after(&state, twists(&advice));
            if advice.is_empty() || self.judge(puzzle, &next) == Verdict::Done {
                // The opening rotation is made for the player, so that the case is in view.
                start.extend(twists(&advice).take_while(|&twist| puzzle.is_rotation(twist)));
                return matches!(self.judge(puzzle, &state), Verdict::Going { .. }).then_some(start);
            }
            start.extend(twists(&advice));
            state = next;
        }
    }
}

fn twists(steps: &[Step]) -> impl Iterator<Item = Twist> {
    steps.iter().flat_map(|step| step.twists.iter().copied())
}
