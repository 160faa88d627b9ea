//! Lists of times: their statistics, their file, and other programs' files.

mod book;
mod charts;
mod cstimer;
mod csv;
mod file;
mod import;
mod journal;
mod lines;
mod list;
mod score;
mod solve;
mod statistics;
mod store;
mod typed;

use hypertwist_puzzle::text::shorten;

pub use charts::{Histogram, TrendPoint};
pub use cstimer::{CSTIMER_WARNING, to_cstimer};
pub use csv::to_csv;
pub use file::{FileList, LARGEST_FILE, TimesFile};
pub use import::Imported;
pub use list::{Heading, Kind, List, ListId, SolveId};
pub use score::{Penalty, Score};
pub use solve::{Replay, Solve};
pub use statistics::{Best, Measure, Statistics};
pub use store::{Added, PersonalBest, Times};
pub use typed::parse_time;

/// As in "1 time" and "2 times".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text in backticks, cut to a length that fits in a message.
fn quoted(text: &str) -> String {
    format!("`{}`", shorten(text).replace(char::is_control, " "))
}
