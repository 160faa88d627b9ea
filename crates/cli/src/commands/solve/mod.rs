//! `hypertwist solve`

mod answer;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use hypertwist_puzzle::{Job, Metric, Puzzle, State};
use hypertwist_solve::{Method, Request, SolveError};

use self::answer::{Answer, BadLine};
use crate::args::PuzzleArgs;
use crate::failure::Failure;
use crate::output::Output;
use crate::{batch, input, progress};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Solve the state that these moves lead to
    #[arg(long, value_name = "TEXT", group = "source")]
    scramble: Option<String>,

    /// Solve this state
    #[arg(long, group = "source")]
    state: Option<String>,

    /// Solve each line of moves in a file; - is standard input
    #[arg(long, value_name = "FILE", group = "source")]
    scrambles: Option<PathBuf>,

    /// Solve each line's state in a file; - is standard input
    #[arg(long, value_name = "FILE", group = "source")]
    states: Option<PathBuf>,

    /// How to solve
    #[arg(long, value_enum, default_value_t = MethodArg::Auto)]
    method: MethodArg,

    /// How to count moves
    #[arg(long, value_enum, default_value_t = MetricArg::Htm)]
    metric: MetricArg,

    /// Accept no solution longer than this
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,

    /// Let `auto` look this long, per state, for the shortest solution before it settles for a longer one
    #[arg(long, value_name = "MS")]
    time: Option<u64>,

    /// Solve at most this many lines of a file at once [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Show each stage and step with its explanation
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MethodArg {
    /// A brief search for the shortest solution, then the best method for the puzzle
    Auto,
    /// The fewest moves: any 2x2x2, or a light scramble of any puzzle
    Optimal,
    /// The 3x3x3 as a beginner learns it
    Layers,
    /// Any puzzle, one kind of piece after another
    General,
    // Scripts know this name, and are better told that it is missing than that it is misspelt.
    #[value(hide = true)]
    TwoPhase,
}

impl MethodArg {
    fn method(self) -> Result<Method, Failure> {
        match self {
            Self::Auto => Ok(Method::Auto),
            Self::Optimal => Ok(Method::Optimal),
            Self::Layers => Ok(Method::Layers),
            Self::General => Ok(Method::General),
            Self::TwoPhase => {
                Err(Failure::new("there is no two-phase method yet; use auto, optimal, layers or general"))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MetricArg {
    /// A twist of any angle is one move
    Htm,
    /// A half turn is two moves
    Qtm,
}

impl Solve {
    pub fn run(&self) -> Result<(), Failure> {
        let method = self.method.method()?;
        let puzzle = self.puzzle.build()?;
        if !method.applies_to(&puzzle) {
            return Err(Failure::new(SolveError::NotApplicable(method)));
        }
        let solver = Solver { options: self, puzzle, method };
        match self.scrambles.as_ref().or(self.states.as_ref()) {
            Some(path) => solver.solve_file(path),
            None => {
                let text = self.scramble.as_deref().or(self.state.as_deref()).unwrap_or_default();
                self.output.print(&progress::watch(|job| solver.solve_text(text, job))?)
            }
        }
    }
}

struct Solver<'a> {
    options: &'a Solve,
    puzzle: Puzzle,
    method: Method,
}

impl Solver<'_> {
    fn solve_file(&self, path: &Path) -> Result<(), Failure> {
        let text = input::read(path)?;
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.options.threads.map_or(cores, |threads| threads.min(cores));

        let (output, counter) = (&self.options.output, progress::counter(lines.len()));
        let mut failed = 0;
        let take = |index: usize, result: Result<Answer, Failure>| {
            counter.inc(1);
            match result {
                Ok(answer) => output.print(&answer),
                Err(failure) => {
                    failed += 1;
                    let (line, error) = (index + 1, failure.within_line());
                    counter.suspend(|| Output::complain(format_args!("line {line}: {error}")));
                    output.print(&BadLine { error, line })
                }
            }
        };
        let outcome = batch::in_order(&lines, threads, |line, job| self.solve_text(line, job), take);
        counter.finish_and_clear();
        outcome?;
        match failed {
            0 => Ok(()),
            _ => Err(Failure::new(format_args!("{failed} of {} lines could not be solved", lines.len()))),
        }
    }

    fn solve_text(&self, text: &str, job: &Job) -> Result<Answer, Failure> {
        let request = self.request(self.read_state(text)?);
        let solution = hypertwist_solve::solve(&self.puzzle, &request, job).map_err(Failure::new)?;
        Ok(Answer::new(&self.puzzle, &solution, request.metric, self.options.explain))
    }

    fn read_state(&self, text: &str) -> Result<State, Failure> {
        if self.options.scramble.is_some() || self.options.scrambles.is_some() {
            input::after_moves(&self.puzzle, &self.puzzle.solved(), text)
        } else {
            input::state(&self.puzzle, text)
        }
    }

    fn request(&self, state: State) -> Request {
        Request {
            method: self.method,
            metric: match self.options.metric {
                MetricArg::Htm => Metric::Half,
                MetricArg::Qtm => Metric::Quarter,
            },
            max_moves: self.options.max_moves,
            time: self.options.time.map(Duration::from_millis),
            cache: Some(hypertwist_record::Home::find().cache()),
            ..Request::new(state)
        }
    }
}
