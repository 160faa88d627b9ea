//! The cheapest set-up for every three-cycle of an orbit that is small enough to list them.

use hypertwist_puzzle::{Cancelled, Job};

use super::moves::{MoveId, Moves, Word};
use super::pieces::{Cycle, Pieces, Spot};

/// Moves followed to enter each found word from every point along it.
const SHIFTING_WORK: usize = 2_000_000;

/// Set-up moves tried, after which the cycles not yet reached are left out.
const SPREADING_WORK: usize = 60_000_000;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// 0 until the cycle is reached.
    cost: u16,
    /// The move that carried a cheaper cycle here, or [`SEED`].
    via: MoveId,
}

const SEED: MoveId = MoveId::MAX;

pub(super) struct CycleTable {
    entries: Vec<Entry>,
    /// The words of the cycles that need no set-up, by entry.
    seeds: rustc_hash::FxHashMap<usize, Word>,
}

impl CycleTable {
    /// How many entries an orbit needs: one for each cycle.
    pub fn size(pieces: &Pieces) -> usize {
        (2 * triples_below(pieces.goal.len())).saturating_mul(usize::from(pieces.turns).pow(2))
    }

    /// Spreads out from the found words, the shortest first, one set-up move at a time.
    pub fn new(words: &[Word], pieces: &Pieces, moves: &Moves, job: &Job) -> Result<Self, Cancelled> {
        let mut table =
            Self { entries: vec![Entry::default(); Self::size(pieces)], seeds: Default::default() };
        let mut waiting: Vec<Vec<Cycle>> = Vec::new();
        let mut missing = table.entries.len();
        let mut enter = |entry: &mut Entry, waiting: &mut Vec<Vec<Cycle>>, cycle, cost: usize, via| {
            let is_better = entry.cost == 0 || cost < usize::from(entry.cost);
            if is_better {
                missing -= usize::from(entry.cost == 0);
                *entry = Entry { cost: cost as u16, via };
                waiting.resize(waiting.len().max(cost + 1), Vec::new());
                waiting[cost].push(cycle);
            }
            (is_better, missing)
        };

        let mut work = 0;
        for word in words.iter().flat_map(|word| [word.clone(), moves.undo(word)]) {
            let Some(mut cycle) = pieces.cycle_of(&word) else { continue };
            for shift in 0..if work < SHIFTING_WORK { word.len() } else { 1 } {
                let index = index(pieces, cycle);
                if enter(&mut table.entries[index], &mut waiting, cycle, moves.cost(&word), SEED).0 {
                    table.seeds.insert(index, [&word[shift..], &word[..shift]].concat());
                    work += word.len();
                }
                cycle = cycle.map(|spot| pieces.step(spot, word[shift]));
            }
        }

        let (mut cost, mut work) = (0, 0);
        while cost < waiting.len() {
            for cycle in std::mem::take(&mut waiting[cost]) {
                job.check()?;
                work += pieces.distinct_movers.len();
                if work > SPREADING_WORK {
                    return Ok(table);
                }
                for &id in &pieces.distinct_movers {
                    let next = cycle.map(|spot| pieces.step(spot, id));
                    let entry = &mut table.entries[index(pieces, next)];
                    if enter(entry, &mut waiting, next, cost + 2 * moves.cost(&[id]), id).1 == 0 {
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
        Some(self.entries[index(pieces, cycle)].cost.into()).filter(|&cost| cost > 0)
    }

    pub fn word(&self, pieces: &Pieces, moves: &Moves, mut cycle: Cycle) -> Option<Word> {
        self.cost(pieces, cycle)?;
        let mut setup = Word::new();
        loop {
            let index = index(pieces, cycle);
            let back = match self.entries[index].via {
                SEED => return Some(moves.conjugate(&setup, self.seeds.get(&index)?)),
                via => moves.inverse(via),
            };
            setup.push(back);
            cycle = cycle.map(|spot| pieces.step(spot, back));
        }
    }
}

fn triples_below(count: usize) -> usize {
    count * count.saturating_sub(1) * count.saturating_sub(2) / 6
}

/// The same for every way of writing a cycle: from any of its spots, and with all of them turned alike.
fn index(pieces: &Pieces, [a, b, c]: Cycle) -> usize {
    let [first, second, third] = if a.place > b.place.max(c.place) {
        [a, b, c]
    } else if b.place > c.place {
        [b, c, a]
    } else {
        [c, a, b]
    };
    let (middle, low) =
        (usize::from(second.place.max(third.place)), usize::from(second.place.min(third.place)));
    let triple = triples_below(first.place.into()) + middle * (middle - 1) / 2 + low;
    let relative = |spot: Spot| usize::from(pieces.product(pieces.inverse(first.turn), spot.turn));
    let turns = usize::from(pieces.turns);
    ((2 * triple + usize::from(second.place < third.place)) * turns + relative(second)) * turns
        + relative(third)
}
