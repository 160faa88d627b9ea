//! The twists that the method uses, as permutations of slots, and words made of them.

use std::hash::{Hash, Hasher};

use hypertwist_puzzle::{Axis, Job, Layers, LineId, Metric, Puzzle, Twist};
use rustc_hash::FxHashMap;

use crate::SolveError;
use crate::analysis::core_layer;

/// The most that the permutations may take.
const TABLE_BYTES: usize = 400 << 20;
/// Up to this many layers, blocks turn as well as single layers.
const LAYERS_WITH_BLOCKS: usize = 7;
/// Up to this many layers, every set of them turns in 4D.
const LAYERS_WITH_SETS: usize = 5;

pub(super) type MoveId = u16;
pub(super) type Word = Vec<MoveId>;

/// What comes of one move and then another.
#[derive(Clone, Copy)]
pub(super) enum Meeting {
    Cancel,
    /// They make one move that costs no more.
    Merge(MoveId),
    Commute,
    Clash,
}

#[derive(Hash)]
struct Move {
    twist: Twist,
    line: LineId,
    cost: usize,
    inverse: MoveId,
    /// Moves of one block turn the same layers.
    block: usize,
    images: Box<[u16]>,
}

/// Twists that hold the core still. Inverses and rotations of them are among them.
pub(super) struct Moves {
    moves: Vec<Move>,
    /// The slots that each block's moves disturb.
    blocks: Vec<Vec<u16>>,
    by_fingerprint: FxHashMap<u64, MoveId>,
}

impl Moves {
    pub fn new(puzzle: &Puzzle, job: &Job) -> Result<Self, SolveError> {
        let mut all = Self { moves: Vec::new(), blocks: Vec::new(), by_fingerprint: FxHashMap::default() };
        let lines = puzzle.lines().count();
        for (done, (_, axis)) in puzzle.lines().enumerate() {
            job.report("Listing the twists", done as f32 / lines as f32);
            for layers in layer_sets(puzzle, axis) {
                job.check()?;
                all.add_block(puzzle, axis, layers)?;
            }
        }
        for id in all.ids() {
            let undone = all.slots(id).iter().map(|&slot| (all.images(id)[usize::from(slot)], slot));
            all.moves[usize::from(id)].inverse = all.by_fingerprint[&fingerprint(undone)];
        }
        Ok(all)
    }

    fn add_block(&mut self, puzzle: &Puzzle, axis: &Axis, layers: Layers) -> Result<(), SolveError> {
        let degree = puzzle.stickers().len();
        let nearer_other_end = layers.reversed(axis.layer_count()) < layers;
        let mut slots = Vec::new();
        for &grip in &axis.grips {
            for amount in 1..puzzle.grip(grip).order {
                let twist = Twist { grip, layers, amount };
                let pairs: Vec<_> =
                    puzzle.moved(twist).map(|(from, to)| (from.index() as u16, to.index() as u16)).collect();
                let key = fingerprint(pairs.iter().copied());
                if pairs.is_empty() || self.by_fingerprint.contains_key(&key) {
                    continue;
                }
                if self.len() >= usize::from(MoveId::MAX) || self.len() * degree * 2 > TABLE_BYTES {
                    return Err(SolveError::TooManyTwists);
                }
                let mut images: Box<[u16]> = (0..degree as u16).collect();
                pairs.iter().for_each(|&(from, to)| images[usize::from(from)] = to);
                slots.extend(pairs.iter().map(|&(from, _)| from));
                let named = puzzle.from_opposite(twist).filter(|_| nearer_other_end).unwrap_or(twist);
                let twist = puzzle.shortest_way(named);
                let cost = puzzle.length(&[twist], Metric::Half).max(1);
                self.by_fingerprint.insert(key, self.len() as MoveId);
                self.moves.push(Move {
                    twist,
                    line: puzzle.line(twist),
                    cost,
                    inverse: 0,
                    block: self.blocks.len(),
                    images,
                });
            }
        }
        slots.sort_unstable();
        slots.dedup();
        self.blocks.push(slots);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn ids(&self) -> std::ops::Range<MoveId> {
        0..self.len() as MoveId
    }

    fn get(&self, id: MoveId) -> &Move {
        &self.moves[usize::from(id)]
    }

    pub fn twist(&self, id: MoveId) -> Twist {
        self.get(id).twist
    }

    pub fn inverse(&self, id: MoveId) -> MoveId {
        self.get(id).inverse
    }

    /// Where each slot goes.
    pub fn images(&self, id: MoveId) -> &[u16] {
        &self.get(id).images
    }

    /// Every slot that the move disturbs, and maybe a few more, in rising order.
    pub fn slots(&self, id: MoveId) -> &[u16] {
        &self.blocks[self.get(id).block]
    }

    pub fn share_layers(&self, a: MoveId, b: MoveId) -> bool {
        self.get(a).block == self.get(b).block
    }

    pub fn are_parallel(&self, a: MoveId, b: MoveId) -> bool {
        self.get(a).line == self.get(b).line
    }

    pub fn meeting(&self, a: MoveId, b: MoveId) -> Meeting {
        let others = self.slots(b).iter().filter(|slot| self.slots(a).binary_search(slot).is_err());
        let slots = self.slots(a).iter().chain(others).copied();
        let end = |slot: u16, word: [MoveId; 2]| {
            word.iter().fold(slot, |slot, &id| self.images(id)[usize::from(slot)])
        };
        match self.by_fingerprint.get(&fingerprint(slots.clone().map(|slot| (slot, end(slot, [a, b]))))) {
            _ if a == self.inverse(b) => Meeting::Cancel,
            Some(&merged) if self.cost(&[merged]) <= self.cost(&[a, b]) => Meeting::Merge(merged),
            _ if slots.into_iter().all(|slot| end(slot, [a, b]) == end(slot, [b, a])) => Meeting::Commute,
            _ => Meeting::Clash,
        }
    }

    pub fn cost(&self, word: &[MoveId]) -> usize {
        word.iter().map(|&id| self.get(id).cost).sum()
    }

    /// One value per slot, after a word.
    pub fn after<T: Copy>(&self, values: &[T], word: &[MoveId]) -> Vec<T> {
        let (mut values, mut lifted) = (values.to_vec(), Vec::new());
        for &id in word {
            let (slots, images) = (self.slots(id), self.images(id));
            lifted.clear();
            lifted.extend(slots.iter().map(|&slot| values[usize::from(slot)]));
            for (&slot, &value) in slots.iter().zip(&lifted) {
                values[usize::from(images[usize::from(slot)])] = value;
            }
        }
        values
    }

    /// What a move becomes when the puzzle is turned, which takes each slot to its entry in `rotation`.
    pub fn rotated(&self, id: MoveId, rotation: &[u16]) -> Option<MoveId> {
        let turned = |slot: u16| rotation[usize::from(slot)];
        let pairs =
            self.slots(id).iter().map(|&slot| (turned(slot), turned(self.images(id)[usize::from(slot)])));
        self.by_fingerprint.get(&fingerprint(pairs)).copied()
    }

    pub fn undo(&self, word: &[MoveId]) -> Word {
        word.iter().rev().map(|&id| self.inverse(id)).collect()
    }

    /// Words one after another, with neighbours that cancel or merge at the seams made one.
    pub fn join(&self, words: &[&[MoveId]]) -> Word {
        let mut joined = Word::with_capacity(words.iter().map(|word| word.len()).sum());
        words.iter().copied().flatten().for_each(|&id| self.push(&mut joined, id));
        joined
    }

    /// `setup`, `word`, and `setup` undone.
    pub fn conjugate(&self, setup: &[MoveId], word: &[MoveId]) -> Word {
        self.join(&[setup, word, &self.undo(setup)])
    }

    fn push(&self, word: &mut Word, id: MoveId) {
        match word.last_mut() {
            Some(last) if *last == self.inverse(id) => drop(word.pop()),
            Some(last) if self.share_layers(*last, id) => {
                let (first, second) = (self.images(*last), self.images(id));
                let both = |&slot: &u16| (slot, second[usize::from(first[usize::from(slot)])]);
                match self.by_fingerprint.get(&fingerprint(self.slots(id).iter().map(both))) {
                    Some(&merged) => *last = merged,
                    None => word.push(id),
                }
            }
            _ => word.push(id),
        }
    }
}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.moves.hash(hasher);
    }
}

fn layer_sets(puzzle: &Puzzle, axis: &Axis) -> Vec<Layers> {
    let count = axis.layer_count();
    let mut sets: Vec<Layers> = (0..count).map(Layers::single).collect();
    if puzzle.dimension() == 4 && count <= LAYERS_WITH_SETS {
        sets.extend((1..(1_u64 << count) - 1).filter(|bits| !bits.is_power_of_two()).map(Layers::from_bits));
    } else if count <= LAYERS_WITH_BLOCKS && !puzzle.is_track() {
        sets.extend((2..count).map(Layers::outer).flat_map(|block| [block, block.reversed(count)]));
    }
    let core = core_layer(puzzle, axis);
    sets.retain(|set| core.is_none_or(|core| !set.contains(core)));
    sets
}

/// Stands for a permutation, whatever the order of its pairs and whether fixed slots are among them.
fn fingerprint(pairs: impl Iterator<Item = (u16, u16)>) -> u64 {
    let scatter = |(from, to): (u16, u16)| {
        let mixed = (u64::from(from) << 16 | u64::from(to)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed ^ mixed >> 29
    };
    pairs.filter(|(from, to)| from != to).map(scatter).fold(0, u64::wrapping_add)
}
