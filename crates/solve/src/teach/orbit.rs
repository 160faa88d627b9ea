//! Chooses the algorithm and set-up that solve the next place of one orbit.

use hypertwist_puzzle::{Cancelled, Job};

use super::effect::{Effect, Transfer};
use super::setups::{Conjugate, Goal, SetupSearch, SetupTable};
use crate::general::moves::Moves;
use crate::general::pieces::{PieceState, Pieces};

/// The most effects that are compared for one step.
const MOST_GOALS: usize = 2_000;
/// The penalties for pieces that a step leaves unsolved. Turning one in place takes a longer algorithm.
const MISPLACED: usize = 3;
const TURNED_IN_PLACE: usize = 6;

/// How one free orbit is taught.
pub(super) struct OrbitPlan {
    /// The number of the stage that solves it.
    pub stage: usize,
    pub search: SetupSearch,
    /// The three-cycle, and then the turning algorithms.
    pub tables: Vec<SetupTable>,
    /// For each table, the number of its algorithm in the teaching plan.
    pub algorithms: Vec<usize>,
}

impl OrbitPlan {
    /// An algorithm's number and its set-up, which solve `target` and keep every solved place solved. None if no one
    /// algorithm can.
    pub fn step(
        &self,
        pieces: &Pieces,
        moves: &Moves,
        states: &[PieceState],
        target: u16,
        job: &Job,
    ) -> Result<Option<(usize, Conjugate<'_>)>, Cancelled> {
        let case = Case { pieces, states, target };
        let all: Vec<u16> = pieces.places().filter(|&place| place != target).collect();
        let unsolved: Vec<u16> = all.iter().copied().filter(|&place| !case.is_solved(place)).collect();
        // Solved pieces take part only as a last resort, where look-alikes can stand in for each other.
        for others in [unsolved, all] {
            for (table, &algorithm) in self.tables.iter().zip(&self.algorithms) {
                let goal = |effect| case.goal(effect).filter(|_| table.can_make(pieces, effect));
                let goals: Vec<Goal> = match table.variants[0].effect.piece_count() {
                    3 => {
                        case.cycles(&others).filter_map(|effect| case.goal(effect)).take(MOST_GOALS).collect()
                    }
                    2 => case.pair_turns(&others).filter_map(goal).take(MOST_GOALS).collect(),
                    _ => case.own_turns().map(|own| Effect::turning(own, None)).filter_map(goal).collect(),
                };
                if let Some(found) = self.search.find(pieces, moves, table, &goals, job)? {
                    return Ok(Some((algorithm, found)));
                }
            }
        }
        Ok(None)
    }
}

/// The state of an orbit, and the place to solve next.
#[derive(Clone, Copy)]
struct Case<'a> {
    pieces: &'a Pieces,
    states: &'a [PieceState],
    target: u16,
}

impl Case<'_> {
    fn is_solved(self, place: u16) -> bool {
        self.pieces.fits(self.states[usize::from(place)], place)
    }

    /// The turns with which the piece at `source` would solve the target.
    fn solving_turns(self, source: u16) -> impl Iterator<Item = u16> {
        let Self { pieces, states, target } = self;
        let state = states[usize::from(source)];
        let belongs = state.class == pieces.goal[usize::from(target)].class;
        let turns = 0..if belongs { pieces.orientation_count } else { 0 };
        turns.filter(move |&turn| pieces.fits(pieces.turned(state, turn), target))
    }

    fn cycles(self, others: &[u16]) -> impl Iterator<Item = Effect> {
        let Self { pieces, target, .. } = self;
        let arrivals =
            others.iter().flat_map(move |&source| self.solving_turns(source).map(move |turn| (source, turn)));
        arrivals.flat_map(move |(source, turn)| {
            others.iter().filter(move |&&third| third != source).flat_map(move |&third| {
                (0..pieces.orientation_count)
                    .map(move |second| Effect::cycle(pieces, [source, target, third], [turn, second]))
            })
        })
    }

    fn own_turns(self) -> impl Iterator<Item = Transfer> {
        self.solving_turns(self.target).map(move |turn| Transfer::in_place(self.target, turn))
    }

    fn pair_turns(self, others: &[u16]) -> impl Iterator<Item = Effect> {
        self.own_turns().flat_map(move |own| {
            others.iter().flat_map(move |&other| {
                (1..self.pieces.orientation_count)
                    .map(move |turn| Effect::turning(own, Some(Transfer::in_place(other, turn))))
            })
        })
    }

    /// None if the effect would spoil a solved place.
    fn goal(self, effect: Effect) -> Option<Goal> {
        let disorder = |place: u16, state: PieceState| match self.pieces.goal[usize::from(place)] {
            goal if goal == state => 0,
            goal if goal.class == state.class => TURNED_IN_PLACE,
            _ => MISPLACED,
        };
        let mut penalty = 0;
        for (place, state) in effect.outcome(self.pieces, self.states) {
            let (before, after) = (disorder(place, self.states[usize::from(place)]), disorder(place, state));
            if before == 0 && after > 0 {
                return None;
            }
            penalty += TURNED_IN_PLACE + after - before;
        }
        Some(Goal { effect, penalty })
    }
}
