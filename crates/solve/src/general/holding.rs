//! The ways of holding a state in which it can be twisted to the solved puzzle as that is first held.
//!
//! The method solves the turned state, and names each twist as it is on the puzzle that was never turned.

use glam::DMat4;
use hypertwist_puzzle::{ColorId, Job, PiecePosition, Puzzle, State, StickerPosition, Twist};

use super::links::Fault;
use super::moves::MoveId;
use super::plan::Plan;
use crate::{Impossible, SolveError};

/// Stickers in all the holdings that are compared.
const STICKERS_COMPARED: usize = 200_000;

/// The choices among look-alikes that are tried for each holding at first.
const BACKTRACKING: usize = 4_000;

/// For each slot of the turned state, the real one.
pub(super) struct Holding(Vec<u16>);

impl Holding {
    /// At least one, and the backtracking that was enough to settle their links. Otherwise the reason why the state
    /// cannot be solved.
    pub fn all(
        puzzle: &Puzzle,
        plan: &Plan,
        state: &State,
        job: &Job,
    ) -> Result<(Vec<Self>, usize), SolveError> {
        let (mut holdings, mut nearest) = (Vec::new(), Fault::Pieces(0));
        let (mut open, mut backtracking): (Vec<&DMat4>, _) =
            (puzzle.symmetries().iter().collect(), BACKTRACKING);
        // Showing that a holding fails can take far longer than finding another that works, so they take turns.
        while !open.is_empty() {
            for rotation in std::mem::take(&mut open) {
                job.check()?;
                match plan.settling(|slot| state.color(puzzle.slot_after(slot, rotation)), backtracking) {
                    Ok(_) => holdings.push(Self(slot_images(puzzle, rotation))),
                    Err(Fault::Undecided) => open.push(rotation),
                    Err(fault) => nearest = nearest.max(fault),
                }
                if holdings.len() * state.colors().len() > STICKERS_COMPARED {
                    break;
                }
            }
            if !holdings.is_empty() {
                return Ok((holdings, backtracking));
            }
            backtracking = backtracking.saturating_mul(2);
        }
        let kind = |orbit: usize| plan.kinds[orbit].clone();
        Err(match nearest {
            Fault::Pieces(orbit) => Impossible::StrayPiece { kind: kind(orbit) }.into(),
            Fault::Arrangement(orbit) => Impossible::Arrangement { kind: kind(orbit) }.into(),
            Fault::Undecided => SolveError::WrongAnswer,
        })
    }

    pub fn colors(&self, state: &State) -> Vec<ColorId> {
        self.0.iter().map(|&slot| state.colors()[usize::from(slot)]).collect()
    }

    pub fn twist(&self, plan: &Plan, id: MoveId) -> Option<Twist> {
        plan.moves.rotated(id, &self.0).map(|id| plan.moves.twist(id))
    }

    pub fn piece(&self, puzzle: &Puzzle, slot: usize) -> PiecePosition {
        puzzle.sticker(StickerPosition::new(self.0[slot].into())).piece
    }
}

pub(super) fn slot_images(puzzle: &Puzzle, rotation: &DMat4) -> Vec<u16> {
    (0..puzzle.stickers().len())
        .map(|slot| puzzle.slot_after(StickerPosition::new(slot), rotation).index() as u16)
        .collect()
}
