//! States as the search holds them, with a key that ignores which colour is which.
//!
//! Renaming colours commutes with twisting, and turns every orientation of the solved puzzle into every
//! other. So one table, grown from one solved state, serves them all.

use hypertwist_puzzle::State;

use super::moves::{Direction, Move};
use crate::analysis::mix;

fn key_of(sums: &[u64]) -> u64 {
    sums.iter().fold(0, |key, &sum| key.wrapping_add(mix(sum)))
}

/// A random number for each slot.
pub(super) struct SlotKeys(Vec<u64>);

impl SlotKeys {
    pub fn new(slots: usize) -> Self {
        Self((1..=slots as u64).map(|slot| mix(slot.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect())
    }
}

/// A state, with the sums from which its key is updated move by move.
#[derive(Clone)]
pub(super) struct Position {
    colors: Vec<u16>,
    /// For each colour, the sum of the keys of the slots that show it.
    sums: Vec<u64>,
}

impl Position {
    pub fn new(state: &State, color_count: usize, keys: &SlotKeys) -> Self {
        let mut sums = vec![0_u64; color_count];
        for (color, &key) in state.colors().iter().zip(&keys.0) {
            sums[color.index()] = sums[color.index()].wrapping_add(key);
        }
        Self { colors: state.colors().iter().map(|color| color.index() as u16).collect(), sums }
    }

    pub fn key(&self) -> u64 {
        key_of(&self.sums)
    }

    /// Takes the key of `parent` after `step`, but not yet its colours: most positions never need them.
    pub fn follow_key(&mut self, parent: &Self, step: &Move, direction: Direction, keys: &SlotKeys) {
        self.sums.copy_from_slice(&parent.sums);
        for list in &step.transfers {
            move_keys(&mut self.sums, &parent.colors, &keys.0, transfers(list, direction));
        }
    }

    /// Completes [`Self::follow_key`].
    pub fn follow_colors(&mut self, parent: &Self, step: &Move, direction: Direction) {
        self.colors.copy_from_slice(&parent.colors);
        for list in &step.transfers {
            transfers(list, direction).for_each(|(from, to)| self.colors[to] = parent.colors[from]);
        }
    }
}

fn move_keys(
    sums: &mut [u64],
    colors: &[u16],
    keys: &[u64],
    transfers: impl Iterator<Item = (usize, usize)>,
) {
    for (from, to) in transfers {
        let sum = &mut sums[usize::from(colors[from])];
        *sum = sum.wrapping_add(keys[to].wrapping_sub(keys[from]));
    }
}

fn transfers(list: &[(u16, u16)], direction: Direction) -> impl Iterator<Item = (usize, usize)> {
    list.iter().map(move |&(from, to)| match direction {
        Direction::Forward => (from.into(), to.into()),
        Direction::Backward => (to.into(), from.into()),
    })
}
