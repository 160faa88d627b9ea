//! Derives the algorithms that turn pieces in place, from an orbit's three-cycles.

use hypertwist_puzzle::Cancelled;

use super::algorithms::Derivation;
use super::effect::{Effect, Transfer, conjugator};
use super::notation;
use super::setups::{Goal, SetupSearch, SetupTable};
use crate::general::moves::{MoveId, Word};
use crate::general::pieces::{OrientedPosition, Pieces};

/// Pieces with more orientations would need too many turning algorithms, and get none.
const MOST_ORIENTATIONS: u16 = 60;
/// The most conjugates that are tried as the second half of a turning algorithm.
const MOST_CONJUGATES: usize = 1_000_000;
/// Pieces moved while commutators are varied for one algorithm, and the three-cycles that are among those varied.
const VARIATION_WORK: usize = 8_000_000;
const VARIED_CYCLES: usize = 32;

impl Derivation<'_> {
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
            for piece_count in if is_commutator(turn) { 1..=2 } else { 2..=2 } {
                let is_wanted = |effect: Effect| effect.piece_count() == piece_count && has_turn(effect);
                let mut words = self.varied(search, tables, is_wanted)?;
                // Two three-cycles make a turn of a pair, and two turns of a pair make a turn of one piece.
                for base in
                    tables.iter().filter(|base| base.variants[0].effect.piece_count() == piece_count + 1)
                {
                    words.extend(self.doubled(search, base, is_wanted)?);
                }
                let variants = self.easiest(words).map(|word| self.variants(&word, piece_count));
                if let Some(variants) = variants.filter(|variants| !variants.is_empty()) {
                    tables.push(search.table(pieces, self.moves, variants, self.job)?);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Ever shorter commutators with a wanted effect, made from known ones of the form `[A, one move]`. Such an A
    /// changes one piece of the move's layers, and a word much like it may turn that piece instead.
    fn varied(
        &self,
        search: &SetupSearch,
        tables: &[SetupTable],
        is_wanted: impl Fn(Effect) -> bool,
    ) -> Result<Vec<Word>, Cancelled> {
        let (pieces, moves) = (self.pieces, self.moves);
        let cycles = self.cycles.iter().step_by(self.cycles.len().div_ceil(VARIED_CYCLES));
        let known = tables.iter().rev().map(|table| &table.variants[0].word).chain(cycles);
        let (mut found, mut work) = (Vec::<Word>::new(), 0);
        for word in known.filter_map(|word| notation::as_commutator(moves, word)) {
            let Some((first, &[last])) = notation::commutator_parts(moves, &word) else { continue };
            let lasts: Vec<MoveId> =
                search.movers.iter().copied().filter(|&id| moves.share_layers(id, last)).collect();
            for first in self.variations(first, &search.movers) {
                self.job.check()?;
                if found.last().is_some_and(|best| best.len() <= 2 * first.len() + 2) {
                    continue;
                }
                work += pieces.goal.len() * (first.len() + lasts.len());
                if work > VARIATION_WORK {
                    return Ok(found);
                }
                let plain = pieces.places().map(|place| OrientedPosition { place, orientation: 0 });
                let ends: Vec<_> = plain.map(|position| pieces.follow(position, &first)).collect();
                let commutators = lasts
                    .iter()
                    .filter(|&&id| turns_at_most_two(pieces, &ends, id))
                    .map(|&id| moves.join(&[&first, &[id], &moves.undo(&first), &[moves.inverse(id)]]));
                let mut wanted = commutators.filter(|word| Effect::of(pieces, word).is_some_and(&is_wanted));
                found.extend(wanted.find(|word| self.keeps_finished(word)));
            }
        }
        Ok(found)
    }

    /// A word itself, with its middle move replaced, as the set-up for one move, and followed by a rotation of itself.
    fn variations(&self, word: &[MoveId], movers: &[MoveId]) -> impl Iterator<Item = Word> {
        let (moves, middle) = (self.moves, word.len() / 2);
        let replaced =
            movers.iter().map(move |&id| moves.join(&[&word[..middle], &[id], &word[middle + 1..]]));
        let as_setup = movers.iter().map(move |&id| moves.conjugate(word, &[id]));
        let rotated = self.rotations.iter().filter_map(move |rotation| self.rotated(word, rotation));
        let followed = rotated
            .flat_map(move |other| [moves.join(&[word, &other]), moves.join(&[word, &moves.undo(&other)])]);
        std::iter::once(word.to_vec()).chain(replaced).chain(as_setup).chain(followed)
    }

    /// Words with a wanted effect that are an algorithm followed by a conjugate of itself or its inverse.
    fn doubled(
        &self,
        search: &SetupSearch,
        base: &SetupTable,
        is_wanted: impl Fn(Effect) -> bool,
    ) -> Result<Vec<Word>, Cancelled> {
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
        Ok(seconds.iter().map(|second| moves.join(&[&first.word, second])).collect())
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

/// Whether the commutator of a move and a word, which takes each place to its entry in `ends`, only turns one or two
/// pieces of the orbit.
fn turns_at_most_two(pieces: &Pieces, ends: &[OrientedPosition], id: MoveId) -> bool {
    let mut turned = 0;
    for (place, &end) in (0..).zip(ends) {
        let (step, word_first) = (pieces.move_table.of(id, place), pieces.step(end, id));
        let onward = ends[usize::from(step.place)];
        turned += usize::from(pieces.product(step.orientation, onward.orientation) != word_first.orientation);
        if onward.place != word_first.place || turned > 2 {
            return false;
        }
    }
    turned > 0
}
