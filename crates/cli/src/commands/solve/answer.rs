//! What `solve` prints.

use std::fmt;

use hypertwist_puzzle::{Metric, Puzzle};
use hypertwist_solve::{Solution, Stage, Step};
use serde::Serialize;

#[derive(Serialize)]
pub struct Answer {
    solution: String,
    length: usize,
    method: &'static str,
    optimal: bool,
    notation: String,
    stages: Vec<StageAnswer>,
}

#[derive(Serialize)]
struct StageAnswer {
    name: String,
    moves: String,
    #[serde(flatten)]
    lesson: Option<Lesson>,
}

/// What `--explain` adds to a stage.
#[derive(Serialize)]
struct Lesson {
    explanation: String,
    steps: Vec<StepAnswer>,
}

#[derive(Serialize)]
struct StepAnswer {
    moves: String,
    routine: Option<String>,
    #[serde(flatten)]
    parts: Option<Parts>,
    explanation: String,
}

/// What `teach` adds to a step, whose moves are the set-up, the algorithm and the set-up undone.
#[derive(Serialize)]
struct Parts {
    setup: String,
    algorithm: String,
}

impl Parts {
    fn of(puzzle: &Puzzle, step: &Step) -> Option<Self> {
        let (setup, rest) = step.twists.split_at(step.taught.as_ref()?.setup_len);
        let algorithm = &rest[..rest.len() - setup.len()];
        Some(Self { setup: puzzle.print_moves(setup), algorithm: puzzle.print_moves(algorithm) })
    }
}

impl Answer {
    pub fn new(puzzle: &Puzzle, solution: &Solution, metric: Metric, explain: bool) -> Self {
        let stage = |stage: &Stage| StageAnswer {
            name: stage.name.clone(),
            moves: puzzle.print_moves(&stage.twists().collect::<Vec<_>>()),
            lesson: explain.then(|| Lesson::new(puzzle, stage)),
        };
        Self {
            solution: puzzle.print_moves(&solution.twists().collect::<Vec<_>>()),
            length: solution.length(puzzle, metric),
            method: solution.method.name(),
            optimal: solution.optimal,
            notation: puzzle.notation_name().to_owned(),
            stages: solution.stages.iter().map(stage).collect(),
        }
    }
}

impl Lesson {
    fn new(puzzle: &Puzzle, stage: &Stage) -> Self {
        let steps = stage.steps.iter().map(|step| StepAnswer {
            moves: puzzle.print_moves(&step.twists),
            routine: step.routine.clone(),
            parts: Parts::of(puzzle, step),
            explanation: step.explanation.clone(),
        });
        Self { explanation: stage.explanation.clone(), steps: steps.collect() }
    }
}

/// The words of `--explain` are comments, so that `apply` still reads the whole of it.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.stages.iter().all(|stage| stage.lesson.is_none()) {
            return f.write_str(&self.solution);
        }
        for StageAnswer { name, lesson, .. } in &self.stages {
            let Some(lesson) = lesson else { continue };
            writeln!(f, "// {name}. {}", lesson.explanation)?;
            for StepAnswer { moves, routine, parts, explanation } in &lesson.steps {
                let moves = match parts {
                    Some(Parts { setup, algorithm }) if !setup.is_empty() => {
                        &format!("[{setup}: {algorithm}]")
                    }
                    _ => moves,
                };
                match routine {
                    Some(routine) => writeln!(f, "{moves:4} // {routine}. {explanation}")?,
                    None if *explanation == lesson.explanation => writeln!(f, "{moves}")?,
                    None => writeln!(f, "{moves:4} // {explanation}")?,
                }
            }
            writeln!(f)?;
        }
        write!(f, "// Moves: {}. Notation: {}.", self.length, self.notation)
    }
}

/// Stands in for a line's solution, so that line numbers of input and output agree.
#[derive(Serialize)]
pub struct BadLine {
    pub error: String,
    pub line: usize,
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("error")
    }
}
