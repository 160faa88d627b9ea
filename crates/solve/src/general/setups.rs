//! Set-ups for an orbit with too many three-cycles to list: its three pieces are fetched one after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hypertwist_puzzle::{Cancelled, Job};
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::moves::{Moves, Word};
use super::pieces::{Cycle, Pieces, Spot};

/// Added in each round, for as long as single moves and earlier detours do not reach every spot.
const DETOURS: usize = 64;

#[derive(Serialize, Deserialize)]
pub(super) struct Setups {
    word: Word,
    cycle: Cycle,
    /// For each spot of the cycle, a way there from every other that leaves the earlier ones alone.
    ways: Vec<Vec<Option<Word>>>,
}

impl Setups {
    pub fn new(word: Word, pieces: &Pieces, moves: &Moves, job: &Job) -> Result<Self, Cancelled> {
        let cycle = pieces.cycle_of(&word).expect("only cycles are kept");
        let mut setups = Self { word, cycle, ways: Vec::new() };
        for level in 0..cycle.len() {
            let ways = setups.ways_to(level, pieces, moves, job)?;
            setups.ways.push(ways);
        }
        Ok(setups)
    }

    fn ways_to(
        &self,
        level: usize,
        pieces: &Pieces,
        moves: &Moves,
        job: &Job,
    ) -> Result<Vec<Option<Word>>, Cancelled> {
        let (held, mut dice) = (&self.cycle[..level], Dice::new());
        let singles = pieces.distinct_movers.iter().map(|&id| vec![id]);
        let mut steps: Vec<Word> =
            singles.filter(|word| held.iter().all(|&spot| pieces.follow(spot, word) == spot)).collect();
        let mut near = pieces.distinct_movers.clone();
        near.retain(|&id| self.cycle.iter().any(|&spot| pieces.step(spot, id) != spot));
        // In a free orbit any three spots can be taken to any others, so long enough detours reach them all.
        let mut round = 0;
        loop {
            let ways = shortest_ways(self.cycle[level], &steps, pieces, moves, job)?;
            if ways.iter().flatten().count() == (pieces.goal.len() - level) * usize::from(pieces.turns) {
                return Ok(ways);
            }
            // A detour disturbs the held pieces and fetches them back.
            for _ in 0..DETOURS {
                let pool = if round % 2 == 0 { &near } else { &pieces.distinct_movers };
                let away: Word = (0..2 + round / 2).map(|_| dice.pick(pool)).collect();
                steps.extend(self.fetch(away, held, pieces).map(|detour| moves.join(&[&detour])));
            }
            round += 1;
        }
    }

    /// Goes on from `setup` until what started at `spots` is at the first spots of the known cycle.
    fn fetch(&self, mut setup: Word, spots: &[Spot], pieces: &Pieces) -> Option<Word> {
        for (&spot, ways) in spots.iter().zip(&self.ways) {
            setup.extend(ways[number(pieces, pieces.follow(spot, &setup))].as_ref()?);
        }
        Some(setup)
    }

    pub fn cost(&self, pieces: &Pieces, moves: &Moves, cycle: Cycle) -> Option<usize> {
        Some(2 * moves.cost(&self.fetch(Word::new(), &cycle, pieces)?) + moves.cost(&self.word))
    }

    pub fn word(&self, pieces: &Pieces, moves: &Moves, cycle: Cycle) -> Option<Word> {
        Some(moves.conjugate(&self.fetch(Word::new(), &cycle, pieces)?, &self.word))
    }
}

fn number(pieces: &Pieces, spot: Spot) -> usize {
    usize::from(spot.place) * usize::from(pieces.turns) + usize::from(spot.turn)
}

/// Dijkstra's search, outwards from the target.
fn shortest_ways(
    target: Spot,
    steps: &[Word],
    pieces: &Pieces,
    moves: &Moves,
    job: &Job,
) -> Result<Vec<Option<Word>>, Cancelled> {
    let count = pieces.goal.len() * usize::from(pieces.turns);
    // Most steps of a large puzzle leave most places alone.
    let mut leaving = vec![Vec::new(); pieces.goal.len()];
    for (number, step) in (0_u32..).zip(steps) {
        for spot in pieces.places().map(|place| Spot { place, turn: 0 }) {
            let end = pieces.follow(spot, step);
            if end != spot {
                leaving[usize::from(spot.place)].push((end, number));
            }
        }
    }
    let (mut ways, mut costs) = (vec![None::<Word>; count], vec![usize::MAX; count]);
    (ways[number(pieces, target)], costs[number(pieces, target)]) = (Some(Word::new()), 0);
    let mut waiting = BinaryHeap::from([Reverse((0, target.place, target.turn))]);
    while let Some(Reverse((cost, place, turn))) = waiting.pop() {
        job.check()?;
        let onward = ways[number(pieces, Spot { place, turn })].clone().unwrap_or_default();
        for &(end, step) in &leaving[usize::from(place)] {
            let step = &steps[step as usize];
            let next = Spot { turn: pieces.product(turn, end.turn), ..end };
            let (index, cost) = (number(pieces, next), cost + moves.cost(step));
            if cost < costs[index] {
                (ways[index], costs[index]) = (Some(moves.join(&[&moves.undo(step), &onward])), cost);
                waiting.push(Reverse((cost, next.place, next.turn)));
            }
        }
    }
    Ok(ways)
}
