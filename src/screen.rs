//! Which of the game's places the player is in.

use bevy::prelude::*;

use crate::Phase;
use crate::action::Action;
use crate::notice::{Notice, Topic};
use crate::timer;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>().add_systems(Update, go.in_set(Phase::Load));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// Free play, a challenge or a lesson, as the activity says.
    #[default]
    Play,
    /// Free play, beside its list of times.
    Timer,
    /// The timer for a real puzzle.
    Stopwatch,
    Home,
    Puzzles,
    Challenges,
    Lessons,
}

impl Screen {
    /// Whether the puzzle in play is on the stage, and takes input.
    pub fn shows_puzzle(self) -> bool {
        matches!(self, Self::Play | Self::Timer)
    }
}

pub fn go(mut actions: MessageReader<Action>, mut screen: ResMut<Screen>, mut notice: ResMut<Notice>) {
    for action in actions.read() {
        match action {
            Action::Go(to) => {
                *screen = *to;
                notice.clear(Topic::Undoable);
            }
            Action::Timer(timer::Request::Import(_)) if *screen != Screen::Timer => {
                *screen = Screen::Stopwatch
            }
            Action::Load(_)
            | Action::Open(_)
            | Action::OpenSolve(_)
            | Action::Resume(_)
            | Action::Begin(_)
            | Action::BeginAfresh(_)
            | Action::Continue => *screen = Screen::Play,
            Action::OpenChallenges(_) => *screen = Screen::Challenges,
            _ => {}
        }
    }
}
