//! A solve's own clock. It runs only while the player can see the puzzle.

use std::time::Duration;

use bevy::prelude::*;

use super::Session;
use super::command::Command;
use super::mode::{Permission, Place, allowed};
use crate::platform::Phase;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_time.in_set(Phase::Clock))
        .add_observer(pause.run_if(allowed(Permission::Timeline)));
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Whether the player has paused it. The colours are hidden meanwhile.
    pub paused: bool,
    now: Duration,
    /// What this clock and the real one read when it last started.
    started: Option<(Duration, Duration)>,
}

impl Clock {
    pub fn stopped_at(now: Duration) -> Self {
        Self { paused: false, now, started: None }
    }

    pub fn stopped(self) -> Self {
        Self { started: None, ..self }
    }

    pub fn now(&self) -> Duration {
        self.now
    }
}

/// Takes the difference between two readings, since a sum of frames would drift.
fn keep_time(mut clock: ResMut<Clock>, place: Place, time: Res<Time<Real>>) {
    let runs = place.shows_puzzle() && !clock.paused;
    clock.now = clock.started.map_or(clock.now, |(own, then)| own + (time.elapsed() - then));
    clock.started = runs.then(|| clock.started.unwrap_or((clock.now, time.elapsed())));
}

fn pause(command: On<Command>, mut clock: ResMut<Clock>, session: Res<Session>, time: Res<Time<Real>>) {
    if *command == Command::Pause && session.is_under_way() {
        clock.started = clock.paused.then_some((clock.now, time.elapsed()));
        clock.paused = !clock.paused;
    }
}
