//! Random scrambles, the same for a seed on every platform.

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use crate::{Puzzle, Twist};

/// The most scrambles to try. One that ends solved is thrown away, and this many in a row mean that all would.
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

/// A file's own way to make a full scramble: in each round, one option from each choice.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub rounds: usize,
    pub choices: Vec<Vec<Vec<Twist>>>,
}

impl Puzzle {
    /// Whether its file says how to make a full scramble.
    pub fn has_scramble_recipe(&self) -> bool {
        self.recipe.is_some()
    }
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
        let draw = || match (count, &puzzle.recipe) {
            (Some(count), _) => self.draw(&by_axis_pair(puzzle, puzzle.basic_twists()), count),
            (None, Some(recipe)) => self.follow(recipe),
            (None, None) => self.mix(puzzle),
        };
        std::iter::repeat_with(draw)
            .take(DRAWS)
            .find(|twists| !puzzle.is_solved(&puzzle.after(&puzzle.solved(), twists.iter().copied())))
            .ok_or(NeverMixes)
    }

    fn follow(&mut self, recipe: &Recipe) -> Vec<Twist> {
        let choices = (0..recipe.rounds).flat_map(|_| &recipe.choices);
        choices.flat_map(|options| &options[self.below(options.len())]).copied().collect()
    }

    /// A full scramble of random twists. As in competitions, each tip is turned at most once, at the end.
    fn mix(&mut self, puzzle: &Puzzle) -> Vec<Twist> {
        let (tips, deeper): (Vec<Twist>, Vec<Twist>) =
            puzzle.basic_twists().iter().partition(|&&twist| puzzle.is_tip(twist));
        let mut twists = self.draw(&by_axis_pair(puzzle, &deeper), full_length(puzzle));
        for turns in tips.chunk_by(|a, b| a.grip == b.grip) {
            twists.extend(turns.get(self.below(turns.len() + 1)));
        }
        twists
    }

    /// Random twists, each on another axis pair than the last, so that no two merge or cancel.
    fn draw(&mut self, pairs: &[&[Twist]], count: usize) -> Vec<Twist> {
        if pairs.is_empty() {
            return Vec::new();
        }
        let mut pair = self.below(pairs.len());
        let next = |_| {
            pair = (pair + 1 + self.below(pairs.len().max(2) - 1)) % pairs.len();
            pairs[pair][self.below(pairs[pair].len())]
        };
        (0..count).map(next).collect()
    }

    /// The next number below `bound`, each as likely as the others.
    ///
    /// Written out, because the `rand` crate may change its own sampling between versions.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

fn by_axis_pair<'a>(puzzle: &Puzzle, twists: &'a [Twist]) -> Vec<&'a [Twist]> {
    twists.chunk_by(|&a, &b| puzzle.axis_pair_of(a) == puzzle.axis_pair_of(b)).collect()
}

/// The number of twists in a full scramble. Cubes get as many as in competitions; on other puzzles, mixing
/// n pieces takes about log n passes over every cut.
fn full_length(puzzle: &Puzzle) -> usize {
    match puzzle.cube_size() {
        Some(4) => return 45,
        Some(size @ 5..=7) => return 20 * (size - 2),
        _ => {}
    }
    // The last ring of a track is a move of its own, since the others cannot stand in for it.
    let cuts: usize =
        puzzle.axis_pairs().map(|(_, axis)| axis.cuts.len() + usize::from(puzzle.is_track())).sum();
    let passes = puzzle.pieces().len().ilog2() as usize + 1;
    (cuts * passes * 3 / 2).max(30)
}
