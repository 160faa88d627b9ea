use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec2;
use hypertwist_puzzle::camera::Camera;
use hypertwist_storage::{Autosave, AutosavedSolve, Resumed};

use super::*;

pub fn open(data_dir: &DataDir, source: PuzzleSource) -> Resumed {
    let Save { source, history, .. } = solved_from(source);
    Autosave::open(data_dir, source, history.puzzle().clone(), &Job::default())
}

pub fn update(Resumed { save, autosave, .. }: &mut Resumed) {
    let view = save.view.unwrap_or_else(|| Camera::home(save.history.puzzle()));
    autosave.update(&save.history, save.clock, &view);
}

fn play_and_save(game: &mut Resumed, moves: &str) {
    play(&mut game.save.history, moves);
    update(game);
    game.autosave.flush().unwrap();
}

#[track_caller]
fn assert_after(game: &Resumed, moves: &str) {
    assert_eq!(game.save.history.state(), &state_after(&game.save.history, moves));
}

fn latest(data_dir: &DataDir, file: &str) -> PathBuf {
    AutosavedSolve::list(data_dir)[0].folder().join(file)
}

fn edit(path: &Path, change: impl Fn(String) -> String) -> String {
    let text = change(fs::read_to_string(path).unwrap());
    fs::write(path, &text).unwrap();
    text
}

/// Makes the latest solve one of long ago.
fn age(data_dir: &DataDir, seconds: u32) {
    let aged =
        |line: &str| if line.contains("saved:") { format!("saved: {seconds}.0,") } else { line.to_owned() };
    edit(&latest(data_dir, "summary.ron"), |text| text.lines().map(aged).collect());
}

#[test]
fn everything_comes_back() {
    let ((_folder, data_dir), mut rng) = (data_dir(), Scrambler::new(3));
    let mut left = solved_from(source("3^4"));
    for _ in 0..12 {
        let mut game = open(&data_dir, source("3^4"));
        assert_alike(&game.save.history, &left.history);
        let orbit = |save: &Save| save.view.map(|view| (Vec2::new(view.orbit.x, view.orbit.y) * 1e3).round());
        assert_eq!((game.save.clock, orbit(&game.save), &game.message), (left.clock, orbit(&left), &None));
        for _ in 0..40 {
            random_edit(&mut game.save.history, &mut rng);
            update(&mut game);
        }
        game.save.clock = next_second(&game.save.history);
        game.save.view.get_or_insert(Camera::home(left.history.puzzle())).orbit_by(Vec2::ONE);
        update(&mut game);
        left = game.save;
    }
    assert_eq!(AutosavedSolve::list(&data_dir).len(), 1);
}

#[test]
fn format_1_comes_back() {
    let (_folder, data_dir) = data_dir();
    let (sample, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/solve"), data_dir.path("solves/a"));
    fs::create_dir_all(&folder).unwrap();
    for name in ["steps.journal", "summary.ron"] {
        fs::copy(sample.join(name), folder.join(name)).unwrap();
    }
    let Resumed { save, message, .. } =
        AutosavedSolve::list(&data_dir)[0].resume(&data_dir, &Job::default()).unwrap();
    let same = Save::from_text(include_str!("../samples/format-1.twist"), &Job::default()).unwrap();
    assert_alike(&save.history, &same.history);
    assert_eq!((save.clock, message), (same.clock, None));
}

#[test]
fn the_journal_and_the_summary_are_written_as_format_1_spells_them() {
    let (_folder, data_dir) = data_dir();
    let save = Save::from_text(include_str!("../samples/format-1.twist"), &Job::default()).unwrap();
    Autosave::begin(&data_dir, &save).save_now(&save.history);
    let written = |file| fs::read_to_string(latest(&data_dir, file)).unwrap();
    let sample = include_str!("../samples/solve/steps.journal");
    // The sample has its last line twice.
    assert_eq!(
        written("steps.journal").lines().collect::<Vec<_>>(),
        sample.lines().take(5).collect::<Vec<_>>()
    );
    assert!(written("summary.ron").contains("points: 13,\n    at: 9,\n    end: 10,"));
}

#[test]
fn the_list_has_the_latest_first_and_needs_no_steps() {
    let (_folder, data_dir) = data_dir();
    play_and_save(&mut open(&data_dir, source("megaminx")), "R U");
    age(&data_dir, 1);
    play_and_save(&mut open(&data_dir, source("3x3")), "R U F");
    update(&mut open(&data_dir, source("skewb")));
    edit(&latest(&data_dir, "steps.journal"), |text| text.split_inclusive('\n').take(2).collect());

    let (list, cube) = (AutosavedSolve::list(&data_dir), solved("3x3"));
    assert_eq!(
        list.iter().map(|s| (s.name(), s.moves())).collect::<Vec<_>>(),
        [("3×3×3", 3), ("Megaminx", 2)]
    );
    assert_eq!(list[0].state(cube.puzzle()), Some(state_after(&cube, "R U F")));
    assert_eq!(list[1].source().unwrap().id(), "megaminx");
}

#[test]
fn two_copies_each_keep_a_solve() {
    let (_folder, data_dir) = data_dir();
    let mut first = open(&data_dir, source("3x3"));
    play_and_save(&mut first, "R");
    let mut second = open(&data_dir, source("3x3"));
    assert!(second.message.as_ref().unwrap().contains("another window"));
    assert!(AutosavedSolve::list(&data_dir)[0].delete().unwrap_err().contains("in play"));
    play_and_save(&mut first, "U");
    play_and_save(&mut second, "F D");
    drop((first, second));

    let mut list = AutosavedSolve::list(&data_dir);
    list.sort_by_key(AutosavedSolve::moves);
    assert_eq!(list.len(), 2);
    assert_after(&list[0].resume(&data_dir, &Job::default()).unwrap(), "R U");
    assert_after(&list[1].resume(&data_dir, &Job::default()).unwrap(), "R F D");
}

#[test]
fn opening_a_file_leaves_the_puzzle_s_own_solve() {
    let (_folder, data_dir) = data_dir();
    play_and_save(&mut open(&data_dir, source("3x3")), "R");
    age(&data_dir, 1);
    let mut save = solved_from(source("3x3"));
    play(&mut save.history, "F F");
    let mut game = Resumed { autosave: Autosave::begin(&data_dir, &save), save, message: None };
    play_and_save(&mut game, "");
    assert_eq!(AutosavedSolve::list(&data_dir).len(), 1);
    play_and_save(&mut game, "D");
    drop(game);
    assert_after(&open(&data_dir, source("3x3")), "F2 D");
    assert_after(&AutosavedSolve::list(&data_dir)[1].resume(&data_dir, &Job::default()).unwrap(), "R");
}

#[test]
fn a_solve_outlives_edits_of_its_puzzle() {
    let (_folder, data_dir) = data_dir();
    let write = |layers, more| {
        fs::write(data_dir.path("mine.ron"), own_cube(layers, more)).unwrap();
        PuzzleSource::open(&data_dir.path("mine.ron")).unwrap()
    };
    let mut game = open(&data_dir, write(3, ""));
    play_and_save(&mut game, "R");
    let edited = solved_from(write(3, "about: \"Edited while in play.\""));
    game.save.history = game.save.history.moved_to(edited.history.puzzle().clone()).unwrap();
    game.autosave.follow_edit(&edited.source, &game.save.history);
    play_and_save(&mut game, "U");
    drop(game);

    let renamed = "notation: (aliases: {\"top\": \"U\"})";
    play_and_save(&mut open(&data_dir, write(3, renamed)), "top");
    assert_eq!(AutosavedSolve::list(&data_dir).len(), 1);
    age(&data_dir, 1);

    let mut misfit = open(&data_dir, write(4, ""));
    assert!(misfit.message.as_ref().unwrap().contains("no longer fits") && misfit.save.history.end() == 0);
    play_and_save(&mut misfit, "F");
    drop(misfit);
    assert_after(&AutosavedSolve::list(&data_dir)[1].resume(&data_dir, &Job::default()).unwrap(), "R U2");
    assert_after(&open(&data_dir, write(3, renamed)), "R U2");
}

#[test]
fn a_line_torn_anywhere_costs_that_line_alone() {
    let (_folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("2x2"));
    play_and_save(&mut game, "R");
    let files = ["summary.ron", "steps.journal"].map(|name| latest(&data_dir, name));
    let [summary, before] = files.each_ref().map(|path| fs::read(path).unwrap());
    play_and_save(&mut game, "U F");
    drop(game);
    let after = fs::read(&files[1]).unwrap();
    for end in (before.len()..after.len()).step_by(7).chain([after.len() - 1, after.len()]) {
        fs::write(&files[0], &summary).unwrap();
        fs::write(&files[1], &after[..end]).unwrap();
        let mut game = open(&data_dir, source("2x2"));
        assert_eq!(game.message, None);
        play_and_save(&mut game, "D");
        drop(game);
        assert_after(&open(&data_dir, source("2x2")), if end == after.len() { "R U F D" } else { "R D" });
    }
}

#[test]
fn a_line_cut_inside_a_letter_leaves_the_other_lines_text() {
    let (_folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("2x2"));
    for (moves, name) in [("R", "Übung"), ("U", "练习")] {
        play(&mut game.save.history, moves);
        game.save.history.add_bookmark(name);
        play_and_save(&mut game, "");
    }
    drop(game);
    let path = latest(&data_dir, "steps.journal");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text.as_bytes()[..=text.find('练').unwrap()]).unwrap();
    let game = open(&data_dir, source("2x2"));
    assert_eq!(game.save.history.bookmarks().iter().map(|it| &it.name).collect::<Vec<_>>(), ["Übung"]);
    assert_after(&game, "R U");
}

#[test]
fn a_damaged_or_newer_solve_is_reported_and_left_as_it_is() {
    for (file, old, new, cause, recovered) in [
        ("steps.journal", "U@", "F@", "at line 4 of its journal", "R"),
        ("summary.ron", "Solve(", "Sol", "in its summary", "R U D"),
        ("steps.journal", "format 1", "format 2", "newer Hypertwist", ""),
        ("summary.ron", "format: 1", "format: 2", "newer Hypertwist", ""),
        ("steps.journal", "2x2x2", "3x3x3", "line 2", ""),
    ] {
        let (_folder, data_dir) = data_dir();
        let mut game = open(&data_dir, source("2x2"));
        ["R", "U", "D"].into_iter().for_each(|name| play_and_save(&mut game, name));
        drop(game);
        let path = latest(&data_dir, file);
        let damaged = edit(&path, |text| text.replace(old, new));

        let mut game = open(&data_dir, source("2x2"));
        assert!(game.message.as_ref().unwrap().contains(cause), "{:?}", game.message);
        assert_after(&game, recovered);
        play_and_save(&mut game, "L");
        assert_eq!((fs::read_to_string(path).unwrap(), AutosavedSolve::list(&data_dir).len()), (damaged, 2));
    }
}

#[test]
fn saving_goes_on_by_itself_when_the_disk_recovers() {
    let (_folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("2x2"));
    play_and_save(&mut game, "R");
    // Nothing can take a folder's place, even for root.
    let (journal, aside) = (latest(&data_dir, "steps.journal"), data_dir.path("aside"));
    let summary = journal.with_file_name("summary.ron");
    fs::rename(&summary, &aside).unwrap();
    fs::create_dir(&summary).unwrap();
    for name in ["U", "F"] {
        play(&mut game.save.history, name);
        update(&mut game);
        assert!(game.autosave.flush().is_err() && game.autosave.is_behind());
    }
    assert!(game.autosave.take_message().unwrap().contains("cannot be saved"));
    assert_eq!(game.autosave.take_message(), None);

    fs::remove_dir(&summary).unwrap();
    assert!((0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !game.autosave.is_behind()
    }));
    assert!(game.autosave.take_message().unwrap().contains("saved again"));
    assert_after(&open(&data_dir, source("2x2")), "R U F");
}

#[test]
fn a_solve_whose_folder_is_deleted_under_it_is_written_again() {
    let (_folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("2x2"));
    play_and_save(&mut game, "R");
    fs::remove_dir_all(data_dir.path("solves")).unwrap();
    play(&mut game.save.history, "U");
    update(&mut game);
    // A write finds the loss, and the next update makes it good.
    _ = game.autosave.flush();
    play_and_save(&mut game, "");
    assert_after(&open(&data_dir, source("2x2")), "R U");
}

#[test]
fn only_old_solves_with_nothing_unfinished_expire() {
    let (_folder, data_dir) = data_dir();
    for (seconds, moves) in (1..).zip(["R'", "U", "R' F", "U U' R'"]) {
        let save = solved_from(source("2x2"));
        let mut game = Resumed { autosave: Autosave::begin(&data_dir, &save), save, message: None };
        scramble(&mut game.save.history, "R");
        play_and_save(&mut game, moves);
        drop(game);
        age(&data_dir, seconds);
    }
    open(&data_dir, source("2x2"));
    let left: Vec<_> =
        AutosavedSolve::list(&data_dir).iter().map(|solve| (solve.moves(), solve.is_solved())).collect();
    assert_eq!(left, [(3, true), (1, false), (1, false)]);
}

#[test]
fn years_of_short_solves_are_trimmed_and_the_rest_stays() {
    let (_folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("3x3"));
    let history = &mut game.save.history;
    scramble(history, "F");
    play(history, "D B");
    history.note_help(next_second(history));
    scramble(history, "R");
    play(history, "(U U')600 R'");
    for solve in 0..150 {
        scramble(history, "R");
        let now = next_second(history);
        for twist in twists(history, "(U U')50 R'") {
            history.push(Step::Twist(twist, Author::Player), now);
        }
        if solve == 5 {
            history.add_bookmark("Lucky");
        }
    }
    scramble(history, "L");
    play_and_save(&mut game, "U2");
    let progress = game.save.history.progress();
    drop(game);

    for _ in 0..2 {
        let mut game = open(&data_dir, source("3x3"));
        assert_after(&game, "L U2");
        let history = &mut game.save.history;
        assert_eq!((history.progress().started, history.end()), (progress.started, 3 + 1_202 + 21 * 102 + 2));
        assert_eq!(history.position_of(history.bookmarks()[0].node), Some(3 + 1_202 + 102));
        history.seek(3);
        assert!(history.progress().assisted);
        assert_after(&game, "F D B");
    }
    assert_eq!(AutosavedSolve::list(&data_dir).len(), 1);
}

#[test]
fn an_attempt_whose_solution_was_undone_neither_expires_nor_is_trimmed() {
    let (_folder, data_dir) = data_dir();
    let take_back_a_solution = |history: &mut History| {
        scramble(history, "R U F");
        play(history, "F'");
        play_as(history, "U' R'", Author::Solver);
        history.seek(history.position() - 2);
    };
    let mut game = open(&data_dir, source("3x3"));
    take_back_a_solution(&mut game.save.history);
    play_and_save(&mut game, "");
    drop(game);
    age(&data_dir, 1);

    let save = solved_from(source("3x3"));
    let mut game = Resumed { autosave: Autosave::begin(&data_dir, &save), save, message: None };
    take_back_a_solution(&mut game.save.history);
    for _ in 0..150 {
        scramble(&mut game.save.history, "R");
        let now = next_second(&game.save.history);
        for twist in twists(&game.save.history, "(U U')50 R'") {
            game.save.history.push(Step::Twist(twist, Author::Player), now);
        }
    }
    play_and_save(&mut game, "");
    drop(game);

    let mut game = open(&data_dir, source("3x3"));
    assert_eq!(AutosavedSolve::list(&data_dir).len(), 2);
    assert_eq!(game.save.history.end(), 2 + 20 * 102);
    game.save.history.seek(2);
    assert_after(&game, "R U");
}
