//! Which slots a sticker can reach.

use crate::{Layers, Puzzle, StickerPosition, Twist};

/// The slots, grouped by where twists can take their stickers while the puzzle's core stays still.
#[derive(Debug)]
pub(crate) struct Orbits {
    /// For each slot, one of its orbit that is no later. Following these ends at the orbit's first.
    links: Vec<usize>,
}

impl Orbits {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut orbits = Self { links: (0..puzzle.stickers().len()).collect() };
        for (_, axis) in puzzle.axis_pairs() {
            let core = axis.cuts.partition_point(|&cut| cut > 0.0);
            let has_core = !puzzle.is_track() && axis.cuts.iter().all(|cut| cut.abs() > 1e-9);
            for layer in (0..axis.layer_count()).filter(|&layer| !has_core || layer != core) {
                let twists =
                    axis.grips.iter().map(|&grip| Twist { grip, layers: Layers::single(layer), amount: 1 });
                for (from, to) in twists.flat_map(|twist| puzzle.moved(twist)) {
                    let [a, b] = [from, to].map(|slot| orbits.first(slot));
                    for slot in [a, b, from.index(), to.index()] {
                        orbits.links[slot] = a.min(b);
                    }
                }
            }
        }
        orbits
    }

    pub(super) fn joins(&self, a: StickerPosition, b: StickerPosition) -> bool {
        self.first(a) == self.first(b)
    }

    fn first(&self, slot: StickerPosition) -> usize {
        let mut index = slot.index();
        while self.links[index] != index {
            index = self.links[index];
        }
        index
    }
}
