use glam::DMat4;
use hypertwist_challenges::Directions;
use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;

#[test]
fn what_remains_follows_part_made_moves_slips_and_turns_of_the_whole_cube() {
    let cube = PuzzleSource::find("3x3", &[]).unwrap().build(&Job::default()).unwrap();
    let moves = |text: &str| cube.parse_moves(text).unwrap();
    let mut state = cube.after(&cube.solved(), moves("F D' B2"));
    let mut directions = Directions::new(&cube, &state, moves("U2 R y M' F"));
    for (made, remaining) in [
        ("U", Some("U R y M' F")),
        ("U2", Some("U' R y M' F")),
        ("U'", Some("R y M' F")),
        ("L", None),
        ("L'", Some("R y M' F")),
        ("y", Some("F y S L")),
        ("F y", Some("S L")),
        ("S L", Some("")),
    ] {
        state = cube.after(&state, moves(made));
        directions.follow(&cube, &state);
        let twists = directions.twists(&cube, &DMat4::IDENTITY).split_off(directions.done());
        assert_eq!(
            directions.is_on_track().then(|| cube.print_moves(&twists)).as_deref(),
            remaining,
            "{made}"
        );
    }
    assert!(directions.is_finished());
}

#[test]
fn directions_end_when_their_last_twists_cancel_and_go_on_through_half_a_twist() {
    let source = hypertwist_puzzle::catalogue::PuzzleSource::find("3x3x3", &[]).unwrap();
    let cube = source.build(&hypertwist_puzzle::Job::default()).unwrap();
    let after = |moves: &str| cube.after(&cube.solved(), cube.parse_moves(moves).unwrap());
    let directions = |moves: &str| Directions::new(&cube, &cube.solved(), cube.parse_moves(moves).unwrap());

    let mut cancelling = directions("R U F F'");
    cancelling.follow(&cube, &after("R U"));
    assert!(cancelling.is_finished());

    let mut returning = directions("R R2' U");
    ["R", ""].into_iter().for_each(|moves| returning.follow(&cube, &after(moves)));
    assert_eq!((returning.done(), cube.print_move(returning.next(&cube).unwrap())), (1, "R'".to_owned()));
}
