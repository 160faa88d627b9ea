//! The eighteen face turns as small numbers, and short sequences of them in one word.

use std::sync::LazyLock;

use hypertwist_cube3::{Cube, Face, Turn};
use hypertwist_puzzle::Metric;

pub const MOVES: usize = 18;

/// A face turn, numbered three to a face in facelet order: clockwise, half and anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(pub u8);

impl Move {
    /// What comes before the first move. Anything may follow it.
    pub const NONE: Self = Self(MOVES as u8);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..MOVES as u8).map(Self)
    }

    pub fn new(face: Face, quarters: u8) -> Self {
        Self(face.index() as u8 * 3 + quarters - 1)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn face(self) -> usize {
        self.index() / 3
    }

    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    pub fn turn(self) -> Turn {
        Turn::outer(Face::ALL[self.face()]).times(self.quarters())
    }

    pub fn cube(self) -> &'static Cube {
        static CUBES: LazyLock<[Cube; MOVES]> =
            LazyLock::new(|| std::array::from_fn(|index| Cube::of_turn(Move(index as u8).turn())));
        &CUBES[self.index()]
    }

    pub fn inverse(self) -> Self {
        Self(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    /// The half turn of the same face.
    pub fn half(self) -> Self {
        Self(self.0 / 3 * 3 + 1)
    }

    pub fn cost(self, metric: Metric) -> i32 {
        1 + i32::from(metric == Metric::Qtm && self.quarters() == 2)
    }

    pub fn shares_axis(self, other: Self) -> bool {
        self != Self::NONE && other != Self::NONE && self.face() % 3 == other.face() % 3
    }

    pub const fn is_in_subgroup(self) -> bool {
        self.face().is_multiple_of(3) || self.quarters() == 2
    }

    /// Whether this move may come after `last`. No face turns twice in a row, and opposite faces turn in one order
    /// only.
    pub const fn follows(self, last: Self) -> bool {
        last.0 == Self::NONE.0 || (last.face() != self.face() && last.face() != self.face() + 3)
    }

    /// Whether phase one may end with `last` and then this move.
    ///
    /// It ends in quarter turns of one side or of two opposite ones. Their direction makes no difference to
    /// it, so only clockwise is tried, and phase two gets a half turn of each of those sides for nothing.
    pub fn ends_phase_one(self, last: Self) -> bool {
        !self.is_in_subgroup() && self.quarters() == 1 && (!self.shares_axis(last) || last.quarters() == 1)
    }

    /// The moves that [follow](Self::follows) this one.
    #[inline]
    pub fn successors(self) -> &'static [Self] {
        static LISTS: [List; 7] = successor_lists(false);
        LISTS[self.face()].moves()
    }

    /// The successors that stay in the subgroup.
    #[inline]
    pub fn subgroup_successors(self) -> &'static [Self] {
        static LISTS: [List; 7] = successor_lists(true);
        LISTS[self.face()].moves()
    }
}

/// A list of moves that can be built in a constant: an array and its used length.
#[derive(Clone, Copy)]
struct List([Move; MOVES], usize);

impl List {
    fn moves(&self) -> &[Move] {
        &self.0[..self.1]
    }
}

const fn successor_lists(subgroup_only: bool) -> [List; 7] {
    let mut lists = [List([Move::NONE; MOVES], 0); 7];
    let mut pair = 0;
    while pair < lists.len() * MOVES {
        let (face, next) = (pair / MOVES, Move((pair % MOVES) as u8));
        if next.follows(Move(face as u8 * 3)) && (next.is_in_subgroup() || !subgroup_only) {
            let List(moves, count) = &mut lists[face];
            moves[*count] = next;
            *count += 1;
        }
        pair += 1;
    }
    lists
}

/// Up to [`Path::LONGEST`] moves, the first in the lowest bits. Iterating uses them up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path(pub u64);

impl Path {
    pub const BITS: u32 = 5;
    pub const LONGEST: usize = 12;

    fn length(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).div_ceil(Self::BITS)
    }

    pub fn then(self, next: Move) -> Self {
        Self(self.0 | u64::from(next.0 + 1) << (self.length() * Self::BITS))
    }

    pub fn after(self, first: Move) -> Self {
        Self(self.0 << Self::BITS | u64::from(first.0 + 1))
    }

    #[inline]
    pub fn renamed(self, name: impl Fn(Move) -> Move) -> Self {
        Self(self.zip(0..).map(|(old, place)| u64::from(name(old).0 + 1) << (place * Self::BITS)).sum())
    }

    /// The move that has `later` moves after it, or [`Move::NONE`].
    pub fn before_end(self, later: u32) -> Move {
        match self.length().checked_sub(later + 1) {
            Some(place) => Self(self.0 >> (place * Self::BITS)).first(),
            None => Move::NONE,
        }
    }

    /// The first move, or [`Move::NONE`].
    pub fn first(mut self) -> Move {
        self.next().unwrap_or(Move::NONE)
    }

    /// The half turns that cost nothing after a path that [ends phase one](Move::ends_phase_one).
    pub fn free_half_turns(self) -> [Option<Move>; 2] {
        let (last, other) = (self.before_end(0), self.before_end(1));
        [(last != Move::NONE).then(|| last.half()), last.shares_axis(other).then(|| other.half())]
    }
}

impl Iterator for Path {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let code = (self.0 % (1 << Self::BITS)) as u8;
        self.0 >>= Self::BITS;
        code.checked_sub(1).map(Move)
    }
}

/// The same sequence, with turns of one face merged wherever only the opposite face comes between them.
pub fn merged(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut kept: Vec<Move> = Vec::new();
    for next in moves {
        let mut run = (0..kept.len()).rev().take_while(|&place| kept[place].shares_axis(next));
        match run.find(|&place| kept[place].face() == next.face()) {
            None => kept.push(next),
            Some(place) => match (kept[place].quarters() + next.quarters()) % 4 {
                0 => _ = kept.remove(place),
                quarters => kept[place] = Move::new(Face::ALL[next.face()], quarters),
            },
        }
    }
    kept
}
