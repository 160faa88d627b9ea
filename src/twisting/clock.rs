//! A solve's own clock. It runs only while the player can see the puzzle.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// By the player. The colours are hidden meanwhile.
    pub paused: bool,
    now: Duration,
    /// What this clock and the real one read when it last started.
    started: Option<(Duration, Duration)>,
}

impl Clock {
    pub fn stopped_at(now: Duration) -> Self {
        Self { paused: false, now, started: None }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub(super) fn stop(&mut self) {
        self.started = None;
    }

    /// Catches up with the real clock, and from then on runs if the puzzle is in sight.
    pub(super) fn read(&mut self, real: Duration, in_sight: bool) {
        self.now = self.started.map_or(self.now, |(own, then)| own + (real - then));
        self.started = (in_sight && !self.paused).then(|| self.started.unwrap_or((self.now, real)));
    }
}
