//! The challenge of the day.

use hypertwist_puzzle::catalogue::PuzzleSource;

use crate::Challenge;
use crate::challenge::Task;

/// From Monday to Sunday: the puzzle, its twists, and a tip.
const WEEK: [(&str, usize, &str); 7] = [
    ("2x2x2", 3, "A good twist keeps matching pairs together and makes new ones."),
    ("3x3x3", 3, "The face that was turned last still carries unbroken rows round its rim."),
    ("dino", 4, "An edge in its place is solved, so look for twists that bring several home."),
    ("one-cube-3", 3, "Start with the ring whose colours still lie in the longest runs."),
    ("megaminx", 3, "Turn the whole puzzle and look all round before the first twist."),
    ("3x3x3", 5, "Find the largest block of solved pieces and leave it whole."),
    ("2x2x2x2", 2, "Recentring is free, so look from several cells before you twist."),
];

/// The challenge of one day, the same for everyone.
pub fn daily(days_since_1970: i64) -> Challenge {
    let days = i128::from(days_since_1970);
    // 1970 began on a Thursday.
    let (puzzle, twists, tip) = WEEK[(days + 3).rem_euclid(7) as usize];
    let date = date(days);
    Challenge {
        id: format!("daily/{date}"),
        title: format!("Daily challenge, {date}"),
        tip: tip.to_owned(),
        source: PuzzleSource::find(puzzle, &[]).expect("tests load the puzzle of every weekday"),
        par: None,
        task: Task::Drawn { seed: days_since_1970.cast_unsigned(), twists },
    }
}

/// As in "2024-02-29".
fn date(days_since_1970: i128) -> String {
    const DAYS_IN_400_YEARS: i128 = 146_097;
    let mut year = 1970 + 400 * days_since_1970.div_euclid(DAYS_IN_400_YEARS);
    let (mut month, mut day) = (1, days_since_1970.rem_euclid(DAYS_IN_400_YEARS));
    while day >= days_in_month(year, month) {
        day -= days_in_month(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    format!("{year:04}-{month:02}-{:02}", day + 1)
}

fn days_in_month(year: i128, month: u8) -> i128 {
    match month {
        2 => 28 + i128::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
