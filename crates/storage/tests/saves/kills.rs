//! This test program runs itself again as the game, to be killed or given a full disk.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use hypertwist_storage::{AutosavedSolve, Resumed};

use super::autosave::{open, update};
use super::*;

const CHILD_HOME: &str = "HYPERTWIST_TEST_CHILD_HOME";

fn as_child<'a>(command: &'a mut Command, test: &str, data_dir: &Path) -> &'a mut Command {
    command.args(["--exact", &format!("kills::{test}"), "--nocapture"]).env(CHILD_HOME, data_dir)
}

/// The same for a position in every run, so that a wrong or missing step shows.
fn step_at(history: &History, position: usize) -> Step {
    let twists = history.puzzle().basic_twists();
    Step::Twist(twists[Scrambler::new(position as u64).below(twists.len())], Author::Player)
}

fn take_step(game: &mut Resumed) -> usize {
    let history = &mut game.save.history;
    history.push(step_at(history, history.position()), Duration::from_secs(history.position() as u64));
    update(game);
    game.save.history.position()
}

#[track_caller]
fn assert_has(history: &History, confirmed: usize) {
    assert!(history.position() >= confirmed, "{} of {confirmed} steps are left", history.position());
    assert!(history.steps().enumerate().all(|(position, step)| *step == step_at(history, position)));
}

/// Saves in each way there is, as fast as it can, and says what is safe.
fn save_until_killed(data_dir: &DataDir) {
    let mut game = open(data_dir, PuzzleSource::from_text(&own_cube(2, ""), "mine").unwrap());
    println!("\nready");
    for round in 0..2_000 {
        let position = take_step(&mut game);
        if round % 3 == 2 {
            // This makes a new journal in place of the old.
            let edited =
                PuzzleSource::from_text(&own_cube(2, &format!("about: \"{round}\"")), "mine").unwrap();
            game.autosave.follow_edit(&edited, &game.save.history);
        }
        game.autosave.flush().unwrap();
        println!("autosaved {position}");
        if round % 3 == 1 {
            game.save.write(&data_dir.path("solve.twist")).unwrap();
            println!("written {position}");
        }
    }
}

fn kill_repeatedly(seed: u64, kills: usize) {
    let ((folder, data_dir), mut rng) = (data_dir(), Scrambler::new(seed));
    let (mut autosaved, mut written) = (0, 0);
    for _ in 0..kills {
        let mut command = Command::new(env::current_exe().unwrap());
        as_child(&mut command, "a_kill_at_200_instants_loses_nothing_confirmed", folder.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        // Some lines first, so that the kills spread over every kind of write however slow the disk is.
        let mut said: Vec<String> =
            lines.by_ref().skip_while(|line| line != "ready").take(1 + rng.below(4)).collect();
        thread::sleep(Duration::from_micros(rng.below(4_000) as u64));
        child.kill().unwrap();
        assert!(child.wait().unwrap().code().is_none_or(|code| code == 1), "it ended by itself");
        said.extend(lines);
        for (what, count) in said.iter().filter_map(|line| line.split_once(' ')) {
            *(if what == "written" { &mut written } else { &mut autosaved }) = count.parse().unwrap();
        }

        match AutosavedSolve::list(&data_dir).first() {
            Some(solve) => {
                let game = solve.resume(&data_dir, &Job::default()).unwrap();
                assert_eq!(game.message, None);
                assert_has(&game.save.history, autosaved);
            }
            None => assert_eq!(autosaved, 0),
        }
        if written > 0 || data_dir.path("solve.twist").exists() {
            assert_has(
                &hypertwist_storage::files::open(&data_dir.path("solve.twist"), &Job::default())
                    .unwrap()
                    .history,
                written,
            );
        }
    }
    assert!(autosaved > 0 && written > 0);
}

#[test]
fn a_kill_at_200_instants_loses_nothing_confirmed() {
    match env::var_os(CHILD_HOME) {
        Some(data_dir) => save_until_killed(&DataDir::at(data_dir.as_ref())),
        None => {
            thread::scope(|scope| (0..4).for_each(|seed| _ = scope.spawn(move || kill_repeatedly(seed, 50))))
        }
    }
}

/// A limit on the size of files stops a write part-way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_gives_a_message_and_harms_nothing() {
    if let Some(data_dir) = env::var_os(CHILD_HOME) {
        let data_dir = DataDir::at(data_dir.as_ref());
        let mut game = open(&data_dir, source("2x2"));
        (0..2_000).for_each(|_| _ = take_step(&mut game));
        assert!(game.autosave.flush().unwrap_err().contains("cannot be saved"));
        assert!(game.save.write(&data_dir.path("solve.twist")).unwrap_err().contains("cannot be saved"));
        return println!("refused");
    }
    let (folder, data_dir) = data_dir();
    let mut game = open(&data_dir, source("2x2"));
    (0..10).for_each(|_| _ = take_step(&mut game));
    game.save.write(&data_dir.path("solve.twist")).unwrap();
    drop(game);

    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" \"$@\""]).arg(env::current_exe().unwrap());
    let output =
        as_child(&mut command, "a_full_disk_gives_a_message_and_harms_nothing", folder.path()).output();
    assert!(String::from_utf8_lossy(&output.as_ref().unwrap().stdout).contains("refused"), "{output:?}");

    let game = open(&data_dir, source("2x2"));
    assert_eq!(game.message, None);
    assert_has(&game.save.history, 10);
    assert_has(
        &hypertwist_storage::files::open(&data_dir.path("solve.twist"), &Job::default()).unwrap().history,
        10,
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
