//! What the page's address asks for: `?puzzle=…&scramble=…&solution=…`.

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::text::shorten;

use crate::Phase;
use crate::action::Action;
use crate::loading::Loaded;
use crate::notice::{Notice, Topic};
use crate::twisting::Session;

pub struct Link {
    pub puzzle: Option<String>,
    pub scramble: Option<String>,
    pub solution: Option<String>,
}

impl Link {
    /// The action to open the game on, if the address asks for anything.
    pub fn follow(self, app: &mut App) -> Option<Action> {
        let Self { puzzle, scramble, solution } = self;
        let id = puzzle.or_else(|| scramble.as_ref().or(solution.as_ref()).map(|_| "3x3x3".to_owned()))?;
        let Ok(source) = Source::find(&id, &[]) else {
            let message = format!("The link's puzzle, `{}`, is not here.", shorten(&id));
            app.world_mut().resource_mut::<Notice>().show(Topic::File, message);
            return Some(Action::Continue);
        };
        app.insert_resource(Moves { scramble, solution });
        let is_due = resource_exists::<Moves>.and_then(on_message::<Loaded>);
        app.add_systems(Update, play_moves.run_if(is_due).in_set(Phase::Present));
        Some(Action::Load(source))
    }
}

/// They can be read only once their puzzle is built.
#[derive(Resource)]
struct Moves {
    scramble: Option<String>,
    solution: Option<String>,
}

fn play_moves(
    mut commands: Commands,
    moves: Res<Moves>,
    session: Res<Session>,
    mut actions: MessageWriter<Action>,
    mut notice: ResMut<Notice>,
) {
    commands.remove_resource::<Moves>();
    let parts: [(_, _, fn(_) -> _); 2] =
        [("scramble", &moves.scramble, Action::ScrambleWith), ("solution", &moves.solution, Action::Named)];
    for (part, text, action) in parts {
        match text.as_ref().map(|text| session.puzzle.parse_moves(text)) {
            Some(Ok(twists)) => _ = actions.write(action(twists)),
            Some(Err(error)) => return notice.show(Topic::Play, format!("In the link's {part}, {error}")),
            None => {}
        }
    }
}
