//! The fifteen seconds that a solver may look before the first twist.

use std::fmt;
use std::time::Duration;

use crate::times::Penalty;

const FREE: Duration = Duration::from_secs(15);
const LONGEST: Duration = Duration::from_secs(17);

/// One inspection. Its penalty goes with it, so none can outlive a cancelled solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inspection {
    began: Duration,
    announced: Option<Warning>,
}

/// What a judge calls out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// "Eight seconds."
    Eight,
    /// "Twelve seconds."
    Twelve,
}

/// An inspection at one instant. It displays as `15` down to `1`, then `+2`, then `DNF`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// Free seconds, rounded up.
    pub seconds_left: u64,
    /// The latest warning that is due.
    pub warning: Option<Warning>,
    /// What a solve that starts now gets.
    pub penalty: Penalty,
}

impl Inspection {
    /// Begins to count.
    pub fn begin(now: Duration) -> Self {
        Self { began: now, announced: None }
    }

    /// How things stand.
    pub fn at(&self, now: Duration) -> Countdown {
        let elapsed = now.saturating_sub(self.began);
        let warning = match elapsed.as_secs() {
            ..8 => None,
            8..12 => Some(Warning::Eight),
            12.. => Some(Warning::Twelve),
        };
        let penalty = match elapsed {
            _ if elapsed >= LONGEST => Penalty::Dnf,
            _ if elapsed >= FREE => Penalty::PLUS_TWO,
            _ => Penalty::None,
        };
        Countdown { seconds_left: FREE.as_secs().saturating_sub(elapsed.as_secs()), warning, penalty }
    }

    /// Gives each warning once, for a sound.
    pub fn take_warning(&mut self, now: Duration) -> Option<Warning> {
        let due = self.at(now).warning.filter(|&due| self.announced != Some(due))?;
        self.announced = Some(due);
        Some(due)
    }
}

impl fmt::Display for Countdown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.penalty {
            Penalty::None => self.seconds_left.fmt(f),
            penalty => penalty.fmt(f),
        }
    }
}
