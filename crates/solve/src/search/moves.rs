//! The moves of a search, and which may follow which.

use std::rc::Rc;

use hypertwist_puzzle::{Job, Layers, Metric, Puzzle, Twist};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::SolveError;
use crate::analysis::transfers;

/// The most that the moves themselves may take: 128 MiB. A search that needs more cannot try even one.
const MOVE_BYTES: usize = 128 << 20;

/// Beyond this many slots over all moves, the moves that turn a layer alike share one list for it.
const SLOTS_UNSHARED: usize = 8_000_000;

/// Redundant pairs of moves are found by composing every pair, if that writes at most this many slots.
/// Puzzles with more moves gain little by it: few of their pairs are redundant.
const PAIR_ANALYSIS_SLOTS: usize = 2_000_000;

/// An index into [`Moves`].
pub(super) type MoveId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// From the scramble, making moves.
    Forward,
    /// From a solved state, undoing them.
    Backward,
}

/// One twist, and the stickers that it moves.
pub(super) struct Move {
    pub twist: Twist,
    pub cost: usize,
    /// The slots from and to which stickers go, as plain numbers for the innermost loop, in one list or several.
    pub transfers: Box<[Rc<[(u16, u16)]>]>,
}

/// The moves that a search may make.
pub(super) struct Moves {
    moves: Vec<Move>,
    all: Vec<MoveId>,
    /// By direction and then by the last move, the moves worth trying next. Empty if not analysed.
    followers: [Vec<Vec<MoveId>>; 2],
}

impl Moves {
    pub fn new(twists: &[Twist], puzzle: &Puzzle, metric: Metric, job: &Job) -> Result<Self, SolveError> {
        let (mut moves, mut bytes, mut lists) = (Vec::new(), 0, FxHashMap::default());
        let shares_layers = twists.len().saturating_mul(puzzle.stickers().len()) > SLOTS_UNSHARED;
        for &twist in twists {
            job.check()?;
            job.report("Listing the twists", moves.len() as f32 / twists.len() as f32);
            let list_for = |layers| {
                let part = Twist { layers, ..twist };
                Rc::clone(lists.entry(part).or_insert_with(|| {
                    let list: Rc<[_]> = transfers(puzzle, part).collect();
                    bytes += size_of_val(&*list);
                    list
                }))
            };
            let parts: Vec<Layers> = if shares_layers {
                twist.layers.iter().map(Layers::single).collect()
            } else {
                vec![twist.layers]
            };
            let transfers: Box<[_]> = parts.into_iter().map(list_for).collect();
            bytes += size_of_val(&*transfers);
            if bytes > MOVE_BYTES {
                return Err(SolveError::TooFar { searched: 0 });
            }
            moves.push(Move { twist, cost: puzzle.length(&[twist], metric).max(1), transfers });
        }
        let slots = puzzle.stickers().len();
        let affordable = moves.len().pow(2).saturating_mul(slots) <= PAIR_ANALYSIS_SLOTS;
        let followers = if affordable { followers(&moves, slots) } else { Default::default() };
        Ok(Self { all: (0..moves.len() as MoveId).collect(), moves, followers })
    }

    pub fn get(&self, id: MoveId) -> &Move {
        &self.moves[id as usize]
    }

    /// The moves to try after `last`.
    pub fn after(&self, last: Option<MoveId>, direction: Direction) -> &[MoveId] {
        last.and_then(|last| self.followers[direction as usize].get(last as usize)).unwrap_or(&self.all)
    }

    pub fn mean_transfers(&self) -> usize {
        self.moves.iter().flat_map(|next| &next.transfers).map(|list| list.len()).sum::<usize>()
            / self.moves.len().max(1)
    }

    /// How many sequences cost at most `limit`, the empty one included.
    pub fn count_sequences(&self, limit: usize) -> f64 {
        let analysed = !self.followers[0].is_empty();
        // By cost, the sequences that end in each move, and their sum.
        let mut ending = vec![vec![0.0; self.moves.len()]];
        let mut totals = vec![1.0];
        for cost in 1..=limit {
            let count = |&last: &MoveId| match cost.checked_sub(self.get(last).cost) {
                None => 0.0,
                Some(rest) if rest == 0 || !analysed => totals[rest],
                Some(rest) => {
                    let before = self.after(Some(last), Direction::Backward);
                    before.iter().map(|&previous| ending[rest][previous as usize]).sum()
                }
            };
            let row: Vec<f64> = self.all.iter().map(count).collect();
            totals.push(row.iter().sum());
            ending.push(row);
        }
        totals.iter().sum()
    }
}

/// Drops each pair of moves that does the same as nothing, as one move, or as a cheaper or earlier pair.
/// The first of a state's shortest solutions, in that order, holds no such pair, so it is still found.
fn followers(moves: &[Move], slots: usize) -> [Vec<Vec<MoveId>>; 2] {
    let ids = 0..moves.len() as MoveId;
    let singles = ids.clone().map(|only| vec![only]);
    let pairs = ids.clone().flat_map(|first| ids.clone().map(move |second| vec![first, second]));
    let mut words: Vec<Vec<MoveId>> = [Vec::new()].into_iter().chain(singles).chain(pairs).collect();
    words.sort_by_key(|word| word.iter().map(|&id| moves[id as usize].cost).sum::<usize>());

    let [mut forward, mut backward] = [(); 2].map(|()| vec![Vec::new(); moves.len()]);
    let mut effects = FxHashSet::default();
    for word in words {
        let mut effect: Vec<u16> = (0..slots as u16).collect();
        for &id in &word {
            let before = effect.clone();
            for &(from, to) in moves[id as usize].transfers.iter().flat_map(|list| &**list) {
                effect[usize::from(to)] = before[usize::from(from)];
            }
        }
        if let (true, &[first, second]) = (effects.insert(effect), &word[..]) {
            forward[first as usize].push(second);
            backward[second as usize].push(first);
        }
    }
    [forward, backward]
}
