//! Reading MagicCube4D's logs.

use std::fs;

use glam::Vec4;
use hypertwist_puzzle::Job;
use hypertwist_storage::files::{self, FileError};

use crate::{STRAIGHT_VIEW, is_solved, log, parse, read, refusal, scramble, try_read, twists};

const SOLVE: &str = "133,-1,1 23,-1,2 m| m[ 23,1,2 133,1,1 m]";

#[test]
fn hypercube_grips_are_our_twists() {
    let save = read(&log("{4,3,3} 3", "133,-1,1 23,1,0 7,-1,2 19,1,5 24,-2,3 133,-1,-1 133,-1,9"));
    assert_eq!(twists(&save), parse(&save, "RO IR' {2}IUFR {1,3}IUF' {1-2}IU2 {1-3}RO RO"));
}

#[test]
fn a_move_that_changes_nothing_is_left_out() {
    // Grip 0 is a corner of a prism, which cannot turn about it; the puzzle has no fourth layer.
    assert_eq!(read(&log("{5}x{4} 3", "0,1,1 25,1,8 25,0,1")).history.end(), 0);
}

/// The figures are what MagicCube4D 4.3.343 makes of the same logs.
#[test]
fn every_grip_of_every_family_turns_as_in_magiccube4d() {
    let families: [(&str, &str, &[(usize, usize)], [usize; 2]); 9] = [
        ("{3,3,3} 4", "simplex-4", &[(5, 15)], [1400, 13106]),
        ("{4,3,3} 4", "4x4x4x4", &[(8, 27)], [4466, 41678]),
        ("{3}x{3} 3", "duoprism-3-3-3", &[(6, 21)], [1620, 17784]),
        ("{5}x{4} 3", "duoprism-5-4-3", &[(5, 27), (4, 33)], [1939, 15405]),
        ("{4}x{5} 3", "duoprism-4-5-3", &[(4, 33), (5, 27)], [1985, 16737]),
        ("{4}x{4} 3", "duoprism-4-4-3", &[(8, 27)], [886, 4032]),
        ("{6}x{7} 2", "duoprism-6-7-2", &[(6, 45), (7, 39)], [1884, 11648]),
        ("{5,3}x{} 3", "dodecahedral-prism-3", &[(12, 33), (2, 63)], [5396, 131_808]),
        ("{5,3,3} 3", "120-cell-3", &[(120, 63)], [11514, 21558]),
    ];
    for (symbol, id, cells, sums_of_squares_and_cubes) in families {
        let (mut first, mut grips) = (0, Vec::new());
        for count in cells.iter().flat_map(|&(cells, grips)| vec![grips; cells]) {
            // A cell's last grip is its middle.
            grips.extend(first..first + count - 1);
            first += count;
        }
        let write = |grip: usize| {
            let direction = if grip.is_multiple_of(3) { -1 } else { 1 };
            format!("{grip},{direction},{} ", if grip.is_multiple_of(5) { 2 } else { 1 })
        };
        let moves: String = (0..grips.len()).map(|index| write(grips[index * 101 % grips.len()])).collect();
        let history = read(&log(symbol, &moves)).history;
        let counts = history.puzzle().face_counts(history.state()).concat();
        let sums = [2, 3].map(|power| counts.iter().map(|count| count.pow(power)).sum::<usize>());
        assert_eq!((history.puzzle().id(), sums), (id, sums_of_squares_and_cubes));
    }
}

#[test]
fn marks_become_the_scramble_and_macros() {
    let mut save = read(&log("{4,3,3} 3.0", SOLVE));
    assert_eq!(scramble(&save), parse(&save, "RO {2}IR"));
    let progress = save.history.progress();
    assert!(is_solved(&save) && progress.finished.is_some() && !progress.may_set_record());
    assert_eq!(save.history.undo().len(), 2);
}

#[test]
fn odd_marks_lose_no_move() {
    let save = read(&log("{4,3,3} 3", "m] 20,1,1 mS m[ 21,1,1 c m[ 22,1,1 23,1,1 m] mq m[ 24,1,1"));
    let grouped: Vec<bool> = save.history.entries().map(|entry| entry.group.is_some()).collect();
    assert_eq!(grouped, [false, false, true, true, false]);
    let names: Vec<&str> = save.history.bookmarks().iter().map(|bookmark| &*bookmark.name).collect();
    assert_eq!(names, ["Set-up moves", "MagicCube4D mark q"]);
}

#[test]
fn the_view_shows_each_direction_where_its_row_says() {
    let with_view = |rows| read(&log("{4,3,3} 2", "").replace(STRAIGHT_VIEW, rows)).view;
    let camera = with_view("0 0 0 -1.0\n0 0.6 0.8 0\n0 -0.8 0.6 -2.9E-9\n1 0 0 0").unwrap();
    assert!((camera.rotor.matrix() * Vec4::X).abs_diff_eq(Vec4::NEG_W, 1e-5));
    let up = camera.orbit * (camera.rotor.matrix() * Vec4::Y).truncate();
    assert!(up.abs_diff_eq([0.0, 0.6, 0.8].into(), 1e-5));
    assert!(
        camera.rotor.matrix().to_cols_array().iter().all(|x| (x - x.round()).abs() < 1e-5),
        "it is square"
    );

    for no_rotation in ["0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 NaN", "-1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1"] {
        assert_eq!(with_view(no_rotation), None);
    }
}

/// The 2×2×2×2 after the inner cell's twist about the front, which is `022` in versions 1 and 2.
const AFTER_ONE_TWIST: &str =
    "00000000\n11111111\n22332233\n35353535\n24242424\n44554455\n66666666\n77777777";

#[test]
fn old_versions_replay_to_the_colours_that_they_hold() {
    let expected = read(&log("{4,3,3} 2", "25,1,1 m|"));
    for header in ["MagicCube4D 1 1 1", "MagicCube4D 2 1 0 2"] {
        let save = read(&format!("{header}\n{AFTER_ONE_TWIST}\n022 m|.\n"));
        assert_eq!((save.history.state(), scramble(&save)), (expected.history.state(), scramble(&expected)));
    }
    let save = read("MagicCube4D 2 0 0 4\n014:2 04 410:-1.");
    assert_eq!(twists(&save), twists(&read(&log("{4,3,3} 4", "23,1,2 20,1,1 130,1,-1"))));
}

#[test]
fn old_colours_that_the_moves_do_not_explain_are_kept() {
    let expected = read(&log("{4,3,3} 2", "25,1,1"));
    for (moves, count) in [("", 0), ("414 616", 2)] {
        let save = read(&format!("MagicCube4D 2 0 0 2\n{AFTER_ONE_TWIST}\n{moves}.\n"));
        assert_eq!((save.history.state(), twists(&save).len()), (expected.history.state(), count));
    }
}

#[test]
fn a_mistake_gets_its_place_and_cause() {
    let hypercube = |moves| log("{4,3,3} 3", moves);
    for (text, expected) in [
        (
            hypercube("20,1,1\n  216,1,1"),
            "line 8, column 3: the 3×3×3×3 has no grip 216; its grips are 0 to 215",
        ),
        (hypercube("26,1,1"), "line 7, column 1: grip 26 is the middle of a cell"),
        (hypercube("20,1,1 R2 20,1,1"), "line 7, column 8: `R2` is not a move"),
        (hypercube("20,1 20,1,1"), "line 7, column 1: `20,1` is not a move"),
        (
            hypercube("99999999999999999999,1,1"),
            "line 7, column 1: `99999999999999999999,1,1.` is not a move",
        ),
        (hypercube("20,1,1").replace("*\n", ""), "line 5, column 8: a `*` must stand"),
        (hypercube("").replace("1 0 0 0", "1 0 x 0"), "line 2, column 5: `x` stands where a number"),
        (hypercube("").replace("4D 3", "4D 4"), "line 1, column 13: Hypertwist reads versions 1 to 3"),
        (log("{4,3,3}", ""), "the first line has 5 fields, and version 3 needs 6"),
        (log("{3,4,3} 3", ""), "line 1, column 19: Hypertwist has no puzzle `{3,4,3}`"),
        (log("{4,3,3} 2.5", ""), "line 1, column 27: the length must be a whole number"),
        (log("{4,3,3} 1", ""), "length 1 has no cuts"),
        (log("{4,3,3} 10", ""), "line 1, column 19: N×N×N×N takes n from 2 to 9, not 10"),
        (
            "MagicCube4D 2 0 0 3\n04 827 04.".to_owned(),
            "line 2, column 4: `827` is not a move of this version",
        ),
        (
            format!("MagicCube4D 2 0 0 3\n{AFTER_ONE_TWIST}\n."),
            "line 2, column 1: `00000000` is not a cell's 27",
        ),
        ("414:5 414:5 622:5.".to_owned(), "put `MagicCube4D 2 0 0 N` above them"),
    ] {
        assert!(refusal(&text).contains(expected), "{}", refusal(&text));
    }
}

#[test]
fn a_log_cut_anywhere_is_refused() {
    let old = format!("MagicCube4D 1 1 1\n{AFTER_ONE_TWIST}\n022 m| 414:2.");
    for text in [log("{4,3,3} 2", SOLVE), old] {
        let end = text.rfind('.').unwrap();
        assert!((0..=end).all(|length| try_read(&text[..length]).is_err()));
        for length in text.find("m|").unwrap() - 3..=end {
            assert!(
                refusal(&text[..length]).contains("the file is cut short"),
                "{}",
                refusal(&text[..length])
            );
        }
    }
}

#[test]
fn a_log_reads_as_editors_save_it() {
    let clean = log("{4,3,3} 3", SOLVE);
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        format!("\n\n{}", clean.replace(' ', " \t").replace('\n', " \n\n")),
        clean.replace(' ', "\u{a0}").replace('-', "−").replace("m|", "\u{200b}m|"),
        clean.replace('*', "Мой рекорд\n*") + "Solved on a train, 2 hours",
    ];
    let folder = tempfile::tempdir().unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let path = folder.path().join("solve.txt");
        fs::write(&path, bytes).unwrap();
        let save = files::open(&path, &Job::default()).unwrap();
        assert!(save.history.steps().eq(read(&clean).history.steps()));
    }
}

#[test]
fn a_cancelled_job_opens_nothing() {
    let job = Job::default();
    job.cancel();
    let opened = files::from_text(&log("{4,3,3} 3", SOLVE), "file".as_ref(), &job);
    assert!(matches!(opened, Err(FileError::Cancelled(_))));
}
