//! "My cube looks different": what may have happened in the last few moves.

use hypertwist_cube3::Face;
use std::collections::HashSet;

use hypertwist_puzzle::{Layers, State};

use crate::motion::Motion;

use crate::{Cube, Guide};

/// How many moves back a misturn is looked for.
const MOVES_BACK: usize = 4;
/// How much less likely a misturn is for each move that it went unnoticed.
const FADING: f64 = 0.45;

/// One way in which the real cube may have left the guide.
#[derive(Clone, Debug)]
pub struct Misturn {
    /// What happened.
    pub sentence: String,
    /// How the real cube then looks, in the player's colours.
    pub state: State,
    /// That cube, to solve afresh.
    pub cube: Cube,
}

/// What was done in place of a move: its odds, which are estimates, the motions, and the words.
type Variant = (f64, Vec<Motion>, String);

impl Guide {
    /// The likely misturns, likeliest first. All look different from each other and from [`Self::state`].
    pub fn misturns(&self) -> Vec<Misturn> {
        let (puzzle, position) = (self.cube.puzzle(), self.position());
        let size = puzzle.cube_size().unwrap_or_default();
        let mut found: Vec<(f64, State, String)> = Vec::new();
        let expected = self.state_at(position);
        if let Some(next) = self.current() {
            let sentence = format!("You have already made move {} ({}).", position + 1, next.notation);
            found.push((0.5, puzzle.after(&expected, [next.twist]), sentence));
        }
        for (odds, turn, words) in rotations(size) {
            let sentence = format!("The cube is right, but you have {words}.");
            found.push((0.3 * odds, puzzle.after(&expected, [turn.twist(puzzle)]), sentence));
        }
        for (age, index) in (0..).zip((0..position).rev().take(MOVES_BACK)) {
            let (before, made) = (self.state_at(index), &self.moves()[index..position]);
            for (odds, motions, words) in variants(Motion::new(puzzle, made[0].twist)) {
                let twists = motions.iter().map(|motion| motion.twist(puzzle));
                let state = puzzle.after(&before, twists.chain(made[1..].iter().map(|later| later.twist)));
                let sentence = format!("At move {} ({}), you {words}.", index + 1, made[0].notation);
                found.push((odds * FADING.powi(age), state, sentence));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = HashSet::from([expected]);
        found.retain(|(_, state, _)| seen.insert(state.clone()));
        let misturn = |(_, state, sentence)| {
            let cube = self.cube.with_state(state);
            Misturn { sentence, state: cube.real_state(), cube }
        };
        found.into_iter().map(misturn).collect()
    }
}

/// The ways in which the whole cube gets turned unawares.
fn rotations(size: usize) -> impl Iterator<Item = (f64, Motion, String)> {
    let quarters =
        [(Face::U, 1.0), (Face::R, 0.5), (Face::F, 0.2)].into_iter().flat_map(move |(face, odds)| {
            [1, -1].map(|quarters| {
                let turn = Motion::whole(face, quarters, size);
                (odds, turn, format!("turned the whole cube {}", turn.direction()))
            })
        });
    quarters.chain([(0.2, Motion::whole(Face::U, 2, size), "turned the whole cube back to front".into())])
}

fn variants(motion: Motion) -> Vec<Variant> {
    let Motion { face, layers, quarters, size } = motion;
    let by = |quarters| vec![Motion { quarters, ..motion }];
    let mut variants: Vec<Variant> = vec![(0.6, Vec::new(), "skipped the move".into())];
    if quarters.abs() == 2 {
        for one in [by(1), by(-1)] {
            let words = format!("made only a quarter turn, {}", one[0].direction());
            variants.push((0.45, one, words));
        }
    } else {
        variants.push((1.0, by(-quarters), "turned the wrong way".into()));
        variants.push((0.4, by(2), "made the move twice, or a half turn instead of a quarter".into()));
    }
    if motion.is_whole() {
        for (odds, turn, words) in rotations(size) {
            variants.push((0.2 * odds, vec![turn], format!("{words} instead")));
        }
        return variants;
    }

    let mut instead = |odds: f64, other: Motion| {
        if !other.layers.is_empty() && !other.is_whole() && other.layers.bits() >> size == 0 {
            variants.push((
                odds,
                vec![other],
                format!("turned {} {} instead", other.subject(), other.direction()),
            ));
        }
    };
    instead(0.25, Motion { face: face.opposite(), quarters: -quarters, ..motion });
    instead(0.2, Motion { face: face.opposite(), ..motion });
    let bits = layers.bits();
    let deepest = 1 << bits.ilog2();
    // One layer more or fewer, the next one in or out, and a block for a slice or a slice for a block.
    let depth_odds = if size > 3 { 0.35 } else { 0.08 };
    for bits in [bits | deepest << 1, bits & !deepest, bits << 1, bits >> 1, 2 * deepest - 1, deepest] {
        instead(depth_odds, Motion { layers: Layers::from_bits(bits), ..motion });
    }
    for neighbour in Face::ALL.into_iter().filter(|other| other.axis() != face.axis()) {
        instead(0.06, Motion { face: neighbour, ..motion });
    }
    for (odds, turn, words) in rotations(size) {
        variants.push((0.15 * odds, vec![turn, motion], format!("had {words} first")));
    }
    variants
}
