use hypertwist_challenges::{Exercise, LESSONS, Verdict};
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Puzzle, State};

use crate::{from_solved, moves, puzzle};

const FLIP_EDGES: usize = 5;
const TWIRL_CORNERS: usize = 6;
const WHOLE_CUBE: usize = 7;

/// Follows the advice to the end, and says how often it was asked for.
fn follow(exercise: &Exercise, cube: &Puzzle, mut state: State) -> usize {
    let mut rounds = 0;
    while exercise.judge(cube, &state) != Verdict::Done {
        let advice = exercise.advice(cube, &state);
        assert!(!advice.is_empty() && advice.iter().all(|step| !step.explanation.is_empty()));
        state = cube.after(&state, advice.into_iter().flat_map(|step| step.twists));
        rounds += 1;
        assert!(rounds < 40, "the advice goes round in a circle");
    }
    assert!(exercise.advice(cube, &state).is_empty());
    rounds
}

#[test]
fn a_case_has_white_underneath_and_is_one_routine_from_its_goal() {
    let cube = puzzle("3x3");
    for lesson in 0..LESSONS.len() {
        for seed in 0..30 {
            let exercise = Exercise::new(lesson, &cube, seed);
            let state = from_solved(&cube, &exercise.start);
            let bottom_centre = state.colors()[cube.faces()[3].slots.start + 4];
            assert!(cube.color(bottom_centre).name.eq_ignore_ascii_case("white"));
            assert!(matches!(exercise.judge(&cube, &state), Verdict::Going { done, of, .. } if done < of));
            assert_eq!(follow(&exercise, &cube, state) == 1, lesson != WHOLE_CUBE, "{lesson}, {seed}");
        }
    }
}

#[test]
fn advice_finishes_every_lesson_from_broken_states() {
    let (cube, mut scrambler) = (puzzle("3x3"), Scrambler::new(1));
    for lesson in 0..LESSONS.len() {
        for seed in 0..30 {
            let exercise = Exercise::new(lesson, &cube, seed);
            let slips = scrambler.scramble(&cube, Some(1 + seed as usize % 12)).unwrap();
            let state = cube.after(&from_solved(&cube, &exercise.start), slips);
            let state = cube.rotated(&state, &cube.symmetries()[seed as usize % 24]);
            let was_done = exercise.judge(&cube, &state) == Verdict::Done;
            assert_eq!(follow(&exercise, &cube, state) == 0, was_done);
        }
    }
}

#[test]
fn halfway_through_a_flip_or_twirl_the_advice_is_its_undoing() {
    let cube = puzzle("3x3");
    for (lesson, seed) in
        [FLIP_EDGES, TWIRL_CORNERS].into_iter().flat_map(|lesson| (0..10).map(move |seed| (lesson, seed)))
    {
        let exercise = Exercise::new(lesson, &cube, seed);
        let start = from_solved(&cube, &exercise.start);
        let advice = exercise.advice(&cube, &start);
        let first_half = advice.split_inclusive(|step| step.routine.is_some()).next().unwrap();
        let halfway = cube.after(&start, first_half.iter().flat_map(|step| step.twists.clone()));
        assert!(matches!(exercise.judge(&cube, &halfway), Verdict::Broken { .. }));
        let routine = exercise.advice(&cube, &halfway).pop().unwrap().routine.unwrap();
        assert!(routine.ends_with("undone"), "{routine}");
        assert!(follow(&exercise, &cube, halfway) <= 2);
    }
}

#[test]
fn a_verdict_ignores_the_hold_and_until_the_end_the_turn_of_the_top() {
    let cube = puzzle("3x3");
    let judge =
        |lesson, text| Exercise::new(lesson, &cube, 0).judge(&cube, &from_solved(&cube, &moves(&cube, text)));
    for lesson in 0..LESSONS.len() {
        assert_eq!(judge(lesson, "x y"), Verdict::Done);
        assert_eq!(judge(lesson, "x2 U z") == Verdict::Done, lesson < TWIRL_CORNERS);
    }
    assert_eq!(judge(1, "x2 R U R'"), Verdict::Going { stage: "First-layer corners", done: 3, of: 4 });
    assert_eq!(judge(2, "x2 R U R'"), Verdict::Broken { stage: "First-layer corners" });
    assert_eq!(judge(WHOLE_CUBE, "x2 R"), Verdict::Going { stage: "First-layer edges", done: 3, of: 4 });
}

#[test]
fn another_puzzle_gets_no_case_and_no_advice() {
    let skewb = puzzle("skewb");
    let exercise = Exercise::new(usize::MAX, &skewb, 0);
    assert!(exercise.start.is_empty() && exercise.advice(&skewb, &skewb.solved()).is_empty());
    assert_ne!(exercise.judge(&skewb, &skewb.solved()), Verdict::Done);
}
