//! The cheapest set-up for every three-cycle of an orbit that is small enough to list them.

use hypertwist_puzzle::{Cancelled, Job};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::moves::{Moves, Word};
use super::pieces::{Cycle, OrientedPosition, Pieces};

/// The limit, in moves, on entering the cyclic shifts of the found words as well as the words themselves.
const SHIFTING_WORK: usize = 2_000_000;

/// How one cycle is reached.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Entry {
    /// What it costs beyond [`CycleTable::base_cost`], or 0 until the cycle is reached.
    cost: u16,
    /// Which of the orbit's distinct movers carried a cheaper cycle here, or [`SEED`].
    via: u16,
}

const SEED: u16 = u16::MAX;

/// The cost and last set-up move of each cycle. A cycle and its reverse share an entry, since one set-up serves both.
#[derive(Serialize, Deserialize)]
pub(super) struct CycleTable {
    /// One less than the cheapest cycle costs.
    base_cost: usize,
    entries: Vec<Entry>,
    /// The words of the [falling](is_falling) cycles that need no set-up, by entry.
    seeds: FxHashMap<usize, Word>,
}

impl CycleTable {
    /// How many entries an orbit needs.
    pub fn size(pieces: &Pieces) -> usize {
        triples_below(pieces.goal.len()).saturating_mul(usize::from(pieces.orientation_count).pow(2))
    }

    /// Fills the table by Dijkstra's search from the found words, one set-up move at a time. Once it has tried `most`
    /// such moves, the cycles not yet reached are left out.
    pub fn new(
        words: &[Word],
        pieces: &Pieces,
        most: usize,
        moves: &Moves,
        job: &Job,
    ) -> Result<Self, Cancelled> {
        let base_cost = moves.cost(&words[0]) - 1;
        let mut table = Self {
            base_cost,
            entries: vec![Entry::default(); Self::size(pieces)],
            seeds: Default::default(),
        };
        let mut waiting: Vec<Vec<Cycle>> = Vec::new();
        let mut missing = table.entries.len();
        let mut enter = |entry: &mut Entry, waiting: &mut Vec<Vec<Cycle>>, cycle, cost: usize, via| {
            let is_better = cost < usize::from(if entry.cost == 0 { u16::MAX } else { entry.cost });
            if is_better {
                missing -= usize::from(entry.cost == 0);
                *entry = Entry { cost: cost as u16, via };
                waiting.resize(waiting.len().max(cost + 1), Vec::new());
                waiting[cost].push(cycle);
            }
            (is_better, missing)
        };

        let mut work = 0;
        for word in words {
            let Some(mut cycle) = pieces.cycle_of(word) else { continue };
            let cost = moves.cost(word) - base_cost;
            for shift in 0..if work < SHIFTING_WORK { word.len() } else { 1 } {
                let index = index(pieces, cycle);
                if enter(&mut table.entries[index], &mut waiting, cycle, cost, SEED).0 {
                    let shifted = [&word[shift..], &word[..shift]].concat();
                    table.seeds.insert(index, if is_falling(cycle) { shifted } else { moves.undo(&shifted) });
                    work += word.len();
                    if work > 2 * SHIFTING_WORK {
                        break;
                    }
                }
                cycle = cycle.map(|position| pieces.step(position, word[shift]));
            }
        }

        let setups: Vec<_> = (0..SEED)
            .zip(&pieces.distinct_movers)
            .map(|(via, &id)| (via, id, 2 * moves.cost(&[id])))
            .collect();
        // Where each set-up takes each place, laid out as the loop below reads it.
        let row = |place| {
            setups
                .iter()
                .map(|&(_, id, _)| pieces.step(OrientedPosition { place, orientation: 0 }, id))
                .collect()
        };
        let rows: Vec<Vec<OrientedPosition>> = pieces.places().map(row).collect();
        let (mut cost, mut work) = (0, 0);
        while cost < waiting.len() {
            for cycle in std::mem::take(&mut waiting[cost]) {
                job.check()?;
                work += setups.len();
                if work > most {
                    return Ok(table);
                }
                let [a, b, c] = cycle.map(|position| {
                    let steps = rows[usize::from(position.place)].iter();
                    steps.map(move |step| OrientedPosition {
                        orientation: pieces.product(position.orientation, step.orientation),
                        ..*step
                    })
                });
                for (((a, b), c), &(via, _, price)) in a.zip(b).zip(c).zip(&setups) {
                    let entry = &mut table.entries[index(pieces, [a, b, c])];
                    if enter(entry, &mut waiting, [a, b, c], cost + price, via).1 == 0 {
                        return Ok(table);
                    }
                }
            }
            cost += 1;
        }
        Ok(table)
    }

    pub fn is_complete(&self) -> bool {
        self.entries.iter().all(|entry| entry.cost > 0)
    }

    pub fn cost(&self, pieces: &Pieces, cycle: Cycle) -> Option<usize> {
        let cost = usize::from(self.entries[index(pieces, cycle)].cost);
        (cost > 0).then_some(self.base_cost + cost)
    }

    pub fn word(&self, pieces: &Pieces, moves: &Moves, mut cycle: Cycle) -> Option<Word> {
        self.cost(pieces, cycle)?;
        let mut setup = Word::new();
        loop {
            let index = index(pieces, cycle);
            let back = match self.entries[index].via {
                SEED if is_falling(cycle) => return Some(moves.conjugate(&setup, self.seeds.get(&index)?)),
                SEED => return Some(moves.conjugate(&setup, &moves.undo(self.seeds.get(&index)?))),
                via => moves.inverse(pieces.distinct_movers[usize::from(via)]),
            };
            setup.push(back);
            cycle = cycle.map(|position| pieces.step(position, back));
        }
    }
}

#[inline]
fn triples_below(count: usize) -> usize {
    count * count.saturating_sub(1) * count.saturating_sub(2) / 6
}

/// Whether a cycle goes from its highest place to the middle one. Its reverse then does not.
fn is_falling([a, b, c]: Cycle) -> bool {
    [(a, b), (b, c), (c, a)].iter().filter(|(from, to)| from.place > to.place).count() == 2
}

/// A cycle's entry, which is the same for its positions in any order, and with all of them reoriented alike.
#[inline(always)]
fn index(pieces: &Pieces, cycle: Cycle) -> usize {
    // Packed into integers, the positions are sorted without branches.
    let pack = |position: OrientedPosition| u32::from(position.place) << 16 | u32::from(position.orientation);
    let (a, b, c) = (pack(cycle[0]), pack(cycle[1]), pack(cycle[2]));
    let (high, low) = (a.max(b).max(c), a.min(b).min(c));
    let middle = a ^ b ^ c ^ high ^ low;
    let place = |position: u32| (position >> 16) as usize;
    let triple = triples_below(place(high)) + place(middle) * (place(middle) - 1) / 2 + place(low);
    let (back, orientation_count) = (pieces.inverse(high as u16), usize::from(pieces.orientation_count));
    let relative = |position: u32| usize::from(pieces.product(back, position as u16));
    (triple * orientation_count + relative(middle)) * orientation_count + relative(low)
}
