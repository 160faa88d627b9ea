//! Sets up Bevy, in a window or on a page.

#[cfg(not(target_family = "wasm"))]
mod desktop;

use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::time::{TimeSystems, TimeUpdateStrategy};

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::open;

pub fn engine(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(Window { title: "Hypertwist".into(), ..window }),
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .add(|app: &mut App| _ = app.add_systems(First, read_the_clock.before(TimeSystems)))
}

/// Left to itself, Bevy dates a frame from the end of the one before, which may be long ago. A key that wakes
/// the game must be timed as it arrives.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}
