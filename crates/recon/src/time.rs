//! Times as solvers write them.

pub use hypertwist_puzzle::clock::parse;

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
