//! Joins words with more care than [`Moves::join`]: across parallel layers, and past moves that commute.

use rustc_hash::FxHashMap;

use super::moves::{Meeting, MoveId, Moves, Word};

pub(super) struct Joiner<'a> {
    pub moves: &'a Moves,
    meetings: FxHashMap<(MoveId, MoveId), Meeting>,
}

impl<'a> Joiner<'a> {
    pub fn new(moves: &'a Moves) -> Self {
        Self { moves, meetings: FxHashMap::default() }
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
            match *self.meetings.entry((earlier, id)).or_insert_with(|| moves.meeting(earlier, id)) {
                Meeting::Cancel => {
                    word.remove(index);
                    return;
                }
                Meeting::Merge(merged) => {
                    let later = word.split_off(index);
                    return [merged].iter().chain(&later[1..]).for_each(|&id| self.push(word, id));
                }
                Meeting::Commute => {}
                Meeting::Clash => break,
            }
        }
        word.push(id);
    }
}
