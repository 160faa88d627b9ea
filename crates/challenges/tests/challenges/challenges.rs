use std::collections::{HashMap, HashSet};

use hypertwist_challenges::{Challenge, ChallengeError, Chapter, Setup, chapters, count_moves, daily};
use hypertwist_puzzle::{Job, Puzzle};

use crate::{build, from_solved, moves};

fn levels() -> impl Iterator<Item = &'static Challenge> {
    chapters().iter().flat_map(|chapter| &chapter.challenges)
}

fn prepared(id: &str) -> (Puzzle, Setup) {
    let level = levels().find(|level| level.id == id).expect("a built-in level");
    let puzzle = build(&level.source);
    let setup = level.prepare(&puzzle, &Job::default()).expect("it is sound");
    (puzzle, setup)
}

#[test]
fn every_par_is_proved_and_can_be_made() {
    let mut puzzles = HashMap::new();
    for level in levels() {
        let puzzle = &*puzzles.entry(level.source.id()).or_insert_with(|| build(&level.source));
        let setup = level.prepare(puzzle, &Job::default()).unwrap_or_else(|error| panic!("{error}"));
        let start = from_solved(puzzle, &setup.start);
        assert!(setup.is_proved, "{}", level.id);
        assert_eq!(level.par, Some(setup.par), "{}", level.id);
        assert_eq!(count_moves(puzzle, &setup.solution), setup.par, "{}", level.id);
        assert!(!setup.is_won(puzzle, &start), "{}", level.id);
        assert!(setup.is_won(puzzle, &puzzle.after(&start, setup.solution.clone())), "{}", level.id);
    }
}

#[test]
fn a_par_counts_moves_as_the_game_does() {
    for (id, scramble, par) in [
        ("fto", "2R", 2),
        ("6^4", "{1,3}RO", 1),
        ("7^4", "{1,4}RO {2,5}UF", 2),
        ("9^4", "{1,3,5,7}RO {2,4,6}UF", 2),
    ] {
        let level = format!(r#"(title: "A", puzzle: "{id}", scramble: "{scramble}")"#);
        let text = format!(r#"Challenges(format: 1, title: "T", challenges: [{level}])"#);
        let level = &Chapter::from_text(&text, "chapter.ron".as_ref()).unwrap().challenges[0];
        let puzzle = build(&level.source);
        let setup = level.prepare(&puzzle, &Job::default()).unwrap();
        assert_eq!((setup.par, setup.is_proved), (par, true), "{id}");
        assert_eq!(count_moves(&puzzle, &moves(&puzzle, scramble)), par, "{id}");
    }
}

#[test]
fn a_par_that_the_search_cannot_prove_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let cube =
        r#"shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 3)], colors: {"U": "red", "F": "red"}"#;
    std::fs::write(folder.path().join("cube.ron"), format!(r#"Puzzle(format: 1, name: "Cube", {cube})"#))
        .unwrap();
    let text = r#"Challenges(format: 1, title: "T", challenges: [(title: "A", puzzle: "cube.ron", scramble: "R U F")])"#;
    let level = &Chapter::from_text(text, &folder.path().join("chapter.ron")).unwrap().challenges[0];
    let setup = level.prepare(&build(&level.source), &Job::default()).unwrap();
    assert_eq!(setup.par_text(), "par 3 (not proved)");
}

#[test]
fn levels_have_tips_and_ids_of_their_own() {
    let ids: HashSet<&str> = levels().map(|level| level.id.as_str()).collect();
    assert!(ids.len() >= 60 && ids.len() == levels().count());
    // A slash marks the ids of daily challenges and of players' files.
    assert!(levels().all(|level| !level.id.contains('/') && level.tip.ends_with('.')));
}

#[test]
fn the_course_starts_gently() {
    assert!(levels().take(5).all(|level| level.source.id() == "2x2x2" && level.par <= Some(2)));
    assert!(chapters().iter().all(|chapter| chapter.challenges[0].par <= Some(2)));
}

#[test]
fn a_pattern_counts_however_the_puzzle_is_held() {
    let (cube, setup) = prepared("pattern-six-dots");
    let wins = |text| setup.is_won(&cube, &from_solved(&cube, &moves(&cube, text)));
    for text in ["M E M' E'", "M E M' E' x y", "z y M E M' E'", "E' S E S'"] {
        assert!(wins(text), "{text}");
    }
    for text in ["", "M2 E M2 E'", "M E M' E' U"] {
        assert!(!wins(text), "{text}");
    }
}

#[test]
fn hints_lead_back_from_a_wrong_move() {
    for (id, mistake) in [("cube-five", "y D"), ("pattern-checkerboard", "R x"), ("hypercube-two", "FR")] {
        let (puzzle, setup) = prepared(id);
        let mut state = puzzle.after(&from_solved(&puzzle, &setup.start), moves(&puzzle, mistake));
        let mut hints = 0;
        while !setup.is_won(&puzzle, &state) {
            let hint = setup.hint(&puzzle, &state, &Job::default()).unwrap();
            puzzle.apply(&mut state, hint);
            hints += 1;
            assert!(hints <= setup.par + 1, "{id}");
        }
        assert!(matches!(setup.hint(&puzzle, &state, &Job::default()), Err(ChallengeError::AlreadyWon)));
    }
}

#[test]
fn a_hint_from_far_away_says_to_retry() {
    let (puzzle, setup) = prepared("hypercube-one");
    let lost = from_solved(&puzzle, &moves(&puzzle, "RO UF IR FU LD OB DR BI"));
    assert!(setup.hint(&puzzle, &lost, &Job::default()).unwrap_err().to_string().contains("Retry"));
}

#[test]
fn each_day_has_one_challenge_named_by_its_date() {
    for (day, date) in [(0, "1970-01-01"), (-1, "1969-12-31"), (11_016, "2000-02-29"), (47_541, "2100-03-01")]
    {
        assert_eq!(daily(day).id, format!("daily/{date}"));
    }
    // Day 4 was a Monday.
    assert_eq!([4, 10].map(|day| daily(day).source.id()), ["2x2x2", "2x2x2x2"]);
    let mut starts = HashSet::new();
    for day in (20_000..20_014).chain([i64::MIN, i64::MAX]) {
        let puzzle = build(&daily(day).source);
        let [one, again] = [(); 2].map(|()| daily(day).prepare(&puzzle, &Job::default()).unwrap());
        assert_eq!(one.start, again.start);
        assert!((1..=one.start.len()).contains(&one.par));
        assert!(starts.insert(one.start));
    }
}
