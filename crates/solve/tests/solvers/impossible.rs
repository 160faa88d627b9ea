use hypertwist_puzzle::ColorId;
use hypertwist_solve::Impossible;

use super::*;

// Facelets of the 3×3×3.
const URF: [usize; 3] = [8, 9, 20];
const UF: [usize; 2] = [7, 19];
const UR: [usize; 2] = [5, 10];
const DF: [usize; 2] = [28, 25];

/// The state with each cycle of stickers moved on by one.
fn tampered(state: &State, cycles: &[&[usize]]) -> State {
    let mut colors = state.colors().to_vec();
    for pair in cycles.iter().flat_map(|cycle| cycle.windows(2)) {
        colors.swap(pair[0], pair[1]);
    }
    State::from_colors(colors)
}

fn fault(puzzle: &Puzzle, state: State) -> Impossible {
    match solve(puzzle, &Request::new(state)) {
        Err(SolveError::Impossible(fault)) => fault,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn a_twist_a_flip_and_a_swap_are_named_however_the_cube_is_scrambled_and_held() {
    let cube = puzzle("3x3x3");
    proptest!(seeded(32), |(picks in picks(0..30), rotation: Index)| {
        let state = cube.rotated(&picked_state(&cube, &picks), rotation.get(cube.symmetries()));
        prop_assert_eq!(fault(&cube, tampered(&state, &[&URF])), Impossible::TwistedCorner);
        prop_assert_eq!(fault(&cube, tampered(&state, &[&UF])), Impossible::FlippedEdge);
        let swapped = tampered(&state, &[&[UF[0], UR[0]], &[UF[1], UR[1]]]);
        prop_assert_eq!(fault(&cube, swapped), Impossible::SwappedPieces);
        let mirrored = fault(&cube, tampered(&state, &[&URF[..2]])).to_string();
        prop_assert!(mirrored.contains("does not exist: the top front right corner"), "{mirrored}");
    });
}

#[test]
fn the_pocket_cube_can_be_twisted_but_not_swapped() {
    let cube = puzzle("2x2x2");
    let (urf, dbl) = ([3, 4, 9], [14, 23, 18]);
    proptest!(seeded(32), |(picks in picks(0..30))| {
        let state = picked_state(&cube, &picks);
        for corner in [urf, dbl] {
            prop_assert_eq!(fault(&cube, tampered(&state, &[&corner])), Impossible::TwistedCorner);
        }
        let mirrored = fault(&cube, tampered(&state, &[&dbl[..2]])).to_string();
        prop_assert!(mirrored.contains("the bottom back left corner"), "{mirrored}");
        let swapped = tampered(&state, &[&[urf[0], dbl[0]], &[urf[1], dbl[1]], &[urf[2], dbl[2]]]);
        prop_assert!(solve(&cube, &Request::new(swapped)).is_ok());
    });
}

#[test]
fn pieces_that_do_not_exist_or_appear_twice_are_named_by_colour() {
    let cube = puzzle("3x3x3");
    assert_eq!(
        fault(&cube, tampered(&cube.solved(), &[&[UF[1], DF[0]]])),
        Impossible::NoSuchPiece { place: "top front edge".into(), colors: "white and yellow".into() }
    );
    assert_eq!(
        fault(&cube, tampered(&cube.solved(), &[&[UR[1], DF[1]]])),
        Impossible::DuplicatePiece { piece: "white and green edge".into() }
    );
}

#[test]
fn exchanged_centres_are_refused() {
    let cube = puzzle("3x3x3");
    for other in [13, 31] {
        assert_eq!(fault(&cube, tampered(&cube.solved(), &[&[4, other]])), Impossible::Centres);
    }
}

#[test]
fn a_wrong_colour_count_is_refused_on_any_puzzle() {
    for id in ["2x2x2", "3x3x3", "3^4"] {
        let puzzle = puzzle(id);
        let mut colors = puzzle.solved().colors().to_vec();
        colors[0] = ColorId::new(1);
        assert!(matches!(fault(&puzzle, State::from_colors(colors)), Impossible::ColorCount { .. }));
    }
}

#[test]
fn another_puzzles_state_is_refused() {
    let cube = puzzle("3x3x3");
    for state in [puzzle("2x2x2").solved(), State::from_colors(vec![ColorId::new(6); 54])] {
        assert_eq!(solve(&cube, &Request::new(state)), Err(SolveError::ForeignState));
    }
}

#[test]
fn any_shuffle_of_stickers_is_solved_or_named() {
    for (id, method) in [("2x2x2", Method::Optimal), ("3x3x3", Method::Layers)] {
        let cube = puzzle(id);
        proptest!(seeded(500), |(picks in picks(20), cycle in picks(2..5))| {
            let cycle: Vec<usize> = cycle.iter().map(|slot| slot.index(cube.stickers().len())).collect();
            let result = solve(&cube, &request(tampered(&picked_state(&cube, &picks), &[&cycle]), method));
            prop_assert!(matches!(result, Ok(_) | Err(SolveError::Impossible(_))), "{result:?}");
        });
    }
}
