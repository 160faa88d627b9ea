//! Judges words as algorithms for one orbit: which is easiest, and how the puzzle may be held for it.

use hypertwist_puzzle::{Job, Puzzle};

use super::effect::Effect;
use super::setups::Variant;
use super::{gestures, notation};
use crate::general::moves::{MoveId, Moves, Word};
use crate::general::pieces::Pieces;

/// A commutator is easier to remember than another word, and so is preferred at up to this many moves more.
const COMMUTATOR_BONUS: usize = 3;

/// What the algorithms of one orbit are derived from.
pub(super) struct Derivation<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a Moves,
    pub pieces: &'a Pieces,
    /// Three-cycles of the orbit, the shortest first.
    pub cycles: &'a [Word],
    /// For some rotations of the puzzle, the identity first, where each slot goes.
    pub rotations: &'a [Vec<u16>],
    /// For each slot, whether it is finished before this orbit.
    pub finished: &'a [bool],
    pub job: &'a Job,
}

impl Derivation<'_> {
    /// The slots that a word disturbs.
    fn disturbed(&self, word: &[MoveId]) -> impl Iterator<Item = usize> + use<> {
        let slots: Vec<u16> = (0..self.finished.len() as u16).collect();
        let sources = self.moves.after(&slots, word).into_iter().enumerate();
        sources.filter(|&(slot, source)| slot != usize::from(source)).map(|(slot, _)| slot)
    }

    pub fn rotated(&self, word: &[MoveId], rotation: &[u16]) -> Option<Word> {
        word.iter().map(|&id| self.moves.rotated(id, rotation)).collect()
    }

    pub fn keeps_finished(&self, word: &[MoveId]) -> bool {
        !self.disturbed(word).any(|slot| self.finished[slot])
    }

    /// Of words that are alike but for their set-ups, the easiest to learn.
    pub fn easiest(&self, words: impl IntoIterator<Item = Word>) -> Option<Word> {
        let effort = |word: &Word| gestures::effort(self.puzzle, self.moves, word);
        let mut words: Vec<Word> = words.into_iter().map(|word| self.moves.without_setup(word)).collect();
        let least = words.iter().map(effort).min()?;
        words.retain(|word| effort(word) <= least + COMMUTATOR_BONUS);
        let ranked = words.into_iter().map(|word| match notation::as_commutator(self.moves, &word) {
            Some(word) => (effort(&word), word),
            None => (effort(&word) + COMMUTATOR_BONUS, word),
        });
        let best =
            ranked.min_by_key(|(rank, word)| (*rank, self.disturbed(word).count(), self.moves.cost(word)));
        best.map(|(_, word)| word)
    }

    /// The word with the puzzle held in each way in which it changes `piece_count` pieces and keeps what is finished.
    pub fn variants(&self, word: &[MoveId], piece_count: usize) -> Vec<Variant> {
        let variant = |rotation: &Vec<u16>| {
            let word = self.rotated(word, rotation)?;
            let effect =
                Effect::of(self.pieces, &word).filter(|effect| effect.piece_count() == piece_count)?;
            let has_shape =
                if piece_count == 3 { self.pieces.cycle_of(&word).is_some() } else { !effect.is_cycle() };
            let serves = has_shape && self.keeps_finished(&word);
            serves.then_some(Variant { word, effect })
        };
        self.rotations.iter().filter_map(variant).collect()
    }
}
