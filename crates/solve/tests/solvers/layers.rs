use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use hypertwist_puzzle::{ColorId, Metric, PiecePosition, StickerPosition};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

const TOP: usize = 0;
const BOTTOM: usize = 3;

static CUBE: LazyLock<Puzzle> = LazyLock::new(|| puzzle("3x3x3"));

/// Well-mixed cubes, held any way up, with their solutions.
static SOLVES: LazyLock<Vec<(State, Solution)>> = LazyLock::new(|| {
    let mut runner = TestRunner::new(seeded(1));
    let mut draw = || {
        let (picks, rotation) = (picks(60), any::<Index>()).new_tree(&mut runner).expect("a value").current();
        let state = CUBE.rotated(&picked_state(&CUBE, &picks), rotation.get(CUBE.symmetries()));
        let solution = solve(&CUBE, &request(state.clone(), Method::Layers)).expect("a solution");
        (state, solution)
    };
    (0..300).map(|_| draw()).collect()
});

fn slots(piece: PiecePosition) -> impl Iterator<Item = StickerPosition> {
    CUBE.piece(piece).slots.iter().copied()
}

/// How many stages are complete, judged from the stickers with the first layer underneath.
fn stages_done(state: &State) -> usize {
    let color = |slot: StickerPosition| state.colors()[slot.index()];
    let centre = |slot: StickerPosition| state.colors()[slot.index() / 9 * 9 + 4];
    let first_stage_failed = |piece: PiecePosition| {
        let touches = |face| slots(piece).any(|slot| slot.index() / 9 == face);
        let is_corner = slots(piece).count() == 3;
        let placed = slots(piece).all(|slot| slots(piece).any(|other| centre(other) == color(slot)));
        match (touches(BOTTOM), touches(TOP), placed) {
            _ if slots(piece).all(|slot| color(slot) == centre(slot)) => 7,
            (true, _, _) => usize::from(is_corner),
            (_, false, _) => 2,
            (_, _, false) => 4 - usize::from(is_corner),
            (_, _, true) => 5 + usize::from(is_corner),
        }
    };
    (0..CUBE.pieces().len()).map(|piece| first_stage_failed(PiecePosition::new(piece))).min().unwrap_or(7)
}

#[test]
fn each_of_the_seven_stages_reaches_its_goal() {
    for (start, solution) in SOLVES.iter() {
        assert_eq!(solution.stages.len(), 7);
        let mut state = start.clone();
        for (index, stage) in solution.stages.iter().enumerate() {
            state = CUBE.after(&state, stage.twists());
            assert!(stages_done(&state) > index, "{} of {}", stage.name, CUBE.print_state(start));
        }
    }
}

#[test]
fn solutions_average_at_most_120_moves() {
    let total: usize = SOLVES.iter().map(|(_, solution)| solution.length(&CUBE, Metric::Htm)).sum();
    assert!(total <= 120 * SOLVES.len(), "the mean is {}", total / SOLVES.len());
}

#[test]
fn after_the_first_stage_there_are_only_ten_algorithms_and_turns_of_the_top_and_the_cube() {
    let mut algorithms = BTreeMap::new();
    for step in SOLVES.iter().flat_map(|(_, solution)| &solution.stages[1..]).flat_map(|stage| &stage.steps) {
        let moves = CUBE.print_moves(&step.twists);
        match &step.routine {
            Some(name) => {
                assert_eq!(*algorithms.entry(name).or_insert_with(|| moves.clone()), moves, "{name}")
            }
            None => assert!(["U", "U'", "U2", "y", "y'", "y2"].contains(&moves.as_str()), "{moves}"),
        }
    }
    let names: BTreeSet<_> = algorithms.keys().map(|name| name.replace(", mirrored", "")).collect();
    assert_eq!(names.len(), 10, "{names:?}");
}

#[test]
fn the_last_two_stages_do_it_turn_the_top_and_undo_it() {
    for stage in SOLVES.iter().flat_map(|(_, solution)| &solution.stages[5..]) {
        let steps: Vec<_> = stage.steps.iter().filter(|step| !CUBE.is_rotation(step.twists[0])).collect();
        for pairing in steps.chunks(4) {
            let [algorithm, turn, undo, turn_back] = pairing else { panic!("an unfinished pairing") };
            for (done, undone) in [(algorithm, undo), (turn, turn_back)] {
                let both = done.twists.iter().chain(&undone.twists).copied();
                assert_eq!(CUBE.after(&CUBE.solved(), both), CUBE.solved());
            }
            assert!(algorithm.routine.is_some() && turn.routine.is_none());
        }
    }
}

#[test]
fn a_piece_that_a_step_names_is_highlighted() {
    let mut named = 0;
    for (start, solution) in SOLVES.iter() {
        let mut state = start.clone();
        for step in solution.stages.iter().flat_map(|stage| &stage.steps) {
            let is_named = |piece: PiecePosition| {
                let colors: Vec<ColorId> = slots(piece).map(|slot| state.colors()[slot.index()]).collect();
                let mut names: Vec<_> =
                    colors.iter().map(|&color| CUBE.color(color).name.to_lowercase()).collect();
                let order = ["white", "yellow", "green", "blue", "red", "orange"];
                names.sort_by_key(|name| order.iter().position(|word| word == name));
                match &names[..] {
                    [a, b] => step.explanation.contains(&format!("{a} and {b} edge")),
                    [a, b, c] => step.explanation.contains(&format!("{a}, {b} and {c} corner")),
                    _ => false,
                }
            };
            let pieces: Vec<_> =
                (0..CUBE.pieces().len()).map(PiecePosition::new).filter(|&p| is_named(p)).collect();
            assert!(pieces.iter().all(|piece| step.focus.contains(piece)), "{}", step.explanation);
            assert!(!step.focus.is_empty() && !step.twists.is_empty());
            named += pieces.len();
            state = CUBE.after(&state, step.twists.iter().copied());
        }
    }
    assert!(named > 20 * SOLVES.len());
}

#[test]
fn a_solved_cube_has_seven_empty_stages() {
    let solution = solve(&CUBE, &request(scrambled(&CUBE, "z y"), Method::Layers)).unwrap();
    assert_eq!((solution.stages.len(), solution.twists().count()), (7, 0));
}

#[test]
fn nearly_solved_and_symmetric_cubes_are_solved_too() {
    for moves in [SUPERFLIP, "M2 E2 S2", "M E M' E'"] {
        assert!(solve(&CUBE, &request(scrambled(&CUBE, moves), Method::Layers)).is_ok(), "{moves}");
    }
    proptest!(seeded(100), |(picks in picks(1..6))| {
        prop_assert!(solve(&CUBE, &request(picked_state(&CUBE, &picks), Method::Layers)).is_ok());
    });
}

#[test]
fn the_pocket_cube_takes_the_corner_stages_and_never_speaks_of_centres() {
    let pocket = puzzle("2x2x2");
    proptest!(seeded(300), |(picks in picks(0..30), rotation in any::<Index>())| {
        let state = pocket.rotated(&picked_state(&pocket, &picks), rotation.get(pocket.symmetries()));
        let solution = solve(&pocket, &request(state.clone(), Method::Layers)).unwrap();
        prop_assert_eq!((solution.method, solution.stages.len()), (Method::Layers, 7));
        prop_assert_eq!(solution.twists().count() == 0, pocket.is_solved(&state));
        let layer = pocket.after(&state, solution.stages[1].twists());
        prop_assert_eq!(&pocket.face_counts(&layer)[BOTTOM], &[4]);
        for stage in &solution.stages {
            prop_assert!(stage.name.contains("corners") || stage.steps.is_empty());
            let mut texts = stage.steps.iter().map(|step| &step.explanation).chain([&stage.explanation]);
            prop_assert!(texts.all(|text| !text.contains("centre")));
        }
    });
}
