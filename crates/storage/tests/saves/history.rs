use std::collections::HashMap;

use super::*;

fn scrambled(moves: &str) -> History {
    let mut history = solved("3x3");
    scramble(&mut history, moves);
    history
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_last() {
    let mut history = scrambled("R U F2 D'");
    assert_eq!(play(&mut history, "y y' D F2 U' R' x"), 1);
    let progress = history.progress();
    assert_eq!((progress.moves, progress.elapsed(Duration::MAX)), (4, Some(Duration::from_secs(3))));
    assert!(progress.may_set_record());
}

#[test]
fn the_clock_runs_on_while_two_corners_are_twisted() {
    let mut history = solved("megaminx");
    scramble(&mut history, "(R' FR' R FR)2 U (R' FR' R FR)4 U' F");
    assert_eq!(play(&mut history, "F'"), 0);
    let elapsed = |seconds| history.progress().elapsed(Duration::from_secs(seconds));
    assert!(elapsed(200) > elapsed(100));
}

#[test]
fn undoing_the_first_move_does_not_restart_the_clock() {
    let mut history = scrambled("R");
    play(&mut history, "F");
    history.undo();
    assert_eq!(history.progress().elapsed(Duration::from_secs(10)), Some(Duration::from_secs(8)));
    play(&mut history, "R'");
    assert_eq!(history.progress().elapsed(Duration::MAX), Some(Duration::from_secs(1)));
}

#[test]
fn a_scramble_is_won_once_unless_it_is_started_again_and_sets_one_record() {
    let mut history = scrambled("R U");
    assert_eq!(play(&mut history, "U' R'"), 1);
    history.undo();
    assert_eq!(play(&mut history, "R'"), 0);
    history.undo();
    assert_eq!(play(&mut history, "R R2"), 0);
    assert!(!history.progress().may_set_record());
    history.seek(1);
    assert_eq!(history.progress().elapsed(Duration::MAX), Some(Duration::ZERO));
    assert_eq!(play(&mut history, "U' R'"), 1);
    assert_eq!(history.progress().elapsed(Duration::MAX), Some(Duration::from_secs(1)));
    assert!(!history.progress().may_set_record());
}

#[test]
fn a_solve_with_a_solver_move_in_it_is_no_win() {
    let mut history = scrambled("R U");
    assert_eq!(play_as(&mut history, "U'", Author::Solver) + play(&mut history, "R'"), 0);
}

#[test]
fn undoing_help_does_not_launder_the_attempt() {
    let helps: [fn(&mut History); 3] = [
        |history| _ = play_as(history, "U'", Author::Hint),
        |history| _ = play_as(history, "U' R'", Author::Solver),
        |history| history.note_help(next_second(history)),
    ];
    for help in helps {
        let mut history = scrambled("R U");
        help(&mut history);
        history.seek(0);
        history.redo();
        assert_eq!(play(&mut history, "U' R'"), 1);
        assert!(history.progress().assisted && !history.progress().may_set_record());
        scramble(&mut history, "F");
        play(&mut history, "F'");
        assert!(history.progress().may_set_record());
    }
}

#[test]
fn watching_the_solver_afterwards_takes_nothing_from_a_solve() {
    let mut history = scrambled("R U");
    play(&mut history, "U' R'");
    let solve = history.current_node();
    history.seek(1);
    play_as(&mut history, "U' R'", Author::Solver);
    history.go_to(solve);
    assert!(history.progress().may_set_record());
}

#[test]
fn a_light_scramble_or_a_painted_state_is_won_but_sets_no_record() {
    let mut history = solved("3x3");
    for start in [Step::Scramble(twists(&history, "R").into()), Step::Start(state_after(&history, "R"))] {
        history.push(start, next_second(&history));
        assert_eq!(play(&mut history, "R'"), 1);
        assert!(!history.progress().may_set_record());
    }
}

#[test]
fn a_reset_or_an_undone_scramble_is_no_solve() {
    let mut history = scrambled("R U");
    play(&mut history, "F");
    history.undo();
    assert!(!history.push(Step::Reset, next_second(&history)));
    assert_eq!(history.progress().finished, None);
    history.seek(0);
    assert_eq!((history.state(), history.progress().finished), (&history.puzzle().solved(), None));
}

#[test]
fn a_stray_scramble_or_reset_can_be_undone() {
    let mut history = solved("7x7");
    scramble(&mut history, "R 3Uw");
    play(&mut history, "(F 2D L 3R)50");
    let before = (history.state().clone(), history.progress());
    for step in [Step::Reset, Step::Scramble(twists(&history, "B").into())] {
        history.push(step.clone(), next_second(&history));
        let after = history.state().clone();
        assert_eq!(history.undo(), [step]);
        assert_eq!((history.state().clone(), history.progress()), before);
        history.redo();
        assert_eq!(history.state(), &after);
        history.undo();
    }
}

#[test]
fn twisting_after_an_undo_leaves_a_branch() {
    let mut history = solved("3x3");
    play(&mut history, "R U F");
    history.add_bookmark("three");
    play(&mut history, "D");
    history.seek(1);
    play(&mut history, "L");
    let [branch] = history.branches()[..] else { panic!() };
    assert_eq!((branch.fork, branch.length, history.position_of(history.bookmarks()[0].node)), (1, 3, None));

    history.go_to(history.bookmarks()[0].node);
    assert_eq!((history.state(), history.end()), (&state_after(&history, "R U F"), 4));
    history.go_to(history.branches()[0].end);
    assert_eq!(history.state(), &state_after(&history, "R L"));
}

#[test]
fn scrubbing_a_solution_breeds_no_branches() {
    let mut history = scrambled("R U F");
    for _ in 0..5 {
        play_as(&mut history, "F' U' R'", Author::Solver);
        history.seek(1);
    }
    assert!(!history.has_branches());
    play(&mut history, "D");
    history.undo();
    play_as(&mut history, "F'", Author::Solver);
    assert_eq!((history.branches().len(), history.end()), (1, 4));
}

#[test]
fn a_group_is_undone_redone_and_jumped_as_one() {
    let mut history = solved("3x3");
    play(&mut history, "D");
    play_macro(&mut history, "Trigger", "R U R'");
    assert_eq!(history.entry(2).map(|entry| (entry.group, entry.continues)), Some((Some("Trigger"), true)));
    let undone: Vec<Twist> = history.undo().iter().flat_map(Step::twists).copied().collect();
    assert_eq!((undone, history.position()), (twists(&history, "R' U R"), 1));
    assert_eq!(history.redo().len(), 3);
    history.seek(2);
    assert_eq!(history.position(), 4);

    history.undo();
    play_macro(&mut history, "Trigger", "R U R'");
    assert!(!history.has_branches());
    history.undo();
    play_macro(&mut history, "Trigger", "R U");
    assert_eq!((history.position(), history.end(), history.branches()[0].length), (3, 3, 3));
}

#[test]
fn a_solve_that_ends_with_a_macro_is_won_once() {
    let mut history = solved("3^4");
    scramble(&mut history, "IF RO UF");
    play(&mut history, "UF'");
    assert!(!play_macro(&mut history, "Too far", "RO' IF' IU"));
    history.undo();
    assert!(play_macro(&mut history, "Finish", "RO' IF'"));
    assert!(history.progress().finished.is_some() && history.progress().macro_aided);
    history.undo();
    assert!(!play_macro(&mut history, "Finish", "RO' IF'"));
}

#[test]
fn an_attempt_replays_every_state_that_was_seen() {
    let mut history = solved("2x2");
    play(&mut history, "F");
    scramble(&mut history, "L'");
    history.push(Step::Reorientation(twists(&history, "y")), next_second(&history));
    let mut seen = vec![(history.state().clone(), history.latest_time())];
    for name in ["y'", "{1,2}R", "x'", "L"] {
        play(&mut history, name);
        seen.push((history.state().clone(), history.latest_time()));
    }
    let mut attempt = history.attempt();
    assert_eq!(attempt.scramble.unwrap().twists, twists(&history, "L'"));
    let replay = attempt.twists.iter().map(|&(twist, time)| {
        history.puzzle().apply(&mut attempt.start, twist);
        (attempt.start.clone(), time)
    });
    assert_eq!(replay.collect::<Vec<_>>(), seen);
    assert!(history.puzzle().is_solved(&attempt.start));
}

#[test]
fn every_moment_can_be_returned_to() {
    let (mut history, mut rng, mut seen) = (solved("3^4"), Scrambler::new(1), HashMap::new());
    // Long enough to have checkpoints.
    play(&mut history, "(IF RO UF)400");
    for _ in 0..3_000 {
        random_edit(&mut history, &mut rng);
        let first = seen.entry(history.current_node()).or_insert_with(|| history.state().clone());
        assert_eq!(history.state(), first);
    }
    for (node, state) in seen {
        history.go_to(node);
        let attempt = history.attempt();
        assert_eq!(history.state(), &state);
        assert_eq!(history.puzzle().after(&attempt.start, attempt.twists.iter().map(|timed| timed.0)), state);
    }
}
