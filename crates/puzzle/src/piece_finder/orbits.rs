//! Which slots a sticker can reach.

use crate::{Layers, Puzzle, StickerPosition, Twist};

/// The slots, grouped by where twists can take their stickers while the puzzle's core stays still.
#[derive(Debug)]
pub(crate) struct Orbits {
    /// A union-find forest: each slot's parent is no later than it, so the root is the first slot of the orbit.
    parents: Vec<usize>,
}

impl Orbits {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut orbits = Self { parents: (0..puzzle.stickers().len()).collect() };
        for (_, axis) in puzzle.axis_pairs() {
            let core = axis.cuts.partition_point(|&cut| cut > 0.0);
            let has_core = !puzzle.is_track() && axis.cuts.iter().all(|cut| cut.abs() > 1e-9);
            for layer in (0..axis.layer_count()).filter(|&layer| !has_core || layer != core) {
                let twists =
                    axis.grips.iter().map(|&grip| Twist { grip, layers: Layers::single(layer), amount: 1 });
                for (from, to) in twists.flat_map(|twist| puzzle.moved(twist)) {
                    let [a, b] = [from, to].map(|slot| orbits.root(slot));
                    for slot in [a, b, from.index(), to.index()] {
                        orbits.parents[slot] = a.min(b);
                    }
                }
            }
        }
        orbits
    }

    pub(super) fn same_orbit(&self, a: StickerPosition, b: StickerPosition) -> bool {
        self.root(a) == self.root(b)
    }

    fn root(&self, slot: StickerPosition) -> usize {
        let mut index = slot.index();
        while self.parents[index] != index {
            index = self.parents[index];
        }
        index
    }
}
