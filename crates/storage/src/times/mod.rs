//! Lists of times: their statistics, their file, and other programs' files.

mod all_lists;
mod charts;
mod cstimer;
mod exported;
mod file;
mod import;
mod journal;
mod json;
mod lines;
mod list;
mod list_info;
mod names;
mod score;
mod scoring;
mod solve;
mod statistics;
mod store;
mod table;
mod typed;

use hypertwist_puzzle::text::shorten;

pub use charts::{Histogram, TrendPoint};
pub use cstimer::{CSTIMER_ADVICE, to_cstimer};
pub use file::{FileList, TimesFile};
pub use import::Imported;
pub use list::{ListId, SolveId, TimeList};
pub use list_info::{ListInfo, SolveKind};
pub use names::UNKNOWN_PUZZLE;
pub use score::{Penalty, Score};
pub use scoring::Outcome;
pub use solve::{Replay, Solve};
pub use statistics::{Average, Best, Statistics};
pub use store::{Added, PersonalBest, Times};
pub use table::to_csv;
pub use typed::parse_time;

/// As in "1 time" and "2 times".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text in backticks, cut to a length that fits in a message.
fn quoted(text: &str) -> String {
    format!("`{}`", shorten(text).replace(char::is_control, " "))
}
