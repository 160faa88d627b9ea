//! What an algorithm does to its orbit: it cycles three pieces, or turns one or two in their places.

use crate::general::moves::MoveId;
use crate::general::pieces::{OrientedPosition, PieceState, Pieces};

/// The piece at `from` goes to `to`, and `turn` is added to its orientation.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub from: u16,
    pub to: u16,
    pub turn: u16,
}

impl Transfer {
    pub fn in_place(place: u16, turn: u16) -> Self {
        Self { from: place, to: place, turn }
    }

    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to) << 16 | u64::from(self.turn)
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        Self { from: (bits >> 32) as u16, to: (bits >> 16) as u16, turn: bits as u16 }
    }
}

const UNUSED: u64 = u64::MAX;

/// Up to three packed [`Transfer`]s, in the order of the places that they leave.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Effect(u64, u64, u64);

impl Effect {
    /// None if more than three of the transfers change anything.
    fn new(transfers: impl IntoIterator<Item = Transfer>) -> Option<Self> {
        let mut changes = transfers.into_iter().filter(|each| each.from != each.to || each.turn != 0);
        let [a, b, c] = [(); 3].map(|()| changes.next().map_or(UNUSED, Transfer::pack));
        changes.next().is_none().then(|| Self::sorted(a, b, c))
    }

    #[inline]
    fn sorted(a: u64, b: u64, c: u64) -> Self {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        Self(low, a ^ b ^ c ^ low ^ high, high)
    }

    /// The three-cycle from each place to the next that adds `turns` to its first two pieces.
    pub fn cycle(pieces: &Pieces, [a, b, c]: [u16; 3], turns: [u16; 2]) -> Self {
        let last = pieces.inverse(pieces.product(turns[0], turns[1]));
        let pack = |from, to, turn| Transfer { from, to, turn }.pack();
        Self::sorted(pack(a, b, turns[0]), pack(b, c, turns[1]), pack(c, a, last))
    }

    pub fn turning(first: Transfer, second: Option<Transfer>) -> Self {
        Self::sorted(first.pack(), second.map_or(UNUSED, Transfer::pack), UNUSED)
    }

    /// None if the word disturbs more than three pieces of the orbit.
    pub fn of(pieces: &Pieces, word: &[MoveId]) -> Option<Self> {
        Self::new(pieces.places().map(|from| {
            let end = pieces.follow(OrientedPosition { place: from, orientation: 0 }, word);
            Transfer { from, to: end.place, turn: end.orientation }
        }))
    }

    pub fn transfers(self) -> impl Iterator<Item = Transfer> + Clone {
        [self.0, self.1, self.2].into_iter().take_while(|&bits| bits != UNUSED).map(Transfer::unpack)
    }

    pub fn piece_count(self) -> usize {
        self.transfers().count()
    }

    pub fn leaving(self, place: u16) -> Transfer {
        self.transfers().find(|each| each.from == place).unwrap_or(Transfer::in_place(place, 0))
    }

    pub fn is_cycle(self) -> bool {
        self.transfers().any(|each| each.from != each.to)
    }

    #[inline]
    pub fn has_places_of(self, other: Self) -> bool {
        (self.0 ^ other.0) | (self.1 ^ other.1) | (self.2 ^ other.2) <= u64::from(u32::MAX)
    }

    /// This effect and then another on the same places.
    pub fn then(self, pieces: &Pieces, other: Self) -> Option<Self> {
        Self::new(self.transfers().map(|first| {
            let second = other.leaving(first.to);
            Transfer { from: first.from, to: second.to, turn: pieces.product(first.turn, second.turn) }
        }))
    }

    /// The same change to the same pieces, once a move has carried them elsewhere.
    #[inline]
    pub fn after(self, pieces: &Pieces, id: MoveId) -> Self {
        let carry = |bits| {
            if bits == UNUSED {
                return UNUSED;
            }
            let Transfer { from, to, turn } = Transfer::unpack(bits);
            let (from, to) = (pieces.move_table.of(id, from), pieces.move_table.of(id, to));
            let turn = pieces.product(pieces.product(pieces.inverse(from.orientation), turn), to.orientation);
            Transfer { from: from.place, to: to.place, turn }.pack()
        };
        Self::sorted(carry(self.0), carry(self.1), carry(self.2))
    }

    /// The places that change, and what each then shows.
    pub fn outcome(self, pieces: &Pieces, states: &[PieceState]) -> impl Iterator<Item = (u16, PieceState)> {
        self.transfers().map(move |each| (each.to, pieces.turned(states[usize::from(each.from)], each.turn)))
    }

    /// Positions such that a set-up that takes them to [`Self::positions`] of `target` turns this effect into that.
    pub fn aligned_with(self, pieces: &Pieces, target: Self) -> Option<Vec<OrientedPosition>> {
        if self.is_cycle() != target.is_cycle() || self.piece_count() != target.piece_count() {
            return None;
        }
        if self.is_cycle() {
            return Some(self.positions(pieces));
        }
        let align = |(own, wanted): (Transfer, Transfer)| {
            let orientation = conjugator(pieces, own.turn, wanted.turn)?;
            Some(OrientedPosition { place: own.from, orientation })
        };
        let own: Vec<Transfer> = self.transfers().collect();
        let in_order: Option<Vec<_>> = own.iter().copied().zip(target.transfers()).map(align).collect();
        in_order.or_else(|| own.iter().copied().rev().zip(target.transfers()).map(align).collect())
    }

    /// The positions that a cycle's first piece goes through, or else the places of the turned pieces.
    pub fn positions(self, pieces: &Pieces) -> Vec<OrientedPosition> {
        let mut plain = self.transfers().map(|each| OrientedPosition { place: each.from, orientation: 0 });
        if !self.is_cycle() {
            return plain.collect();
        }
        let next = |position: &OrientedPosition| {
            let Transfer { to, turn, .. } = self.leaving(position.place);
            Some(OrientedPosition { place: to, orientation: pieces.product(position.orientation, turn) })
        };
        std::iter::successors(plain.next(), next).take(3).collect()
    }
}

/// An orientation that makes `turn` into `wanted`, if the two are the same turn seen from different sides.
pub(super) fn conjugator(pieces: &Pieces, turn: u16, wanted: u16) -> Option<u16> {
    (0..pieces.orientation_count).find(|&by| pieces.product(by, turn) == pieces.product(wanted, by))
}
