//! Where each move takes the pieces of one orbit.

use hypertwist_puzzle::StickerPosition;

use super::moves::{MoveId, Moves};
use super::pieces::OrientedPosition;
use crate::analysis::Orbit;

/// The move table of one orbit. Like [`Moves`], it stores only the places that lie in a move's layers.
#[derive(Default)]
pub(crate) struct OrbitMoveTable {
    /// For each move, where its row of `positions` and its run of `shifts` begin. Both are 0 if it misses the orbit.
    starts: Vec<(u32, u32)>,
    /// A row for each block of moves: every place's position among those in the block, counted from 1, or 0.
    positions: Vec<u16>,
    /// By position, the place XOR its image, and the orientation that is added. Each run begins with zeros.
    shifts: Vec<OrientedPosition>,
    /// For each row, the places in its block.
    places: Vec<Vec<u16>>,
    count: usize,
}

impl OrbitMoveTable {
    pub fn new(orbit: &Orbit, moves: &Moves) -> Self {
        let count = orbit.places().len();
        let mut table = Self {
            starts: vec![(0, 0); moves.len()],
            positions: vec![0; count],
            shifts: vec![OrientedPosition::default()],
            places: vec![Vec::new()],
            count,
        };
        for block in moves.blocks() {
            let is_inside =
                |slots: &[StickerPosition]| slots.iter().any(|slot| block.contains(slot.index() as u16));
            let places: Vec<u16> = (0..)
                .zip(orbit.places())
                .filter(|(_, slots)| is_inside(slots))
                .map(|(place, _)| place)
                .collect();
            if places.is_empty() {
                continue;
            }
            let row = table.positions.len();
            table.positions.resize(row + count, 0);
            (1..)
                .zip(&places)
                .for_each(|(position, &place)| table.positions[row + usize::from(place)] = position);
            for id in block.ids.clone() {
                let images = moves.images(id);
                let shift = |&place: &u16| {
                    let (image, orientation) = orbit.step(place.into(), |slot| {
                        StickerPosition::new(images.of(slot.index() as u16).into())
                    });
                    OrientedPosition { place: place ^ image as u16, orientation: orientation as u16 }
                };
                table.starts[id as usize] = (row as u32, table.shifts.len() as u32);
                table.shifts.push(OrientedPosition::default());
                table.shifts.extend(places.iter().map(shift));
            }
            table.places.push(places);
        }
        table
    }

    /// Where a move takes the piece in a place, and the orientation that it adds.
    #[inline]
    pub fn of(&self, id: MoveId, place: u16) -> OrientedPosition {
        let (row, run) = self.starts[id as usize];
        let shift =
            self.shifts[run as usize + usize::from(self.positions[row as usize + usize::from(place)])];
        OrientedPosition { place: place ^ shift.place, ..shift }
    }

    /// Each place that a move disturbs, in rising order, and what becomes of its piece.
    pub fn moved(&self, id: MoveId) -> impl Iterator<Item = (u16, OrientedPosition)> {
        let places = &self.places[self.starts[id as usize].0 as usize / self.count];
        let images = places.iter().map(move |&place| (place, self.of(id, place)));
        images.filter(|&(place, step)| step != OrientedPosition { place, orientation: 0 })
    }

    /// Whether a move takes an odd number of swaps of the pieces.
    pub fn is_odd(&self, id: MoveId) -> bool {
        // A cycle is counted at its lowest place, and takes one swap less than it has places.
        let is_lowest = |first: u16| {
            let mut cycle = std::iter::successors(Some(first), |&place| Some(self.of(id, place).place));
            cycle.by_ref().skip(1).find(|&place| place <= first) == Some(first)
        };
        self.moved(id).filter(|&(place, _)| !is_lowest(place)).count() % 2 == 1
    }
}
