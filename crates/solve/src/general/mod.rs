//! Solves any puzzle from its colours, with sequences worked out from its definition.
//!
//! A [`Plan`] is made once for each puzzle. A solve is then a series of stages, each of which reads the state
//! from a [`Script`] and adds its steps to it: an opening that settles all that ties orbits together, and then
//! three-cycles for one free orbit after another. Stages made for one puzzle fit anywhere in that series, so
//! long as they keep what is solved.

mod cycle_table;
mod cycling;
mod dice;
mod discover;
mod endgame;
mod holding;
mod library;
mod moves;
mod opening;
mod pieces;
mod plan;
mod script;
mod setups;
mod shelf;
mod word_chain;

use std::hash::{BuildHasher, Hash};

use hypertwist_puzzle::{Job, Puzzle, State};
use rustc_hash::FxBuildHasher;

use self::holding::Holding;
use self::library::Library;
use self::opening::Opening;
use self::plan::Plan;
use self::script::Script;
use crate::{Solution, SolveError};

/// The opening is shown this many twists at a time.
const OPENING_STEP: usize = 6;
/// Shared out among the stickers to give the breadth of the search for a series of cycles.
const CYCLING_EFFORT: usize = 60_000;

pub(crate) fn solve(puzzle: &Puzzle, state: &State, job: &Job) -> Result<Solution, SolveError> {
    let plan = shelf::plan_for(puzzle, job)?;
    let holdings = Holding::all(puzzle, &plan, state, job)?;
    let mut starts: Vec<_> = holdings.iter().map(|holding| holding.colors(state)).collect();
    let opening = opening::find(&plan, &starts, job)?;
    let mut script = Script::new(puzzle, &plan, &holdings[opening.start], starts.swap_remove(opening.start));
    open(&mut script, &opening)?;
    for (done, library) in plan.libraries.iter().enumerate() {
        job.report(
            &format!("Solving the {}", plan.kinds[library.orbit]),
            done as f32 / plan.libraries.len() as f32,
        );
        cycle_home(&mut script, &plan, library, job)?;
    }
    Ok(script.finish())
}

fn open(script: &mut Script, opening: &Opening) -> Result<(), SolveError> {
    script.stage("Easy pieces", "While nothing needs protecting, a few plain twists bring many pieces home.");
    for word in opening.placing.chunks(OPENING_STEP) {
        script.placing_step(word, "Bring these pieces towards their places.")?;
    }
    script.stage(
        "Parities and linked pieces",
        "This settles all that cycling three pieces cannot mend: odd swaps, and pieces that move only with others.",
    );
    opening.settling.iter().try_for_each(|word| script.placing_step(word, "Settle one more piece or parity."))
}

fn cycle_home(script: &mut Script, plan: &Plan, library: &Library, job: &Job) -> Result<(), SolveError> {
    let (orbit, kind, pieces) =
        (&plan.structure.orbits[library.orbit], &plan.kinds[library.orbit], &library.pieces);
    script
        .stage(kind, &format!("Each sequence cycles three {kind}, and keeps what earlier stages finished."));
    let mut looks = pieces::read(orbit, script.colors()).ok_or(SolveError::WrongAnswer)?;
    let breadth = (CYCLING_EFFORT / plan.solved.len()).clamp(4, 400);
    for cycle in cycling::solve(library, &plan.moves, looks.clone(), breadth, job)? {
        job.check()?;
        let word = library.word(&plan.moves, cycle).ok_or(SolveError::TooTangled)?;
        let home =
            pieces.outcome(&looks, cycle).into_iter().filter(|&(place, look)| pieces.fits(look, place));
        let explanation = match home.count() {
            0 => "Cycle these three pieces, to make ready for the next sequence.",
            1 => "Cycle these three pieces, which brings one home.",
            2 => "Cycle these three pieces, which brings two home.",
            _ => "Cycle these three pieces, which brings them all home.",
        };
        let slots = cycle.iter().filter_map(|spot| orbit.places().nth(spot.place.into())).flatten();
        script.step(&word, Some("Three-cycle"), explanation, slots.map(|slot| slot.index()))?;
        pieces.apply(&mut looks, cycle);
    }
    Ok(())
}

fn hash(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
