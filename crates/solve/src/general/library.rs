//! A word for every three-cycle of one free orbit.

use hypertwist_puzzle::Job;

use super::cycle_table::CycleTable;
use super::moves::{Moves, Word};
use super::pieces::{Cycle, Pieces};
use super::setups::Setups;
use crate::SolveError;

pub(super) struct Library {
    /// The orbit's number in the puzzle's structure.
    pub orbit: usize,
    pub pieces: Pieces,
    /// What the cheapest cycle costs.
    pub least_cost: usize,
    source: Source,
}

enum Source {
    Table(CycleTable),
    Setups(Setups),
}

impl Library {
    /// From some cycles, the shortest first. They are spread into a table if that has at most `room` entries.
    pub fn new(
        orbit: usize,
        pieces: Pieces,
        words: &[Word],
        room: usize,
        moves: &Moves,
        job: &Job,
    ) -> Result<Self, SolveError> {
        let shortest = words.first().ok_or(SolveError::TooTangled)?;
        let source = if CycleTable::size(&pieces) <= room {
            Source::Table(CycleTable::new(words, &pieces, moves, job)?)
        } else {
            Source::Setups(Setups::new(shortest.clone(), &pieces, moves, job)?)
        };
        Ok(Self { orbit, pieces, least_cost: moves.cost(shortest), source })
    }

    /// Whether [`Self::cost`] is one look-up.
    pub fn is_listed(&self) -> bool {
        matches!(self.source, Source::Table(_))
    }

    pub fn cost(&self, moves: &Moves, cycle: Cycle) -> Option<usize> {
        match &self.source {
            Source::Table(table) => table.cost(&self.pieces, cycle),
            Source::Setups(setups) => setups.cost(&self.pieces, moves, cycle),
        }
    }

    pub fn word(&self, moves: &Moves, cycle: Cycle) -> Option<Word> {
        match &self.source {
            Source::Table(table) => table.word(&self.pieces, moves, cycle),
            Source::Setups(setups) => setups.word(&self.pieces, moves, cycle),
        }
    }
}
