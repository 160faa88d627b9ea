//! Full scrambles: a random state where the way to it is quickly found, and random twists elsewhere.

use hypertwist_puzzle::scramble::{NeverMixes, Scrambler};
use hypertwist_puzzle::{Cancelled, Job, Puzzle, State, Twist};

use crate::small::SmallPuzzle;
use crate::{SolveError, two_phase};

/// A small puzzle forgets where it started within a few hundred twists. This leaves no bias to measure.
const WALK: usize = 4096;
/// A draw that ends solved is thrown away. So many in a row means that every draw would.
const DRAWS: usize = 64;

/// Why [`scramble`] gave no scramble.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScrambleError {
    /// The job was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// Every twist leaves the puzzle solved.
    #[error(transparent)]
    NeverMixes(#[from] NeverMixes),
}

/// The scrambler's next full scramble, which never ends solved and is the same on every platform.
///
/// On the 3×3×3 and on a puzzle with few positions it is a short way to a uniformly random state. On any other, and on one
/// whose file has a recipe, it is [`Scrambler::scramble`].
pub fn scramble(puzzle: &Puzzle, scrambler: &mut Scrambler, job: &Job) -> Result<Vec<Twist>, ScrambleError> {
    job.check()?;
    if !puzzle.has_scramble_recipe() && puzzle.cube_size() == Some(3) {
        return Ok(two_phase::scramble(puzzle, scrambler, job)?);
    }
    if !puzzle.has_scramble_recipe()
        && let Some(small) = SmallPuzzle::new(puzzle, job)?
        && let Some(twists) = to_random_state(puzzle, &small, scrambler, job)?
    {
        return Ok(twists);
    }
    Ok(scrambler.scramble(puzzle, None)?)
}

/// None if the search gives up, or if every state drawn is solved.
fn to_random_state(
    puzzle: &Puzzle,
    small: &SmallPuzzle,
    scrambler: &mut Scrambler,
    job: &Job,
) -> Result<Option<Vec<Twist>>, Cancelled> {
    for _ in 0..DRAWS {
        let mut twists = match small.way_to(random_state(puzzle, small.body_twists(), scrambler), job) {
            Ok(twists) => twists,
            Err(SolveError::Cancelled) => return Err(Cancelled),
            Err(_) => break,
        };
        twists.extend(small.tip_twists().filter_map(|turns| one_or_none(turns, scrambler)));
        if !puzzle.is_solved(&puzzle.after(&puzzle.solved(), twists.iter().copied())) {
            return Ok(Some(twists));
        }
    }
    Ok(None)
}

/// The walk sometimes rests, or the parity of its length could rule out half of the states.
fn random_state(puzzle: &Puzzle, twists: &[Twist], scrambler: &mut Scrambler) -> State {
    puzzle.after(&puzzle.solved(), (0..WALK).filter_map(|_| one_or_none(twists, scrambler)))
}

fn one_or_none(twists: &[Twist], scrambler: &mut Scrambler) -> Option<Twist> {
    twists.get(scrambler.below(twists.len() + 1)).copied()
}
