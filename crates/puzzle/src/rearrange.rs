//! Which piece goes where between two states, when the twists between them are not known.

use rustc_hash::FxHashMap;

use crate::{ColorId, Piece, Puzzle, State, StickerPosition};

impl Puzzle {
    /// A permutation of the stickers, as (from, to), that takes each piece whole to a place where the second
    /// state has such a piece. Pieces that the second state lacks fill the places that are left.
    pub fn rearrangement(&self, from: &State, to: &State) -> Vec<(StickerPosition, StickerPosition)> {
        let is_changed = |piece: &&Piece| piece.slots.iter().any(|&slot| from.color(slot) != to.color(slot));
        let by_color = |piece: &Piece, state: &State| {
            let mut slots = piece.slots.to_vec();
            slots.sort_by_key(|&slot| state.color(slot));
            slots
        };
        // Pieces of one kind lie at one distance from the middle, which tells apart a big cube's centres.
        let kind = |slots: &[StickerPosition]| {
            let distances = slots.iter().map(|&slot| self.sticker(slot).centre.length());
            (slots.len(), (distances.sum::<f64>() * 1e4 + 0.123).round() as u64)
        };
        let mut sources: Vec<Vec<StickerPosition>> =
            self.pieces().iter().filter(is_changed).map(|it| by_color(it, from)).collect();
        let mut targets: Vec<Vec<StickerPosition>> =
            self.pieces().iter().filter(is_changed).map(|it| by_color(it, to)).collect();
        let mut moves = Vec::new();
        for (by_kind, by_colors) in [(true, true), (false, true), (false, false)] {
            let key = |slots: &[StickerPosition], state: &State| {
                let colors: Vec<ColorId> =
                    slots.iter().map(|&slot| state.color(slot)).filter(|_| by_colors).collect();
                (if by_kind { kind(slots) } else { (slots.len(), 0) }, colors)
            };
            let mut unplaced: FxHashMap<_, Vec<Vec<StickerPosition>>> = FxHashMap::default();
            sources.drain(..).for_each(|slots| unplaced.entry(key(&slots, from)).or_default().push(slots));
            targets.retain(|target| {
                let source = unplaced.get_mut(&key(target, to)).and_then(Vec::pop);
                source.map(|source| moves.extend(source.into_iter().zip(target.iter().copied()))).is_none()
            });
            sources.extend(unplaced.into_values().flatten());
        }
        moves
    }
}
