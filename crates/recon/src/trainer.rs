//! The rules of the trainer, which drills OLL and PLL cases.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hypertwist_cube3::{Block, Face, Facelets, Rotation, Turn};
use hypertwist_puzzle::{Puzzle, State, Twist};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::Icon;
use crate::cube::{self, CubeView};
use crate::library::{self, AlgSet, Algorithm};
use crate::steps::{LastLayerState, case_icon};

/// Set-ups that are found for a drill, of which the shortest is used.
const SET_UPS: usize = 8;
/// Times kept for each case.
const KEPT: usize = 1_000;
/// Times in a case's recent mean.
const RECENT: usize = 12;

/// A case that can be drilled.
#[derive(Clone, Debug, PartialEq)]
pub struct TrainerCase {
    /// "OLL 27" or "T perm". Records are kept under it.
    pub name: String,
    /// [`AlgSet::Oll`] or [`AlgSet::Pll`].
    pub set: AlgSet,
    /// Such as "Fish" or "G perms".
    pub group: &'static str,
    /// Its usual algorithm.
    pub algorithm: String,
    /// The case, at the angle from which that algorithm starts.
    pub icon: Icon,
}

/// The 57 OLL cases by number, then the 21 PLL cases by name.
pub fn cases() -> &'static [TrainerCase] {
    static CASES: LazyLock<Vec<TrainerCase>> = LazyLock::new(|| {
        let case = |algorithm: &'static Algorithm| {
            let end = yellow_on_top();
            let case_cube = Rotation::all()
                .iter()
                .map(|rotation| end.rotated(rotation).after(&cube::inverse(&algorithm.turns)));
            let case_cube =
                case_cube.into_iter().find(|case_cube| case_cube.scheme() == end.scheme()).unwrap_or(end);
            TrainerCase {
                name: algorithm.case_name(),
                set: algorithm.set,
                group: &algorithm.group,
                algorithm: cube::print(&algorithm.turns),
                icon: case_icon(algorithm.set, &CubeView::new(case_cube)),
            }
        };
        library::standard()
            .algorithms()
            .iter()
            .filter(|algorithm| !algorithm.group.is_empty())
            .map(case)
            .collect()
    });
    &CASES
}

fn yellow_on_top() -> Facelets {
    Facelets::SOLVED.after(&[Turn::Z.twice()])
}

/// One case to solve.
#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    /// The case.
    pub case: &'static TrainerCase,
    /// Face turns that make it, at a random angle, on a solved cube with the last layer on top. They are two
    /// algorithms for other cases, so reading them backwards does not give the answer.
    pub set_up: String,
    /// The 3×3×3 after the set-up, with yellow on top.
    pub state: State,
}

impl Drill {
    /// One of the named cases at random; `None` if no name is a case's. The same seed gives the same drill.
    pub fn new(chosen: &[impl AsRef<str>], seed: u64) -> Option<Self> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        let chosen: Vec<_> =
            cases().iter().filter(|case| chosen.iter().any(|name| name.as_ref() == case.name)).collect();
        let case = *chosen.get(below(chosen.len().max(1)))?;

        let standard = library::standard();
        let is_case = |turns: &[Turn]| standard.name(case.set, &Facelets::SOLVED.after(turns)) == case.name;
        let all = standard.algorithms().iter().chain(library::searched().algorithms());
        let usable = all.filter(|algorithm| matches!(algorithm.set, AlgSet::Oll | AlgSet::Zbll));
        let mut parts: Vec<Vec<Turn>> = usable.map(|algorithm| cube::inverse(&algorithm.turns)).collect();
        parts.retain(|turns| turns.iter().all(|turn| turn.block == Block::Outer) && !is_case(turns));
        // Algorithms that flip edges are few, but most OLL cases need one.
        let (keeping, flipping): (Vec<_>, Vec<_>) = parts
            .iter()
            .partition(|turns| LastLayerState::of(&Facelets::SOLVED.after(*turns)) > LastLayerState::Mixed);

        let mut attempt = || {
            let mut turns = Vec::new();
            for _ in 0..2 {
                let parts = if case.set == AlgSet::Oll && below(2) == 0 { &flipping } else { &keeping };
                turns.extend(parts[below(parts.len())]);
                turns.extend(Turn::AUFS[below(4)]);
            }
            turns
        };
        let answer_length = case.algorithm.split(' ').count();
        let found = std::iter::repeat_with(&mut attempt).filter(|turns| is_case(turns)).map(cube::cancelled);
        // Two algorithms can cancel down to the answer itself.
        let turns =
            found.filter(|turns| turns.len() > answer_length + 2).take(SET_UPS).min_by_key(Vec::len)?;
        Some(Self { case, set_up: cube::print(&turns), state: yellow_on_top().after(&turns).state() })
    }

    /// The case's algorithm, with the turns of the last layer that this drill needs before and after it.
    pub fn answer(&self, puzzle: &Puzzle) -> Vec<Twist> {
        let moves = |text: &str| puzzle.parse_moves(text).unwrap_or_default();
        let turns = |faces: &str| -> Vec<Vec<Twist>> {
            let each =
                faces.chars().flat_map(|face| ["", "'", "2"].map(|amount| moves(&format!("{face}{amount}"))));
            [Vec::new()].into_iter().chain(each).collect()
        };
        // An algorithm that turns the whole cube may leave the last layer on any side.
        let (algorithm, before, after) = (moves(&self.case.algorithm), turns("U"), turns("UFBRLD"));
        let all = after
            .iter()
            .flat_map(|after| before.iter().map(|before| [&before[..], &algorithm, after].concat()));
        let mut solving = all
            .filter(|twists| self.is_solved_by(puzzle, &puzzle.after(&self.state, twists.iter().copied())));
        solving.next().unwrap_or_else(|| algorithm.clone())
    }

    /// An OLL is done once the last layer is oriented, and a PLL once the cube is solved, however it is held.
    pub fn is_solved_by(&self, puzzle: &Puzzle, state: &State) -> bool {
        let goal =
            if self.case.set == AlgSet::Oll { LastLayerState::Oriented } else { LastLayerState::Solved };
        let bottom = yellow_on_top().centre(Face::D);
        Facelets::of(puzzle, state)
            .is_some_and(|cube| LastLayerState::of(&CubeView::with_bottom(&cube, bottom).relative) >= goal)
    }
}

/// What the trainer remembers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrainerRecord {
    /// The version of this form.
    pub format: u32,
    /// The names of the cases being drilled.
    pub chosen: Vec<String>,
    /// The times of drills that were solved on the screen.
    pub screen_ms: TimesByCase,
    /// The times of drills that were solved on a real cube.
    pub real_ms: TimesByCase,
    /// The times of format 1, which did not note how a drill was solved.
    #[serde(rename = "times_ms", skip_serializing_if = "BTreeMap::is_empty")]
    pub unsorted_ms: TimesByCase,
}

/// For each case's name, its latest times in milliseconds, oldest first.
pub type TimesByCase = BTreeMap<String, Vec<u64>>;

/// How a drill was solved. Times of different kinds are never compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrillKind {
    /// In the game.
    #[default]
    Screen,
    /// On a real cube.
    Real,
    /// It was not noted.
    Unsorted,
}

/// How a case has been going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaseTimes {
    /// Times kept.
    pub count: usize,
    /// The least of them.
    pub best_ms: u64,
    /// The mean of the latest twelve.
    pub recent_mean_ms: u64,
}

impl Default for TrainerRecord {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            chosen: Vec::new(),
            screen_ms: BTreeMap::new(),
            real_ms: BTreeMap::new(),
            unsorted_ms: BTreeMap::new(),
        }
    }
}

impl TrainerRecord {
    /// The newest format that this build knows.
    pub const FORMAT: u32 = 2;

    /// The times of one kind.
    pub fn of(&self, kind: DrillKind) -> &TimesByCase {
        [&self.screen_ms, &self.real_ms, &self.unsorted_ms][kind as usize]
    }

    /// The times of one kind, to be changed.
    pub fn of_mut(&mut self, kind: DrillKind) -> &mut TimesByCase {
        [&mut self.screen_ms, &mut self.real_ms, &mut self.unsorted_ms][kind as usize]
    }

    /// Notes a time. When there are too many, the oldest that is not the best makes way.
    pub fn add(&mut self, kind: DrillKind, case: &str, ms: u64) {
        let times = self.of_mut(kind).entry(case.to_owned()).or_default();
        times.push(ms);
        if times.len() > KEPT {
            times.remove(usize::from(times.first() == times.iter().min()));
        }
    }

    /// A summary of a case's times; `None` before it has one.
    pub fn times(&self, kind: DrillKind, case: &str) -> Option<CaseTimes> {
        let times = self.of(kind).get(case)?;
        let (best_ms, recent) = (*times.iter().min()?, &times[times.len().saturating_sub(RECENT)..]);
        let sum: u128 = recent.iter().map(|&ms| u128::from(ms)).sum();
        Some(CaseTimes { count: times.len(), best_ms, recent_mean_ms: (sum / recent.len() as u128) as u64 })
    }
}
