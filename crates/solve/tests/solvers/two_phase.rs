use std::num::NonZeroUsize;
use std::time::Duration;

use hypertwist_puzzle::Metric;
use hypertwist_solve::{
    Goal, SearchBudget, Tables, TablesError, large_tables_ready, prepare_large_tables, shortest_way,
};

use super::*;

const MIXED: &str = "F R' U2 B L D' F2 R U' L2 B' D R2 F' U L' D2 B2 R' U F L2 D' B R";

fn hurried(state: State, method: Method) -> Request {
    Request { time: Some(Duration::ZERO), threads: Some(NonZeroUsize::MIN), ..request(state, method) }
}

#[test]
fn light_scrambles_get_their_shortest_solutions() {
    let cube = puzzle("3x3x3");
    for (scramble, length) in [("", 0), ("x y", 0), ("R", 1), ("R2 E2 R2 E2", 6), ("M y R", 3)] {
        let solution = solve(&cube, &request(scrambled(&cube, scramble), Method::TwoPhase)).unwrap();
        assert_eq!((solution.twists().count(), solution.optimal), (length, true), "{scramble}");
        assert_eq!(solution.method, Method::TwoPhase);
    }
}

#[test]
fn a_hard_state_is_solved_however_little_time_is_given() {
    let cube = puzzle("3x3x3");
    for method in [Method::Auto, Method::TwoPhase] {
        let solution = solve(&cube, &hurried(scrambled(&cube, SUPERFLIP), method)).unwrap();
        assert_eq!((solution.method, solution.optimal), (Method::TwoPhase, false));
        assert!(solution.twists().count() <= 23);
    }
}

#[test]
fn ten_moves_get_no_more_in_a_hurry_or_with_a_loose_limit() {
    let cube = puzzle("3x3x3");
    proptest!(seeded(100), |(picks in picks(10), rotation: Index, max_moves in prop::option::of(10..30_usize))| {
        let state = cube.rotated(&picked_state(&cube, &picks), rotation.get(cube.symmetries()));
        let solution = solve(&cube, &Request { max_moves, ..hurried(state, Method::TwoPhase) }).unwrap();
        prop_assert!(solution.twists().count() <= 10 && solution.optimal);
    });
}

#[test]
fn the_fewest_moves_agree_with_the_search_from_both_ends() {
    let cube = puzzle("3x3x3");
    proptest!(seeded(30), |(picks in picks(6..11))| {
        let state = picked_state(&cube, &picks);
        let other = shortest_way(&cube, &state, &Goal::SOLVED, SearchBudget::Full, &Job::default()).unwrap();
        prop_assert_eq!(solve(&cube, &request(state, Method::Optimal)).unwrap().twists().count(), other.twists.len());
    });
}

#[test]
fn a_search_with_all_the_time_in_the_world_ends_with_a_proof() {
    let cube = puzzle("3x3x3");
    let state = scrambled(&cube, "R U2 F' L D B2 R' F U' L2 B D' R");
    let solution = solve(&cube, &Request { time: Some(Duration::MAX), ..Request::new(state) }).unwrap();
    assert_eq!((solution.twists().count(), solution.optimal), (13, true));
}

#[test]
fn the_superflip_is_beyond_a_proof() {
    let cube = puzzle("3x3x3");
    let optimal = request(scrambled(&cube, SUPERFLIP), Method::Optimal);
    assert_eq!(solve(&cube, &optimal), Err(SolveError::TooFar { searched: 15 }));
    assert_eq!(
        solve(&cube, &Request { max_moves: Some(13), ..optimal }),
        Err(SolveError::NoneShortEnough { max_moves: 13 })
    );
}

#[test]
fn the_first_stage_does_what_it_says() {
    let cube = puzzle("3x3x3");
    let mut checked = 0;
    for repeats in 1..40 {
        let state = scrambled(&cube, &format!("({MIXED} U){repeats}"));
        let solution = solve(&cube, &hurried(state.clone(), Method::TwoPhase)).unwrap();
        assert!(solution.stages.iter().all(|stage| !stage.steps.is_empty()));
        let [first, _] = &solution.stages[..] else { continue };
        if !first.explanation.contains("show only") {
            continue;
        }
        let oriented = cube.after(&state, first.twists());
        let faces: Vec<_> = oriented.colors().chunks(9).collect();
        let is_named = |color: &_| first.explanation.contains(&cube.color(*color).name.to_lowercase());
        let named: Vec<_> = faces.iter().filter(|face| is_named(&face[4])).collect();
        assert!(
            named.len() == 2 && named.iter().all(|face| face.iter().all(is_named)),
            "{}",
            first.explanation
        );
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_limit_is_counted_in_the_metric_asked_for() {
    let cube = puzzle("3x3x3");
    let limited =
        Request { metric: Metric::Qtm, max_moves: Some(26), ..Request::new(scrambled(&cube, MIXED)) };
    assert!(solve(&cube, &limited).unwrap().length(&cube, Metric::Qtm) <= 26);
}

#[test]
fn auto_does_not_wait_for_large_tables() {
    let (cube, cache) = (puzzle("3x3x3"), tempfile::tempdir().unwrap());
    let large = Request {
        tables: Tables::Large,
        cache: Some(cache.path().into()),
        ..hurried(scrambled(&cube, MIXED), Method::Auto)
    };
    assert_eq!(solve(&cube, &large).unwrap().method, Method::TwoPhase);
    assert!(!large_tables_ready(cache.path()));
}

#[test]
fn large_tables_in_an_older_format_are_not_ready() {
    let cache = tempfile::tempdir().unwrap();
    let header = [u64::from_ne_bytes(*b"HTWCUBE3"), 1, 8, 9, 9].map(u64::to_ne_bytes);
    std::fs::write(cache.path().join("cube3-large.tables"), header.as_flattened()).unwrap();
    assert!(!large_tables_ready(cache.path()));
}

#[test]
fn cancelled_large_tables_leave_nothing_behind() {
    let (cache, job) = (tempfile::tempdir().unwrap(), Job::default());
    std::thread::scope(|scope| {
        let making = scope.spawn(|| prepare_large_tables(cache.path(), &job));
        job.cancel();
        assert!(matches!(making.join().unwrap(), Err(TablesError::Cancelled(_))));
    });
    assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "generates the large tables"]
fn large_tables_are_cached_and_replaced_when_damaged() {
    let (cube, cache) = (puzzle("3x3x3"), tempfile::tempdir().unwrap());
    let large = Request {
        tables: Tables::Large,
        cache: Some(cache.path().into()),
        max_moves: Some(19),
        ..request(scrambled(&cube, MIXED), Method::TwoPhase)
    };
    assert!(solve(&cube, &large).is_ok() && large_tables_ready(cache.path()));

    let path = std::fs::read_dir(cache.path()).unwrap().next().unwrap().unwrap().path();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[100_000_000] ^= 1;
    std::fs::write(&path, &bytes).unwrap();
    prepare_large_tables(cache.path(), &Job::default()).unwrap();
    bytes[100_000_000] ^= 1;
    assert!(std::fs::read(&path).unwrap() == bytes);
}
