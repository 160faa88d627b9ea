//! Times that are typed in, by people with a timer of their own.

use std::time::Duration;

use super::score::LONGEST_MS;
use super::{Penalty, quoted};

/// Reads `12.34`, `1:02.5`, `12.34+2`, `14.34+`, `DNF` or `DNF(12.34)`: the time on the clock, and the penalty.
pub fn parse_time(text: &str) -> Result<(Duration, Penalty), String> {
    let plain: String = text.chars().filter_map(plain_char).collect();
    let (ms, penalty) = read(plain.trim()).ok_or_else(|| {
        format!("{} is not a time. Write it like 12.34, 1:02.5, 12.34+2 or DNF.", quoted(text.trim()))
    })?;
    Ok((Duration::from_millis(ms), penalty))
}

fn plain_char(c: char) -> Option<char> {
    match c {
        '\u{200b}' | '\u{feff}' => None,
        ',' | '，' | '。' => Some('.'),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).and_then(plain_char),
        _ => Some(c.to_ascii_lowercase()),
    }
}

fn read(text: &str) -> Option<(u64, Penalty)> {
    if let Some(rest) = text.strip_prefix("dnf").or_else(|| text.strip_prefix("dns")) {
        let inside = rest.trim().trim_start_matches('(').trim_end_matches(')');
        return Some((if inside.is_empty() { 0 } else { clock(inside)? }, Penalty::Dnf));
    }
    let (ms, penalty) = match text.split_once('+') {
        None => (clock(text)?, Penalty::None),
        Some((total, "")) => (clock(total)?.checked_sub(2000)?, Penalty::PLUS_TWO),
        Some((time, added)) => {
            let add = |sum: Penalty, seconds| Some(sum.and(added_seconds(seconds)?));
            (clock(time)?, added.split('+').try_fold(Penalty::None, add)?)
        }
    };
    (ms > 0).then_some((ms, penalty))
}

/// A penalty that is written in seconds.
pub(super) fn added_seconds(text: &str) -> Option<Penalty> {
    Some(Penalty::adding(clock(text)?.try_into().ok()?))
}

/// Milliseconds, from `[days d] [[hours:]minutes:]seconds[.fraction]`.
fn clock(text: &str) -> Option<u64> {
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
    let ms = (number(days.trim())? * 86_400 + seconds) * 1000 + number(&format!("{fraction:0<3}")[..3])?;
    (ms <= LONGEST_MS).then_some(ms)
}
