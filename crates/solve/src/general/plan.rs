//! All that the method works out from a puzzle before it sees a state.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use hypertwist_puzzle::{ColorId, Job, Puzzle, Slot};
use serde::{Deserialize, Serialize};

use super::cache::CacheFile;
use super::discover::Discovery;
use super::holding::slot_images;
use super::library::Library;
use super::moves::{MoveId, Moves, Word};
use super::pieces::Pieces;
use super::word_chain::WordChain;
use crate::SolveError;
use crate::analysis::{Analysis, AnalysisError, Orbit, Structure, piece_types};

/// Entries in all tables of cycles together, and in any one.
const TABLE_ROOM: usize = 20_000_000;
const LARGEST_TABLE: usize = 2_000_000;
/// Shared out among stickers and orbits to give the breadth of the search for cycles.
const DISCOVERY_EFFORT: usize = 1_500_000;
/// Stickers moved to learn what each move becomes under each rotation. Larger puzzles go without.
const ROTATION_WORK: usize = 200_000_000;
/// Up to this size, a second order of the orbits is tried.
const STICKERS_FOR_TWO_ORDERS: usize = 200;
/// In half moves, what a piece of a linked orbit is taken to cost.
const LINKED_WORTH: usize = 10;

pub(super) struct Plan {
    pub structure: Structure,
    pub moves: Moves,
    pub chain: WordChain,
    /// One for each free orbit, in the order of solving.
    pub libraries: Vec<Library>,
    /// The places that, once solved, no cycle of another orbit disturbs.
    pub prizes: Vec<Prize>,
    pub solved: Vec<ColorId>,
    /// For each orbit, what its pieces are called.
    pub kinds: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Prize {
    pub slots: Vec<u16>,
    /// The half moves that are saved if it needs no cycle.
    pub worth: usize,
}

impl Plan {
    /// What takes long to find is kept in the `cache` folder, and taken from there.
    pub fn new(puzzle: &Puzzle, cache: Option<&Path>, job: &Job) -> Result<Self, SolveError> {
        let structure = Structure::from(Analysis::new(puzzle, job).map_err(|error| match error {
            AnalysisError::Cancelled(_) => SolveError::Cancelled,
            AnalysisError::TooEntangled | AnalysisError::TooSymmetric => SolveError::TooTangled,
        })?);
        let moves = Moves::new(puzzle, job)?;
        let (solved, kinds) = (puzzle.solved().colors().to_vec(), kinds(puzzle, &structure.orbits));
        let file = cache.map(|cache| CacheFile::new(cache, (fingerprint(puzzle), &moves)));
        let kept: Option<(WordChain, Vec<Library>, Vec<Prize>)> = file.as_ref().and_then(CacheFile::read);
        if let Some((chain, mut libraries, prizes)) = kept {
            for library in &mut libraries {
                job.check()?;
                library.pieces = Pieces::new(&structure.orbits[library.orbit], &moves, &solved)?;
            }
            return Ok(Self { structure, moves, chain, libraries, prizes, solved, kinds });
        }

        let chain = WordChain::new(&structure, &moves, job)?;
        let mut plan =
            Self { structure, moves, chain, libraries: Vec::new(), prizes: Vec::new(), solved, kinds };
        plan.learn_cycles(puzzle, job)?;
        if let Some(file) = file {
            // A folder that cannot be written costs only time.
            file.write(&(&plan.chain, &plan.libraries, &plan.prizes)).ok();
        }
        Ok(plan)
    }

    fn learn_cycles(&mut self, puzzle: &Puzzle, job: &Job) -> Result<(), SolveError> {
        let orbits = &self.structure.orbits;
        let (mut free, linked): (Vec<usize>, Vec<usize>) =
            (0..orbits.len()).partition(|&index| orbits[index].invariants().is_some());
        // The more layers a piece lies in, the easier it is to single out and spare the others, so it comes later.
        free.sort_by_cached_key(|&index| {
            let (orbit, slot) = (&orbits[index], orbits[index].slots()[0].index());
            let movers = self.moves.ids().filter(|&id| usize::from(self.moves.images(id)[slot]) != slot);
            (stickers_per_piece(puzzle, orbit), movers.count())
        });
        let rotations = rotated_moves(puzzle, &self.moves, job)?;
        let mut best = self.learn_in_order(&free, &linked, &rotations, job);
        // Where every twist moves many look-alikes, sparing them is dear, and they are better left to the end.
        let mut other = free.clone();
        other.sort_by_key(|&index| orbits[index].classes().len() < orbits[index].places().len());
        if other != free && self.solved.len() <= STICKERS_FOR_TWO_ORDERS {
            let second = self.learn_in_order(&other, &linked, &rotations, job);
            let estimate = |outcome: &Result<(Vec<Library>, _), _>| {
                outcome.as_ref().map_or(usize::MAX, |(libraries, _)| {
                    libraries.iter().map(|library| library.least_cost * library.pieces.goal.len()).sum()
                })
            };
            // The first order must be clearly worse, since its opening places more.
            if estimate(&second) < estimate(&best) / 5 * 4 {
                best = second;
            }
        }
        job.check()?;
        (self.libraries, self.prizes) = best?;
        Ok(())
    }

    fn learn_in_order(
        &self,
        free: &[usize],
        linked: &[usize],
        rotations: &[Vec<MoveId>],
        job: &Job,
    ) -> Result<(Vec<Library>, Vec<Prize>), SolveError> {
        let (orbits, moves, degree) = (&self.structure.orbits, &self.moves, self.solved.len());
        let (mut kept, mut libraries, mut all_prizes) = (Vec::new(), Vec::new(), Vec::new());
        for orbit in linked.iter().map(|&index| &orbits[index]).filter(|orbit| orbit.slots().len() > 1) {
            kept.extend(numbers(orbit.slots()));
            all_prizes.extend(prizes(orbit, LINKED_WORTH));
        }

        let breadth = (DISCOVERY_EFFORT / (degree * free.len().max(1))).clamp(48, 2_000);
        let room = (TABLE_ROOM / free.len().max(1)).min(LARGEST_TABLE);
        let mut disturbed = vec![false; degree];
        for (done, &index) in free.iter().enumerate() {
            job.report(
                &format!("Finding sequences for the {}", self.kinds[index]),
                done as f32 / free.len() as f32,
            );
            let orbit = &orbits[index];
            let pieces = Pieces::new(orbit, moves, &self.solved)?;
            let words = Discovery::new(moves, &pieces, &self.structure, orbit, &kept, degree)
                .run(breadth, rotations, job)?;
            let library = Library::new(index, pieces, &words, room, moves, job)?;
            if !orbit.slots().iter().any(|slot| disturbed[slot.index()]) {
                all_prizes.extend(prizes(orbit, library.least_cost + 1));
            }
            mark_disturbed(&mut disturbed, &words, moves);
            kept.extend(numbers(orbit.slots()));
            libraries.push(library);
        }
        Ok((libraries, all_prizes))
    }
}

/// Covers all that a plan depends on, so an edited file gets a new one.
pub(super) fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    (puzzle.is_track(), puzzle.solved()).hash(&mut hasher);
    for symmetry in puzzle.symmetries() {
        symmetry.to_cols_array().map(f64::to_bits).hash(&mut hasher);
    }
    for sticker in puzzle.stickers() {
        (sticker.piece, sticker.centre.to_array().map(f64::to_bits)).hash(&mut hasher);
    }
    for axis in puzzle.axes() {
        axis.direction
            .to_array()
            .iter()
            .chain(&axis.cuts)
            .for_each(|value| value.to_bits().hash(&mut hasher));
    }
    for grip in puzzle.grips() {
        (grip.axis, grip.order, grip.plane.map(|side| side.to_array().map(f64::to_bits))).hash(&mut hasher);
    }
    hasher.finish()
}

fn numbers(slots: &[Slot]) -> impl Iterator<Item = u16> {
    slots.iter().map(|slot| slot.index() as u16)
}

fn prizes(orbit: &Orbit, worth: usize) -> impl Iterator<Item = Prize> {
    orbit.places().map(move |slots| Prize { slots: numbers(slots).collect(), worth })
}

/// Judges by a sample of the words.
fn mark_disturbed(disturbed: &mut [bool], words: &[Word], moves: &Moves) {
    let identity: Vec<u16> = (0..disturbed.len() as u16).collect();
    for word in words.iter().step_by(words.len().div_ceil(16)) {
        for (slot, source) in moves.after(&identity, word).into_iter().enumerate() {
            disturbed[slot] |= slot != usize::from(source);
        }
    }
}

fn rotated_moves(puzzle: &Puzzle, moves: &Moves, job: &Job) -> Result<Vec<Vec<MoveId>>, SolveError> {
    let work = puzzle.symmetries().len().saturating_mul(moves.ids().map(|id| moves.slots(id).len()).sum());
    let mut all = Vec::new();
    for rotation in puzzle.symmetries().iter().skip(1).filter(|_| work <= ROTATION_WORK) {
        job.check()?;
        let images = slot_images(puzzle, rotation);
        all.extend(moves.ids().map(|id| moves.rotated(id, &images)).collect::<Option<Vec<_>>>());
    }
    Ok(all)
}

fn stickers_per_piece(puzzle: &Puzzle, orbit: &Orbit) -> usize {
    puzzle.piece(puzzle.sticker(orbit.slots()[0]).piece).slots.len()
}

fn kinds(puzzle: &Puzzle, orbits: &[Orbit]) -> Vec<String> {
    let types = piece_types(puzzle);
    let kind = |orbit| types.iter().find(|kind| kind.stickers == stickers_per_piece(puzzle, orbit));
    orbits.iter().map(|orbit| kind(orbit).map_or("pieces", |kind| &kind.name).to_owned()).collect()
}
