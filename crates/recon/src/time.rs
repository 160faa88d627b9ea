//! Times as solvers write them.

pub use hypertwist_puzzle::duration::parse;

/// The time on the clock in a result such as `7.40+2` or `DNF(7.40)`, and whether there is a penalty.
/// `9.40+` includes its two seconds, as in the timer. A bare `DNF` has no time.
pub(crate) fn parse_result(text: &str) -> Option<(Option<u64>, bool)> {
    let text = hypertwist_puzzle::duration::plain(text).replace(['(', ')', '[', ']'], "");
    let finished = text.replace("dnf", "");
    if finished.trim().is_empty() && finished != text {
        return Some((None, true));
    }
    let (time, included_ms) = match finished.split_once('+') {
        None => (&*finished, 0),
        Some((time, added)) if added.trim().is_empty() => (time, 2000),
        Some((time, added)) => {
            added.split(['+', '=']).all(|part| parse(part).is_some()).then_some((time, 0))?
        }
    };
    let time = ["seconds", "secs", "sec"].iter().fold(time.trim(), |time, unit| time.trim_end_matches(unit));
    Some((Some(parse(time)?.checked_sub(included_ms)?), finished != text || text.contains('+')))
}

/// `9.87`, `1:02.50` or `1:00:00.00`, cut down to hundredths as a single is.
pub fn print(ms: u64) -> String {
    let (hours, minutes, seconds, hundredths) =
        (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms / 10 % 100);
    match (hours, minutes) {
        (0, 0) => format!("{seconds}.{hundredths:02}"),
        (0, _) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
    }
}

/// Seconds with no digit lost, for links.
pub(crate) fn print_exactly(ms: u64) -> String {
    let text = format!("{}.{:03}", ms / 1000, ms % 1000);
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}
