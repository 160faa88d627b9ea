//! Insertions, as in fewest-moves solving: one three-cycle is made in the middle of another's word.
//!
//! On the way through a word the pieces pass many places. From one of them the next cycle may need no set-up, or its
//! moves may cancel with those around it. The whole word is one step, so every step ends with all earlier work
//! intact.

use super::canceller::MoveCanceller;
use super::cycle_algs::CycleAlgs;
use super::moves::{MoveId, Word};
use super::pieces::Cycle;

/// A cycle is tried before each of so many of a word's last moves.
const DEEPEST: usize = 32;
/// A cycle is written out, to see what cancels, at this many of its cheapest insertion points.
const WRITTEN_OUT: usize = 8;

/// A word, and the cycles that it makes one after another.
#[derive(Clone)]
pub(super) struct Algorithm {
    pub word: Word,
    pub cycles: Vec<Cycle>,
}

impl Algorithm {
    pub fn of(cycle: Cycle, algs: &CycleAlgs, canceller: &mut MoveCanceller) -> Option<Self> {
        Some(Self { word: canceller.join(&[&algs.word(canceller.moves, cycle)?]), cycles: vec![cycle] })
    }

    /// This algorithm with more cycles, given the word for them all.
    pub fn extended(&self, cycles: &[Cycle], word: Word) -> Self {
        Self { word, cycles: [&self.cycles, cycles].concat() }
    }
}

/// The cheapest word found that does to the orbit what `word` and then `cycle` do.
pub(super) fn insert(
    word: &[MoveId],
    mut cycle: Cycle,
    algs: &CycleAlgs,
    canceller: &mut MoveCanceller,
) -> Option<Word> {
    let moves = canceller.moves;
    let mut points = Vec::with_capacity(DEEPEST + 1);
    for point in (0..=word.len()).rev().take(DEEPEST + 1) {
        if let Some(&passed) = word.get(point) {
            cycle = cycle.map(|position| algs.pieces.step(position, moves.inverse(passed)));
        }
        points.extend(algs.cost(moves, cycle).map(|cost| (cost, point, cycle)));
    }
    points.sort_unstable_by_key(|&(cost, point, _)| (cost, point));
    let least = points.first()?.0;
    let cheapest = points.into_iter().take(WRITTEN_OUT).take_while(|&(cost, ..)| cost <= least + 2);
    let written = cheapest.filter_map(|(_, point, cycle)| {
        Some(canceller.join(&[&word[..point], &algs.word(moves, cycle)?, &word[point..]]))
    });
    written.min_by_key(|with_insertion| moves.cost(with_insertion))
}

/// Makes one algorithm of neighbours whose moves cancel or merge where they meet.
pub(super) fn fuse(
    algorithms: impl IntoIterator<Item = Algorithm>,
    canceller: &mut MoveCanceller,
) -> Vec<Algorithm> {
    let mut fused: Vec<Algorithm> = Vec::new();
    for mut algorithm in algorithms {
        while let Some(last) = fused.last()
            && let Some(word) = canceller.fuse(&last.word, &algorithm.word)
        {
            algorithm = last.extended(&algorithm.cycles, word);
            fused.pop();
        }
        fused.push(algorithm);
    }
    fused
}
