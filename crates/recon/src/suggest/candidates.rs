//! Sequences that finish the next step from one state: looked up, or searched for.

use hypertwist_cube3::{Color, ColorScheme, Cube, Face, Facelets, Rotation, Turn};
use hypertwist_puzzle::{Cancelled, Job};
use serde::{Deserialize, Serialize};

use super::search::{NodeLimit, Search};
use crate::cube;
use crate::cube::masks::*;
use crate::library::{self, AlgSet, Library};
use crate::steps::{LastLayerState, RouxStage, StepTracker};

/// In tenths of a turn, what an unusual algorithm must save to come before the usual one.
const UNUSUAL: i32 = 15;
/// The bonus of an x-cross: what its pair would cost by itself, less the bother of planning it.
const PAIR_WITH_CROSS: i32 = 60;
/// The penalty for each turn of a cross, which makes crosses sort by their length first.
const CROSS_TURN: i32 = 20;

/// The faces that a pair may be solved with, and how many turns of them to try.
const PAIR_FACES: [(&str, usize); 6] =
    [("UR", 11), ("UL", 11), ("URF", 9), ("ULF", 9), ("URL", 9), ("URLFD", 8)];

/// Which suggestions come before which, whatever their fingertrick cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Priority {
    Own,
    Next,
    /// ZBLL, and crosses of other colours.
    Extra,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Candidate {
    pub turns: Vec<Turn>,
    pub priority: Priority,
    /// What is added to its fingertrick cost.
    pub penalty: i32,
    /// The colour of its cross.
    pub bottom: Color,
}

/// The cube in the orientation that a step's algorithms expect, and the rotation that takes it there.
struct OrientedCube {
    rotation: Vec<Turn>,
    relative: Facelets,
    bottom: Color,
}

impl OrientedCube {
    fn new(cube: &Facelets, rotation: &Rotation) -> Self {
        let rotated = cube.rotated(rotation);
        Self {
            rotation: rotation.turns.clone(),
            relative: rotated.centred(),
            bottom: rotated.centre(Face::D),
        }
    }

    /// The four orientations with this colour at the bottom, the easiest first.
    fn on(cube: &Facelets, bottom: Color) -> Vec<Self> {
        Rotation::bringing(cube, bottom, Face::D).map(|rotation| Self::new(cube, rotation)).collect()
    }

    /// The easiest orientation with Roux's two blocks at the bottom, either way round.
    fn on_blocks(cube: &Facelets, scheme: ColorScheme) -> Option<Self> {
        let [u, r, f, d, l, b] = scheme.0;
        let orientations = Rotation::all().iter().flat_map(|rotation| {
            [scheme, ColorScheme([u, l, b, d, r, f])]
                .map(|scheme| (rotation, scheme.recolored(&cube.rotated(rotation))))
        });
        let (rotation, relative) = orientations.into_iter().find(|(_, relative)| relative.has(BLOCKS))?;
        Some(Self { rotation: rotation.turns.clone(), relative, bottom: d })
    }

    fn cubies(&self) -> Cube {
        self.relative.cubies().expect("turns keep the pieces whole")
    }

    fn candidate(&self, turns: &[Turn], priority: Priority, penalty: i32) -> Candidate {
        Candidate { turns: [&self.rotation, turns].concat(), priority, penalty, bottom: self.bottom }
    }

    fn look_up(&self, set: AlgSet, own: &Library, priority: Priority) -> Vec<Candidate> {
        let kept = solved_pairs(&self.relative).into_iter().fold(0, |mask, slot| mask | PAIRS[slot]);
        let keeps = |turns: &[Turn]| set != AlgSet::Pair || keeps_pairs(&self.relative, turns, kept);
        let mut found = Vec::new();
        for (library, priority) in
            [(own, Priority::Own), (library::standard(), priority), (library::searched(), priority)]
        {
            for (turns, algorithm) in library.solutions(set, &self.relative).filter(|(turns, _)| keeps(turns))
            {
                let unusual = matches!(set, AlgSet::Oll | AlgSet::Pll) && algorithm.group.is_empty();
                found.push(self.candidate(&turns, priority, if unusual { UNUSUAL } else { 0 }));
            }
        }
        found
    }
}

fn solved_pairs(relative: &Facelets) -> Vec<usize> {
    (0..4).filter(|&slot| relative.has(PAIRS[slot])).collect()
}

/// Whether the `kept` stickers stay solved. This goes by colour, since the turns may leave the cube rotated.
fn keeps_pairs(relative: &Facelets, turns: &[Turn], kept: u64) -> bool {
    let after = relative.after(turns);
    after.rotated(Rotation::to_scheme(&after, relative.scheme())).has(kept)
}

/// What the libraries have for the cube.
pub(super) fn stored(tracker: &StepTracker, cube: &Facelets, own: &Library) -> Vec<Candidate> {
    if let Some(oriented) = tracker.style.roux().and_then(|scheme| OrientedCube::on_blocks(cube, scheme)) {
        return oriented.look_up(AlgSet::Cmll, own, Priority::Next);
    }
    let orientations = OrientedCube::on(cube, tracker.style.bottom);
    let oriented = &orientations[0];
    match LastLayerState::of(&oriented.relative) {
        LastLayerState::Unreached => orientations
            .iter()
            .flat_map(|oriented| oriented.look_up(AlgSet::Pair, own, Priority::Next))
            .collect(),
        LastLayerState::Mixed | LastLayerState::EdgesOriented => {
            let oll = oriented.look_up(AlgSet::Oll, own, Priority::Next);
            oll.into_iter().chain(oriented.look_up(AlgSet::Zbll, own, Priority::Extra)).collect()
        }
        LastLayerState::Oriented | LastLayerState::CornersPermuted => {
            oriented.look_up(AlgSet::Pll, own, Priority::Next)
        }
        // Whichever face the last layer is on, it needs no rotation.
        LastLayerState::OneTurnAway => {
            let turns =
                Turn::all_of("URFDLB").into_iter().filter(|turn| cube.after([turn]).centred().has(ALL));
            turns
                .map(|turn| Candidate { turns: vec![turn], ..oriented.candidate(&[], Priority::Next, 0) })
                .collect()
        }
        LastLayerState::Solved => Vec::new(),
    }
}

/// What a search finds for the cube, which may be in the middle of a step.
pub(super) fn searched(
    tracker: &StepTracker,
    cube: &Facelets,
    job: &Job,
) -> Result<Vec<Candidate>, Cancelled> {
    if let Some(oriented) = tracker.style.roux().and_then(|scheme| OrientedCube::on_blocks(cube, scheme)) {
        return Ok(last_edges(&oriented.relative)
            .iter()
            .map(|turns| oriented.candidate(turns, Priority::Next, 0))
            .collect());
    }
    let has_begun = tracker.is_under_way();
    let bottom = if has_begun { tracker.style.bottom } else { cube.centre(Face::D) };
    let oriented = &OrientedCube::on(cube, bottom)[0];

    // Pairs that the step began with are kept, even while a half-made move has them out of their slots.
    let at_start = tracker
        .step_start
        .rotated(Rotation::to_scheme(&tracker.step_start, cube.after(&oriented.rotation).scheme()))
        .centred();
    let kept = if has_begun { solved_pairs(&at_start) } else { Vec::new() };
    let mut found = Vec::new();
    if has_begun && (at_start.has(CROSS) || !kept.is_empty()) {
        found = pairs(oriented, &kept, job)?;
    }
    if !oriented.relative.has(CROSS) && (found.is_empty() || !at_start.has(CROSS)) {
        found.extend(crosses(oriented, job)?);
    }
    if !has_begun && !tracker.started && *cube == tracker.now {
        for other in Face::ALL
            .into_iter()
            .filter(|&color| color != bottom)
            .map(|color| OrientedCube::on(cube, color).remove(0))
        {
            let shortest =
                Search::new(&other.cubies(), &[]).run("URFDLB", NodeLimit { slack: 0, ..CROSS_LIMIT });
            let best = shortest.iter().min_by_key(|turns| cube::fingertrick_cost(turns));
            found.extend(
                best.map(|turns| other.candidate(turns, Priority::Extra, CROSS_TURN * turns.len() as i32)),
            );
        }
    }
    Ok(found)
}

/// No cross needs more than eight turns.
const CROSS_LIMIT: NodeLimit = NodeLimit { turns: 9, slack: 1, nodes: 20_000 };

fn crosses(oriented: &OrientedCube, job: &Job) -> Result<Vec<Candidate>, Cancelled> {
    let pieces = oriented.cubies();
    let candidate = |turns: &Vec<Turn>, pairs: i32| {
        oriented.candidate(turns, Priority::Next, CROSS_TURN * turns.len() as i32 - PAIR_WITH_CROSS * pairs)
    };
    let alone = Search::new(&pieces, &[]).run("URFDLB", CROSS_LIMIT);
    let mut found: Vec<Candidate> = alone.iter().map(|turns| candidate(turns, 0)).collect();
    for slot in 0..4 {
        job.check()?;
        let with_pair =
            Search::new(&pieces, &[slot]).run("URFDLB", NodeLimit { turns: 10, slack: 0, nodes: 30_000 });
        found.extend(with_pair.iter().map(|turns| candidate(turns, 1)));
    }
    Ok(found)
}

fn pairs(oriented: &OrientedCube, kept: &[usize], job: &Job) -> Result<Vec<Candidate>, Cancelled> {
    let pieces = oriented.cubies();
    let open: Vec<usize> = (0..4).filter(|slot| !kept.contains(slot)).collect();
    let mut found = Vec::new();
    for slot in open.iter().copied() {
        let search = Search::new(&pieces, &[&[slot], kept].concat());
        for (faces, turns) in PAIR_FACES {
            job.check()?;
            let solutions = search.run(faces, NodeLimit { turns, slack: 1, nodes: 20_000 / open.len() });
            found.extend(solutions.iter().map(|turns| oriented.candidate(turns, Priority::Next, 0)));
        }
    }
    Ok(found)
}

/// The shortest ways with M and U to the next stage of Roux's last six edges.
fn last_edges(relative: &Facelets) -> Vec<Vec<Turn>> {
    /// No stage needs more turns than this.
    const LONGEST: usize = 12;
    fn descend(
        cube: &Facelets,
        from: RouxStage,
        left: usize,
        path: &mut Vec<Turn>,
        found: &mut Vec<Vec<Turn>>,
    ) {
        if left == 0 {
            return found.extend((RouxStage::in_this_orientation(cube) > from).then(|| path.clone()));
        }
        let last = path.last().map(|turn| turn.face);
        for turn in [Turn::outer(Face::U), Turn::M].into_iter().filter(|turn| Some(turn.face) != last) {
            for quarters in 1..4 {
                path.push(turn.times(quarters));
                descend(&cube.after(path.last()), from, left - 1, path, found);
                path.pop();
            }
        }
    }
    let (from, mut found) = (RouxStage::in_this_orientation(relative), Vec::new());
    for length in (1..=LONGEST).filter(|_| (RouxStage::Corners..RouxStage::Solved).contains(&from)) {
        if found.is_empty() {
            descend(relative, from, length, &mut Vec::new(), &mut found);
        }
    }
    found
}
