//! Draws scrambles in the background, since a random state takes a search.

use bevy::prelude::*;
use hypertwist_puzzle::Job;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_record::Scramble;

use crate::Phase;
use crate::action::{Action, Command};
use crate::loading::Loaded;
use crate::notice::Topic;
use crate::redraw::Redraw;
use crate::screen::Screen;
use crate::task::{Built, Running};
use crate::twisting::{self, Seeds, Twister};

pub fn plugin(app: &mut App) {
    app.init_resource::<Scrambling>();
    app.add_systems(Update, scramble.before(twisting::apply_actions).in_set(Phase::Apply));
}

#[derive(Resource, Default)]
pub struct Scrambling(Option<Running<Result<Scramble, String>>>);

impl Scrambling {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}

/// A scramble of `count` twists, or a full one.
pub fn draw((puzzle, seed, count): (Built, u64, Option<usize>), job: &Job) -> Result<Scramble, String> {
    let mut scrambler = Scrambler::new(seed);
    let twists = match count {
        Some(_) => scrambler.scramble(&puzzle, count).map_err(|error| error.to_string()),
        None => hypertwist_solve::scramble(&puzzle, &mut scrambler, job).map_err(|error| error.to_string()),
    };
    Ok(Scramble { twists: twists?, seed: Some(seed), full: count.is_none() })
}

fn scramble(
    mut actions: MessageReader<Action>,
    mut loaded: MessageReader<Loaded>,
    mut scrambling: ResMut<Scrambling>,
    mut twister: Twister,
    (mut seeds, screen): (ResMut<Seeds>, Res<Screen>),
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
        scrambling.0 = Some(Running::apart((Built::of(&twister.session), seeds.next(), count), draw));
    }
    match Running::finish(&mut scrambling.0, &mut redraw) {
        Some(Ok(drawn)) => {
            // In the Timer a solve is left by giving it up.
            let was_under_way = twister.session.is_under_way() && *screen == Screen::Play;
            twister.scramble(drawn);
            twister.offer_undo(was_under_way, "A new scramble has taken the place of your solve.");
        }
        Some(Err(message)) => twister.notice.show(Topic::Play, message),
        None => {}
    }
}
