//! Derives the algorithms of one orbit: a three-cycle, and from it those that turn pieces in place.

use hypertwist_puzzle::{Cancelled, Job, Puzzle};

use super::effect::{Effect, Transfer, conjugator};
use super::setups::{Goal, SetupSearch, SetupTable, Variant};
use super::{gestures, notation};
use crate::general::moves::{MoveId, Moves, Word};
use crate::general::pieces::Pieces;

/// A commutator is easier to remember than another word, and so is preferred at up to this many moves more.
const COMMUTATOR_BONUS: usize = 3;
/// Pieces with more orientations would need too many turning algorithms, and get none.
const MOST_ORIENTATIONS: u16 = 60;
/// The most conjugates that are tried as the second half of a turning algorithm.
const MOST_CONJUGATES: usize = 1_000_000;

/// What the algorithms of one orbit are derived from.
pub(super) struct Derivation<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a Moves,
    pub pieces: &'a Pieces,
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
            let word: Word =
                word.iter().map(|&id| self.moves.rotated(id, rotation)).collect::<Option<_>>()?;
            let effect =
                Effect::of(self.pieces, &word).filter(|effect| effect.piece_count() == piece_count)?;
            let has_shape =
                if piece_count == 3 { self.pieces.cycle_of(&word).is_some() } else { !effect.is_cycle() };
            let serves = has_shape && !self.disturbed(&word).any(|slot| self.finished[slot]);
            serves.then_some(Variant { word, effect })
        };
        self.rotations.iter().filter_map(variant).collect()
    }

    /// Adds to `tables`, which starts with the three-cycle, an algorithm for each way of turning a piece that it lacks.
    pub fn add_turns(&self, search: &SetupSearch, tables: &mut Vec<SetupTable>) -> Result<(), Cancelled> {
        let pieces = self.pieces;
        if pieces.orientation_count > MOST_ORIENTATIONS {
            return Ok(());
        }
        let all = || 0..pieces.orientation_count;
        let shows = |&turn: &u16| pieces.goal.iter().any(|&state| pieces.turned(state, turn) != state);
        // Only a commutator of orientations can be given to one piece alone.
        let is_commutator =
            |turn| all().any(|other| conjugator(pieces, pieces.product(turn, other), other).is_some());
        let (alone, in_pairs): (Vec<u16>, Vec<u16>) =
            all().filter(shows).partition(|&turn| is_commutator(turn));
        for turn in in_pairs.into_iter().chain(alone) {
            let has_turn = |effect: Effect| {
                !effect.is_cycle()
                    && effect.transfers().any(|each| conjugator(pieces, each.turn, turn).is_some())
            };
            if tables.iter().any(|table| has_turn(table.variants[0].effect)) {
                continue;
            }
            // Two turns of a pair make a turn of one piece, and two three-cycles make a turn of a pair.
            for base in tables.iter().rev() {
                let piece_count = base.variants[0].effect.piece_count() - 1;
                if piece_count == 0 || piece_count == 1 && !is_commutator(turn) {
                    continue;
                }
                let is_wanted = |effect: Effect| effect.piece_count() == piece_count && has_turn(effect);
                let word = self.doubled(search, base, is_wanted)?;
                let variants = word.map(|word| self.variants(&word, piece_count)).unwrap_or_default();
                if !variants.is_empty() {
                    tables.push(search.table(pieces, self.moves, variants, self.job)?);
                    break;
                }
            }
        }
        Ok(())
    }

    /// The easiest word with a wanted effect that is an algorithm followed by a conjugate of itself or its inverse.
    fn doubled(
        &self,
        search: &SetupSearch,
        base: &SetupTable,
        is_wanted: impl Fn(Effect) -> bool,
    ) -> Result<Option<Word>, Cancelled> {
        let (pieces, moves, first) = (self.pieces, self.moves, &base.variants[0]);
        let completes = |second: Effect| {
            second.has_places_of(first.effect) && first.effect.then(pieces, second).is_some_and(&is_wanted)
        };
        let mut seconds = Vec::new();
        // Second halves with at most one set-up move, begun at any move, give the most cancellations.
        let tried = MOST_CONJUGATES / (2 * first.word.len() * (search.movers.len() + 1));
        let variants = base.variants.iter().take(tried);
        for mut word in variants.flat_map(|variant| [variant.word.clone(), moves.undo(&variant.word)]) {
            self.job.check()?;
            let Some(mut effect) = Effect::of(pieces, &word) else { continue };
            for _ in 0..word.len() {
                seconds.extend(completes(effect).then(|| word.clone()));
                let setups = search.movers.iter().filter(|&&id| completes(effect.after(pieces, id)));
                seconds.extend(setups.map(|&id| moves.conjugate(&[moves.inverse(id)], &word)));
                effect = effect.after(pieces, word[0]);
                word.rotate_left(1);
            }
        }
        let goals = undoing_effects(pieces, first.effect)
            .filter(|&effect| completes(effect) && base.can_make(pieces, effect))
            .map(|effect| Goal { effect, penalty: 0 });
        if seconds.is_empty() {
            let found = search.find(pieces, moves, base, &goals.collect::<Vec<_>>(), self.job)?;
            seconds.extend(found.map(|found| moves.conjugate(&found.setup, found.algorithm)));
        }
        Ok(self.easiest(seconds.iter().map(|second| moves.join(&[&first.word, second]))))
    }
}

/// The effects that put the pieces of `effect` back in their places, however turned.
fn undoing_effects(pieces: &Pieces, effect: Effect) -> impl Iterator<Item = Effect> {
    let places: Vec<u16> = effect.positions(pieces).iter().map(|position| position.place).collect();
    let count = pieces.orientation_count;
    (0..count).flat_map(move |a| (0..count).map(move |b| [a, b])).filter_map(move |turns| match places[..] {
        [a, b, c] => Some(Effect::cycle(pieces, [c, b, a], turns)),
        [a, b] => {
            Some(Effect::turning(Transfer::in_place(a, turns[0]), Some(Transfer::in_place(b, turns[1]))))
        }
        _ => None,
    })
}
