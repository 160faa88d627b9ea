use std::collections::BTreeSet;

use hypertwist_puzzle::Metric;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_solve::Impossible;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

pub(super) fn mixed(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> State {
    let twists = puzzle.basic_twists();
    puzzle.after(&puzzle.solved(), (0..301).map(|_| twists[random.next_u32() as usize % twists.len()]))
}

#[test]
fn full_scrambles_are_solved_in_steps_with_pieces_in_focus_and_no_rotations() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (id, most) in
        [("4x4x4", 200), ("megaminx", 200), ("2^4", 90), ("one-cube-2", 14), ("helicopter", 120)]
    {
        let puzzle = puzzle(id);
        let solution = solve(&puzzle, &request(mixed(&puzzle, &mut random), Method::General)).unwrap();
        assert!(solution.length(&puzzle, Metric::Htm) <= most, "{id}");
        assert!(solution.twists().all(|twist| !puzzle.is_rotation(twist)), "{id}");
        let mut steps = solution.stages.iter().flat_map(|stage| &stage.steps);
        assert!(steps.all(|step| !step.twists.is_empty() && !step.focus.is_empty()), "{id}");
    }
}

#[test]
fn a_cycling_step_moves_only_the_pieces_in_focus_of_its_kind_and_none_of_its_twists_is_undone_by_the_next() {
    for id in ["3x3x3", "megaminx"] {
        let puzzle = puzzle(id);
        let state = mixed(&puzzle, &mut ChaCha8Rng::seed_from_u64(3));
        let stages = solve(&puzzle, &request(state, Method::General)).unwrap().stages;
        let (mut finished, mut with_insertions) = (Vec::new(), 0);
        for stage in stages.iter().filter(|stage| stage.steps[0].routine.is_some()) {
            let kind = puzzle.piece(stage.steps[0].focus[0]).slots.len();
            finished.push(kind);
            for step in &stage.steps {
                let mut sources: Vec<usize> = (0..puzzle.stickers().len()).collect();
                step.twists.iter().for_each(|&twist| puzzle.permute(&mut sources, twist));
                let moved = (0..sources.len()).filter(|&slot| sources[slot] != slot);
                let mut pieces = moved.map(|slot| puzzle.stickers()[slot].piece);
                let is_spare = |piece| !finished.contains(&puzzle.piece(piece).slots.len());
                assert!(pieces.all(|piece| step.focus.contains(&piece) || is_spare(piece)), "{id}");
                assert!(step.focus.iter().all(|&piece| puzzle.piece(piece).slots.len() == kind), "{id}");
                with_insertions += usize::from(step.focus.len() > 3);
            }
            let twists: Vec<_> = stage.twists().collect();
            let layers = |twist: Twist| (twist.grip, twist.layers);
            assert!(twists.windows(2).all(|pair| layers(pair[0]) != layers(pair[1])), "{id}");
        }
        assert!(with_insertions > 0, "{id}");
    }
}

#[test]
fn two_twists_are_undone_in_two() {
    let mut scrambler = Scrambler::new(1);
    for id in ["2x2x2", "3x3x3", "7x7x7", "megaminx", "skewb", "3^4", "hyperskewb", "one-cube-4"] {
        let puzzle = puzzle(id);
        let state = puzzle.after(&puzzle.solved(), scrambler.scramble(&puzzle, Some(2)).unwrap());
        let solution = solve(&puzzle, &request(state, Method::General)).unwrap();
        assert!(solution.twists().count() <= 2 && solution.method == Method::General, "{id}");
    }
}

/// Tries definitions until `count` different ones have made a puzzle of at most `stickers`, and solves those.
fn solve_invented(shapes: &[&str], axes: &[&str], depths: &[&str], count: usize, stickers: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut solved = BTreeSet::new();
    for _ in 0..20 * count {
        let [shape, axes, depth] =
            [shapes, axes, depths].map(|options| options[random.next_u32() as usize % options.len()]);
        let text = format!(
            "Puzzle(format: 1, name: \"Test\", shape: {shape}, cuts: [(axes: {axes}, at: [{depth}])])"
        );
        // Some depths miss the shape, and some cuts leave nothing that can turn.
        let built =
            PuzzleSource::from_text(&text, "test.ron").and_then(|source| source.build(&Job::default()));
        let is_wanted = |puzzle: &Puzzle| puzzle.stickers().len() <= stickers && !solved.contains(&text);
        let Some(puzzle) = built.ok().filter(is_wanted) else { continue };
        let outcome = solve(&puzzle, &request(mixed(&puzzle, &mut random), Method::General));
        assert!(outcome.is_ok(), "{text}: {outcome:?}");
        solved.insert(text);
        if solved.len() == count {
            return;
        }
    }
    panic!("only {} definitions made a puzzle", solved.len());
}

#[test]
fn invented_3d_puzzles_are_solved_from_their_colours() {
    let shapes =
        ["Regular([3, 3])", "Regular([4, 3])", "Regular([3, 4])", "Product([Regular([5]), Regular([])])"];
    solve_invented(&shapes, &["Faces", "Vertices", "Edges"], &["0", "0.15", "0.3", "0.5", "0.7"], 8, 200);
}

#[test]
fn invented_4d_puzzles_are_solved_from_their_colours() {
    let shapes = [
        "Regular([3, 3, 3])",
        "Regular([4, 3, 3])",
        "Product([Regular([3]), Regular([3])])",
        "Product([Regular([3]), Regular([4])])",
        "Product([Regular([3, 3]), Regular([])])",
    ];
    solve_invented(&shapes, &["Cells", "Vertices"], &["0", "0.15", "0.3", "0.5", "0.7"], 6, 200);
}

#[test]
fn unreachable_states_are_refused_with_the_kind_of_piece() {
    let puzzle = puzzle("megaminx");
    let with_two_stickers_swapped = |stickers: usize| {
        let slots = &puzzle.pieces().iter().find(|piece| piece.slots.len() == stickers).unwrap().slots;
        let mut colors = puzzle.solved().colors().to_vec();
        colors.swap(slots[0].index(), slots[1].index());
        solve(&puzzle, &request(State::from_colors(colors), Method::General))
    };
    assert_eq!(with_two_stickers_swapped(2), Err(Impossible::Arrangement { kind: "edges".into() }.into()));
    assert_eq!(with_two_stickers_swapped(3), Err(Impossible::StrayPiece { kind: "corners".into() }.into()));
}
