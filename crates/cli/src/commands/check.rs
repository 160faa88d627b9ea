//! `hypertwist check`

use std::fmt;
use std::path::PathBuf;

use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::limits;
use serde::Serialize;

use super::info::Summary;
use crate::args::FamilyArgs;
use crate::failure::Failure;
use crate::output::Output;
use crate::{input, progress};

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The puzzle file; - is standard input
    file: PathBuf,
    #[command(flatten)]
    family: FamilyArgs,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(&self) -> Result<(), Failure> {
        let source = if input::is_stdin(&self.file) {
            Source::from_text(
                &input::read_at_most(&self.file, limits::PUZZLE_FILE_BYTES)?,
                input::STDIN_LABEL,
            )?
        } else {
            Source::open(&self.file)?
        };
        let source = source.with_params(&self.family.params)?;
        let puzzle = progress::watch(|job| source.build(job))?;
        self.output.print(&Fine(Summary::of(&puzzle)))
    }
}

#[derive(Serialize)]
struct Fine<'a>(Summary<'a>);

impl fmt::Display for Fine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The file is fine: {}", self.0)
    }
}
