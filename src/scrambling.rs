//! Draws scrambles on the async pool, since a random state takes a search.

use bevy::prelude::*;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Job, Puzzle, Twist};

use crate::Phase;
use crate::action::{Action, Command};
use crate::loading::Loaded;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::task::Running;
use crate::twisting::{self, Seeds, Twister};

pub fn plugin(app: &mut App) {
    app.init_resource::<Scrambling>();
    app.add_systems(Update, scramble.before(twisting::apply_actions).in_set(Phase::Apply));
}

#[derive(Resource, Default)]
pub struct Scrambling(Option<Running<Result<Drawn, String>>>);

impl Scrambling {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}

pub struct Drawn {
    pub twists: Vec<Twist>,
    pub seed: u64,
    pub full: bool,
}

/// A scramble of `count` twists, or a full one.
pub fn draw(puzzle: &Puzzle, seed: u64, count: Option<usize>, job: &Job) -> Result<Drawn, String> {
    let mut scrambler = Scrambler::new(seed);
    let twists = match count {
        Some(_) => scrambler.scramble(puzzle, count).map_err(|error| error.to_string()),
        None => hypertwist_solve::scramble(puzzle, &mut scrambler, job).map_err(|error| error.to_string()),
    };
    Ok(Drawn { twists: twists?, seed, full: count.is_none() })
}

fn scramble(
    mut actions: MessageReader<Action>,
    mut loaded: MessageReader<Loaded>,
    mut scrambling: ResMut<Scrambling>,
    mut twister: Twister,
    mut seeds: ResMut<Seeds>,
    mut redraw: ResMut<Redraw>,
) {
    if loaded.read().count() > 0 {
        scrambling.0 = None;
    }
    for action in actions.read() {
        let count = match *action {
            Action::Command(Command::Scramble) => None,
            Action::ScrambleLightly(count) => Some(count),
            Action::Command(Command::Reset | Command::Undo) => {
                scrambling.0 = None;
                continue;
            }
            _ => continue,
        };
        let (puzzle, seed) = (twister.session.puzzle.clone(), seeds.next());
        scrambling.0 = Some(Running::start(move |job| draw(&puzzle, seed, count, job)));
    }
    match Running::finish(&mut scrambling.0, &mut redraw) {
        Some(Ok(drawn)) => twister.scramble(drawn),
        Some(Err(message)) => twister.notice.show(Topic::Play, message),
        None => {}
    }
}
