//! The order of the game's systems.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};

use super::*;

#[test]
fn no_two_systems_that_share_data_run_in_an_undecided_order() {
    let home = tempfile::tempdir().unwrap();
    let mut app = headless::start(home.path(), Wanted::Nothing);
    app.configure_schedules(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    let mut labels: Vec<_> = app.world().resource::<Schedules>().iter().map(|(_, it)| it.label()).collect();
    // Bevy's own systems for changing state have no order among themselves.
    labels.retain(|&label| label != StateTransition.intern());
    assert!(labels.contains(&Update.intern()) && labels.contains(&crate::ui::Panels.intern()));
    let mut problems = String::new();
    for label in labels {
        app.world_mut().schedule_scope(label, |world, schedule| {
            problems.extend(
                schedule.initialize(world).err().map(|error| error.to_string(schedule.graph(), world)),
            );
        });
    }
    assert!(problems.is_empty(), "{problems}");
}
