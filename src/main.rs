//! Runs a subcommand, or else the game.

use std::process::ExitCode;

use hypertwist_cli::Outcome;

fn main() -> ExitCode {
    match hypertwist_cli::run() {
        Outcome::Exit(code) => code,
        #[cfg(feature = "game")]
        Outcome::Play(launch) => hypertwist::play(&launch),
        #[cfg(not(feature = "game"))]
        Outcome::Play(_) => {
            eprintln!("error: this build has no game, only the subcommands; `hypertwist --help` lists them");
            ExitCode::from(2)
        }
    }
}
