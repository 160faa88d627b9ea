//! The order of the game's systems.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};

use super::*;

#[test]
fn no_two_systems_that_share_data_run_in_an_undecided_order() {
    let home = tempfile::tempdir().unwrap();
    let mut app = headless::start(home.path(), Wanted::Nothing);
    app.configure_schedules(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    app.update();
    app.world_mut().run_schedule(crate::ui::Panels);
}
