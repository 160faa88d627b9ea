//! The subcommands, one to a file.

mod apply;
mod challenges;
mod check;
mod info;
mod list;
mod recon;
mod scramble;
mod solve;

use crate::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the built-in puzzles
    List(list::List),
    /// Describe a puzzle
    Info(info::Info),
    /// Make moves and print the state
    Apply(apply::Apply),
    /// Print scrambles
    Scramble(scramble::Scramble),
    /// Solve a puzzle from its colours
    Solve(solve::Solve),
    /// Say what is wrong with a puzzle or challenge file, or that it is fine
    Check(check::Check),
    /// List the challenges, each with a shortest solution
    Challenges(challenges::Challenges),
    /// Name the steps of a written solve, suggest the next, and draw it
    Recon(recon::Reconstruct),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Self::List(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Apply(command) => command.run(),
            Self::Scramble(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Challenges(command) => command.run(),
            Self::Recon(command) => command.run(),
        }
    }
}
