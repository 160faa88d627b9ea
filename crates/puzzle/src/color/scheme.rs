//! Cubes in another colour scheme, such as the Japanese one with blue opposite white.

use crate::{ColorId, Puzzle, State, StickerPosition};

const COLORS: usize = 6;

impl Puzzle {
    /// Renames as few of a cube's colours as make its corners match our scheme; none, if no renaming does.
    pub(crate) fn in_own_scheme(&self, state: State) -> State {
        let corners: Vec<[StickerPosition; 3]> =
            self.pieces.iter().filter_map(|piece| self.clockwise(&piece.slots)).collect();
        let colors_on = |state: &State, renamed: [usize; COLORS]| {
            let read = |corner: &[StickerPosition; 3]| {
                let [a, b, c] = corner.map(|slot| renamed[state.color(slot).index()]);
                [a, b, c].min([b, c, a]).min([c, a, b])
            };
            let mut all: Vec<[usize; 3]> = corners.iter().map(read).collect();
            all.sort_unstable();
            all
        };
        let ours = colors_on(&self.solved(), permutation(0));
        let mut fitting =
            (0..720).map(permutation).filter(|&renamed| colors_on(&state, renamed) == ours).peekable();
        let changes =
            |renamed: &[usize; COLORS]| (0..COLORS).filter(|&color| renamed[color] != color).count();
        match fitting.next_if_eq(&permutation(0)).or_else(|| fitting.min_by_key(changes)) {
            Some(renamed) => {
                let colors = state.colors().iter().map(|color| ColorId::new(renamed[color.index()]));
                State::from_colors(colors.collect::<Vec<_>>())
            }
            None => state,
        }
    }

    /// A corner's three slots, in clockwise order.
    fn clockwise(&self, slots: &[StickerPosition]) -> Option<[StickerPosition; 3]> {
        let [a, b, c] = slots.try_into().ok()?;
        let normal = |slot| self.face(self.sticker(slot).face).plane.normal.truncate();
        Some(if normal(a).cross(normal(b)).dot(normal(c)) < 0.0 { [a, b, c] } else { [a, c, b] })
    }
}

/// One of the 720 orders of the colours; number 0 leaves them as they are.
fn permutation(mut number: usize) -> [usize; COLORS] {
    let mut order = std::array::from_fn(|color| color);
    for place in 0..COLORS {
        order.swap(place, place + number % (COLORS - place));
        number /= COLORS - place;
    }
    order
}
