//! Times as solvers write them.

use hypertwist_puzzle::text::narrow;

/// Reads `9.87`, `9,87`, `9.87 s`, `1:02.5` or `1:00:00` as milliseconds.
pub fn parse(text: &str) -> Option<u64> {
    let text: String = text.chars().map(narrow).map(|c| if c == ',' { '.' } else { c }).collect();
    let text = text.trim().trim_end_matches('s').trim_end();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(fraction) || whole.len() + fraction.len() == 0 || whole.matches(':').count() > 2 {
        return None;
    }
    let mut seconds = 0;
    for (index, part) in whole.split(':').enumerate().filter(|_| !whole.is_empty()) {
        let value: u32 = part.parse().ok().filter(|&value| is_digits(part) && (index == 0 || value < 60))?;
        seconds = seconds * 60 + u64::from(value);
    }
    Some(seconds * 1000 + format!("{fraction:0<3.3}").parse::<u64>().ok()?)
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
