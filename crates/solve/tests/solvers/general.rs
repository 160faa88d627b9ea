use hypertwist_puzzle::Metric;
use hypertwist_solve::Impossible;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn mixed(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> State {
    let twists = puzzle.basic_twists();
    puzzle.after(&puzzle.solved(), (0..301).map(|_| twists[random.next_u32() as usize % twists.len()]))
}

#[test]
fn full_scrambles_are_solved_in_steps_with_pieces_in_hand_and_no_rotations() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (id, most) in
        [("4x4x4", 200), ("megaminx", 200), ("2^4", 90), ("one-cube-2", 40), ("helicopter", 120)]
    {
        let puzzle = puzzle(id);
        let solution = solve(&puzzle, &request(mixed(&puzzle, &mut random), Method::General)).unwrap();
        assert!(solution.length(&puzzle, Metric::Half) <= most, "{id}");
        assert!(solution.twists().all(|twist| !puzzle.is_rotation(twist)), "{id}");
        let mut steps = solution.stages.iter().flat_map(|stage| &stage.steps);
        assert!(steps.all(|step| !step.twists.is_empty() && !step.focus.is_empty()), "{id}");
    }
}

#[test]
fn invented_puzzles_are_solved_from_their_colours() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut solved = 0;
    for _ in 0..16 {
        let mut pick = |options: &[&'static str]| options[random.next_u32() as usize % options.len()];
        let shape = pick(&[
            "Regular([3, 3])",
            "Regular([4, 3])",
            "Regular([3, 4])",
            "Product([Regular([5]), Regular([])])",
        ]);
        let (axes, depth) =
            (pick(&["Faces", "Vertices", "Edges"]), pick(&["0", "0.15", "0.3", "0.5", "0.7"]));
        let text = format!(
            "Puzzle(format: 1, name: \"Test\", shape: {shape}, cuts: [(axes: {axes}, at: [{depth}])])"
        );
        // Some depths miss the shape, and some cuts leave nothing that can turn.
        let built = Source::from_text(&text, "test.ron").and_then(|source| source.build(&Job::default()));
        let Some(puzzle) = built.ok().filter(|puzzle| puzzle.stickers().len() <= 200) else { continue };
        let outcome = solve(&puzzle, &request(mixed(&puzzle, &mut random), Method::General));
        assert!(outcome.is_ok(), "{text}: {outcome:?}");
        solved += 1;
    }
    assert!(solved >= 6, "only {solved} definitions made a puzzle");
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
