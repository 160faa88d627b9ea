//! Sequences that cycle any three stickers and move nothing else. With them every position is solved.

use std::cmp::Reverse;

use hypertwist_puzzle::{Cancelled, Job};

use super::rings::{Rings, Slide};

/// Enough to bring any three stickers to where [`direct`] cycles them.
const LONGEST_SETUP: usize = 3;

/// The sticker in each slot goes to the next slot, and the last to the first.
type Cycle = [usize; 3];

/// A three-cycle that makes at least two more stickers match `target`. None if all match.
pub(super) fn improving(
    rings: &Rings,
    colors: &[u8],
    target: &[u8],
    job: &Job,
) -> Result<Option<Vec<Slide>>, Cancelled> {
    let cycles = improving_cycles(colors, target);
    for depth in 0..=LONGEST_SETUP {
        for &cycle in &cycles {
            job.check()?;
            if let Some(slides) = with_setup(rings, cycle, depth) {
                return Ok(Some(slides));
            }
        }
    }
    Ok(None)
}

/// The best come first. Two stickers are swapped by cycling them with a third that looks like one of them.
fn improving_cycles(colors: &[u8], target: &[u8]) -> Vec<Cycle> {
    let matches = |from: usize, to: usize| i32::from(colors[from] == target[to]);
    let gain = |&[a, b, c]: &Cycle| matches(a, b) + matches(b, c) + matches(c, a) - matches(c, c);
    let misplaced: Vec<usize> = (0..colors.len()).filter(|&slot| colors[slot] != target[slot]).collect();
    let mut cycles = Vec::new();
    for &a in &misplaced {
        for &b in misplaced.iter().filter(|&&b| colors[a] == target[b]) {
            let thirds = (0..colors.len()).filter(|&c| c != a && colors[b] == target[c]);
            cycles.extend(thirds.map(|c| [a, b, c]).filter(|cycle| gain(cycle) >= 2));
        }
    }
    cycles.sort_by_key(|cycle| Reverse(gain(cycle)));
    cycles
}

fn with_setup(rings: &Rings, cycle: Cycle, depth: usize) -> Option<Vec<Slide>> {
    let [a, b, c] = cycle;
    if depth == 0 {
        let forwards = [[a, b, c], [b, c, a], [c, a, b]].into_iter().find_map(|cycle| direct(rings, cycle));
        let backwards =
            || [[c, b, a], [b, a, c], [a, c, b]].into_iter().find_map(|cycle| direct(rings, cycle));
        return forwards.or_else(|| Some(rings.undoing(&backwards()?)));
    }
    rings.slides.iter().find_map(|&setup| {
        let moved = Some(cycle.map(|slot| rings.image(slot, setup))).filter(|&moved| moved != cycle)?;
        Some(rings.conjugate(&[setup], &with_setup(rings, moved, depth - 1)?))
    })
}

/// The cycle in eight slides, if `a` and `b` share a ring and `c` is on a parallel one.
///
/// Three slides bring `c` to `a` and leave the rest of the shared ring alone, so their commutator with a
/// slide of that ring moves only three stickers.
fn direct(rings: &Rings, [a, b, c]: Cycle) -> Option<Vec<Slide>> {
    let along = rings.through(a).find_map(|ring| rings.between(ring, b, a))?;
    let across = rings.through(a).find(|&ring| ring != along.ring)?;
    let line = rings.rings[along.ring].line;
    let parallel = rings.through(c).find(|&ring| ring != along.ring && rings.rings[ring].line == line)?;
    if rings.rings[across].place_of(c).is_some() {
        return None;
    }
    let is_crossing = |slot: &&usize| {
        rings.faces[**slot] == rings.faces[a] && rings.rings[parallel].place_of(**slot).is_some()
    };
    let crossing = *rings.rings[across].slots.iter().find(is_crossing)?;
    let fetch =
        rings.conjugate(&[rings.between(across, a, crossing)?], &[rings.between(parallel, c, crossing)?]);
    Some([rings.conjugate(&fetch, &[along]), vec![rings.inverse(along)]].concat())
}

#[cfg(test)]
mod tests {
    use hypertwist_puzzle::catalogue::PuzzleSource;

    use super::*;

    #[test]
    fn any_three_stickers_can_be_cycled_alone() {
        for (id, stride) in [("one-cube-2", 1), ("one-cube-3", 101), ("one-cube-6", 49_999)] {
            let rings = Rings::of(&PuzzleSource::find(id, &[]).unwrap().build(&Job::default()).unwrap());
            let count = rings.faces.len();
            let labels: Vec<u8> = (0..count as u8).collect();
            let triples =
                (0..count.pow(3)).step_by(stride).map(|n| [n % count, n / count % count, n / count / count]);
            for [a, b, c] in triples.filter(|[a, b, c]| a != b && b != c && a != c) {
                let slides =
                    (0..=LONGEST_SETUP).find_map(|depth| with_setup(&rings, [a, b, c], depth)).unwrap();
                let mut wanted = labels.clone();
                (wanted[b], wanted[c], wanted[a]) = (labels[a], labels[b], labels[c]);
                assert_eq!(rings.after(&labels, &slides), wanted, "{id}");
            }
        }
    }
}
