//! Times that are typed in, by people with a timer of their own.

use std::time::Duration;

use hypertwist_puzzle::duration;

use super::score::LONGEST_MS;
use super::{Penalty, quoted};

/// Reads `12.34`, `1:02.5`, `12.34+2`, `14.34+`, `DNF` or `DNF(12.34)`: the time on the clock, and the penalty.
pub fn parse_time(text: &str) -> Result<(Duration, Penalty), String> {
    let (ms, penalty) =
        result(text).filter(|&(ms, penalty)| ms > 0 || penalty == Penalty::Dnf).ok_or_else(|| {
            format!("{} is not a time. Write it like 12.34, 1:02.5, 12.34+2 or DNF.", quoted(text.trim()))
        })?;
    Ok((Duration::from_millis(ms), penalty))
}

/// As [`parse_time`], and the time may be 0.
pub(super) fn result(text: &str) -> Option<(u64, Penalty)> {
    let text = duration::plain(text);
    let text = text.trim();
    if let Some(rest) = text.strip_prefix("dnf").or_else(|| text.strip_prefix("dns")) {
        let inside = rest.trim().trim_start_matches('(').trim_end_matches(')');
        return Some((if inside.is_empty() { 0 } else { milliseconds(inside)? }, Penalty::Dnf));
    }
    Some(match text.split_once('+') {
        None => (milliseconds(text)?, Penalty::None),
        Some((total, "")) => (milliseconds(total)?.checked_sub(2000)?, Penalty::PLUS_TWO),
        Some((time, added)) => {
            let add = |sum: Penalty, seconds| Some(sum.and(added_seconds(seconds)?));
            (milliseconds(time)?, added.split('+').try_fold(Penalty::None, add)?)
        }
    })
}

/// A penalty that is written in seconds.
pub(super) fn added_seconds(text: &str) -> Option<Penalty> {
    Some(Penalty::adding(milliseconds(text)?.try_into().ok()?))
}

fn milliseconds(text: &str) -> Option<u64> {
    duration::parse(text).filter(|&ms| ms <= LONGEST_MS)
}
