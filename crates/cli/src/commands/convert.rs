//! `hypertwist convert`

use std::path::PathBuf;

use hypertwist_record::files;

use crate::failure::Failure;
use crate::input;

#[derive(Debug, clap::Args)]
pub struct Convert {
    /// A .twist save, a MagicCube4D .log or a Hyperspeedcube .hsc; - is standard input
    #[arg(value_name = "IN")]
    from: PathBuf,

    /// The file to write: its name ends in .twist, or in .log for MagicCube4D
    #[arg(value_name = "OUT")]
    to: PathBuf,
}

impl Convert {
    pub fn run(&self) -> Result<(), Failure> {
        Ok(files::write(&input::solve(&self.from)?, &self.to)?)
    }
}
