use hypertwist_puzzle::{Metric, StickerPosition};
use hypertwist_solve::Impossible;

use super::*;

fn refusal(puzzle: &Puzzle, swaps: &[(StickerPosition, StickerPosition)]) -> Impossible {
    let mut colors = puzzle.solved().colors().to_vec();
    swaps.iter().for_each(|(a, b)| colors.swap(a.index(), b.index()));
    match solve(puzzle, &Request::new(State::from_colors(colors))) {
        Err(SolveError::Impossible(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn any_state_held_any_way_is_solved_within_the_puzzles_diameter() {
    for (id, diameter) in [("pyraminx", 15), ("skewb", 11), ("dino", 10), ("2x2x3", 14)] {
        let puzzle = puzzle(id);
        proptest!(seeded(8), |(picks in picks(80), rotation: Index)| {
            let state = puzzle.rotated(&picked_state(&puzzle, &picks), rotation.get(puzzle.symmetries()));
            let solution = solve(&puzzle, &Request::new(state)).unwrap();
            prop_assert!(solution.optimal && solution.length(&puzzle, Metric::Htm) <= diameter);
        });
    }
}

#[test]
fn each_turned_tip_costs_one_move_and_counts_against_a_limit() {
    let pyraminx = puzzle("pyraminx");
    for (moves, length) in [("u", 1), ("u l' r b", 4), ("u R u' L", 2), ("U u' R b", 4)] {
        let request = Request::new(scrambled(&pyraminx, moves));
        assert_eq!(solve(&pyraminx, &request).unwrap().twists().count(), length, "{moves}");
        let max_moves = length - 1;
        let limited = Request { max_moves: Some(max_moves), ..request };
        assert_eq!(solve(&pyraminx, &limited), Err(SolveError::NoneShortEnough { max_moves }));
    }
}

#[test]
fn the_dino_is_solved_to_its_mirrored_colours_when_those_are_nearer() {
    let dino = puzzle("dino");
    let text = dino.print_state(&dino.solved()).replace('R', "?").replace('L', "R").replace('?', "L");
    let state = dino.after(&dino.parse_state(&text).unwrap(), [dino.basic_twists()[0]]);
    assert_eq!(solve(&dino, &Request::new(state)).unwrap().twists().count(), 1);
}

#[test]
fn a_flipped_edge_or_a_mirrored_corner_is_refused() {
    for (id, stickers) in [("pyraminx", 2), ("pyraminx", 3), ("dino", 2), ("skewb", 3)] {
        let puzzle = puzzle(id);
        let slots = &puzzle.pieces().iter().find(|piece| piece.slots.len() == stickers).unwrap().slots;
        assert_eq!(refusal(&puzzle, &[(slots[0], slots[1])]), Impossible::Misassembled, "{id}");
    }
}

#[test]
fn a_piece_that_does_not_exist_is_named() {
    let skewb = puzzle("skewb");
    let corner = &skewb.pieces().iter().find(|piece| piece.slots.len() == 3).unwrap().slots;
    let face = |slot| skewb.sticker(slot).face;
    let is_centre_beside = |slots: &&[StickerPosition]| slots.len() == 1 && face(slots[0]) == face(corner[1]);
    let centre = skewb.pieces().iter().map(|piece| &piece.slots[..]).find(is_centre_beside).unwrap();
    assert!(matches!(refusal(&skewb, &[(corner[0], centre[0])]), Impossible::NoSuchPiece { .. }));
}
