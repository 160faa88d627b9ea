//! The method that a person can learn.

use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{Job, PiecePosition, Puzzle, State, Twist};
use hypertwist_solve::{Method, Repertoire, Solution, Step, repertoire};

use crate::{puzzle, request, scrambled, solve};

fn mixed(puzzle: &Puzzle, seed: u64) -> State {
    puzzle.after(&puzzle.solved(), Scrambler::new(seed).scramble(puzzle, None).expect("it mixes"))
}

fn taught(puzzle: &Puzzle, state: &State) -> Solution {
    solve(puzzle, &request(state.clone(), Method::Teach)).expect("every state is taught")
}

fn steps(solution: Solution) -> Vec<Step> {
    solution.stages.into_iter().flat_map(|stage| stage.steps).collect()
}

/// For each slot, where its sticker was before some twists.
fn sources(puzzle: &Puzzle, twists: &[Twist]) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..puzzle.stickers().len()).collect();
    twists.iter().for_each(|&twist| puzzle.permute(&mut sources, twist));
    sources
}

fn shows_as(puzzle: &Puzzle, state: &State, other: &State, place: PiecePosition) -> bool {
    puzzle.piece(place).slots.iter().all(|&slot| state.color(slot) == other.color(slot))
}

/// Checks that a step is what it says, and returns the length of its set-up if it has one.
fn check_step(puzzle: &Puzzle, step: &Step, before: &State) -> Option<usize> {
    assert!(!step.explanation.is_empty());
    assert!(step.twists.iter().all(|&twist| !puzzle.is_rotation(twist) && twist.layers.spans().count() == 1));
    let sources = sources(puzzle, &step.twists);
    let places = (0..puzzle.pieces().len()).map(PiecePosition::new);
    let moves = |&place: &PiecePosition| {
        puzzle.piece(place).slots.iter().any(|slot| sources[slot.index()] != slot.index())
    };
    assert_eq!(step.focus, places.filter(moves).collect::<Vec<_>>());
    assert_eq!(step.routine.is_some(), step.taught.is_some());

    let taught = step.taught.as_ref()?;
    let undone = step.twists.iter().rev().map(|&twist| puzzle.inverse(twist));
    assert!(undone.take(taught.setup_len).eq(step.twists[..taught.setup_len].iter().copied()));
    for slot in &puzzle.piece(taught.destination).slots {
        assert_eq!(puzzle.stickers()[sources[slot.index()]].piece, taught.piece);
    }
    for &slot in &puzzle.piece(taught.piece).slots {
        assert!(step.explanation.contains(puzzle.color(before.color(slot)).name), "{}", step.explanation);
    }
    Some(taught.setup_len)
}

/// Checks a whole solve against the repertoire, and returns the number of its steps and the lengths of its set-ups.
fn check_solve(puzzle: &Puzzle, repertoire: &Repertoire, mut state: State) -> (usize, Vec<usize>) {
    let solution = taught(puzzle, &state);
    let end = puzzle.after(&state, solution.twists());
    let (mut finished, mut setups, mut count) = (Vec::new(), Vec::new(), 0);
    let mut kinds = repertoire.kinds.iter();
    for stage in &solution.stages {
        let kind = (!stage.name.starts_with("Parities"))
            .then(|| kinds.find(|kind| kind.name == stage.name).expect("stages follow the repertoire"));
        for step in &stage.steps {
            if let Some(setup_len) = check_step(puzzle, step, &state) {
                let algorithms = &kind.expect("parities take no algorithm").algorithms;
                let known = algorithms.iter().find(|known| Some(&known.name) == step.routine.as_ref());
                assert_eq!(
                    step.twists.len(),
                    known.expect("a listed algorithm").twists.len() + 2 * setup_len
                );
                setups.push(setup_len);
            }
            state = puzzle.after(&state, step.twists.iter().copied());
            // Where no piece is fixed, the first few may yet be outdone by others that match another orientation.
            let destination = step.taught.as_ref().map(|taught| taught.destination);
            finished.extend(destination.filter(|_| setups.len() > 3));
            assert!(finished.iter().all(|&place| shows_as(puzzle, &state, &end, place)), "{}", puzzle.name());
            count += 1;
        }
    }
    (count, setups)
}

#[test]
fn a_few_algorithms_and_short_setups_solve_each_puzzle() {
    for (id, most_algorithms, most_steps) in [
        ("2^4", 4, 25),
        ("3^4", 9, 95),
        ("4x4x4", 7, 70),
        ("megaminx", 6, 65),
        ("fto", 7, 50),
        ("3x3x3", 4, 25),
    ] {
        let puzzle = puzzle(id);
        let repertoire = repertoire(&puzzle, None, &Job::default()).unwrap();
        let algorithms: Vec<_> = repertoire.kinds.iter().flat_map(|kind| &kind.algorithms).collect();
        assert!(algorithms.len() <= most_algorithms, "{id}: {} algorithms", algorithms.len());
        for algorithm in algorithms {
            let read = puzzle.parse_moves(&algorithm.notation).unwrap();
            assert_eq!(
                sources(&puzzle, &read),
                sources(&puzzle, &algorithm.twists),
                "{}",
                algorithm.notation
            );
            assert!(algorithm.twists.len() <= 60, "{id}: {}", algorithm.notation);
        }
        for seed in 0..4 {
            let (count, setups) = check_solve(&puzzle, &repertoire, mixed(&puzzle, seed));
            assert!(count <= most_steps, "{id}: {count} steps");
            assert!(setups.iter().sum::<usize>() <= 4 * setups.len(), "{id}: {setups:?}");
        }
        if id == "3^4" || id == "2^4" {
            check_asking_again(&puzzle);
        }
    }
}

/// Takes only the first step of each fresh answer, which must be the next step of the first answer.
fn check_asking_again(puzzle: &Puzzle) {
    let mut state = mixed(puzzle, 7);
    for step in steps(taught(puzzle, &state)) {
        assert_eq!(steps(taught(puzzle, &state))[0], step);
        state = puzzle.after(&state, step.twists);
    }
    assert!(puzzle.is_solved(&state));
}

#[test]
fn a_stray_twist_is_taken_back() {
    let puzzle = puzzle("3x3x3");
    let state = mixed(&puzzle, 1);
    let steps = steps(taught(&puzzle, &state));
    let nearly = puzzle.after(&state, steps[..steps.len() - 2].iter().flat_map(|step| step.twists.clone()));
    for stray in ["R", "U2"] {
        let strayed = puzzle.after(&nearly, puzzle.parse_moves(stray).unwrap());
        let first = &taught(&puzzle, &strayed).stages[0].steps[0];
        assert_eq!(puzzle.after(&strayed, first.twists.iter().copied()), nearly);
    }
}

#[test]
fn pieces_that_are_only_turned_stay_in_their_places() {
    let puzzle = puzzle("3x3x3");
    let steps = taught(&puzzle, &scrambled(&puzzle, crate::SUPERFLIP)).stages.remove(0).steps;
    assert_eq!(steps.len(), 6);
    for step in steps {
        assert_eq!(step.routine.as_deref(), Some("Edge flip"));
        assert!(step.taught.is_some_and(|taught| taught.piece == taught.destination));
    }
}

#[test]
fn odd_puzzles_are_solved_too() {
    for id in ["2x2x2", "skewb", "dino", "pyraminx", "2x2x3", "3x3x4", "helicopter", "one-cube"] {
        let puzzle = puzzle(id);
        let solution = taught(&puzzle, &mixed(&puzzle, 1));
        assert_eq!(solution.method, Method::Teach);
        assert!(steps(solution).iter().all(|step| step.routine.is_some() == step.taught.is_some()), "{id}");
    }
}

#[test]
fn asking_again_after_each_step_solves_linked_pieces_and_tracks() {
    for id in ["skewb", "pyraminx", "helicopter", "one-cube-2"] {
        let puzzle = puzzle(id);
        let mut state = mixed(&puzzle, 2);
        let solved = (0..60).any(|_| {
            state = puzzle.after(&state, steps(taught(&puzzle, &state)).remove(0).twists);
            puzzle.is_solved(&state)
        });
        assert!(solved, "{id}");
    }
}
