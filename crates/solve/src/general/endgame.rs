//! Three-cycles that solve any state of a free orbit whose invariants are settled, with no regard to length.

use std::collections::VecDeque;

use super::pieces::{Cycle, Look, Pieces, Spot};

/// The place that takes up what the others are turned by.
type Hub = u16;

/// None if the invariants are not settled.
pub(super) fn finish(pieces: &Pieces, looks: &[Look]) -> Option<Vec<Cycle>> {
    let mut endgame = Endgame { pieces, looks: looks.to_vec(), cycles: Vec::new() };
    endgame.place_all()?;
    endgame.turn_all()?;
    Some(endgame.cycles)
}

struct Endgame<'a> {
    pieces: &'a Pieces,
    looks: Vec<Look>,
    cycles: Vec<Cycle>,
}

impl Endgame<'_> {
    fn look(&self, place: u16) -> Look {
        self.looks[usize::from(place)]
    }

    fn wanted(&self, place: u16) -> u16 {
        self.pieces.goal[usize::from(place)].class
    }

    fn play(&mut self, cycle: Cycle) {
        self.pieces.apply(&mut self.looks, cycle);
        self.cycles.push(cycle);
    }

    fn place_all(&mut self) -> Option<()> {
        loop {
            let strays: Vec<u16> =
                self.pieces.places().filter(|&place| self.look(place).class != self.wanted(place)).collect();
            let Some(&from) = strays.first() else { return Some(()) };
            let to = strays.iter().copied().find(|&place| self.wanted(place) == self.look(from).class)?;
            let places = match strays.iter().find(|&&place| place != from && place != to) {
                Some(&third) => [from, to, third],
                None => self.swap_through_a_twin(from, to)?,
            };
            self.play(places.map(|place| Spot { place, turn: 0 }));
        }
    }

    /// A lone swap is a three-cycle with a look-alike of either piece. If neither has one, one that has steps in.
    fn swap_through_a_twin(&self, a: u16, b: u16) -> Option<[u16; 3]> {
        let homes = &self.pieces.homes;
        let twin = |of: u16| homes[usize::from(self.wanted(of))].iter().copied().find(|&home| home != of);
        let stand_in = || Some([a, b, homes.iter().find(|homes| homes.len() > 1)?[0]]);
        twin(b).map(|twin| [a, twin, b]).or_else(|| twin(a).map(|twin| [b, twin, a])).or_else(stand_in)
    }

    /// The turns that would solve a place.
    fn remedies(&self, place: u16) -> impl Iterator<Item = u16> {
        let (pieces, look) = (self.pieces, self.look(place));
        (0..pieces.turns).filter(move |&turn| pieces.fits(pieces.turned(look, turn), place))
    }

    fn turn_all(&mut self) -> Option<()> {
        let wrong: Vec<u16> =
            self.pieces.places().filter(|&place| !self.pieces.fits(self.look(place), place)).collect();
        let Some((&hub, others)) = wrong.split_first() else { return Some(()) };
        for &place in others {
            let turn = self.remedies(place).next()?;
            self.turn_pair(place, hub, turn)?;
        }
        self.lone_turn(hub)?.into_iter().try_for_each(|(place, turn)| self.turn_pair(place, hub, turn))
    }

    /// Turns one piece, and the hub's the other way.
    fn turn_pair(&mut self, place: u16, hub: Hub, turn: u16) -> Option<()> {
        let helper = self.pieces.places().find(|&other| other != place && other != hub)?;
        let plain = |place| Spot { place, turn: 0 };
        self.play([place, helper, hub].map(plain));
        self.play([Spot { place, turn }, plain(hub), plain(helper)]);
        Some(())
    }

    /// Pairs of turns that solve the hub and leave no trace elsewhere: turns that do not show on the other piece,
    /// and threes that cancel there but, since turns need not commute, not on the hub.
    fn lone_turn(&self, hub: Hub) -> Option<Vec<(u16, u16)>> {
        let pieces = self.pieces;
        let mut tricks: Vec<Option<Vec<(u16, u16)>>> = vec![None; pieces.turns.into()];
        let mut learn = |pairs: &[(u16, u16)]| {
            let on_hub = pairs.iter().fold(0, |all, &(_, turn)| pieces.product(all, pieces.inverse(turn)));
            tricks[usize::from(on_hub)].get_or_insert_with(|| pairs.to_vec());
        };
        let mut others = pieces.places().filter(|&place| place != hub);
        for place in others.clone() {
            self.remedies(place).for_each(|turn| learn(&[(place, turn)]));
        }
        let other = others.next()?;
        for (x, y) in (0..pieces.turns).flat_map(|x| (0..pieces.turns).map(move |y| (x, y))) {
            learn(&[x, y, pieces.inverse(pieces.product(x, y))].map(|turn| (other, turn)));
        }

        let mut seen = vec![false; pieces.turns.into()];
        let mut waiting = VecDeque::from([(self.look(hub), Vec::new())]);
        while let Some((look, pairs)) = waiting.pop_front() {
            if pieces.fits(look, hub) {
                return Some(pairs);
            }
            for (turn, trick) in (0..).zip(&tricks).filter_map(|(turn, trick)| Some((turn, trick.as_ref()?)))
            {
                let next = pieces.turned(look, turn);
                if !std::mem::replace(&mut seen[usize::from(next.turn)], true) {
                    waiting.push_back((next, [&pairs[..], trick].concat()));
                }
            }
        }
        None
    }
}
