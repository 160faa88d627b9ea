use std::time::Duration;

use hypertwist_puzzle::Job;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_storage::times::{Average, Penalty, Replay, Score, Solve, Statistics, parse_time};

use crate::solve;

fn of(typed: &str) -> Statistics {
    Statistics::of(&typed.split(' ').map(solve).collect::<Vec<_>>())
}

fn current(average: Average, typed: &str) -> String {
    of(typed).current(average).map_or("none".to_owned(), |score| score.to_string())
}

#[test]
fn two_dnfs_spoil_an_average_of_five() {
    assert_eq!(current(Average::Ao5, "9 DNF 10 DNF 11"), "DNF");
    assert_eq!(current(Average::Ao5, "9 DNF 10 12 11"), "11.00");
    assert_eq!(current(Average::Ao5, "8 9.5+2 DNF 10 10.01"), "10.50");
    assert_eq!(current(Average::Ao5, "9 10 11 12"), "none");
}

#[test]
fn the_mean_leaves_dnfs_out() {
    let statistics = of("10 12 DNF");
    assert_eq!((statistics.mean_ms(), statistics.count(), statistics.dnfs()), (Some(11_000.0), 3, 1));
    assert_eq!((statistics.current(Average::Mo3), statistics.best(Average::Mo3)), (Some(Score::Dnf), None));
    assert_eq!(statistics.worst(), Some(Score::Time(12_000)));
}

#[test]
fn singles_are_cut_and_averages_rounded() {
    assert_eq!(solve("10.009").to_string(), "10.00");
    assert_eq!(current(Average::Ao5, "9 10.009 10.01 10.01 11"), "10.01");
    assert_eq!(current(Average::Mo3, "10.009 10.009 10.009"), "10.00");
    assert_eq!(current(Average::Mo3, "10:00.9 10:01.9 10:01.9"), "10:01");
    assert_eq!(current(Average::Mo3, "59.99 1:00 1:00"), "1:00.00");
}

#[test]
fn an_average_of_a_hundred_drops_five_at_each_end() {
    let with = |dnfs: usize| ["DNF ".repeat(dnfs), "1 ".repeat(5), "20 ".repeat(95 - dnfs)].concat();
    assert_eq!([5, 6].map(|dnfs| current(Average::Ao100, with(dnfs).trim())), ["20.00", "DNF"]);
}

#[test]
fn typed_times_read_as_they_are_shown() {
    for text in [
        "0.07",
        "12.34",
        "1:02.50",
        "9:59.99",
        "10:00",
        "1:02:03",
        "23d 03:04:05",
        "11.50+",
        "DNF",
        "DNF(9.50)",
    ] {
        assert_eq!(solve(text).to_string(), text);
    }
    for (text, shown) in [
        (" 12,3 s", "12.30"),
        ("１：０２．５", "1:02.50"),
        ("9+2+2", "13.00+"),
        (".5", "0.50"),
        ("dnf", "DNF"),
    ] {
        assert_eq!(solve(text).to_string(), shown);
    }
    assert_eq!(solve("9+2+2").penalty, Penalty::PLUS_TWO.and(Penalty::PLUS_TWO));
    for text in ["", "0", "-3", "1:60", "1.2.3", "1:2:3:4", "1+", "1e3", "1.é", "99999999d 1", "R U"] {
        assert!(parse_time(text).unwrap_err().contains("is not a time"), "{text}");
    }
}

#[test]
fn a_replay_gives_back_its_twists_and_counts_no_rotations() {
    for (id, moves, turns) in [("3x3x3", "y R U2' M", 3), ("3^4", "IUR {1,3}RO", 2)] {
        let puzzle = PuzzleSource::find(id, &[]).unwrap().build(&Job::default()).unwrap();
        let times = (0..).map(|n| Duration::from_millis(131 * n));
        let twists: Vec<_> = puzzle.parse_moves(moves).unwrap().into_iter().zip(times).collect();
        let replay = Replay::new(&puzzle, twists.clone());
        assert_eq!(replay.twists(&puzzle).unwrap(), twists);
        let solve = Solve { replay: Some(replay), ..solve("0.5+2") };
        assert_eq!(solve.turns_per_second(), Some(f64::from(2 * turns)));
    }
}

#[test]
fn the_words_of_a_replay_share_one_limit() {
    let cube = PuzzleSource::find("3x3x3", &[]).unwrap().build(&Job::default()).unwrap();
    let replay = Replay { moves: "((R)1000)1000@5 ".repeat(1_000), turns: 1 };
    assert!(replay.twists(&cube).unwrap_err().message.contains("limit"));
}
