//! The game without a window, for `benches/frame.rs`.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use hypertwist_puzzle::catalogue::PuzzleSource;

use crate::animation::Queue;
use crate::modes::free_play::{FREE_PLAY, Open};
use crate::projection::Stage;
use crate::session::{Mode, Session};
use crate::twisting::Edit;

/// Each call runs one frame at 60 a second, with the pointer on the puzzle and one twist following another.
pub fn frames_in_mid_twist(id: &str, home: &Path) -> impl FnMut() + use<> {
    let mut app = App::new();
    super::add_rules(app.add_plugins((MinimalPlugins, StatesPlugin)), hypertwist_storage::DataDir::at(home));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.world_mut().trigger(Open::puzzle(PuzzleSource::find(id, &[]).expect("a built-in puzzle")));
    while *app.world().resource::<State<Mode>>() != FREE_PLAY {
        app.update();
    }
    let pointer =
        CursorMoved { window: Entity::PLACEHOLDER, position: Stage::default().solid.center(), delta: None };
    app.world_mut().write_message(WindowEvent::from(pointer));
    let twists = app.world().resource::<Session>().puzzle.basic_twists().to_vec();
    let mut twists = twists.into_iter().step_by(7).cycle();
    move || {
        if app.world().resource::<Queue>().is_idle() {
            app.world_mut().trigger(Edit::Named(twists.next().into_iter().collect()));
            app.world_mut().flush();
        }
        app.update();
    }
}
