//! The usual ways of counting moves.

use hypertwist_puzzle::{Metric, Puzzle, Twist};

/// The length of some moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Slice turn metric: one for any turn, none for a rotation.
    pub stm: usize,
    /// Half turn metric, or outer block turn metric: an inner slice of a 3D puzzle is two.
    pub htm: usize,
    /// Quarter turn metric: as `htm`, with each smallest step counted.
    pub qtm: usize,
    /// Execution turn metric: every move as written, rotations too.
    pub etm: usize,
}

impl Counts {
    /// Counts the twists as they are, without merging any.
    pub fn of(puzzle: &Puzzle, twists: &[Twist]) -> Self {
        let turns = |&&twist: &&Twist| !puzzle.is_rotation(twist) && puzzle.shortest_way(twist).amount != 0;
        Self {
            stm: twists.iter().filter(turns).count(),
            htm: puzzle.length(twists, Metric::Htm),
            qtm: puzzle.length(twists, Metric::Qtm),
            etm: twists.len(),
        }
    }

    /// Turns per second, in the slice turn metric.
    pub fn tps(&self, time_ms: u64) -> Option<f64> {
        (time_ms > 0).then(|| self.stm as f64 * 1000.0 / time_ms as f64)
    }
}
