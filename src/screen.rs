//! Which of the game's places the player is in.

use bevy::prelude::*;

use crate::Phase;
use crate::action::Action;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>().add_systems(Update, go.in_set(Phase::Load));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// Free play, a challenge or a lesson, as the activity says.
    #[default]
    Play,
    Home,
    Puzzles,
    Challenges,
    Lessons,
}

impl Screen {
    /// Whether the puzzle in play is on the stage, and takes input.
    pub fn shows_puzzle(self) -> bool {
        self == Self::Play
    }
}

pub fn go(mut actions: MessageReader<Action>, mut screen: ResMut<Screen>) {
    for action in actions.read() {
        match action {
            Action::Go(to) => *screen = *to,
            Action::Load(_) | Action::Open(_) | Action::Begin(_) | Action::Continue => *screen = Screen::Play,
            Action::OpenChallenges(_) => *screen = Screen::Challenges,
            _ => {}
        }
    }
}
