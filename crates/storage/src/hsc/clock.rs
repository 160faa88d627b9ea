//! The time that a log has been open, from the dates and durations on its events.

use std::time::Duration;

use jiff::Timestamp;

#[derive(Default)]
pub(super) struct Clock {
    elapsed: Duration,
    /// The date that goes with `elapsed`, unless the program has been closed since.
    date: Option<Timestamp>,
}

impl Clock {
    /// Moves on to an event, and gives its time if it states one. The clock never runs backwards.
    pub fn read(&mut self, date: Option<Timestamp>, duration: Option<Duration>) -> Option<Duration> {
        let passed = date.zip(self.date).and_then(|(now, then)| now.duration_since(then).try_into().ok());
        let by_date = self.elapsed.saturating_add(passed.unwrap_or_default());
        self.elapsed = duration.unwrap_or(by_date).max(self.elapsed);
        self.date = date.or(self.date.filter(|_| duration.is_none()));
        (date.is_some() || duration.is_some()).then_some(self.elapsed)
    }

    /// Time does not count between this and the next date.
    pub fn stop(&mut self) {
        self.date = None;
    }
}

/// Spreads the events that have no time evenly between those that have one.
pub(super) fn spread(times: &[Option<Duration>]) -> Vec<Duration> {
    let mut spread: Vec<Duration> = Vec::with_capacity(times.len());
    for run in times.split_inclusive(Option::is_some) {
        let from = spread.last().copied().unwrap_or_default();
        let step = run[run.len() - 1].unwrap_or(from).saturating_sub(from) / run.len() as u32;
        spread.extend(run.iter().zip(1..).map(|(time, steps)| time.unwrap_or(from + step * steps)));
    }
    spread
}
