//! Rewind: the history backwards, dressed as a solution so that the player can show it. It is no solver.

use hypertwist_puzzle::Twist;
use hypertwist_record as record;
use hypertwist_solve::{Method, Solution, Stage, Step};

use crate::twisting::Session;

/// Undoes the twists since the last scramble or reset, and then that scramble.
pub fn rewinding(session: &Session) -> Solution {
    let (mut scramble, mut since): (&[Twist], Vec<Twist>) = (&[], Vec::new());
    for step in session.history().steps() {
        match step {
            record::Step::Twist(twist, _) => since.push(*twist),
            record::Step::Regrip(rotations) => since.extend(rotations),
            record::Step::Scramble(twists) => (scramble, since) = (twists, Vec::new()),
            record::Step::Reset => (scramble, since) = (&[], Vec::new()),
        }
    }
    let stage = |(name, explanation, twists): (&str, &str, &[Twist])| {
        let step = |&twist: &Twist| Step {
            routine: None,
            explanation: String::new(),
            twists: vec![session.puzzle.inverse(twist)],
            focus: Vec::new(),
        };
        Stage {
            name: name.to_owned(),
            explanation: explanation.to_owned(),
            steps: twists.iter().rev().map(step).collect(),
        }
    };
    let parts = [
        ("Your moves", "Each move since the scramble is undone, last first.", &since[..]),
        ("The scramble", "The scramble's own twists are undone, last first.", scramble),
    ];
    let stages = parts.into_iter().filter(|(.., twists)| !twists.is_empty()).map(stage).collect();
    Solution { method: Method::Auto, optimal: false, stages }
}
