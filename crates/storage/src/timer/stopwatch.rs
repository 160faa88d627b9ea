//! The timer for a real cube: hold the start key, release it to start, and press any key to stop.

use std::fmt;
use std::time::Duration;

use super::{Countdown, Inspection, Warning};
use crate::times::{Penalty, Score, Solve};

/// A timer that is driven by key presses and knows no clock of its own.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    /// Whether a tap begins an inspection before each solve.
    pub inspects: bool,
    /// How long the start key must be held before releasing it starts the clock.
    pub hold: Duration,
    phase: Phase,
    key: Key,
}

#[derive(Clone, Debug)]
enum Phase {
    Idle(Option<Score>),
    Inspecting(Inspection),
    Running { began: Duration, penalty: Penalty },
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Up,
    HeldSince(Duration),
    /// Still down after a stop or a cancel, so that its release must start nothing.
    Ignored,
}

/// What releasing the start key would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmState {
    /// It is not held.
    Free,
    /// Nothing yet: it has not been held long enough.
    Holding,
    /// Start the inspection or the clock.
    Armed,
}

/// What the timer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// At rest, with the result of the solve that has just ended.
    Idle(Option<Score>),
    /// Counting down.
    Inspecting(Countdown),
    /// Counting up.
    Running(Duration),
}

/// A solve that was timed to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Without the penalty.
    pub time: Duration,
    /// From the inspection.
    pub penalty: Penalty,
}

impl Finish {
    /// The entry for a list.
    pub fn into_solve(self, scramble: &str) -> Solve {
        Solve { penalty: self.penalty, ..Solve::just_ended(self.time, scramble) }
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { inspects: false, hold: Duration::from_millis(300), phase: Phase::Idle(None), key: Key::Up }
    }
}

impl Stopwatch {
    /// The start key went down. Repeats of a held key change nothing.
    pub fn press(&mut self, now: Duration) -> Option<Finish> {
        let Key::Up = self.key else { return None };
        let finish = self.stop(now);
        self.key = if finish.is_some() { Key::Ignored } else { Key::HeldSince(now) };
        finish
    }

    /// The start key came up.
    pub fn release(&mut self, now: Duration) {
        let armed = self.arm_state(now) == ArmState::Armed;
        self.let_go();
        let start = |penalty| Phase::Running { began: now, penalty };
        self.phase = match self.phase {
            Phase::Idle(_) if armed && self.inspects => Phase::Inspecting(Inspection::begin(now)),
            Phase::Idle(_) if armed => start(Penalty::None),
            Phase::Inspecting(inspection) if armed => start(inspection.at(now).penalty),
            _ => return,
        };
    }

    /// Any other key went down: stops the clock if it runs.
    pub fn stop(&mut self, now: Duration) -> Option<Finish> {
        let Phase::Running { began, penalty } = self.phase else { return None };
        let finish = Finish { time: now.saturating_sub(began), penalty };
        self.phase = Phase::Idle(Some(penalty.score(finish.time.as_millis() as u64)));
        Some(finish)
    }

    /// Drops the inspection or the solve, and shows zero.
    pub fn cancel(&mut self) {
        self.phase = Phase::Idle(None);
        if let Key::HeldSince(_) = self.key {
            self.key = Key::Ignored;
        }
    }

    /// Forgets that the start key is down, as when the window loses the keyboard. A running clock runs on.
    pub fn let_go(&mut self) {
        self.key = Key::Up;
    }

    /// The state of the start key, for the colour of the digits.
    pub fn arm_state(&self, now: Duration) -> ArmState {
        let Key::HeldSince(since) = self.key else { return ArmState::Free };
        let tap_is_enough = self.inspects && matches!(self.phase, Phase::Idle(_));
        if tap_is_enough || now.saturating_sub(since) >= self.hold {
            ArmState::Armed
        } else {
            ArmState::Holding
        }
    }

    /// What to show.
    pub fn reading(&self, now: Duration) -> Reading {
        match &self.phase {
            Phase::Idle(_) if self.arm_state(now) == ArmState::Armed => Reading::Idle(None),
            Phase::Idle(last) => Reading::Idle(*last),
            Phase::Inspecting(inspection) => Reading::Inspecting(inspection.at(now)),
            Phase::Running { began, .. } => Reading::Running(now.saturating_sub(*began)),
        }
    }

    /// Whether the display changes with time alone, and so needs frames.
    pub fn is_live(&self) -> bool {
        !matches!(self.phase, Phase::Idle(_)) || matches!(self.key, Key::HeldSince(_))
    }

    /// Gives each of the inspection's warnings once.
    pub fn take_warning(&mut self, now: Duration) -> Option<Warning> {
        let Phase::Inspecting(inspection) = &mut self.phase else { return None };
        inspection.take_warning(now)
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Idle(last) => last.unwrap_or(Score::Time(0)).fmt(f),
            Self::Inspecting(countdown) => countdown.fmt(f),
            Self::Running(time) => Score::single(time.as_millis() as u64).fmt(f),
        }
    }
}
