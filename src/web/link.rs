//! What the page's address asks for: `?puzzle=…&scramble=…&solution=…`.

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::text::shorten;
use hypertwist_recon::Draft;

use crate::Phase;
use crate::action::Action;
use crate::loading::Loaded;
use crate::notice::{Notice, Topic};
use crate::studio;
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
        if let Some(solution) = solution {
            let draft =
                Draft { puzzle: source.id(), scramble: scramble.unwrap_or_default(), solution, ..default() };
            // As text, so that it meets the limits of any other draft.
            return Some(studio::Request::Read(draft.to_ron()).into());
        }
        if let Some(text) = scramble {
            let is_due = resource_exists::<Scramble>.and_then(on_message::<Loaded>);
            app.insert_resource(Scramble(text))
                .add_systems(Update, mix.run_if(is_due).in_set(Phase::Present));
        }
        Some(Action::Load(source))
    }
}

/// It can be read only once its puzzle is built.
#[derive(Resource)]
struct Scramble(String);

fn mix(
    mut commands: Commands,
    (scramble, session): (Res<Scramble>, Res<Session>),
    mut actions: MessageWriter<Action>,
    mut notice: ResMut<Notice>,
) {
    commands.remove_resource::<Scramble>();
    match session.puzzle.parse_moves(&scramble.0) {
        Ok(twists) => _ = actions.write(Action::ScrambleFromLink(twists)),
        Err(error) => notice.show(Topic::Play, format!("In the link's scramble, {error}")),
    }
}
