//! A free orbit as places and orientations, and the three-cycles that act on it.

use hypertwist_puzzle::ColorId;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::moves::{MoveId, Moves};
use super::steps::Steps;
use crate::analysis::Orbit;

/// A place, and a way of sitting in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Spot {
    pub place: u16,
    pub turn: u16,
}

/// Takes what sits at each spot to the next, and the last to the first.
pub(super) type Cycle = [Spot; 3];

/// What a place shows: a class of look-alikes, in the first orientation that gives those colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub class: u16,
    pub turn: u16,
}

#[derive(Default)]
pub(super) struct Pieces {
    /// The number of orientations.
    pub turns: u16,
    /// The moves that disturb the orbit.
    pub movers: Vec<MoveId>,
    /// The cheapest of them for each effect on it.
    pub distinct_movers: Vec<MoveId>,
    /// What each place shows when solved.
    pub goal: Vec<Look>,
    /// The places of each class when solved.
    pub homes: Vec<Vec<u16>>,
    pub steps: Steps,
    products: Vec<u16>,
    inverses: Vec<u16>,
    /// By class and orientation, the first orientation that looks the same.
    visible: Vec<u16>,
}

impl Pieces {
    pub fn new(orbit: &Orbit, moves: &Moves, solved: &[ColorId]) -> Self {
        let group = orbit.orientations();
        let (order, steps) = (group.order(), Steps::new(orbit, moves));
        let mut movers: Vec<MoveId> = moves.ids().filter(|&id| steps.moved(id).next().is_some()).collect();
        movers.sort_by_key(|&id| moves.cost(&[id]));
        let mut seen = FxHashSet::default();
        let is_distinct = |&id: &MoveId| seen.insert(super::hash(&steps.moved(id).collect::<Vec<_>>()));
        let distinct_movers = movers.iter().copied().filter(is_distinct).collect();
        let visible = orbit.classes().iter().flat_map(|class| {
            let turned = group.elements().iter().map(|turn| turn.carry(&class.looks[0]));
            turned.filter_map(|colors| Some(orbit.look(&colors)?.orientation as u16))
        });
        let homes = orbit.classes().iter().map(|class| class.homes.iter().map(|&home| home as u16).collect());
        Self {
            turns: order as u16,
            movers,
            distinct_movers,
            goal: read(orbit, solved).expect("the solved puzzle shows its own pieces"),
            homes: homes.collect(),
            products: (0..order * order)
                .map(|pair| group.product(pair / order, pair % order) as u16)
                .collect(),
            inverses: group.elements().iter().map(|turn| group.number(&turn.inverse()) as u16).collect(),
            visible: visible.collect(),
            steps,
        }
    }

    pub fn places(&self) -> std::ops::Range<u16> {
        0..self.goal.len() as u16
    }

    /// `first`, and then `second`.
    #[inline]
    pub fn product(&self, first: u16, second: u16) -> u16 {
        self.products[usize::from(first) * usize::from(self.turns) + usize::from(second)]
    }

    #[inline]
    pub fn inverse(&self, turn: u16) -> u16 {
        self.inverses[usize::from(turn)]
    }

    #[inline]
    pub fn step(&self, spot: Spot, id: MoveId) -> Spot {
        let step = self.steps.of(id, spot.place);
        Spot { turn: self.product(spot.turn, step.turn), ..step }
    }

    pub fn follow(&self, spot: Spot, word: &[MoveId]) -> Spot {
        word.iter().fold(spot, |spot, &id| self.step(spot, id))
    }

    /// The cycle that a word makes, if that is all that it does to the orbit.
    pub fn cycle_of(&self, word: &[MoveId]) -> Option<Cycle> {
        let spots = self.places().map(|place| Spot { place, turn: 0 });
        let moved: Vec<Spot> = spots.filter(|&spot| self.follow(spot, word) != spot).take(4).collect();
        let &[first, _, _] = &moved[..] else { return None };
        let second = self.follow(first, word);
        let third = self.follow(second, word);
        (first.place != second.place && self.follow(third, word) == first).then_some([first, second, third])
    }

    pub fn turned(&self, look: Look, turn: u16) -> Look {
        let turn = usize::from(self.product(look.turn, turn));
        Look { turn: self.visible[usize::from(look.class) * usize::from(self.turns) + turn], ..look }
    }

    pub fn fits(&self, look: Look, place: u16) -> bool {
        look == self.goal[usize::from(place)]
    }

    /// The places of a cycle, and what each shows after it.
    pub fn outcome(&self, looks: &[Look], cycle: Cycle) -> [(u16, Look); 3] {
        [(0, 1), (1, 2), (2, 0)].map(|(from, to): (usize, usize)| {
            let (from, to) = (cycle[from], cycle[to]);
            (
                to.place,
                self.turned(looks[usize::from(from.place)], self.product(self.inverse(from.turn), to.turn)),
            )
        })
    }

    pub fn apply(&self, looks: &mut [Look], cycle: Cycle) {
        self.outcome(looks, cycle).into_iter().for_each(|(place, look)| looks[usize::from(place)] = look);
    }
}

/// What each place of an orbit shows, if those are its own pieces.
pub(super) fn read(orbit: &Orbit, colors: &[ColorId]) -> Option<Vec<Look>> {
    let looks = orbit.places().map(|slots| {
        let look = orbit.look(&slots.iter().map(|slot| colors[slot.index()]).collect::<Vec<_>>())?;
        Some(Look { class: look.class as u16, turn: look.orientation as u16 })
    });
    looks.collect()
}
