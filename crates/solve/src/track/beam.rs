//! Gathers the colours: after each slide, only the positions with the most uniform faces are kept.

use std::cmp::Reverse;

use hypertwist_puzzle::{Cancelled, Job};
use rustc_hash::FxHashSet;

use super::endgame::{Endgame, Keys};
use super::rings::{FACES, Rings, Slide};

/// The beam's width times the puzzle's slides and stickers. Larger puzzles need more levels, so go narrower.
const WORK: usize = 30_000_000;
const WIDEST: usize = 12_000;
/// Many of the best positions are reached twice, so this many are ranked for each place in the beam.
const RANKED_PER_PLACE: usize = 3;
/// About how many slides the three-cycles take for each sticker that is left to them.
const SLIDES_PER_MISPLACED: usize = 3;
/// The beam has stalled after this many levels that promise no shorter solution.
const STALL_LIMIT: usize = 12;

/// How many stickers of each colour some slots hold, a byte for each colour.
type Tally = u64;

const _: () = assert!(hypertwist_puzzle::limits::TRACK_LAYERS.pow(2) <= u8::MAX as usize);

/// A position of one level, as a slide from a position of the level before. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    score: Reverse<u32>,
    parent: u32,
    slide: u32,
}

/// Slides that solve the position, or bring it as near as is worth their number.
pub(super) fn gather(
    rings: &Rings,
    start: &[u8],
    endgame: Option<&Endgame>,
    job: &Job,
) -> Result<Vec<Slide>, Cancelled> {
    let slots = start.len();
    let width = (WORK / (rings.slides.len() * slots)).clamp(1, WIDEST);
    let keys = Keys::new(slots);
    let mut seen = FxHashSet::from_iter([keys.of(start)]);
    let (mut positions, mut levels, mut children) = (start.to_vec(), Vec::new(), Vec::new());
    let (mut best_estimate, mut best_depth) = (usize::MAX, 0);

    while let Some(leader) = positions.get(..slots).filter(|_| levels.len() <= best_depth + STALL_LIMIT) {
        let misplaced = misplaced(rings, leader);
        job.report("Gathering the colours", 1.0 - misplaced as f32 / slots as f32);
        let estimate = levels.len() + SLIDES_PER_MISPLACED * misplaced;
        if estimate < best_estimate {
            (best_estimate, best_depth) = (estimate, levels.len());
        }
        if misplaced == 0 {
            return Ok(path(rings, &levels, 0));
        }

        children.clear();
        for (parent, colors) in positions.chunks_exact(slots).enumerate() {
            job.check()?;
            if let Some(ending) = endgame.and_then(|endgame| endgame.finish(colors)) {
                return Ok([path(rings, &levels, parent), ending].concat());
            }
            score_children(rings, colors, parent as u32, &mut children);
        }
        keep_best(&mut children, RANKED_PER_PLACE * width);

        let (mut next, mut after) = (Vec::with_capacity(width * slots), start.to_vec());
        let is_new = |child: &Child| {
            let before = &positions[child.parent as usize * slots..][..slots];
            rings.apply(before, rings.slides[child.slide as usize], &mut after);
            let is_new = seen.insert(keys.of(&after));
            if is_new {
                next.extend_from_slice(&after);
            }
            is_new
        };
        levels.push(children.iter().copied().filter(is_new).take(width).collect());
        positions = next;
    }
    Ok(path(rings, &levels[..best_depth], 0))
}

fn keep_best(children: &mut Vec<Child>, count: usize) {
    if children.len() > count {
        children.select_nth_unstable(count);
        children.truncate(count);
    }
    children.sort_unstable();
}

/// The slides that lead to one position of the last level.
fn path(rings: &Rings, levels: &[Vec<Child>], mut index: usize) -> Vec<Slide> {
    let mut slides = Vec::new();
    for level in levels.iter().rev() {
        slides.push(rings.slides[level[index].slide as usize]);
        index = level[index].parent as usize;
    }
    slides.reverse();
    slides
}

/// Scores every slide without making it: each of a ring's four faces trades one run of the ring for another.
fn score_children(rings: &Rings, colors: &[u8], parent: u32, children: &mut Vec<Child>) {
    let (faces, ring_length, side) = (face_tallies(rings, colors), rings.ring_length, rings.ring_length / 4);
    let score: u32 = faces.into_iter().map(uniformity).sum();
    // The tally of the ring before each place, twice round.
    let mut before: Vec<Tally> = vec![0; 2 * ring_length + 1];
    let mut slide = 0;
    for ring in &rings.rings {
        for (place, &slot) in ring.slots.iter().chain(&ring.slots).enumerate() {
            before[place + 1] = before[place] + one(colors[slot]);
        }
        let run = |start: usize| before[start + side] - before[start];
        let crossed = [0, 1, 2, 3].map(|quarter| faces[rings.faces[ring.slots[quarter * side]]]);
        let elsewhere = score - crossed.into_iter().map(uniformity).sum::<u32>();
        let staying = [0, 1, 2, 3].map(|quarter| crossed[quarter] - run(quarter * side));
        for steps in 1..ring_length {
            let face =
                |quarter: usize| uniformity(staying[quarter] + run(quarter * side + ring_length - steps));
            children.push(Child { score: Reverse(elsewhere + (0..4).map(face).sum::<u32>()), parent, slide });
            slide += 1;
        }
    }
}

fn one(color: u8) -> Tally {
    1 << (8 * color)
}

fn face_tallies(rings: &Rings, colors: &[u8]) -> [Tally; FACES] {
    let mut tallies = [0; FACES];
    colors.iter().zip(&rings.faces).for_each(|(&color, &face)| tallies[face] += one(color));
    tallies
}

/// The sum of the squares of a face's colour counts. It is greatest for one colour, whichever that is.
fn uniformity(face: Tally) -> u32 {
    face.to_le_bytes()[..FACES].iter().map(|&count| u32::from(count).pow(2)).sum()
}

/// The stickers that differ from the commonest colour of their face.
fn misplaced(rings: &Rings, colors: &[u8]) -> usize {
    let commonest = |face: Tally| face.to_le_bytes().into_iter().map(usize::from).fold(0, usize::max);
    colors.len() - face_tallies(rings, colors).into_iter().map(commonest).sum::<usize>()
}
