//! `hypertwist completions`

use std::io::{self, Write};

use clap::CommandFactory;

use crate::args::Args;
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub struct Completions {
    shell: Shell,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Completions {
    pub fn run(&self) -> Result<(), Failure> {
        let shell = match self.shell {
            Shell::Bash => clap_complete::Shell::Bash,
            Shell::Zsh => clap_complete::Shell::Zsh,
            Shell::Fish => clap_complete::Shell::Fish,
        };
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "hypertwist", &mut script);
        io::stdout().write_all(&script).map_err(Failure::writing)
    }
}
