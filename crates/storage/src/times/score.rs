//! Results as a competition records them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// From here on, results are in whole seconds.
const TEN_MINUTES: u64 = 600_000;
/// Over thirty years. Longer times are refused, so that sums cannot overflow.
pub(super) const LONGEST_MS: u64 = 1_000_000_000_000;

/// What a judge adds to a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Penalty {
    /// A clean solve.
    #[default]
    None,
    /// Milliseconds to add: 2,000 for each +2.
    PlusMs(u32),
    /// Did not finish.
    Dnf,
}

impl Penalty {
    /// One +2.
    pub const PLUS_TWO: Self = Self::PlusMs(2000);

    pub(super) fn adding(ms: u32) -> Self {
        if ms == 0 { Self::None } else { Self::PlusMs(ms) }
    }

    /// Nothing for a DNF.
    pub(super) fn added_ms(self) -> Option<u32> {
        match self {
            Self::None => Some(0),
            Self::PlusMs(ms) => Some(ms),
            Self::Dnf => None,
        }
    }

    /// Both penalties together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        self.added_ms().zip(other.added_ms()).map_or(Self::Dnf, |(a, b)| Self::adding(a.saturating_add(b)))
    }

    /// The result of a solve that took `ms`.
    pub fn score(self, ms: u64) -> Score {
        self.added_ms().map_or(Score::Dnf, |added| Score::single(ms + u64::from(added)))
    }

    pub(super) fn is_none(&self) -> bool {
        *self == Self::None
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::None => f.pad(""),
            Self::PlusMs(ms) => f.pad(&format!("+{}", f64::from(ms) / 1000.0)),
            Self::Dnf => f.pad("DNF"),
        }
    }
}

/// A single or an average. Less is better, and a DNF is worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    /// Milliseconds, already cut or rounded.
    Time(u64),
    /// Did not finish.
    Dnf,
}

impl Score {
    /// Cut down to hundredths, or from ten minutes to seconds.
    pub fn single(ms: u64) -> Self {
        Self::Time(ms - ms % precision(ms))
    }

    /// The mean of `count` times, rounded to hundredths, or from ten minutes to seconds.
    pub(super) fn average(total_ms: u128, count: usize) -> Self {
        let count = count as u128;
        let step = u128::from(precision((total_ms / count) as u64));
        Self::Time(((total_ms + count * step / 2) / (count * step) * step) as u64)
    }

    /// Nothing for a DNF.
    pub fn ms(self) -> Option<u64> {
        match self {
            Self::Time(ms) => Some(ms),
            Self::Dnf => None,
        }
    }
}

fn precision(ms: u64) -> u64 {
    if ms < TEN_MINUTES { 10 } else { 1000 }
}

/// As in `9.50`, `1:02.50`, `12:34`, `1:02:03` and `2d 03:04:05`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Time(ms) = *self else { return f.pad("DNF") };
        let (hundredths, seconds) = (ms / 10 % 100, ms / 1000 % 60);
        f.pad(&match (ms / 86_400_000, ms / 3_600_000 % 24, ms / 60_000 % 60) {
            (0, 0, 0) => format!("{seconds}.{hundredths:02}"),
            (0, 0, minutes) if ms < TEN_MINUTES => format!("{minutes}:{seconds:02}.{hundredths:02}"),
            (0, 0, minutes) => format!("{minutes}:{seconds:02}"),
            (0, hours, minutes) => format!("{hours}:{minutes:02}:{seconds:02}"),
            (days, hours, minutes) => format!("{days}d {hours:02}:{minutes:02}:{seconds:02}"),
        })
    }
}
