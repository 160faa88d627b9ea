//! Hypertwist: the subcommands, or else the game.

use std::process::ExitCode;

use hypertwist_cli::Outcome;

fn main() -> ExitCode {
    match hypertwist_cli::run() {
        Outcome::Exit(status) => status,
        Outcome::Play(_) => {
            eprintln!("This build has no game. `hypertwist --help` lists the subcommands.");
            ExitCode::FAILURE
        }
    }
}
