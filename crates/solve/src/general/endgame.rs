//! Three-cycles that solve any state of a free orbit whose parity and orientation sum are right, with no regard to
//! length.

use std::collections::VecDeque;

use super::pieces::{Cycle, OrientedPosition, PieceState, Pieces};

/// The buffer: it absorbs the opposite twist when another piece is oriented.
type Buffer = u16;

/// The cycles that finish the orbit. None if its parity or its orientation sum is wrong.
pub(crate) fn finish(pieces: &Pieces, piece_states: &[PieceState]) -> Option<Vec<Cycle>> {
    let mut endgame = Endgame { pieces, piece_states: piece_states.to_vec(), cycles: Vec::new() };
    endgame.place_all()?;
    endgame.orient_all()?;
    Some(endgame.cycles)
}

/// The orbit's state, and the cycles made so far.
struct Endgame<'a> {
    pieces: &'a Pieces,
    piece_states: Vec<PieceState>,
    cycles: Vec<Cycle>,
}

impl Endgame<'_> {
    fn piece_state(&self, place: u16) -> PieceState {
        self.piece_states[usize::from(place)]
    }

    fn wanted(&self, place: u16) -> u16 {
        self.pieces.goal[usize::from(place)].class
    }

    fn play(&mut self, cycle: Cycle) {
        self.pieces.apply(&mut self.piece_states, cycle);
        self.cycles.push(cycle);
    }

    fn place_all(&mut self) -> Option<()> {
        loop {
            let misplaced: Vec<u16> = self
                .pieces
                .places()
                .filter(|&place| self.piece_state(place).class != self.wanted(place))
                .collect();
            let Some(&from) = misplaced.first() else { return Some(()) };
            let to = misplaced
                .iter()
                .copied()
                .find(|&place| self.wanted(place) == self.piece_state(from).class)?;
            let places = match misplaced.iter().find(|&&place| place != from && place != to) {
                Some(&third) => [from, to, third],
                None => self.swap_as_three_cycle(from, to)?,
            };
            self.play(places.map(|place| OrientedPosition { place, orientation: 0 }));
        }
    }

    /// The three-cycle that does a lone swap, through a look-alike of either piece. If neither has one, the cycle
    /// brings in a piece that has.
    fn swap_as_three_cycle(&self, a: u16, b: u16) -> Option<[u16; 3]> {
        let homes = &self.pieces.homes;
        let twin = |of: u16| homes[usize::from(self.wanted(of))].iter().copied().find(|&home| home != of);
        let stand_in = || Some([a, b, homes.iter().find(|homes| homes.len() > 1)?[0]]);
        twin(b).map(|twin| [a, twin, b]).or_else(|| twin(a).map(|twin| [b, twin, a])).or_else(stand_in)
    }

    /// The changes of orientation that would solve a place.
    fn solving_orientations(&self, place: u16) -> impl Iterator<Item = u16> {
        let (pieces, piece_state) = (self.pieces, self.piece_state(place));
        (0..pieces.orientation_count)
            .filter(move |&orientation| pieces.fits(pieces.turned(piece_state, orientation), place))
    }

    fn orient_all(&mut self) -> Option<()> {
        let wrong: Vec<u16> =
            self.pieces.places().filter(|&place| !self.pieces.fits(self.piece_state(place), place)).collect();
        let Some((&buffer, others)) = wrong.split_first() else { return Some(()) };
        for &place in others {
            let orientation = self.solving_orientations(place).next()?;
            self.orient_pair(place, buffer, orientation)?;
        }
        self.orient_buffer(buffer)?
            .into_iter()
            .try_for_each(|(place, orientation)| self.orient_pair(place, buffer, orientation))
    }

    /// Reorients one piece, and the buffer's the opposite way.
    fn orient_pair(&mut self, place: u16, buffer: Buffer, orientation: u16) -> Option<()> {
        let helper = self.pieces.places().find(|&other| other != place && other != buffer)?;
        let plain = |place| OrientedPosition { place, orientation: 0 };
        self.play([place, helper, buffer].map(plain));
        self.play([OrientedPosition { place, orientation }, plain(buffer), plain(helper)]);
        Some(())
    }

    /// Arguments for [`Self::orient_pair`] that solve the buffer and change nothing else: reorientations that do not
    /// show on the other piece, and commutators, which cancel there but not on the buffer.
    fn orient_buffer(&self, buffer: Buffer) -> Option<Vec<(u16, u16)>> {
        let pieces = self.pieces;
        let mut changes_for: Vec<Option<Vec<(u16, u16)>>> = vec![None; pieces.orientation_count.into()];
        let mut learn = |pairs: &[(u16, u16)]| {
            let on_buffer = pairs
                .iter()
                .fold(0, |all, &(_, orientation)| pieces.product(all, pieces.inverse(orientation)));
            changes_for[usize::from(on_buffer)].get_or_insert_with(|| pairs.to_vec());
        };
        let mut others = pieces.places().filter(|&place| place != buffer);
        for place in others.clone() {
            self.solving_orientations(place).for_each(|orientation| learn(&[(place, orientation)]));
        }
        let other = others.next()?;
        for (x, y) in
            (0..pieces.orientation_count).flat_map(|x| (0..pieces.orientation_count).map(move |y| (x, y)))
        {
            learn(&[x, y, pieces.inverse(pieces.product(x, y))].map(|orientation| (other, orientation)));
        }

        let mut seen = vec![false; pieces.orientation_count.into()];
        let mut waiting = VecDeque::from([(self.piece_state(buffer), Vec::new())]);
        while let Some((piece_state, pairs)) = waiting.pop_front() {
            if pieces.fits(piece_state, buffer) {
                return Some(pairs);
            }
            for (orientation, changes) in (0..)
                .zip(&changes_for)
                .filter_map(|(orientation, changes)| Some((orientation, changes.as_ref()?)))
            {
                let next = pieces.turned(piece_state, orientation);
                if !std::mem::replace(&mut seen[usize::from(next.orientation)], true) {
                    waiting.push_back((next, [&pairs[..], changes].concat()));
                }
            }
        }
        None
    }
}
