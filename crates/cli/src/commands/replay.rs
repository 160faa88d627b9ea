//! `hypertwist replay`

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::failure::Failure;
use crate::input;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Replay {
    /// A .twist save, a MagicCube4D .log or a Hyperspeedcube .hsc; - is standard input
    file: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Replay {
    pub fn run(&self) -> Result<(), Failure> {
        let history = input::solve(&self.file)?.history;
        let (puzzle, state, attempt) = (history.puzzle(), history.state(), history.attempt());
        self.output.print(&Replayed {
            puzzle: puzzle.id(),
            twists: attempt.twists.iter().filter(|&&(twist, _)| !puzzle.is_rotation(twist)).count(),
            solved: puzzle.is_solved(state),
            state: puzzle.print_state(state),
            faces: puzzle.face_counts(state),
            name: puzzle.name(),
            scramble: attempt.scramble.map(|scramble| scramble.twists.len()),
        })
    }
}

#[derive(Serialize)]
struct Replayed<'a> {
    puzzle: &'a str,
    twists: usize,
    solved: bool,
    state: String,
    faces: Vec<Vec<usize>>,
    #[serde(skip)]
    name: &'a str,
    #[serde(skip)]
    scramble: Option<usize>,
}

impl fmt::Display for Replayed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} ({})", self.name, self.puzzle)?;
        if let Some(length) = self.scramble {
            writeln!(f, "  scramble  {length}")?;
        }
        writeln!(f, "  twists    {}", self.twists)?;
        write!(f, "  solved    {}", if self.solved { "yes" } else { "no" })
    }
}
