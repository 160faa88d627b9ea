//! All that the method works out from a puzzle before it sees a state.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use hypertwist_puzzle::{Cancelled, ColorId, Job, Puzzle, StickerPosition};
use serde::{Deserialize, Serialize};

use super::library::Library;
use super::links::{Fault, LinkActions, Links};
use super::minkwitz;
use super::moves::{MoveId, Moves, Word};
use super::order::{self, Cycles};
use super::pieces::Pieces;
use super::plan_cache::PlanFile;
use super::word_chain::WordChain;
use crate::analysis::{self, Orbit, piece_types};

/// Orbits in lockstep are not joined if that gives more orientations, whose table of products would be too large.
const MOST_ORIENTATIONS: usize = 2048;
/// Entries in all tables of cycles together, and in any one.
const TABLE_ROOM: usize = 20_000_000;
const LARGEST_TABLE: usize = 2_000_000;
/// In half moves, what a piece of a linked orbit is taken to cost.
const LINKED_WORTH: usize = 10;
/// Keeps the sum over all pieces within the bits that the opening has for it.
const MOST_WORTH: usize = 1_000;

pub(super) struct Plan {
    /// The smallest come first.
    pub orbits: Vec<Orbit>,
    pub moves: Moves,
    links: Links,
    chain: WordChain,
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
    pub fn new(puzzle: &Puzzle, cache: Option<&Path>, job: &Job) -> Result<Self, Cancelled> {
        let orbits = analysis::orbits(puzzle, MOST_ORIENTATIONS, job)?;
        let (moves, links) = (Moves::new(puzzle, job)?, Links::new(&orbits));
        let (solved, kinds) = (puzzle.solved().colors().to_vec(), kinds(puzzle, &orbits));
        let file = cache.map(|cache| PlanFile::new(cache, (fingerprint(puzzle), &moves)));
        let (chain, libraries, prizes) = Default::default();
        let mut plan = Self { orbits, moves, links, chain, libraries, prizes, solved, kinds };
        if let Some(file) = &file
            && let Some(kept) = file.read(job)?
        {
            (plan.chain, plan.libraries, plan.prizes) = kept;
            for library in &mut plan.libraries {
                job.check()?;
                library.pieces = Pieces::new(&plan.orbits[library.orbit], &plan.moves, &plan.solved);
            }
            return Ok(plan);
        }

        let actions = LinkActions::new(&plan.links, &plan.orbits, &plan.moves, job)?;
        plan.chain = minkwitz::fill(&plan.links, &actions, &plan.moves, job)?;
        let cycles = order::find(puzzle, &plan, &actions, job)?;
        plan.spread(cycles, job)?;
        if let Some(file) = file {
            file.write(&(&plan.chain, &plan.libraries, &plan.prizes));
        }
        Ok(plan)
    }

    /// Words that leave only the free orbits to solve, each by itself.
    pub fn settling(
        &self,
        color: impl Fn(StickerPosition) -> ColorId,
        backtracking: usize,
    ) -> Result<Vec<&[MoveId]>, Fault> {
        self.chain.settling(&self.links, &self.links.read(&self.orbits, color)?, backtracking)
    }

    /// Makes each orbit's library from its first cycles, and lists the prizes.
    fn spread(&mut self, all: Vec<Cycles>, job: &Job) -> Result<(), Cancelled> {
        for orbit in self.orbits.iter().filter(|orbit| orbit.is_linked()) {
            self.prizes.extend(prizes(orbit, LINKED_WORTH));
        }
        let (total, mut disturbed) = (all.len(), vec![false; self.solved.len()]);
        for (done, Cycles { orbit: index, words }) in all.into_iter().enumerate() {
            job.report(&format!("Finding set-ups for the {}", self.kinds[index]), done as f32 / total as f32);
            let (orbit, room) = (&self.orbits[index], (TABLE_ROOM / total).min(LARGEST_TABLE));
            let pieces = Pieces::new(orbit, &self.moves, &self.solved);
            let library = Library::new(index, pieces, &words, room, &self.moves, job)?;
            if !orbit.slots().iter().any(|slot| disturbed[slot.index()]) {
                self.prizes.extend(prizes(orbit, (library.least_cost + 1).min(MOST_WORTH)));
            }
            mark_disturbed(&mut disturbed, &words, &self.moves);
            self.libraries.push(library);
        }
        Ok(())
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

fn numbers(slots: &[StickerPosition]) -> impl Iterator<Item = u16> {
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

pub(super) fn stickers_per_piece(puzzle: &Puzzle, orbit: &Orbit) -> usize {
    puzzle.piece(puzzle.sticker(orbit.slots()[0]).piece).slots.len()
}

fn kinds(puzzle: &Puzzle, orbits: &[Orbit]) -> Vec<String> {
    let types = piece_types(puzzle);
    let kind = |orbit| types.iter().find(|kind| kind.stickers == stickers_per_piece(puzzle, orbit));
    orbits.iter().map(|orbit| kind(orbit).map_or("pieces", |kind| &kind.name).to_owned()).collect()
}
