//! Lengths of time, as people type them.

use crate::text::{is_invisible, narrow};

/// Milliseconds, from `[days d] [[hours:]minutes:]seconds[.fraction] [s]`. A comma may stand for the point.
pub fn parse(text: &str) -> Option<u64> {
    let text = plain(text);
    let text = text.trim().trim_end_matches('s').trim_end();
    let (days, text) = text.split_once('d').unwrap_or(("0", text));
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let number = |text: &str| text.parse::<u32>().ok().filter(|_| is_digits(text)).map(u64::from);
    if !is_digits(fraction) || whole.matches(':').count() > 2 {
        return None;
    }
    let mut fields = whole.split(':');
    let first = fields.next()?;
    let first = if whole.is_empty() && !fraction.is_empty() { 0 } else { number(first)? };
    let seconds = fields.try_fold(first, |sum, field| Some(sum * 60 + number(field).filter(|&n| n < 60)?))?;
    Some((number(days.trim())? * 86_400 + seconds) * 1000 + number(&format!("{fraction:0<3.3}"))?)
}

/// The same time in lower-case ASCII, with a point before its fraction.
pub fn plain(text: &str) -> String {
    let visible = text.chars().filter(|&c| !is_invisible(c)).map(narrow);
    visible.map(|c| if matches!(c, ',' | '。') { '.' } else { c.to_ascii_lowercase() }).collect()
}
