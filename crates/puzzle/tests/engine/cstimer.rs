//! Moves under csTimer's names.

use hypertwist_puzzle::{Layers, Twist};

use crate::{after, from_fields, puzzle};

#[test]
fn its_names_become_ours_and_back() {
    for (id, theirs, ours) in [
        ("megaminx", "DR@0 DBL2'@5 // DR\n(DL U)2 R++ [r']@9", "FR@0 DL2'@5 // DR\n(FL U)2 R++ Rv'@9"),
        ("gigaminx", "dr dbr2", "FRw DRw2"),
        ("pyraminx-crystal", "DL DBR", "FL DR"),
        ("pyraminx", "[u] [b'] r", "y Bv' r"),
        ("fto", "[R] Rw T", "Rv Rw T"),
        ("skewb", "l r' x", "UL UR' x"),
        ("dino", "F b'", "UFR DBL'"),
    ] {
        let puzzle = puzzle(id);
        assert_eq!(puzzle.moves_from_cstimer(theirs), ours);
        assert_eq!(puzzle.moves_for_cstimer(ours), theirs);
    }
}

#[test]
fn a_number_on_its_cubes_is_a_depth() {
    let cube = puzzle("7x7");
    assert_eq!(cube.moves_from_cstimer("2R 3U' F²2 D&sup3;' 2-2Rw L2"), "Rw 3Uw' Fw2 3Dw' 2-2Rw L2");
    assert_eq!(cube.moves_for_cstimer("2R M2' Lv {1,3}U@7"), "2-2Rw 4-4Lw2 x' U@7 3-3Uw@7");
}

#[test]
fn plain_text_is_cstimers_only_by_a_name_that_shows_it() {
    let minx = puzzle("megaminx");
    let read = |text| minx.print_moves(&minx.parse_moves(text).unwrap());
    assert_eq!(read("DR DL'\nDBL2"), "FR FL' DL2");
    assert_eq!(read("DR DL' R+ // DBL"), "DR DL' DRw");
}

#[test]
fn every_twist_comes_back_from_cstimers_names() {
    for id in [
        "2x2",
        "3x3",
        "5x5",
        "3x3x4",
        "megaminx",
        "gigaminx",
        "pyraminx",
        "master-pyraminx",
        "skewb",
        "fto",
        "dino",
    ] {
        let puzzle = puzzle(id);
        for axis in puzzle.axes() {
            let sets = (1..1 << axis.layer_count()).map(Layers::from_bits);
            for (layers, amount) in sets.flat_map(|layers| [-2, -1, 1, 2, 3].map(|amount| (layers, amount))) {
                let ours = puzzle.print_move(Twist { grip: axis.grips[0], layers, amount });
                let back = puzzle.moves_from_cstimer(&puzzle.moves_for_cstimer(&ours));
                assert_eq!(after(&puzzle, &back), after(&puzzle, &ours), "{id}: {ours} became {back}");
            }
        }
    }
}

#[test]
fn a_wrong_entry_is_pointed_at() {
    for (entry, cause) in [(r#""Q": "R U""#, "exactly one move"), (r#""[u]": "x""#, "another rotation")] {
        let fields = format!(
            "shape: Regular([4, 3]), cuts: [(axes: Faces, at: [0])], notation: (cstimer: {{\n{entry}}})"
        );
        let error = from_fields(&fields).unwrap_err();
        assert!(error.contains("line 3, column 1") && error.contains(cause), "{error}");
    }
}
