//! When the twists of a replay come.

use std::time::Duration;

/// So many twists with one time were pasted or read from a log, and not made at that pace.
const MOST_IN_AN_INSTANT: usize = 6;

pub struct Schedule {
    /// When each was made.
    made: Vec<Duration>,
    /// When each is played. This is later, once twists with no times of their own have been spread out.
    pub due: Vec<Duration>,
    pub now: Duration,
}

impl Schedule {
    pub fn new(made: Vec<Duration>, twist_seconds: f32) -> Self {
        let (mut due, mut delay) = (Vec::with_capacity(made.len()), Duration::ZERO);
        for instant in made.chunk_by(PartialEq::eq) {
            let is_untimed = instant.len() >= MOST_IN_AN_INSTANT || instant.len() == made.len();
            let gap = Duration::from_secs_f32(if is_untimed { twist_seconds } else { 0.0 });
            due.extend((0..instant.len() as u32).map(|index| instant[0] + delay + gap * index));
            delay += gap * (instant.len() as u32 - 1);
        }
        Self { made, due, now: Duration::ZERO }
    }

    /// What the solve's clock showed, after this many twists; nothing if the solve has no times.
    pub fn clock(&self, position: usize) -> Option<Duration> {
        let end = *self.made.last().filter(|end| !end.is_zero())?;
        let since = |last: usize| self.made[last] + self.now.saturating_sub(self.due[last]);
        Some(
            position
                .checked_sub(1)
                .map_or(Duration::ZERO, since)
                .min(*self.made.get(position).unwrap_or(&end)),
        )
    }
}
