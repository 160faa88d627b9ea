//! Colours for the faces that a file leaves without.

use glam::Vec3;

use super::{NAMED, Rgb, oklab};

/// The least OKLab lightness of a sticker. Anything darker is lost against the plastic and a dark background.
pub(super) const DARKEST: f32 = 0.52;
/// How much nearer to the others a named colour may be, and still be taken before an unnamed one.
const NAMED_PREFERENCE: f32 = 1.6;
/// The same for the hypercube's eight colours, which lead the named ones.
const CLASSIC_PREFERENCE: f32 = 2.4;
/// Rounds of swaps in [`separate`]. More rounds find next to nothing.
const PASSES: usize = 4;

/// A colour for every face: those given, and others as unlike them and each other as can be.
pub(crate) fn complete(given: &[Option<Rgb>], neighbours: &[Vec<usize>]) -> Vec<Rgb> {
    let free: Vec<usize> = (0..given.len()).filter(|&face| given[face].is_none()).collect();
    let mut spare = spread(given.iter().flatten().copied(), free.len()).into_iter();
    let mut rgbs: Vec<Rgb> = given.iter().filter_map(|rgb| rgb.or_else(|| spare.next())).collect();
    separate(&mut rgbs, &free, neighbours);
    rgbs
}

/// Evenly spaced colours to choose from.
pub(super) fn grid() -> impl Iterator<Item = Rgb> {
    let levels = || (0x10..=0xfa_u8).step_by(18);
    levels().flat_map(move |r| levels().flat_map(move |g| levels().map(move |b| [r, g, b])))
}

/// `count` colours, each the farthest from those taken before it.
fn spread(taken: impl Iterator<Item = Rgb>, count: usize) -> Vec<Rgb> {
    struct Candidate {
        rgb: Rgb,
        lab: Vec3,
        preference: f32,
        nearest_taken: f32,
    }

    if count == 0 {
        return Vec::new();
    }
    let grid = grid().map(|rgb| (rgb, 1.0));
    // `max_by` gives a tie to the last candidate, so the list is reversed for white to be chosen first.
    let named = NAMED
        .iter()
        .enumerate()
        .rev()
        .map(|(index, (_, rgb))| (*rgb, if index < 8 { CLASSIC_PREFERENCE } else { NAMED_PREFERENCE }));
    let mut candidates: Vec<Candidate> = grid
        .chain(named)
        .map(|(rgb, preference)| Candidate { rgb, lab: oklab(rgb), preference, nearest_taken: 1.0 })
        .filter(|candidate| candidate.lab.x >= DARKEST)
        .collect();
    let take = |candidates: &mut [Candidate], rgb: Rgb| {
        let lab = oklab(rgb);
        candidates.iter_mut().for_each(|c| c.nearest_taken = c.nearest_taken.min(c.lab.distance(lab)));
    };
    taken.for_each(|rgb| take(&mut candidates, rgb));
    let next = || {
        let merit = |candidate: &Candidate| candidate.nearest_taken * candidate.preference;
        let best = candidates.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?.rgb;
        take(&mut candidates, best);
        Some(best)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// Swaps the colours of free faces wherever that raises the lesser of their contrasts with their neighbours.
fn separate(rgbs: &mut [Rgb], free: &[usize], neighbours: &[Vec<usize>]) {
    let mut labs: Vec<Vec3> = rgbs.iter().copied().map(oklab).collect();
    let contrast = |labs: &[Vec3], faces: [usize; 2]| {
        let pairs =
            faces.into_iter().flat_map(|face| neighbours[face].iter().map(move |&other| (face, other)));
        pairs.map(|(face, other)| labs[face].distance_squared(labs[other])).fold(f32::MAX, f32::min)
    };
    for _ in 0..PASSES {
        for (index, &a) in free.iter().enumerate() {
            for &b in &free[..index] {
                let before = contrast(&labs, [a, b]);
                labs.swap(a, b);
                if contrast(&labs, [a, b]) > before {
                    rgbs.swap(a, b);
                } else {
                    labs.swap(a, b);
                }
            }
        }
    }
}
