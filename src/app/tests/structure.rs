//! The rules of `docs/architecture.md` that the compiler does not enforce.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};

use super::*;

#[test]
fn no_two_systems_that_share_data_run_in_an_undecided_order() {
    let (mut app, home) = (App::new(), tempfile::tempdir().unwrap());
    crate::app::add_rules(app.add_plugins((MinimalPlugins, StatesPlugin)), DataDir::at(home.path()));
    app.configure_schedules(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    app.update();
    app.world_mut().run_schedule(crate::ui::Panels);
}
