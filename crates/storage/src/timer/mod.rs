//! Timing a solve. Every `now` is a reading of one monotonic clock, taken as the input arrived.

mod inspection;
mod stopwatch;

pub use inspection::{Countdown, Inspection, Warning};
pub use stopwatch::{ArmState, Finish, Reading, Stopwatch};
