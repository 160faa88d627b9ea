//! Moves as people type and paste them.

use crate::{after, from_fields, puzzle};

#[track_caller]
fn reads_as(id: &str, cases: &[(&str, &str)]) {
    let puzzle = puzzle(id);
    for (typed, plain) in cases {
        let twists = puzzle.parse_moves(typed).unwrap_or_else(|error| panic!("{typed}: {error}"));
        assert_eq!(puzzle.print_moves(&twists), *plain, "{typed}");
    }
}

#[test]
fn brackets_expand() {
    reads_as(
        "3x3",
        &[
            ("[R,U][F,D]", "R U R' U' F D F' D'"),
            ("[F: [R, U]]'", "F U R U' R' F'"),
            ("((R U)2 F)'", "F' U' R' U' R'"),
            ("(R\nU)0 F ()99999999999", "F"),
            ("(R U)*2 (F) x 2 (D) × 2", "R U R U F F D D"),
            ("(R U) x2", "R U x2"),
            ("(R) x 2Uw", "R x Uw"),
        ],
    );
}

#[test]
fn pasted_text_reads_like_clean_text() {
    reads_as(
        "3x3",
        &[
            ("F R’ U’ // it’s fine (really", "F R' U'"),
            ("R′ F‘ U` D´ Lʼ U'2 R2' X2", "R' F' U' D' L' U2' R2' x2"),
            ("\u{feff}R\u{a0}U\u{200b}'\tF\u{3000}D\r\nL // a\rB", "R U' F D L B"),
            ("（Ｒ　Ｕ２）＇", "U2' R'"),
            ("RUR'U'Rw2x'M2UD'//pair", "R U R' U' Rw2 x' M2 U D'"),
            ("y@0 R/*0*/ 2-2Rw'@131", "y R 2R'"),
            ("↑R U·R'...F↓D . L", "R U R' F D L"),
        ],
    );
}

#[test]
fn other_ways_to_write_a_move() {
    reads_as(
        "3x3",
        &[
            ("Ri Uwi F2i xi RiUi", "R' Uw' F2' x' R' U'"),
            ("[r] [U'] [ f2 ] [d] [l]' [[u]: R]", "x y' z2 y' x y R y'"),
            ("[D'/R U R']", "D' R U R' D2' R U' R' D'"),
            ("[R U/F]", "R U F R U R U F' R U"),
        ],
    );
    reads_as("pentultimate", &[("[f]", "Fv")]);
    reads_as("fto", &[("[BR'] [T]", "BRv' T")]);
    reads_as("megaminx", &[("-+ ++ U\n--", "R-- D++ R++ D++ U R-- D--")]);
    reads_as("gigaminx", &[("R-- d+", "4DRw2' 3Dw")]);
    reads_as("dino", &[("R f'", "UBR DFR'")]);
}

#[test]
fn list_numbers_and_move_counts_move_nothing() {
    reads_as(
        "3x3",
        &[
            ("1. R\n 2) U\n3:F\n#4 D\n5\tL\nNo.6 B\nScramble 7: S", "R U F D L B S"),
            ("R (18f*) U (7 STM, 9 qtm) F (3-1/5) D(12 moves) (4)", "R U F D"),
            ("F\nR U (2f) // two face turns", "F R U"),
            ("R (2f) U (2F) (2f)2", "R Fw U S Fw Fw"),
        ],
    );
}

#[test]
fn a_cell_turns_by_x_y_and_z() {
    reads_as("3^4", &[("Ix Iy' Iz2 Ox Rx Lx Ry {1-2}Uy", "IR IU' IF2 OL RO LI RU {1-2}UO")]);
    let cube = puzzle("3^4");
    for cell in ["I", "O", "R", "L", "U", "D", "F", "B", "M", "P"] {
        for rotations in [["z", "x2"], ["x", "y"], ["y'", "z"], ["x", "x'"]] {
            let together = format!("{cell}{}", rotations.concat());
            assert_eq!(cube.parse_moves(&together).unwrap().len(), 1);
            let apart = rotations.map(|rotation| format!("{cell}{rotation} ")).concat();
            assert_eq!(after(&cube, &format!("UO FR {together}")), after(&cube, &format!("UO FR {apart}")));
        }
    }
}

#[test]
fn layers_follow_sign() {
    reads_as(
        "6x6",
        &[
            ("x3Uw", "x3 Uw"),
            ("x 3Uw", "x 3Uw"),
            ("r 3r 2-3r 2R m 6Rw {1,3}F", "Rw 3Rw 2-3Rw 2R m Rv {1,3}F"),
        ],
    );
    let cube = puzzle("3x3");
    for (one, other) in [("r", "R M'"), ("M", "L' R x'"), ("E", "U D' y'"), ("S", "F' B z"), ("3Rw", "x")] {
        assert_eq!(after(&cube, one), after(&cube, other), "{one}");
    }
}

#[test]
fn a_two_letter_name_is_one_move_when_it_stands_alone() {
    reads_as("skewb", &[("UR' RU (UL)2 RLB'", "UR' R U UL UL R L B'")]);
}

#[test]
fn hypercube_names() {
    reads_as(
        "3^4",
        &[("R 2RO' IRU IRFU {1-2}RO2 {1,3}RO MO xy2", "RO {2}RO' IUR IUFR {1-2}RO2 {1,3}RO {2}LO xy2")],
    );
    reads_as("5^4", &[("2-4R {2..-2}R P\u{200b}R", "{2-4}RO {2-4}RO {2-4}OR")]);
    let cube = puzzle("3^4");
    for (one, other) in [("RI", "RO'"), ("xy", "{1-3}OF"), ("yx", "xy'"), ("IUFR2", "IDBL"), ("IUR", "IUR'")]
    {
        assert_eq!(after(&cube, &format!("UO FR {one}")), after(&cube, &format!("UO FR {other}")), "{one}");
    }
    // Like a 3D R, both take F to U.
    for name in ["RO", "IR"] {
        let turn = cube.turn(cube.parse_moves(name).unwrap()[0].grip, 1.0);
        assert!(turn.z_axis.y > 0.999, "{name}");
    }
}

#[test]
fn an_error_points_at_its_token() {
    let nested = format!("{}R{}", "(".repeat(20_000), ")".repeat(20_000));
    let discarded = "((R U)2000000)0 ".repeat(1000);
    for (id, text, token, cause) in [
        ("3x3", "F R 2' D", "2'", "belongs to no move"),
        ("3x3", "U 5R", "5R", "layers 1 to 3"),
        ("3x3", "U 0R", "0R", "layers 1 to 3"),
        ("3x3", "R’ Qw2 U", "Qw2", "not a move"),
        ("3x3", "R ' U", "'", "a prime follows"),
        ("3x3", "F (R U", "(", "never closed"),
        ("3x3", "(R U]", "]", "`)` should close"),
        ("3x3", "R U)", ")", "closes no bracket"),
        ("3x3", "[R U]", "[R U", "comma or a colon"),
        ("3x3", "R, U", ",", "square brackets"),
        ("3x3", "R /* U", "/", "never closed"),
        ("3x3", "2M", "2M", "no layer number"),
        ("3x3", "R99999999999999999999999", "R99999999999999999999999", "limit"),
        ("3x3", "F (R U)999999999", "(R U)999999999", "moves past the limit of 5000000"),
        ("3x3", &discarded, "(R U)2000000", "moves past the limit of 5000000"),
        ("3x3", &nested, "(", "nested deeper"),
        ("3x3", "R 1. U", "1", "belongs to no move"),
        ("3x3", "4.20 R", "4", "belongs to no move"),
        ("3x3", "R (5R)", "5R", "layers 1 to 3"),
        ("3x3", "[M]", "[M", "comma or a colon"),
        ("3x3", "R ^(U)", "^", "NISS"),
        ("megaminx", "R+++-", "+", "not a move"),
        ("dino", "FR", "FR", "two ways"),
        ("4x4", "R M", "M", "middle layer"),
        ("skewb", "R r", "r", "not a move"),
        ("skewb", "F RUR'", "UR'", "two ways"),
        ("megaminx", "BRU", "BRU", "two ways"),
        ("3^4", "RO RL", "RL", "not a move"),
        ("3^4", "{1,}RO", "{1,", "set of layers"),
    ] {
        let error = puzzle(id).parse_moves(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], token, "{error}");
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn aliases_read_and_print() {
    let fields =
        r#"shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 3)], notation: (aliases: {"R++": "Rw2"})"#;
    let cube = from_fields(fields).unwrap();
    assert_eq!(cube.print_moves(&cube.parse_moves("R++U Rw2' R++2").unwrap()), "R++ U R++' Rw4");
}

#[test]
fn a_side_that_only_half_turns_is_written_with_a_2() {
    let fields = "shape: Product([Regular([]), Scaled(1.5, Regular([])), Regular([])]), cuts: [(axes: Faces, at: [0])]";
    let cuboid = from_fields(fields).unwrap();
    assert_eq!(cuboid.print_moves(cuboid.basic_twists()), "U U2 U' R2 F2");
    assert!(!cuboid.is_solved(&after(&cuboid, "R2")));
    assert!(cuboid.parse_moves("R").unwrap_err().message.contains("only half turns"));
}

#[test]
fn colour_letters_may_follow_another_scheme() {
    for id in ["2x2", "3x3", "4x4"] {
        let cube = puzzle(id);
        let state = after(&cube, "R U2 F' x");
        // The usual scheme, the Japanese one, and the usual one's mirror image.
        for scheme in ["WRGYOB", "WRGBOY", "WOGYRB"] {
            let letter = |face| scheme.as_bytes()["URFDLB".find(face).unwrap()] as char;
            let read = cube
                .parse_state_in_any_scheme(&cube.print_state(&state).chars().map(letter).collect::<String>())
                .unwrap();
            let undone = cube.after(&read, cube.parse_moves("x' F U2 R'").unwrap());
            let is_home = |rotation| cube.rotated(&undone, rotation) == cube.solved();
            assert!(cube.symmetries().iter().any(is_home), "{id} in {scheme}");
            assert!(scheme != "WRGYOB" || read == state);
        }
    }
}

#[test]
fn a_state_reads_in_any_case_and_spacing() {
    let cube = puzzle("2x2");
    assert_eq!(cube.parse_state("\u{feff}uuuu rrrr\nFFFF,dddd\tllll bbbb\r\n"), Ok(cube.solved()));
    assert_eq!(
        cube.parse_state("UUU").unwrap_err().to_string(),
        "the state has 3 stickers, but the puzzle has 24"
    );
    assert_eq!(cube.parse_state("wwww RRRR gggg\nyyyy oooo BBBB"), Ok(cube.solved()));
    assert_eq!(
        cube.parse_state("WWWU RRRR GGGG YYYY OOOO BBBB").unwrap_err().to_string(),
        "sticker 4 of the state is `U`, which is none of the puzzle's colours (W R G Y O B)"
    );
    assert!(cube.parse_state("UUX").unwrap_err().to_string().starts_with("sticker 3 of the state is `X`"));
}
