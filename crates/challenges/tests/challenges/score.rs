use hypertwist_challenges::{count_moves, stars};

use crate::{moves, puzzle};

#[test]
fn turns_of_the_same_layers_merge() {
    let cases: [(&str, &[(&str, usize)]); 4] = [
        (
            "3x3",
            &[("R R", 1), ("R R'", 0), ("R U U' R", 1), ("R L R", 3), ("M M", 2), ("x y", 0), ("2L 2R", 0)],
        ),
        ("3x3", &[("R y F", 1), ("R y R", 2), ("R y F'", 0), ("R y x U'", 0)]),
        ("3^4", &[("IU IR", 1), ("IU IU'", 0), ("IU RO", 2), ("{2}RO", 1), ("RO {2}RO", 2)]),
        ("one-cube-3", &[("U U U", 1), ("U5 U7", 0), ("U R", 2), ("U y U", 1)]),
    ];
    for (id, counts) in cases {
        let puzzle = puzzle(id);
        for &(text, count) in counts {
            assert_eq!(count_moves(&puzzle, &moves(&puzzle, text)), count, "{id}: {text}");
        }
    }
}

#[test]
fn stars_fall_with_moves_and_hints_but_never_to_none() {
    assert_eq!([2, 3, 4, 8, 9, usize::MAX].map(|moves| stars(3, moves, 0)), [3, 3, 2, 2, 1, 1]);
    assert_eq!([1, 2, 3, usize::MAX].map(|hints| stars(3, 3, hints)), [2, 1, 1, 1]);
}
