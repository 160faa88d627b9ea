//! Saves moves by making one three-cycle in the middle of another's word.
//!
//! On the way through a word the pieces pass many places. From one of them the next cycle may need no set-up,
//! or its moves may cancel with those around it. The woven word is one step, so every step ends with all earlier
//! work intact.

use super::joiner::Joiner;
use super::library::Library;
use super::moves::{MoveId, Word};
use super::pieces::Cycle;

/// A cycle is tried before each of so many of a word's last moves.
const DEEPEST: usize = 32;
/// The points where it is cheapest, at which it is written out to see what cancels.
const WRITTEN_OUT: usize = 8;

/// A word, and the cycles that it makes one after another.
#[derive(Clone)]
pub(super) struct Routine {
    pub word: Word,
    pub cycles: Vec<Cycle>,
}

impl Routine {
    pub fn of(cycle: Cycle, library: &Library, joiner: &mut Joiner) -> Option<Self> {
        Some(Self { word: joiner.join(&[&library.word(joiner.moves, cycle)?]), cycles: vec![cycle] })
    }

    /// With more cycles, given the word for them all.
    pub fn extended(&self, cycles: &[Cycle], word: Word) -> Self {
        Self { word, cycles: [&self.cycles, cycles].concat() }
    }
}

/// The cheapest word found that does to the orbit what `word` and then `cycle` do.
pub(super) fn weave(
    word: &[MoveId],
    mut cycle: Cycle,
    library: &Library,
    joiner: &mut Joiner,
) -> Option<Word> {
    let moves = joiner.moves;
    let mut points = Vec::with_capacity(DEEPEST + 1);
    for point in (0..=word.len()).rev().take(DEEPEST + 1) {
        if let Some(&passed) = word.get(point) {
            cycle = cycle.map(|spot| library.pieces.step(spot, moves.inverse(passed)));
        }
        points.extend(library.cost(moves, cycle).map(|cost| (cost, point, cycle)));
    }
    points.sort_unstable_by_key(|&(cost, point, _)| (cost, point));
    let least = points.first()?.0;
    let hopeful = points.into_iter().take(WRITTEN_OUT).take_while(|&(cost, ..)| cost <= least + 2);
    let written = hopeful.filter_map(|(_, point, cycle)| {
        Some(joiner.join(&[&word[..point], &library.word(moves, cycle)?, &word[point..]]))
    });
    written.min_by_key(|woven| moves.cost(woven))
}

/// Makes one routine of neighbours whose moves cancel or merge where they meet.
pub(super) fn fuse(routines: impl IntoIterator<Item = Routine>, joiner: &mut Joiner) -> Vec<Routine> {
    let mut fused: Vec<Routine> = Vec::new();
    for mut routine in routines {
        while let Some(last) = fused.last()
            && let Some(word) = joiner.fuse(&last.word, &routine.word)
        {
            routine = last.extended(&routine.cycles, word);
            fused.pop();
        }
        fused.push(routine);
    }
    fused
}
