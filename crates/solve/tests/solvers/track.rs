use hypertwist_puzzle::Metric;
use hypertwist_puzzle::scramble::Scrambler;

use super::optimal::custom;
use super::*;

fn solutions(puzzle: &Puzzle, count: usize) -> Vec<Solution> {
    let mut scrambler = Scrambler::new(1);
    let solve_one = |_| {
        let state = puzzle.after(&puzzle.solved(), scrambler.scramble(puzzle, Some(400)).expect("it mixes"));
        solve(puzzle, &request(state, Method::General)).expect("a solution")
    };
    (0..count).map(solve_one).collect()
}

#[test]
fn the_small_sizes_are_solved_in_few_slides() {
    for (id, mean) in [("one-cube-2", 14), ("one-cube-3", 60)] {
        let puzzle = puzzle(id);
        let total: usize = solutions(&puzzle, 3).iter().map(|one| one.length(&puzzle, Metric::Htm)).sum();
        assert!(total <= 3 * mean, "{id}: {total}");
    }
}

#[test]
fn the_large_sizes_are_solved_in_stages_with_stickers_in_focus() {
    for id in ["one-cube-4", "one-cube-7"] {
        let stages = solutions(&puzzle(id), 1).remove(0).stages;
        assert_eq!((stages.len(), stages[0].name.as_str()), (2, "Gather the colours"));
        let mut steps = stages.iter().flat_map(|stage| &stage.steps);
        assert!(steps.all(|step| !step.focus.is_empty() && !step.twists.is_empty()));
    }
}

#[test]
fn two_swapped_stickers_are_solved() {
    let puzzle = puzzle("one-cube-5");
    let mut colors = puzzle.solved().colors().to_vec();
    colors.swap(12, 149);
    assert!(solve(&puzzle, &Request::new(State::from_colors(colors))).unwrap().twists().count() <= 14);
}

#[test]
fn two_slides_are_undone_in_two() {
    for id in ["one-cube-2", "one-cube-5"] {
        let puzzle = puzzle(id);
        let solution = solve(&puzzle, &Request::new(scrambled(&puzzle, "R3 U'"))).unwrap();
        assert_eq!((solution.twists().count(), solution.optimal), (2, true));
    }
}

#[test]
fn faces_may_share_a_colour() {
    let puzzle = custom(
        r#"shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 3)], motion: Track, colors: {"U": "red", "R": "red"}"#,
    );
    assert!(solutions(&puzzle, 1)[0].twists().count() <= 60);
}
