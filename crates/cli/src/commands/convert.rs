//! `hypertwist convert`

use std::io::ErrorKind;
use std::path::PathBuf;

use hypertwist_storage::{create_atomically, files, write_atomically};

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

    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl Convert {
    pub fn run(&self) -> Result<(), Failure> {
        let (text, name) = (files::to_text(&input::solve(&self.from)?, &self.to)?, self.to.display());
        let write = if self.force { write_atomically } else { create_atomically };
        write(&self.to, text).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::new(format_args!(
                "{name} already exists; choose another name, or add --force to replace it"
            )),
            _ => Failure::new(format_args!("{name} cannot be saved: {error}")),
        })
    }
}
