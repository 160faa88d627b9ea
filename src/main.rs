//! Runs a subcommand, or else the game.

#[cfg(target_family = "wasm")]
fn main() {
    hypertwist::app::load();
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use hypertwist_cli::Outcome;

    match hypertwist_cli::run() {
        Outcome::Exit(code) => code,
        #[cfg(feature = "game")]
        Outcome::Play(launch) => hypertwist::app::play(&launch),
        #[cfg(not(feature = "game"))]
        Outcome::Play(_) => {
            eprintln!("error: this build has no game, only the subcommands; `hypertwist --help` lists them");
            std::process::ExitCode::from(2)
        }
    }
}
