//! Random scrambles, the same for a seed on every platform.

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use crate::{Puzzle, Twist};

/// A draw that ends solved is thrown away. So many in a row means that every draw would.
const DRAWS: usize = 200;

/// No scramble of that length leaves the puzzle unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no scramble of that length mixes this puzzle's colours")]
pub struct NeverMixes;

/// A seed that differs each time.
pub fn fresh_seed() -> u64 {
    // A system without a source of randomness still gets a game.
    SysRng.try_next_u64().unwrap_or_default()
}

/// A stream of scrambles.
#[derive(Clone, Debug)]
pub struct Scrambler(ChaCha8Rng);

impl Scrambler {
    /// The stream that this seed stands for.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// The next scramble: of `count` twists, or enough to mix the puzzle. It never ends solved.
    pub fn scramble(&mut self, puzzle: &Puzzle, count: Option<usize>) -> Result<Vec<Twist>, NeverMixes> {
        let count = count.unwrap_or_else(|| full_length(puzzle));
        let lines: Vec<&[Twist]> =
            puzzle.basic_twists().chunk_by(|&a, &b| puzzle.line(a) == puzzle.line(b)).collect();
        let mut draws = std::iter::repeat_with(|| self.draw(&lines, count)).take(DRAWS);
        draws
            .find(|twists| !puzzle.is_solved(&puzzle.after(&puzzle.solved(), twists.iter().copied())))
            .ok_or(NeverMixes)
    }

    /// Each twist is on another line than the last, so that no two merge or cancel.
    fn draw(&mut self, lines: &[&[Twist]], count: usize) -> Vec<Twist> {
        let mut line = self.below(lines.len());
        let next = |_| {
            line = (line + 1 + self.below(lines.len().max(2) - 1)) % lines.len();
            lines[line][self.below(lines[line].len())]
        };
        (0..count).map(next).collect()
    }

    /// Written out, because the `rand` crate may change its own sampling between versions.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// Telling n pieces apart takes about log n passes over every cut.
fn full_length(puzzle: &Puzzle) -> usize {
    // The last ring of a track is a move of its own, since the others cannot stand in for it.
    let cuts: usize = puzzle.lines().map(|(_, axis)| axis.cuts.len() + usize::from(puzzle.is_track())).sum();
    let passes = puzzle.pieces().len().ilog2() as usize + 1;
    (cuts * passes * 3 / 2).max(30)
}
