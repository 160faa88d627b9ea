//! Proofs that an orbit is free, read off the cycles of random sequences of twists.
//!
//! An orbit is free if twists that leave all else alone make every commutator of its motions. Three things
//! prove it: its pieces take every even permutation, they turn separately, and it moves without each other
//! orbit. Commutators of the sequences that show the last then move it without any of them.

use hypertwist_puzzle::{Cancelled, Job, State};
use num_bigint::BigUint;

use super::orientation::Sums;
use super::subgroup::Subgroup;
use super::{Orbit, Permutation, random_products};

/// About one sample in ten proves that the largest orbits take every even permutation.
const SAMPLES: usize = 256;

/// What the colours of a free orbit show that cannot be changed at will. Twists may tie it to other orbits.
#[derive(Debug)]
pub struct Invariants {
    parity: bool,
    pub(super) sums: Sums,
}

impl Invariants {
    /// The invariants of an orbit. One that is not free has them too, though more than these constrains it.
    pub(crate) fn of(orbit: &Orbit) -> Self {
        let turns = orbit.orientations().elements();
        let invisible = orbit.classes().iter().flat_map(|class| {
            let colors = &class.colorings[0];
            (0..turns.len()).filter(move |&turn| turns[turn].carry(colors) == *colors)
        });
        let parity = orbit.classes().len() == orbit.places().len();
        Self { parity, sums: orbit.orientations().sums(invisible) }
    }

    /// Whether the parity of the pieces' permutation shows, which it does unless two look alike.
    pub fn shows_parity(&self) -> bool {
        self.parity
    }

    /// How many values the sum of the orientations can show: 3 for a cube's corners, 2 for its edges.
    pub fn orientation_sums(&self) -> usize {
        self.sums.count()
    }

    /// How many values parity and sum have together.
    pub fn values(&self) -> usize {
        self.orientation_sums() << usize::from(self.parity)
    }

    /// What a motion of the orbit does to those values. The solved state has 0.
    pub fn change(&self, orbit: &Orbit, motion: &Permutation) -> Permutation {
        let turns = (0..orbit.places().len()).map(|place| orbit.turn(motion, place));
        self.change_by(self.parity && orbit.on_places(motion).is_odd(), turns)
    }

    /// As [`Self::change`], given the parity of the motion and the orientations that it adds to the pieces.
    pub(crate) fn change_by(&self, is_odd: bool, turns: impl Iterator<Item = usize>) -> Permutation {
        let (count, odd) = (self.orientation_sums(), usize::from(self.parity && is_odd));
        let addition = &self.sums.additions[if count > 1 { self.sums.total(turns) } else { 0 }];
        Permutation::from_images(
            (0..self.values()).map(|value| ((value / count) ^ odd) * count + addition.image(value % count)),
        )
    }
}

/// Joins the orbits that move in lockstep, and gives invariants to those that are free.
pub(super) fn classify(
    orbits: Vec<Orbit>,
    generators: &[Permutation],
    solved: &State,
    joint_orientations: usize,
    job: &Job,
) -> Result<Vec<Orbit>, Cancelled> {
    let times = |product: &Permutation, index: usize| product.then(&generators[index]);
    let samples: Vec<_> =
        random_products(solved.colors().len(), generators.len(), times, job)?.take(SAMPLES).collect();
    let total = orbits.len();
    let mut sampled: Vec<OrbitSample> = Vec::new();
    for (done, orbit) in orbits.into_iter().enumerate() {
        job.check()?;
        job.report("Studying orbits", done as f32 / total as f32);
        let orbit_sample = OrbitSample::new(orbit, &samples);
        let joined = sampled.iter().enumerate().find_map(|(index, earlier)| {
            Some((
                index,
                earlier.joined_with(&orbit_sample, &samples, generators, solved, joint_orientations)?,
            ))
        });
        match joined {
            Some((index, orbit)) => sampled[index] = OrbitSample::new(orbit, &samples),
            None => sampled.push(orbit_sample),
        }
    }

    let mut free = Vec::new();
    for (index, orbit_sample) in sampled.iter().enumerate() {
        job.check()?;
        let mut others = sampled[..index].iter().chain(&sampled[index + 1..]);
        free.push(
            orbit_sample.alternating
                && others.all(|other| orbit_sample.moves_without(other))
                && orbit_sample.turns_separately(&samples),
        );
    }
    let finish = |(OrbitSample { mut orbit, .. }, free): (OrbitSample, bool)| {
        orbit.invariants = free.then(|| Invariants::of(&orbit));
        orbit
    };
    Ok(sampled.into_iter().zip(free).map(finish).collect())
}

/// An orbit, and what the random sequences do to it.
struct OrbitSample {
    orbit: Orbit,
    /// Proved to take every even permutation of its places.
    alternating: bool,
    place_orders: Vec<Order>,
    slot_orders: Vec<Order>,
}

impl OrbitSample {
    fn new(orbit: Orbit, samples: &[Permutation]) -> Self {
        let count = orbit.places().len();
        // Jordan's theorem: a transitive group with such a cycle holds the alternating group.
        let is_proof = |length: usize| 2 * length > count && length + 3 <= count && is_prime(length);
        let (mut alternating, mut place_orders, mut slot_orders) = (false, Vec::new(), Vec::new());
        for motion in samples.iter().map(|sample| orbit.motion_of(sample)) {
            let cycles = orbit.on_places(&motion).cycles();
            alternating |= cycles.iter().any(|&(_, length)| is_proof(length));
            place_orders.push(Order::of(&cycles));
            slot_orders.push(Order::of(&motion.cycles()));
        }
        Self { orbit, alternating, place_orders, slot_orders }
    }

    /// Whether some power of a sample moves pieces here and no sticker there.
    fn moves_without(&self, other: &Self) -> bool {
        self.place_orders.iter().zip(&other.slot_orders).any(|(here, there)| !here.divides(there))
    }

    /// Whether powers of samples that move no piece, and leave one unturned, turn another in every way.
    fn turns_separately(&self, samples: &[Permutation]) -> bool {
        let (orbit, group) = (&self.orbit, self.orbit.orientations());
        let mut found = Subgroup::trivial(group.order());
        samples.iter().zip(&self.place_orders).any(|(sample, order)| {
            let (motion, order) = (orbit.motion_of(sample), order.value());
            let places = orbit.on_places(&motion);
            let turn_in_place = |&(first, length): &(usize, usize)| {
                let turns = places.cycle_from(first).map(|place| orbit.turn(&motion, place));
                let per_cycle = turns.fold(0, |all, turn| group.product(all, turn));
                let repeats = (&order / length % group.order()).iter_u32_digits().next().unwrap_or(0);
                (0..repeats).fold(0, |all, _| group.product(all, per_cycle))
            };
            let turns: Vec<usize> = places.cycles().iter().map(turn_in_place).collect();
            if turns.contains(&0) {
                turns.into_iter().for_each(|turn| group.include_conjugates(&mut found, turn));
            }
            found.members().len() == group.order()
        })
    }

    /// One orbit for both, if each piece here always travels with the same piece there.
    fn joined_with(
        &self,
        other: &Self,
        samples: &[Permutation],
        generators: &[Permutation],
        solved: &State,
        limit: usize,
    ) -> Option<Orbit> {
        if !(self.alternating && other.alternating && self.place_orders == other.place_orders) {
            return None;
        }
        let mut partners: Vec<usize> = (0..other.orbit.places().len()).collect();
        for sample in samples {
            let [here, there] =
                [&self.orbit, &other.orbit].map(|orbit| orbit.on_places(&orbit.motion_of(sample)));
            let length = here.cycle_from(0).count();
            partners.retain(|&partner| there.cycle_from(partner).count() == length);
        }
        let both = [self.orbit.places().next()?, other.orbit.places().nth(*partners.first()?)?].concat();
        Orbit::of(both, generators, solved, limit)
    }
}

/// The order of a permutation: each prime in it, smallest first, with its power.
#[derive(PartialEq)]
struct Order(Vec<(usize, usize)>);

impl Order {
    fn of(cycles: &[(usize, usize)]) -> Self {
        let mut powers = Vec::new();
        for &(_, mut rest) in cycles {
            let mut factor = 2;
            while rest > 1 {
                let mut power = 1;
                while rest.is_multiple_of(factor) {
                    (rest, power) = (rest / factor, power * factor);
                }
                if power > 1 {
                    powers.push((factor, power));
                }
                factor = if factor * factor > rest { rest } else { factor + 1 };
            }
        }
        powers.sort_unstable_by_key(|&(prime, power)| (prime, std::cmp::Reverse(power)));
        powers.dedup_by_key(|&mut (prime, _)| prime);
        Self(powers)
    }

    fn divides(&self, other: &Self) -> bool {
        self.0.iter().all(|&(_, power)| other.0.iter().any(|(_, theirs)| theirs.is_multiple_of(power)))
    }

    fn value(&self) -> BigUint {
        self.0.iter().map(|&(_, power)| power).product()
    }
}

fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor))
}
