//! The challenge of the day.

use hypertwist_puzzle::catalogue::PuzzleSource;
use jiff::{SignedDuration, civil};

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
    let since_1970 = SignedDuration::from_secs(days_since_1970.saturating_mul(24 * 60 * 60));
    let date = civil::date(1970, 1, 1).saturating_add(since_1970);
    let (puzzle, twists, tip) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    Challenge {
        id: format!("daily/{date}"),
        title: format!("Daily challenge, {date}"),
        tip: tip.to_owned(),
        source: PuzzleSource::find(puzzle, &[]).expect("tests load the puzzle of every weekday"),
        par: None,
        task: Task::Random { seed: days_since_1970.cast_unsigned(), twists },
    }
}
