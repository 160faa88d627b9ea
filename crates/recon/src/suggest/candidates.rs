//! Sequences that finish the next step from one state: looked up, or searched for.

use hypertwist_puzzle::{Cancelled, Job};
use serde::{Deserialize, Serialize};

use super::search::{NodeLimit, Search};
use crate::cube::masks::*;
use crate::cube::{self, ColorScheme, Facelets, Pieces, Rotation, Turn, face};
use crate::library::{self, AlgSet, Library};
use crate::steps::{Blocks, Top, Tracker};

/// In tenths of a turn, what an unusual algorithm must save to come before the usual one.
const UNUSUAL: i32 = 15;
/// What a pair would cost by itself, less the bother of planning it with the cross.
const PAIR_WITH_CROSS: i32 = 60;
/// Makes crosses sort by their length first.
const CROSS_TURN: i32 = 20;

/// The faces that a pair may be solved with, and how many turns of them to try.
const PAIR_FACES: [(&str, usize); 6] =
    [("UR", 11), ("UL", 11), ("URF", 9), ("ULF", 9), ("URL", 9), ("URLFD", 8)];

/// Which suggestions come before which, whatever their effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Tier {
    Own,
    Next,
    /// ZBLL, and crosses of other colours.
    Further,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Candidate {
    pub turns: Vec<Turn>,
    pub tier: Tier,
    /// Added to its effort.
    pub handicap: i32,
    /// The colour of its cross.
    pub bottom: u8,
}

/// The cube as a step's algorithms expect it, and the rotation that holds it so.
struct Stance {
    rotation: Vec<Turn>,
    plain: Facelets,
    bottom: u8,
}

impl Stance {
    fn new(cube: &Facelets, hold: &Rotation) -> Self {
        let held = cube.held(hold);
        Self { rotation: hold.turns.clone(), plain: held.centred(), bottom: held.centre(face::D) }
    }

    /// The four with this colour at the bottom, the easiest first.
    fn on(cube: &Facelets, bottom: u8) -> Vec<Self> {
        Rotation::bringing(cube, bottom, face::D).map(|hold| Self::new(cube, hold)).collect()
    }

    /// With Roux's two blocks at the bottom, either way round.
    fn on_blocks(cube: &Facelets, frame: ColorScheme) -> Option<Self> {
        let [u, r, f, d, l, b] = frame.0;
        let stances = Rotation::all().iter().flat_map(|hold| {
            [frame, ColorScheme([u, l, b, d, r, f])].map(|frame| (hold, frame.recolored(&cube.held(hold))))
        });
        let (hold, plain) = stances.into_iter().find(|(_, plain)| plain.has(BLOCKS))?;
        Some(Self { rotation: hold.turns.clone(), plain, bottom: d })
    }

    fn offer(&self, turns: &[Turn], tier: Tier, handicap: i32) -> Candidate {
        Candidate { turns: [&self.rotation, turns].concat(), tier, handicap, bottom: self.bottom }
    }

    fn look_up(&self, purpose: AlgSet, own: &Library, tier: Tier) -> Vec<Candidate> {
        let kept = solved_pairs(&self.plain).into_iter().fold(0, |mask, slot| mask | PAIRS[slot]);
        let keeps = |turns: &[Turn]| purpose != AlgSet::Pair || keeps_pairs(&self.plain, turns, kept);
        let mut found = Vec::new();
        for (library, tier) in [(own, Tier::Own), (library::standard(), tier), (library::searched(), tier)] {
            for (turns, algorithm) in
                library.solutions(purpose, &self.plain).filter(|(turns, _)| keeps(turns))
            {
                let unusual = matches!(purpose, AlgSet::Oll | AlgSet::Pll) && algorithm.group.is_empty();
                found.push(self.offer(&turns, tier, if unusual { UNUSUAL } else { 0 }));
            }
        }
        found
    }
}

fn solved_pairs(plain: &Facelets) -> Vec<usize> {
    (0..4).filter(|&slot| plain.has(PAIRS[slot])).collect()
}

/// Judged by colour, since the turns may end with the cube held another way.
fn keeps_pairs(plain: &Facelets, turns: &[Turn], kept: u64) -> bool {
    let after = plain.after(turns);
    after.held(Rotation::into_frame(&after, plain.frame())).has(kept)
}

/// What the libraries have for the cube.
pub(super) fn stored(tracker: &Tracker, cube: &Facelets, own: &Library) -> Vec<Candidate> {
    if let Some(stance) = tracker.plan.roux().and_then(|frame| Stance::on_blocks(cube, frame)) {
        return stance.look_up(AlgSet::Cmll, own, Tier::Next);
    }
    let stances = Stance::on(cube, tracker.plan.bottom);
    let stance = &stances[0];
    match Top::of(&stance.plain) {
        Top::Unreached => {
            stances.iter().flat_map(|stance| stance.look_up(AlgSet::Pair, own, Tier::Next)).collect()
        }
        Top::Mixed | Top::EdgesOriented => {
            let oll = stance.look_up(AlgSet::Oll, own, Tier::Next);
            oll.into_iter().chain(stance.look_up(AlgSet::Zbll, own, Tier::Further)).collect()
        }
        Top::Oriented | Top::CornersPermuted => stance.look_up(AlgSet::Pll, own, Tier::Next),
        // Whichever face the last layer is on, it needs no rotation.
        Top::OneTurnAway => {
            let turns =
                Turn::all_of("URFDLB").into_iter().filter(|turn| cube.after([turn]).centred().has(ALL));
            turns.map(|turn| Candidate { turns: vec![turn], ..stance.offer(&[], Tier::Next, 0) }).collect()
        }
        Top::Solved => Vec::new(),
    }
}

/// What a search finds for the cube, which may be in the middle of a step.
pub(super) fn searched(tracker: &Tracker, cube: &Facelets, job: &Job) -> Result<Vec<Candidate>, Cancelled> {
    if let Some(stance) = tracker.plan.roux().and_then(|frame| Stance::on_blocks(cube, frame)) {
        return Ok(last_edges(&stance.plain)
            .iter()
            .map(|turns| stance.offer(turns, Tier::Next, 0))
            .collect());
    }
    let has_begun = tracker.is_under_way();
    let bottom = if has_begun { tracker.plan.bottom } else { cube.centre(face::D) };
    let stance = &Stance::on(cube, bottom)[0];

    // Pairs that the step began with are kept, even while a half-made move has them out of their slots.
    let met = tracker
        .anchor
        .held(Rotation::into_frame(&tracker.anchor, cube.after(&stance.rotation).frame()))
        .centred();
    let kept = if has_begun { solved_pairs(&met) } else { Vec::new() };
    let mut found = Vec::new();
    if has_begun && (met.has(CROSS) || !kept.is_empty()) {
        found = pairs(stance, &kept, job)?;
    }
    if !stance.plain.has(CROSS) && (found.is_empty() || !met.has(CROSS)) {
        found.extend(crosses(stance, job)?);
    }
    if !has_begun && !tracker.started && *cube == tracker.now {
        for other in (0..6).filter(|&color| color != bottom).map(|color| Stance::on(cube, color).remove(0)) {
            let shortest = Search::new(&Pieces::of(&other.plain), &[])
                .run("URFDLB", NodeLimit { slack: 0, ..CROSS_REACH });
            let best = shortest.iter().min_by_key(|turns| cube::effort(turns));
            found
                .extend(best.map(|turns| other.offer(turns, Tier::Further, CROSS_TURN * turns.len() as i32)));
        }
    }
    Ok(found)
}

/// No cross needs more than eight turns.
const CROSS_REACH: NodeLimit = NodeLimit { turns: 9, slack: 1, nodes: 20_000 };

fn crosses(stance: &Stance, job: &Job) -> Result<Vec<Candidate>, Cancelled> {
    let pieces = Pieces::of(&stance.plain);
    let offer = |turns: &Vec<Turn>, pairs: i32| {
        stance.offer(turns, Tier::Next, CROSS_TURN * turns.len() as i32 - PAIR_WITH_CROSS * pairs)
    };
    let plain = Search::new(&pieces, &[]).run("URFDLB", CROSS_REACH);
    let mut found: Vec<Candidate> = plain.iter().map(|turns| offer(turns, 0)).collect();
    for slot in 0..4 {
        job.check()?;
        let with_pair =
            Search::new(&pieces, &[slot]).run("URFDLB", NodeLimit { turns: 10, slack: 0, nodes: 30_000 });
        found.extend(with_pair.iter().map(|turns| offer(turns, 1)));
    }
    Ok(found)
}

fn pairs(stance: &Stance, kept: &[usize], job: &Job) -> Result<Vec<Candidate>, Cancelled> {
    let pieces = Pieces::of(&stance.plain);
    let open: Vec<usize> = (0..4).filter(|slot| !kept.contains(slot)).collect();
    let mut found = Vec::new();
    for slot in open.iter().copied() {
        let search = Search::new(&pieces, &[&[slot], kept].concat());
        for (faces, turns) in PAIR_FACES {
            job.check()?;
            let solutions = search.run(faces, NodeLimit { turns, slack: 1, nodes: 20_000 / open.len() });
            found.extend(solutions.iter().map(|turns| stance.offer(turns, Tier::Next, 0)));
        }
    }
    Ok(found)
}

/// The shortest ways with M and U to the next stage of Roux's last six edges.
fn last_edges(plain: &Facelets) -> Vec<Vec<Turn>> {
    /// No stage needs more.
    const LONGEST: usize = 12;
    fn descend(cube: &Facelets, from: Blocks, left: usize, path: &mut Vec<Turn>, found: &mut Vec<Vec<Turn>>) {
        if left == 0 {
            return found.extend((Blocks::as_held(cube) > from).then(|| path.clone()));
        }
        let last = path.last().map(|turn| turn.letter());
        for letter in [b'U', b'M'].into_iter().filter(|&letter| Some(letter) != last) {
            for quarters in 1..4 {
                path.push(Turn::new(letter, quarters));
                descend(&cube.after(path.last()), from, left - 1, path, found);
                path.pop();
            }
        }
    }
    let (from, mut found) = (Blocks::as_held(plain), Vec::new());
    for length in (1..=LONGEST).filter(|_| (Blocks::Corners..Blocks::Solved).contains(&from)) {
        if found.is_empty() {
            descend(plain, from, length, &mut Vec::new(), &mut found);
        }
    }
    found
}
