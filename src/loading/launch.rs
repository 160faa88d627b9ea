//! What the command line asks the game to open.

use hypertwist_cli::Launch;
use hypertwist_puzzle::catalogue::{LoadError, Source};

use super::files::open;
use super::usual_puzzle;
use crate::action::Action;

/// A file with a mistake still opens the game, which then follows its edits.
pub fn requested(launch: &Launch) -> Result<Option<Action>, LoadError> {
    let other_than_a_puzzle = |action: &Action| !matches!(action, Action::Open(_));
    if let Some(action) = launch.file.clone().map(open).filter(other_than_a_puzzle) {
        return Ok(Some(action));
    }
    let named =
        launch.file.as_ref().map(|path| path.to_string_lossy().into_owned()).or(launch.puzzle.clone());
    let Some(named) = named.or_else(|| (!launch.params.is_empty()).then(|| usual_puzzle().id())) else {
        return Ok(None);
    };
    match Source::find(&named, &launch.params) {
        Ok(source) => Ok(Some(Action::Load(source))),
        Err(LoadError::Mistake { path, .. }) => Ok(Some(Action::Open(path))),
        Err(error) => Err(error),
    }
}
