//! Reading Hyperspeedcube's logs.

use std::time::Duration;

use hypertwist_storage::Save;

use crate::{is_solved, parse, read, refusal, scramble, try_read, twists};

const REPLAY: &str = include_str!("../samples/replay.hsc");
const KDL_1: &str = include_str!("../samples/kdl-1.hsc");
const YAML: &str = include_str!("../samples/yaml.hsc");

fn millis(save: &Save) -> Vec<u128> {
    save.history.attempt().twists.iter().map(|(_, time)| time.as_millis()).collect()
}

#[test]
fn a_replay_honours_undo_and_counts_no_time_between_sessions() {
    let save = read(REPLAY);
    assert_eq!((scramble(&save), twists(&save)), (parse(&save, "Rw 2U' F2"), parse(&save, "F2 2U Rw'")));
    assert_eq!(millis(&save), [2000, 2500, 5000]);
    assert!(is_solved(&save) && save.history.has_branches() && !save.history.progress().may_set_record());
}

#[test]
fn layers_that_the_puzzle_lacks_do_not_turn() {
    for (logged, made) in
        [("4R U 9F2'", "U"), ("{3-4}R {1,5}U' {4-6,9}F {}B", "3R U'"), ("(4R U) (4L 4D) 5Rw", "U 3Rw")]
    {
        let save = read(&REPLAY.replace("\"{1-2}R'\"", &format!("\"{logged}\"")));
        assert_eq!(twists(&save), parse(&save, &format!("F2 2U {made}")), "{logged}");
    }
    let save = read(&KDL_1.replace("IDBL", "4IR IDBL {4-5}UF"));
    assert_eq!(twists(&save), twists(&read(KDL_1)));
}

#[test]
fn a_twist_of_no_effect_takes_an_undo_and_ends_what_can_be_redone() {
    for (events, made) in [
        ("twists \"R 4U\"; undo", "F2 2U R"),
        ("twists \"R 4U\"; undo; undo; redo; redo; undo", "F2 2U R"),
        ("twists R; undo; twists \"4U\"; redo", "F2 2U"),
    ] {
        let save = read(&REPLAY.replace("twists \"{1-2}R'\"", events));
        assert_eq!(twists(&save), parse(&save, made), "{events}");
    }
}

#[test]
fn twists_without_times_are_spread_over_the_solve() {
    for text in [KDL_1.to_owned(), KDL_1.replace("version 2", "version 3").replace("cube:3", "cube(3)")] {
        let save = read(&text);
        assert_eq!((save.source.id(), millis(&save)), ("3x3x3x3".to_owned(), vec![3000, 6000, 9000]));
        assert_eq!(save.history.progress().elapsed(Duration::MAX), Some(Duration::from_secs(6)));
    }
}

#[test]
fn comments_and_continued_lines_are_kdls() {
    let noted = REPLAY
        .replace("twists F2", "/* a \" */ twists /* { */ \\\n F2 // \" }\n/-twists R\n/-log { twists R; }")
        .replace("replay #true", "note \"a \\\" }\"");
    assert!(read(&noted).history.entries().eq(read(REPLAY).history.entries()));
}

#[test]
fn several_solves_follow_one_another() {
    let solve = KDL_1.strip_prefix("version 2").unwrap();
    let mut save = read(&format!("{KDL_1}{}", solve.replace("RI\"", "\"")));
    assert!(!is_solved(&save));
    save.history.seek(4);
    assert!(is_solved(&save));
    assert!(
        refusal(&format!("{KDL_1}{}", solve.replace(":3", ":4")))
            .contains("of another puzzle than the first")
    );
}

#[test]
fn version_1_numbers_its_scramble_and_names_its_twists() {
    let save = read(YAML);
    assert_eq!(scramble(&save), parse(&save, "LO {1-2}ODBL {3}FIL IU2 DI"));
    assert_eq!(twists(&save), parse(&save, "xy2 {2}LO {2}UFO"));

    let cube = "version: 1\npuzzle:\n  Rubiks3D:\n    layer_count: 4\nscramble: 0,0,1 5,1,6 3,3,8\ntwists: r' M 3Rw2 x\n";
    let save = read(cube);
    assert_eq!(scramble(&save), parse(&save, "R {2-3}B' 4D2'"));
    assert_eq!(twists(&save), parse(&save, "2R' {2-3}L 3Rw2 x"));
}

#[test]
fn a_mistake_gets_its_place_and_cause() {
    for (text, expected) in [
        (REPLAY.replace("(L D) B", "(L D) 4Q"), "line 19, column 23: `4Q` is not a move"),
        (
            REPLAY.replace("(L D) B", "(L D) 0B"),
            "line 19, column 23: `0B` turns a layer that the puzzle lacks",
        ),
        (KDL_1.replace("IDBL", "IDUL"), "line 9, column 23: `IDUL`"),
        (
            KDL_1.replace("ft_hypercube:3", "megaminx"),
            "line 3, column 16: Hypertwist reads logs of `ft_cube`",
        ),
        (REPLAY.replace("ft_cube:3", "ft_cube:1"), "line 6, column 15: N×N×N takes n from 2 to 33, not 1"),
        (REPLAY.replace("version 2", "version 4"), "line 2, column 1: Hypertwist reads versions 1 to 3"),
        (REPLAY.replace("layers=2", "layers=2=2"), "line 17"),
        (KDL_1.replace("scramble \"full\"", "other"), "line 2, column 1: this `solve` has no `scramble`"),
        (REPLAY.replace("log {", &"log {".repeat(10_000)), "nested deeper than the limit"),
        (format!("{REPLAY}{}", "} ) =\n".repeat(20_000)), "line 30, column 1: this `}` closes no bracket"),
        (format!("{REPLAY}{}", ") = ".repeat(20_000)), "line 30, column 1: this is not valid KDL"),
        (format!("{REPLAY}a {} */", "/* ".repeat(20_000)), "line 30, column 1: comments are nested deeper"),
        (REPLAY.replace("twists F2", "twists \"F2"), "line 16"),
        (KDL_1.replace("solved true", "true"), "line 4, column 5: this is not valid KDL"),
        (KDL_1.replace("solved true", "(a)null é"), "this is not valid KDL"),
        (REPLAY.replace("(L D) B", &"(((R)2000)1000)0 ".repeat(500)), "past the limit of 5000000"),
        (
            REPLAY.replace("\"(L D) B\"", &format!("\"(R)9999\"\n{}", "undo\nredo\n".repeat(600))),
            "undoes more moves than the limit",
        ),
        (YAML.replace("4,17,4", "4,17,8"), "line 12, column 16: the 3×3×3×3 has no twist `4,17,8`"),
        (YAML.replace("{2}UFO", "{2}UFQ"), "line 16, column 3: `{2}UFQ`"),
        (YAML.replace("Rubiks4D", "Megaminx"), "not `Megaminx`"),
        (YAML[..YAML.find("7,8,1").unwrap()].to_owned(), "line 12, column 22: the file is cut short"),
    ] {
        assert!(refusal(&text).contains(expected), "{}", refusal(&text));
    }
}

#[test]
fn a_log_cut_anywhere_is_refused() {
    for text in [REPLAY, KDL_1] {
        let end = text.rfind('}').unwrap();
        assert!((0..=end).step_by(7).all(|length| try_read(&text[..length]).is_err()));
        for length in (text.find("log {").unwrap()..=end).step_by(7) {
            assert!(
                refusal(&text[..length]).contains("the file is cut short"),
                "{}",
                refusal(&text[..length])
            );
        }
    }
}

#[test]
fn a_log_reads_after_a_word_processor() {
    for text in [REPLAY, KDL_1, YAML] {
        let edited = format!("\n{}", text.replace("=\"", "=“").replace("Z\"", "Z”").replace('\n', " \n\n"));
        let edited = edited.replace('\'', "’").replace("  ", "\u{a0} ");
        assert!(read(&edited).history.entries().eq(read(text).history.entries()));
    }
}
