//! Counts and times, as the game says them.

use std::time::Duration;

/// As in "1 twist" and "2 twists".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// As in "3 moves".
pub fn moves(number: usize) -> String {
    count(number, "move")
}

/// Minutes and seconds, with hundredths once the clock has stopped.
pub fn clock(time: Duration, stopped: bool) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    let whole = match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    };
    if stopped { format!("{whole}.{:02}", time.subsec_millis() / 10) } else { whole }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_cuts_and_never_rounds_up() {
        assert_eq!(clock(Duration::from_millis(59_999), true), "0:59.99");
        assert_eq!(clock(Duration::from_millis(3_725_900), false), "1:02:05");
    }
}
