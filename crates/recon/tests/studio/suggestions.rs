use hypertwist_cube3::Turn;
use hypertwist_puzzle::Job;
use hypertwist_recon::cube;
use hypertwist_recon::{OwnAlgorithms, StepKind, Suggestion, SuggestionQuery, continuations};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{CFOP, draft, puzzle, recon, undoing};

const MIXED: &str = "F R' U2 B L D' F2 R U' L2 B' D R2 F' U L' D2 B2 R' U F L2 D' B R";

fn query(scramble: &str, solution: &str) -> Option<SuggestionQuery> {
    recon(&draft(scramble, solution)).suggestion_query(&puzzle("3x3x3"), solution.len())
}

fn stored(scramble: &str, solution: &str) -> Vec<String> {
    query(scramble, solution)
        .unwrap()
        .stored(&OwnAlgorithms::default())
        .into_iter()
        .map(|next| next.moves)
        .collect()
}

fn next(scramble: &str, solution: &str) -> Vec<Suggestion> {
    continuations(&puzzle("3x3x3"), &draft(scramble, solution), &OwnAlgorithms::default(), &Job::default())
        .unwrap()
}

/// Takes the first suggestion until there is none.
fn followed(scramble: &str, begun: &str) -> hypertwist_recon::Recon {
    let mut solution = begun.to_owned();
    while let Some(first) = next(scramble, &solution).first() {
        solution += &format!("{}\n", first.rest);
        assert!(solution.lines().count() < 22, "{scramble}\n{solution}");
    }
    let recon = recon(&draft(scramble, &solution));
    assert!(recon.solved, "{scramble}\n{solution}");
    recon
}

#[test]
fn a_pair_is_matched_by_its_own_pieces() {
    assert_eq!(stored("R U R' U'", "")[0], "U R U' R'");
    assert!(stored("L' U L U2 R U R' U'", "").contains(&"U R U' R'".to_owned()));
    assert_eq!(stored("F R' F' R", "")[0], "U R U' R'");
    assert_eq!(stored("z2 y R U R' U'", "")[0], "U R U' R'");
    assert_eq!(stored("R U R' U'", "y\n")[0], "U F U' F'");
    assert_eq!(stored("R U2 R' U' R U' R' z", "")[0], "z' R U R' U R U2 R'");
}

#[test]
fn the_usual_algorithms_come_first_at_every_angle() {
    for usual in ["R U R' U R U2 R'", "R U R' U' R' F R2 U' R' U' R U R' F'"] {
        for turn in ["", "U ", "U2 ", "U' "] {
            let line = format!("{turn}{usual}");
            assert_eq!(stored(&format!("U ({line})'"), "")[0], line);
        }
    }
    assert_eq!(stored("U", ""), ["U'"]);
    assert!(next("R U' L' U R' U' L", "").iter().any(|next| next.step.kind == StepKind::Zbll));
}

#[test]
fn typing_narrows_them_and_accepting_completes_the_line() {
    let scramble = "R U R' U'";
    let (open, closed) = (stored(scramble, "U"), stored(scramble, "U R U' "));
    assert!(open.len() > 1 && open.iter().all(|moves| moves.starts_with('U')), "{open:?}");
    assert_eq!(closed[0], "U R U' R'");
    for (text, caret) in [("U R U// mine", 5), ("U R // mine", 4), ("U R U' R // mine", 8)] {
        let query = recon(&draft(scramble, text)).suggestion_query(&puzzle("3x3x3"), caret).unwrap();
        let first = &query.stored(&OwnAlgorithms::default())[0];
        assert_eq!(query.accept(text, first), ("U R U' R' // mine".to_owned(), 9));
    }
    assert_eq!(["U R U' R'", "U Q", "U // so"].map(|typed| query(scramble, typed)), [None, None, None]);
}

#[test]
fn a_search_finishes_what_no_library_begins_so() {
    assert_eq!(next("R U R' U'", "D R2 ")[0].step.kind, StepKind::F2l);
    let crosses = next(MIXED, "");
    let count = |kind| crosses.iter().filter(|next| next.step.kind == kind).count();
    assert!(count(StepKind::Cross) > 5 && count(StepKind::XCross) >= 4);
    assert!(next(MIXED, "z2\n")[0].step.case.starts_with("White"));
    let job = Job::default();
    job.cancel();
    assert!(query(MIXED, "").unwrap().searched(&OwnAlgorithms::default(), &job).is_err());
}

#[test]
fn every_open_slot_has_a_suggestion() {
    let begun = CFOP.lines().take(2).map(|line| format!("{line}\n")).collect::<String>();
    let mut slots: Vec<_> =
        next(&undoing(CFOP).scramble, &begun).iter().map(|next| next.step.case.clone()).collect();
    slots.retain(|case| case.ends_with("pair"));
    slots.sort();
    slots.dedup();
    assert_eq!(slots.len(), 4, "{slots:?}");
}

#[test]
fn own_algorithms_rank_first() {
    let (mine, mut own) = ("y F R' F' R U2 R U2 R'", OwnAlgorithms::default());
    assert_eq!(own.import(mine), []);
    let first = &query(&format!("({mine})'"), "").unwrap().stored(&own)[0];
    assert_eq!((&*first.moves, first.own), (mine, true));
}

#[test]
fn first_suggestions_solve_the_cube_in_sixty_moves() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let total: usize = (0..20).map(|_| followed(&moves(&mut random, 80, "URFDLB"), "").counts.stm).sum();
    assert!(total <= 20 * 60, "{total}");
}

#[test]
fn a_suggested_solve_splits_back_into_finished_steps() {
    let (cube, mut random) = (puzzle("3x3x3"), ChaCha8Rng::seed_from_u64(2));
    for _ in 0..10 {
        let solve = followed(&moves(&mut random, 40, "URFDLB"), "");
        let timed: Vec<_> = solve.solution.twists().iter().copied().zip(1..).collect();
        let split = recon(&hypertwist_recon::Draft::from_solve(&cube, solve.scramble.twists(), &timed));
        for read in [&solve, &split] {
            let is_sound = read.steps.iter().all(|step| !step.partial && step.kind < StepKind::FirstBlock);
            assert!(is_sound, "{}\n{}", solve.scramble.text(), read.commented());
        }
    }
}

fn moves(random: &mut ChaCha8Rng, count: usize, letters: &str) -> String {
    let turns = Turn::all_of(letters);
    cube::print(&(0..count).map(|_| turns[random.next_u32() as usize % turns.len()]).collect::<Vec<_>>())
}

#[test]
fn any_suggestion_does_what_it_says_and_blunders_are_recovered_from() {
    for seed in 0..30 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (scramble, mut solution) = (moves(&mut random, 40, "URFDLB"), String::new());
        for line in 0..random.next_u32() as usize % 8 {
            let offered = next(&scramble, &solution);
            let Some(chosen) = offered.get(random.next_u32() as usize % offered.len().max(1)) else { break };
            solution += &format!("{} {}\n", chosen.rest, moves(&mut random, 1, "xyz"));
            let step = recon(&draft(&scramble, &solution)).steps.swap_remove(line);
            assert_eq!(
                (step.kind, step.bonus, step.partial),
                (chosen.step.kind, chosen.step.bonus, false),
                "{scramble}\n{solution}"
            );
        }
        let blunder = moves(&mut random, 1 + seed as usize % 5, "URFDLrMEx");
        followed(&scramble, &format!("{solution}{blunder}{}", [" ", "\n"][seed as usize % 2]));
    }
}

#[test]
fn suggestions_never_run_out() {
    for (scramble, begun) in [
        ("R", ""),
        ("R U", ""),
        ("M", ""),
        ("M2 E2", ""),
        (MIXED, "R U F\n"),
        ("R U R' U R U2 R'", "F R D B L\n"),
    ] {
        followed(scramble, begun);
    }
}

#[test]
fn roux_goes_on_with_cmll_and_the_last_edges() {
    let scramble = "M' U M U2 M' U' M2 U M' R U' L' U R' U' L";
    assert_eq!(next(scramble, "")[0].step.case.split(' ').next(), Some("CMLL"));
    assert_eq!(followed(scramble, "").method(), Some(hypertwist_recon::Method::Roux));
}
