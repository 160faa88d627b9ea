//! The *constraints* are all that three-cycles cannot solve: each orbit's parity and orientation sum, and the pieces
//! of the *linked* orbits, which are not free. Here they are points that moves permute.
//!
//! Each point has a tag, which is what it shows when solved. The points are numbered base by base, in the order in
//! which a [`MinkwitzTable`](super::minkwitz_table::MinkwitzTable) solves them.

use std::ops::Range;

use hypertwist_puzzle::{Cancelled, ColorId, Job, StickerPosition};

use super::move_table::OrbitMoveTable;
use super::moves::{MoveId, Moves};
use super::sparse::{self, Point, SparsePermutation};
use crate::analysis::{Invariants, LookAlikes, Orbit, mix};

/// A class of look-alikes is solved by one word if it can lie in at most this many ways.
const MOST_ARRANGEMENTS: f64 = 500.0;

/// Why the constraints were not solved. The first two name an orbit, and a greater error comes from a later check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ConstraintError {
    /// The orbit does not show its own pieces.
    Pieces(usize),
    /// It shows them as twists cannot arrange them.
    Arrangement(usize),
    /// The backtracking ran out.
    Undecided,
}

/// Points that one word of the chain brings home, to any places with the right tags.
pub(super) struct Base {
    pub points: Range<Point>,
    pub orbit: usize,
}

/// A point for each value of an orbit's invariants, and for each slot of a linked orbit.
pub(super) struct ConstraintPoints {
    pub bases: Vec<Base>,
    /// The bases from this one on are single stickers of look-alikes, which leave a choice of which to bring home.
    pub first_choice: usize,
    pub tags: Vec<u32>,
    /// For each point, its base.
    pub base_of: Vec<usize>,
    /// For each orbit whose invariants have several values, the point of the first.
    invariants: Vec<Option<(Invariants, Point)>>,
    /// For each linked orbit, the point of each of its slots.
    slots: Vec<Vec<Point>>,
}

impl ConstraintPoints {
    pub fn new(orbits: &[Orbit]) -> Self {
        let (bases, tags, base_of, invariants) = Default::default();
        let slots =
            orbits.iter().map(|orbit| vec![0; if orbit.is_linked() { orbit.slots().len() } else { 0 }]);
        let mut constraints =
            Self { bases, first_choice: 0, tags, base_of, invariants, slots: slots.collect() };
        // The invariants come first. Commutators keep them all, so later words need not restore them again and again.
        for (index, orbit) in orbits.iter().enumerate() {
            let invariants = Some(Invariants::of(orbit)).filter(|invariants| invariants.values() > 1);
            let first = constraints.tags.len() as Point;
            if let Some(invariants) = &invariants {
                constraints.add_base(index, (0..invariants.values()).map(|value| u32::from(value == 0)));
            }
            constraints.invariants.push(invariants.map(|invariants| (invariants, first)));
        }

        let mut linked: Vec<_> = orbits.iter().enumerate().filter(|(_, orbit)| orbit.is_linked()).collect();
        // Look-alikes can lie in fewer ways once the other pieces are held still.
        linked.sort_by_key(|(_, orbit)| !orbit.shows_every_motion());
        let (by_class, by_sticker): (Vec<_>, Vec<_>) = linked.into_iter().partition(|(_, orbit)| {
            let is_listable = |class: &LookAlikes| {
                class.homes.len() == 1 || arrangements(orbit, class) <= MOST_ARRANGEMENTS
            };
            orbit.classes().iter().all(is_listable)
        });
        for (index, orbit) in by_class {
            (0..orbit.classes().len()).for_each(|class| constraints.add_slots(index, &tagged(orbit, class)));
        }
        constraints.first_choice = constraints.bases.len();
        for (index, orbit) in by_sticker {
            let stickers = (0..orbit.classes().len()).flat_map(|class| tagged(orbit, class));
            stickers.for_each(|sticker| constraints.add_slots(index, &[sticker]));
        }
        constraints
    }

    fn add_base(&mut self, orbit: usize, tags: impl Iterator<Item = u32>) {
        let first = self.tags.len() as Point;
        self.tags.extend(tags);
        self.base_of.resize(self.tags.len(), self.bases.len());
        self.bases.push(Base { points: first..self.tags.len() as Point, orbit });
    }

    fn add_slots(&mut self, orbit: usize, slots: &[(usize, u32)]) {
        (self.tags.len() as Point..)
            .zip(slots)
            .for_each(|(point, &(number, _))| self.slots[orbit][number] = point);
        self.add_base(orbit, slots.iter().map(|&(_, tag)| tag));
    }

    /// A hash of where a base's tags lie, given where each of its points has gone.
    #[inline]
    pub fn key(&self, base: usize, image: impl Fn(Point) -> Point) -> u64 {
        let term = |point| mix((u64::from(image(point)) + 1) << 32 | u64::from(self.tags[point as usize]));
        self.bases[base].points.clone().map(term).fold(0, u64::wrapping_add)
    }

    /// A permutation that gives the solved constraints these colours. Twists may make only one that looks the same.
    pub fn read(
        &self,
        orbits: &[Orbit],
        color: impl Fn(StickerPosition) -> ColorId,
    ) -> Result<SparsePermutation, ConstraintError> {
        let mut pairs = Vec::new();
        for (index, orbit) in orbits.iter().enumerate() {
            let motion = orbit.motion_to(&color).ok_or(ConstraintError::Pieces(index))?;
            if let Some((invariants, first)) = &self.invariants[index] {
                pairs.extend(shifted(invariants.change(orbit, &motion).images(), *first));
            }
            let points = &self.slots[index];
            pairs.extend(points.iter().zip(motion.images()).map(|(&point, image)| (point, points[image])));
        }
        Ok(SparsePermutation::new(pairs))
    }
}

/// An upper bound on the ways in which a class can lie in its orbit.
fn arrangements(orbit: &Orbit, class: &LookAlikes) -> f64 {
    let (places, count) = (orbit.places().len(), class.homes.len());
    let choices = (0..count.min(places - count)).map(|taken| (places - taken) as f64 / (taken + 1) as f64);
    choices.chain(std::iter::repeat_n(class.colorings.len() as f64, count)).product()
}

/// The orbit's number for each slot of a class, with a tag for the class and the colour.
fn tagged(orbit: &Orbit, class: usize) -> Vec<(usize, u32)> {
    let numbers =
        orbit.classes()[class].homes.iter().flat_map(|home| home * orbit.width()..(home + 1) * orbit.width());
    numbers.map(|number| (number, (class << 16 | orbit.solved()[number].index()) as u32)).collect()
}

fn shifted(images: impl Iterator<Item = usize>, first: Point) -> impl Iterator<Item = (Point, Point)> {
    (first..).zip(images.map(move |image| first + image as Point))
}

/// What each move does to the constraints.
pub(super) struct ConstraintActions {
    actions: Vec<SparsePermutation>,
    degree: Point,
}

impl ConstraintActions {
    pub fn new(
        constraints: &ConstraintPoints,
        orbits: &[Orbit],
        moves: &Moves,
        job: &Job,
    ) -> Result<Self, Cancelled> {
        let mut pairs = vec![Vec::new(); moves.len()];
        let mut points = vec![None; orbits.iter().map(|orbit| orbit.slots().len()).sum()];
        for (index, orbit) in orbits.iter().enumerate() {
            job.check()?;
            job.report("Learning to settle parities", index as f32 / orbits.len() as f32);
            orbit
                .slots()
                .iter()
                .zip(&constraints.slots[index])
                .for_each(|(slot, &point)| points[slot.index()] = Some(point));
            let Some((invariants, first)) = &constraints.invariants[index] else { continue };
            let move_table = OrbitMoveTable::new(orbit, moves);
            for id in moves.ids().filter(|&id| move_table.moved(id).next().is_some()) {
                let change = invariants.change_by(
                    move_table.is_odd(id),
                    move_table.moved(id).map(|(_, step)| step.orientation.into()),
                );
                pairs[id as usize].extend(shifted(change.images(), *first));
            }
        }
        let on_points = |(from, to): (u16, u16)| points[usize::from(from)].zip(points[usize::from(to)]);
        let action = |(id, pairs): (MoveId, Vec<_>)| {
            SparsePermutation::new(moves.pairs(id).filter_map(on_points).chain(pairs))
        };
        Ok(Self {
            actions: moves.ids().zip(pairs).map(action).collect(),
            degree: constraints.tags.len() as Point,
        })
    }

    pub fn of(&self, id: MoveId) -> &SparsePermutation {
        &self.actions[id as usize]
    }

    pub fn are_kept_by(&self, word: &[MoveId]) -> bool {
        let mut sources: Vec<Point> = (0..self.degree).collect();
        word.iter().for_each(|&id| sparse::carry(&mut sources, self.of(id).pairs().iter().copied()));
        sources.into_iter().eq(0..self.degree)
    }
}
