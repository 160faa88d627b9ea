//! The competition puzzles turn, and are scrambled, as their communities expect.

use glam::DVec4;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::{PiecePosition, Puzzle};

use crate::{after, puzzle};

/// The colours that a face shows after some moves, one for each run of them in reading order.
fn shown(puzzle: &Puzzle, moves: &str, face: &str) -> Vec<&'static str> {
    let face = puzzle.faces().iter().find(|other| other.name == face).unwrap();
    let state = after(puzzle, moves);
    let mut names: Vec<_> =
        state.colors()[face.slots.clone()].iter().map(|&id| puzzle.color(id).name).collect();
    names.dedup();
    names
}

/// A puzzle built as its mirror image has the same orders, so only colours can tell.
#[test]
fn turns_go_clockwise() {
    for (id, moves, face, expected) in [
        ("pyraminx", "U", "F", &["blue", "green"][..]),
        ("pyraminx", "D", "F", &["green", "red"]),
        ("pyraminx", "r", "F", &["green", "yellow"]),
        ("pyraminx", "F", "D", &["blue", "yellow"]),
        ("megaminx", "U", "F", &["red", "green"]),
        ("megaminx", "y", "R", &["blue"]),
        ("megaminx", "D++", "F", &["green", "yellow"]),
        ("megaminx", "R++", "B", &["red"]),
        ("fto", "U", "F", &["grey", "green"]),
        ("fto", "T", "R", &["white"]),
    ] {
        let mut found = shown(&puzzle(id), moves, face);
        found.truncate(expected.len());
        assert_eq!(found, expected, "{id}: {moves}");
    }
}

#[test]
fn a_megaminx_double_turn_is_one_face_on_at_halfway() {
    let minx = puzzle("megaminx");
    let normal = |name| minx.faces().iter().find(|face| face.name == name).unwrap().plane.normal;
    let twist = minx.parse_moves("D++").unwrap()[0];
    let halfway = minx.turn(twist.grip, f64::from(twist.amount) / 2.0);
    assert!((halfway * normal("F")).abs_diff_eq(normal("R"), 1e-9));
    for (index, piece) in minx.pieces().iter().enumerate() {
        let on_top = |&slot| minx.face(minx.sticker(slot).face).plane.normal.abs_diff_eq(DVec4::Y, 1e-9);
        assert_eq!(minx.turns_piece(twist, PiecePosition::new(index)), !piece.slots.iter().any(on_top));
    }
}

#[test]
fn twisted_megaminx_corners_are_not_solved() {
    let minx = puzzle("megaminx");
    let state = after(&minx, "(R' FR' R FR)2 U (R' FR' R FR)4 U'");
    assert!(!minx.is_solved(&state));
    assert_eq!(state.colors().iter().zip(minx.solved().colors()).filter(|(a, b)| a != b).count(), 6);
}

fn scramble(id: &str) -> Vec<String> {
    let puzzle = puzzle(id);
    Scrambler::new(3).scramble(&puzzle, None).unwrap().iter().map(|&twist| puzzle.print_move(twist)).collect()
}

#[test]
fn a_megaminx_scramble_is_seven_competition_lines() {
    let moves = scramble("megaminx");
    assert_eq!(moves.len(), 77);
    for line in moves.chunks(11) {
        assert_eq!(line.concat().replace(['+', '-', '\''], ""), "RDRDRDRDRDU");
        assert_eq!(line[9] == "D++", line[10] == "U");
    }
}

#[test]
fn a_pyraminx_scramble_turns_each_tip_once_at_the_end() {
    let letters = scramble("pyraminx").concat().replace('\'', "");
    let tips = letters.trim_start_matches(['U', 'L', 'R', 'B']);
    assert!(!tips.is_empty() && tips.chars().map(|tip| "ulrb".find(tip).unwrap()).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_smallest_simplex_is_never_scrambled_to_solved() {
    let (simplex, mut scrambler) = (puzzle("simplex-2"), Scrambler::new(2));
    for _ in 0..10_000 {
        let twists = scrambler.scramble(&simplex, None).unwrap();
        assert!(!simplex.is_solved(&simplex.after(&simplex.solved(), twists)));
    }
}
