use std::collections::HashMap;

use hypertwist_puzzle::Metric;

use super::*;

fn optimal(state: State, metric: Metric) -> Request {
    Request { metric, ..request(state, Method::Optimal) }
}

/// The distance of every state within `depth` of solved, by the plainest search there is.
fn distances(puzzle: &Puzzle, metric: Metric, depth: usize) -> HashMap<String, (State, usize)> {
    let single = |twist: &&Twist| puzzle.length(&[**twist], metric) == 1;
    let mut level: Vec<State> =
        puzzle.symmetries().iter().map(|s| puzzle.rotated(&puzzle.solved(), s)).collect();
    let mut known = HashMap::new();
    for distance in 0..=depth {
        let mut next = Vec::new();
        for state in level {
            let text = puzzle.print_state(&state);
            if known.contains_key(&text) {
                continue;
            }
            if distance < depth {
                let twists = puzzle.basic_twists().iter().filter(single);
                next.extend(twists.map(|&twist| puzzle.after(&state, [twist])));
            }
            known.insert(text, (state, distance));
        }
        level = next;
    }
    known
}

#[test]
fn lengths_agree_with_a_plain_breadth_first_search() {
    for (id, depth) in [("2x2x2", 4), ("3x3x3", 3), ("skewb", 4), ("pyraminx", 3), ("dino", 3), ("4x4x4", 2)]
    {
        let puzzle = puzzle(id);
        for metric in [Metric::Htm, Metric::Qtm] {
            let mut states: Vec<_> = distances(&puzzle, metric, depth).into_iter().collect();
            states.sort_by(|a, b| a.0.cmp(&b.0));
            for (text, (state, distance)) in states.iter().step_by(states.len() / 100) {
                let solution = solve(&puzzle, &optimal(state.clone(), metric)).unwrap();
                assert_eq!(
                    (solution.length(&puzzle, metric), solution.optimal),
                    (*distance, true),
                    "{id} {text}"
                );
            }
        }
    }
}

#[test]
fn a_small_memory_cap_shortens_the_reach_but_not_the_truth() {
    let cube = puzzle("4x4x4");
    for memory_cap in [0, 1 << 10, 1 << 20] {
        let request = Request { memory_cap, ..optimal(scrambled(&cube, "R U2 F' L"), Metric::Htm) };
        assert_eq!(printed(&cube, &solve(&cube, &request).unwrap()), "L' F U2 R'");
    }
    let request = Request { memory_cap: 0, ..optimal(scrambled(&cube, SUPERFLIP), Metric::Htm) };
    assert_eq!(solve(&cube, &request), Err(SolveError::TooFar { searched: 5 }));
}

#[test]
fn a_limit_on_moves_is_kept() {
    for id in ["2x2x2", "3x3x3", "skewb"] {
        let puzzle = puzzle(id);
        let limited =
            |max_moves| Request { max_moves: Some(max_moves), ..Request::new(scrambled(&puzzle, "R U R")) };
        assert_eq!(solve(&puzzle, &limited(2)), Err(SolveError::NoneShortEnough { max_moves: 2 }));
        assert_eq!(solve(&puzzle, &limited(3)).unwrap().twists().count(), 3);
    }
}

#[test]
fn a_skewb_solution_can_be_pasted_back() {
    let skewb = puzzle("skewb");
    let solution = solve(&skewb, &optimal(scrambled(&skewb, "R U'"), Metric::Htm)).unwrap();
    assert!(skewb.is_solved(&scrambled(&skewb, &format!("R U' {}", printed(&skewb, &solution)))));
}

#[test]
fn no_solution_is_longer_than_its_scramble_or_the_puzzles_diameter() {
    let cases = [
        ("2x2x2", 40, 11),
        ("skewb", 40, 11),
        ("3x3x3", 8, 8),
        ("5x5x5", 4, 4),
        ("2^4", 4, 4),
        ("3^4", 3, 3),
    ];
    for (id, twists, most) in cases {
        let puzzle = puzzle(id);
        proptest!(seeded(8), |(picks in picks(twists), rotation: Index)| {
            let state = puzzle.rotated(&picked_state(&puzzle, &picks), rotation.get(puzzle.symmetries()));
            let solution = solve(&puzzle, &optimal(state, Metric::Htm)).unwrap();
            prop_assert!(solution.twists().count() <= most);
            prop_assert!(solution.optimal);
        });
    }
}

#[test]
fn no_twist_beats_a_solution_that_is_marked_optimal() {
    for (id, scramble, length) in [
        ("fto", "2R", 2),
        ("megaminx", "2R", 2),
        ("gigaminx", "{1,3}U", 3),
        ("pyraminx", "2R", 2),
        ("master-pyraminx", "2R", 2),
        ("3x3x4", "2U", 2),
        ("6^4", "{1,3}RO", 1),
        ("6^4", "{1,3}RO {2,4,6}UF", 2),
        ("9^4", "{1,3,5,7}RO", 1),
    ] {
        let puzzle = puzzle(id);
        let solution = solve(&puzzle, &Request::new(scrambled(&puzzle, scramble))).unwrap();
        assert_eq!((solution.length(&puzzle, Metric::Htm), solution.optimal), (length, true), "{id}");
        assert_eq!(puzzle.length(&puzzle.parse_moves(scramble).unwrap(), Metric::Htm), length, "{id}");
    }
}

#[test]
fn the_quarter_turn_metric_is_never_beaten_by_the_half_turn_answer() {
    for (id, twists) in [("2x2x2", 30), ("3x3x3", 5)] {
        let puzzle = puzzle(id);
        proptest!(seeded(24), |(picks in picks(twists))| {
            let [half, quarter] = [Metric::Htm, Metric::Qtm]
                .map(|metric| solve(&puzzle, &optimal(picked_state(&puzzle, &picks), metric)).unwrap());
            prop_assert!(quarter.length(&puzzle, Metric::Qtm) <= half.length(&puzzle, Metric::Qtm));
            prop_assert!(half.length(&puzzle, Metric::Htm) <= quarter.length(&puzzle, Metric::Htm));
        });
    }
}

pub(super) fn custom(fields: &str) -> Puzzle {
    let text = format!("Puzzle(format: 1, name: \"Test\", {fields})");
    PuzzleSource::from_text(&text, "test").expect("a valid file").build(&Job::default()).expect("it builds")
}

#[test]
fn puzzles_from_files_are_solved_in_either_metric() {
    let files = [
        "shape: Regular([5, 3]), cuts: [(axes: Faces, layers: 3)]",
        "shape: Regular([3, 3]), cuts: [(axes: Vertices, layers: 3)]",
        "shape: Regular([4, 3]), cuts: [(axes: Edges, at: [0.5])]",
        "shape: Regular([4, 3, 3]), cuts: [(axes: Vertices, at: [0])]",
    ];
    for puzzle in files.map(custom) {
        proptest!(seeded(6), |(picks in picks(1..4))| {
            for metric in [Metric::Htm, Metric::Qtm] {
                let solution = solve(&puzzle, &optimal(picked_state(&puzzle, &picks), metric)).unwrap();
                prop_assert!(solution.length(&puzzle, metric) <= puzzle.length(&picked(&puzzle, &picks), metric));
            }
        });
    }
}

#[test]
fn with_faces_of_one_colour_any_orientation_is_found_but_nothing_is_proved() {
    let cube = custom(
        r#"shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 3)], colors: {"U": "red", "F": "red", "R": "red"}"#,
    );
    for scramble in ["R U2 F'", "Uv R U2 F'", "Rv Fv' R U2 F'"] {
        let solution = solve(&cube, &optimal(scrambled(&cube, scramble), Metric::Htm)).unwrap();
        assert_eq!((solution.twists().count(), solution.optimal), (3, false));
    }
}

#[test]
fn an_unreachable_state_of_a_tiny_puzzle_is_refused() {
    let puzzle = custom("shape: Regular([4, 3]), cuts: [(axes: List([[0, 1, 0]]), at: [0])]");
    let mut colors = puzzle.solved().colors().to_vec();
    let last = colors.len() - 1;
    colors.swap(0, last);
    let result = solve(&puzzle, &optimal(State::from_colors(colors), Metric::Htm));
    assert!(matches!(result, Err(SolveError::Impossible(_))), "{result:?}");
}
