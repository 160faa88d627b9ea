//! Solves any puzzle from its colours, with sequences worked out from its definition.
//!
//! A [`Plan`] is made once for each puzzle. A solve is then a series of stages, each of which reads the state
//! from a [`Script`] and adds its steps to it: an opening that settles all that ties orbits together, and then
//! three-cycles for one free orbit after another. Stages made for one puzzle fit anywhere in that series, so
//! long as they keep what is solved. Track puzzles go to [`track`] instead.

mod backtrack;
mod cycle_table;
mod cycling;
mod debt;
mod descent;
mod dice;
mod discover;
mod endgame;
mod holding;
mod joiner;
mod library;
mod links;
mod minkwitz;
mod moves;
mod opening;
mod order;
mod pieces;
mod plan;
mod plan_cache;
mod reduction;
mod script;
mod setups;
mod sparse;
mod steps;
mod weaving;
mod word_chain;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use hypertwist_puzzle::{Job, Metric, Puzzle};
use rustc_hash::FxBuildHasher;

use self::holding::Holding;
use self::joiner::Joiner;
use self::library::Library;
use self::moves::Word;
use self::opening::Opening;
use self::plan::Plan;
use self::script::Script;
use self::weaving::Routine;
use crate::search::{Search, SearchBudget};
use crate::solver::{Problem, Solver};
use crate::{Goal, Method, Request, Solution, SolveError, track};

/// The opening is shown this many twists at a time.
const OPENING_STEP: usize = 6;
/// Shared out among the stickers to give the breadth of the search for a series of cycles.
const CYCLING_EFFORT: usize = 60_000;
/// A state this near to solved is searched, since no one would call a longer answer right.
const NEAR: usize = 2;

pub(crate) struct GeneralSolver;

impl Solver for GeneralSolver {
    fn methods(&self) -> &[Method] {
        &[Method::Auto, Method::General]
    }

    fn solve(&self, problem: &Problem) -> Result<Solution, SolveError> {
        let &Problem { puzzle, request, job, .. } = problem;
        // `auto` has searched for a short solution already.
        if request.method == Method::Auto {
            solve(puzzle, request, job)
        } else {
            search_or_solve(puzzle, request, job)
        }
    }
}

/// Searches for a solution of a few moves before solving piece by piece.
fn search_or_solve(puzzle: &Puzzle, request: &Request, job: &Job) -> Result<Solution, SolveError> {
    // An inner slice of a 3D puzzle counts as two moves.
    let most = if puzzle.dimension() == 3 && !puzzle.is_track() { 2 * NEAR } else { NEAR };
    let near = Request { metric: Metric::Htm, max_moves: Some(most), ..request.clone() };
    match Search::new(puzzle, &near, &Goal::SOLVED, job)
        .and_then(|mut search| search.run(SearchBudget::Brief))
    {
        Ok(found) => {
            let optimal = found.proved && request.metric == Metric::Htm;
            Ok(Solution { method: Method::General, ..Solution::searched(found.twists, optimal) })
        }
        Err(SolveError::Cancelled) => Err(SolveError::Cancelled),
        Err(_) => solve(puzzle, request, job),
    }
}

fn solve(puzzle: &Puzzle, request: &Request, job: &Job) -> Result<Solution, SolveError> {
    let state = &request.state;
    if puzzle.is_track() {
        return Ok(Solution {
            method: Method::General,
            optimal: false,
            stages: track::solve(puzzle, state, job)?,
        });
    }
    let plan = plan_cache::plan_for(puzzle, request.cache.as_deref(), job)?;
    let (holdings, backtracking) = Holding::all(puzzle, &plan, state, job)?;
    let mut starts: Vec<_> = holdings.iter().map(|holding| holding.colors(state)).collect();
    let opening = match descent::find(&plan, &starts, job)? {
        Some((start, word)) => Opening::solving(start, word),
        None => opening::find(&plan, &starts, backtracking, job)?,
    };
    let mut script = Script::new(puzzle, &plan, &holdings[opening.start], starts.swap_remove(opening.start));
    let mut joiner = Joiner::new(&plan.moves);
    open(&mut script, &opening, &mut joiner)?;
    for (done, library) in plan.libraries.iter().enumerate() {
        job.report(
            &format!("Solving the {}", plan.kinds[library.orbit]),
            done as f32 / plan.libraries.len() as f32,
        );
        cycle_home(&mut script, &plan, library, &mut joiner, job)?;
    }
    Ok(script.finish())
}

fn open(script: &mut Script, opening: &Opening, joiner: &mut Joiner) -> Result<(), SolveError> {
    let mut placing = joiner.join(&[&opening.placing]);
    let words: Vec<_> = opening
        .settling
        .iter()
        .map(|word| Routine { word: joiner.join(&[word]), cycles: Vec::new() })
        .collect();
    let mut settling: Vec<Word> =
        weaving::fuse(words, joiner).into_iter().map(|routine| routine.word).collect();
    while let Some((&last, first)) = placing.last().zip(settling.first_mut())
        && let Some(fused) = joiner.fuse(&[last], first)
    {
        *first = fused;
        placing.pop();
    }
    script.stage("Easy pieces", "While nothing needs protecting, a few plain twists bring many pieces home.");
    for word in placing.chunks(OPENING_STEP) {
        script.placing_step(word, "Bring these pieces towards their places.")?;
    }
    script.stage(
        "Parities and linked pieces",
        "This settles all that cycling three pieces cannot mend: odd swaps, and pieces that move only with others.",
    );
    settling.iter().try_for_each(|word| script.placing_step(word, "Settle more pieces or parities."))
}

fn cycle_home(
    script: &mut Script,
    plan: &Plan,
    library: &Library,
    joiner: &mut Joiner,
    job: &Job,
) -> Result<(), SolveError> {
    let (orbit, kind, pieces) = (&plan.orbits[library.orbit], &plan.kinds[library.orbit], &library.pieces);
    script.stage(
        kind,
        &format!("Each sequence cycles {kind} in threes, and keeps what earlier stages finished."),
    );
    let mut looks = pieces::read(orbit, script.colors()).ok_or(SolveError::WrongAnswer)?;
    let breadth = (CYCLING_EFFORT / plan.solved.len()).clamp(4, 400);
    for Routine { word, cycles } in cycling::solve(library, joiner, looks.clone(), breadth, job)? {
        job.check()?;
        cycles.iter().for_each(|&cycle| pieces.apply(&mut looks, cycle));
        let places: BTreeSet<u16> = cycles.iter().flatten().map(|spot| spot.place).collect();
        let home = places.iter().filter(|&&place| pieces.fits(looks[usize::from(place)], place)).count();
        let (name, explanation) = describe(cycles.len(), places.len(), home);
        let slots = places.iter().filter_map(|&place| orbit.places().nth(place.into())).flatten();
        script.step(&word, Some(name), &explanation, slots.map(|slot| slot.index()))?;
    }
    Ok(())
}

/// A routine's name and explanation.
fn describe(cycles: usize, pieces: usize, home: usize) -> (&'static str, String) {
    let outcome = match home {
        0 => "to make ready for the next sequence".into(),
        _ if home == pieces => "which brings them all home".into(),
        _ => format!("which brings {home} home"),
    };
    match cycles {
        1 => ("Three-cycle", format!("Cycle these 3 pieces, {outcome}.")),
        _ => (
            "Woven cycles",
            format!("Move these {pieces} pieces by {cycles} three-cycles that share twists, {outcome}."),
        ),
    }
}

fn hash(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
