//! Solves any puzzle from its colours, with sequences worked out from its definition.
//!
//! A [`Plan`] is made once for each puzzle. A solve is then a series of stages, each of which reads the state from a
//! [`SolutionBuilder`] and adds its steps to it. A [`GreedyStart`] places easy pieces and solves the constraints that
//! tie orbits together; three-cycles then solve one free orbit after another. Stages made for one puzzle fit anywhere
//! in that series, so long as they keep what is solved. Track puzzles go to [`track`] instead.
//!
//! A *word* is a sequence of moves, a *slot* is a sticker's position, and a *place* is a piece's position in its
//! orbit.

mod backtrack;
mod canceller;
mod commutator_search;
mod constraints;
pub(crate) mod cycle_algs;
mod cycle_search;
mod cycle_table;
mod descent;
pub(crate) mod endgame;
mod greedy_start;
mod heuristic;
mod insertions;
mod minkwitz;
mod minkwitz_table;
mod move_table;
pub(crate) mod moves;
mod order;
pub(crate) mod pieces;
pub(crate) mod plan;
pub(crate) mod plan_cache;
mod reduction;
mod rng;
pub(crate) mod setups;
mod solution_builder;
mod sparse;
pub(crate) mod start_orientation;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use hypertwist_puzzle::{Job, Metric, Puzzle};
use rustc_hash::FxBuildHasher;

use self::canceller::MoveCanceller;
use self::cycle_algs::CycleAlgs;
use self::greedy_start::GreedyStart;
use self::insertions::Algorithm;
use self::moves::Word;
use self::plan::Plan;
use self::solution_builder::SolutionBuilder;
use self::start_orientation::StartOrientation;
use crate::search::{Search, SearchBudget};
use crate::solver::{Problem, Solver};
use crate::{Goal, Method, Request, Solution, SolveError, track};

/// The greedy start is shown this many twists at a time.
const TWISTS_PER_STEP: usize = 6;
/// Divided by the number of stickers, this gives the beam width of the search for a series of cycles.
const CYCLE_SEARCH_EFFORT: usize = 60_000;
/// A state this near to solved is searched, since no one would call a longer answer right.
const NEAR: usize = 2;

/// Solves any puzzle piece by piece, with commutators.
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
    let (orientations, backtracking) = StartOrientation::all(puzzle, &plan, state, job)?;
    let mut starts: Vec<_> = orientations.iter().map(|orientation| orientation.colors(state)).collect();
    let greedy_start = match descent::find(&plan, &starts, job)? {
        Some((start, word)) => GreedyStart::solving(start, word),
        None => greedy_start::find(&plan, &starts, backtracking, job)?,
    };
    let start = greedy_start.start;
    let mut builder = SolutionBuilder::new(puzzle, &plan, &orientations[start], starts.swap_remove(start));
    let mut canceller = MoveCanceller::new(&plan.moves);
    add_greedy_start(&mut builder, &greedy_start, &mut canceller)?;
    for (done, algs) in plan.cycle_algs.iter().enumerate() {
        job.report(
            &format!("Solving the {}", plan.kinds[algs.orbit]),
            done as f32 / plan.cycle_algs.len() as f32,
        );
        add_cycles(&mut builder, &plan, algs, &mut canceller, job)?;
    }
    Ok(builder.finish())
}

fn add_greedy_start(
    builder: &mut SolutionBuilder,
    greedy_start: &GreedyStart,
    canceller: &mut MoveCanceller,
) -> Result<(), SolveError> {
    let mut placing = canceller.join(&[&greedy_start.placing]);
    let words: Vec<_> = greedy_start
        .constraint_words
        .iter()
        .map(|word| Algorithm { word: canceller.join(&[word]), cycles: Vec::new() })
        .collect();
    let mut constraint_words: Vec<Word> =
        insertions::fuse(words, canceller).into_iter().map(|algorithm| algorithm.word).collect();
    while let Some((&last, first)) = placing.last().zip(constraint_words.first_mut())
        && let Some(fused) = canceller.fuse(&[last], first)
    {
        *first = fused;
        placing.pop();
    }
    builder
        .stage("Easy pieces", "While nothing needs protecting, a few plain twists bring many pieces home.");
    for word in placing.chunks(TWISTS_PER_STEP) {
        builder.placing_step(word, "Bring these pieces towards their places.")?;
    }
    builder.stage(
        "Parities and linked pieces",
        "This settles all that cycling three pieces cannot mend: odd swaps, and pieces that move only with others.",
    );
    constraint_words.iter().try_for_each(|word| builder.placing_step(word, "Settle more pieces or parities."))
}

fn add_cycles(
    builder: &mut SolutionBuilder,
    plan: &Plan,
    algs: &CycleAlgs,
    canceller: &mut MoveCanceller,
    job: &Job,
) -> Result<(), SolveError> {
    let (orbit, kind, pieces) = (&plan.orbits[algs.orbit], &plan.kinds[algs.orbit], &algs.pieces);
    builder.stage(
        kind,
        &format!("Each sequence cycles {kind} in threes, and keeps what earlier stages finished."),
    );
    let mut piece_states = pieces::read(orbit, builder.colors()).ok_or(SolveError::WrongAnswer)?;
    let breadth = (CYCLE_SEARCH_EFFORT / plan.solved.len()).clamp(4, 400);
    for Algorithm { word, cycles } in
        cycle_search::solve(algs, canceller, piece_states.clone(), breadth, job)?
    {
        job.check()?;
        cycles.iter().for_each(|&cycle| pieces.apply(&mut piece_states, cycle));
        let places: BTreeSet<u16> = cycles.iter().flatten().map(|position| position.place).collect();
        let home =
            places.iter().filter(|&&place| pieces.fits(piece_states[usize::from(place)], place)).count();
        let (name, explanation) = describe(cycles.len(), places.len(), home);
        let slots = places.iter().filter_map(|&place| orbit.places().nth(place.into())).flatten();
        builder.step(&word, Some(name), &explanation, slots.map(|slot| slot.index()))?;
    }
    Ok(())
}

/// The name and explanation of a step of three-cycles.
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
