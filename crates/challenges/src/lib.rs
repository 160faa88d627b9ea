//! Challenges and lessons: what to set up, when it is won, and what to suggest on the way.
//!
//! Everything is judged by the state of the puzzle, never by the moves that led there.

mod challenge;
mod chapter;
mod course;
mod daily;
mod directions;
mod error;
mod exercise;
mod file;
mod lessons;
mod score;
mod tour;

pub use challenge::{Challenge, Setup};
pub use chapter::{Chapter, chapters};
pub use course::{CourseLesson, LessonGoal, WHOLE_SOLVE_ID, course};
pub use daily::daily;
pub use directions::Directions;
pub use error::ChallengeError;
pub use exercise::{Exercise, Verdict};
pub use file::CHALLENGE_FILE_BYTES;
pub use lessons::{LESSONS, Lesson};
pub use score::{count_moves, stars};
pub use tour::{TOUR_STOPS, TourStop};
