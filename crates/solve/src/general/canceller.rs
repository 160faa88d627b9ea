//! Cancels moves where words are joined, more thoroughly than [`Moves::join`]: across parallel layers, and past moves
//! that commute.

use rustc_hash::FxHashMap;

use super::moves::{Cancellation, MoveId, Moves, Word};

/// Joins words, and remembers how each pair of moves cancels.
pub(super) struct MoveCanceller<'a> {
    pub moves: &'a Moves,
    cancellations: FxHashMap<(MoveId, MoveId), Cancellation>,
}

impl<'a> MoveCanceller<'a> {
    pub fn new(moves: &'a Moves) -> Self {
        Self { moves, cancellations: FxHashMap::default() }
    }

    pub fn join(&mut self, words: &[&[MoveId]]) -> Word {
        let mut joined = Word::with_capacity(words.iter().map(|word| word.len()).sum());
        words.iter().copied().flatten().for_each(|&id| self.push(&mut joined, id));
        joined
    }

    /// Two words as one, if that saves a move.
    pub fn fuse(&mut self, first: &[MoveId], second: &[MoveId]) -> Option<Word> {
        let mut joined = first.to_vec();
        second.iter().for_each(|&id| self.push(&mut joined, id));
        (joined.len() < first.len() + second.len()).then_some(joined)
    }

    fn push(&mut self, word: &mut Word, id: MoveId) {
        let moves = self.moves;
        for (index, &earlier) in word.iter().enumerate().rev() {
            if !moves.are_parallel(earlier, id) {
                break;
            }
            match *self.cancellations.entry((earlier, id)).or_insert_with(|| moves.cancellation(earlier, id))
            {
                Cancellation::Cancel => {
                    word.remove(index);
                    return;
                }
                Cancellation::Merge(merged) => {
                    let later = word.split_off(index);
                    return [merged].iter().chain(&later[1..]).for_each(|&id| self.push(word, id));
                }
                Cancellation::Commute => {}
                Cancellation::Blocked => break,
            }
        }
        word.push(id);
    }
}
