//! The last four stages: the top layer's pieces are put in their places, then turned the right way up.

use super::algorithms::{Algorithm, CORNER_SWAP, DOUBLE_SWAP, EDGE_CYCLE, FLIP, Hand, TWIRL};
use super::solve_state::{SolveState, TOP, WHOLE_CUBE};
use super::view::CubeView;
use crate::cube::Face::{F, L, R, U};
use crate::cube::names::list;
use crate::cube::{Piece, Place};

fn misplaced(view: &CubeView, pieces: &[Piece]) -> Vec<Piece> {
    pieces.iter().copied().filter(|&piece| !view.is_placed(piece)).collect()
}

fn unsolved(view: &CubeView, pieces: &[Piece]) -> Vec<Piece> {
    pieces.iter().copied().filter(|&piece| !view.is_solved(piece)).collect()
}

pub(super) fn place_corners(state: &mut SolveState, corners: &[Piece]) {
    let home = if state.has_centres {
        "between the centres of their colours"
    } else {
        "above the bottom corners that have the same two side colours"
    };
    loop {
        // Some turn of the top always leaves two corners wrong, or none.
        let wrong_after = |count| misplaced(&state.view.after(TOP.times(count)), corners).len();
        let fewest = (0..4).map(wrong_after).min().unwrap_or_default();
        let turn = state.view.turn_that(TOP, |view| misplaced(view, corners).len() == fewest);
        state.turn(turn, corners, |_| {
            let how_many = if fewest == 0 { "all four" } else { "two" };
            format!("Turn the top until {how_many} of its corners are {home}.")
        });
        let wrong = misplaced(&state.view, corners);
        let [one, other] = wrong[..] else { return };

        let on_the_right = |view: &CubeView, corner| view.place(corner).has(R);
        let side_by_side = one.faces().filter(|&color| other.has(color)).count() == 2;
        if side_by_side {
            let both_on_the_right = |view: &CubeView| on_the_right(view, one) && on_the_right(view, other);
            let rotation = state.view.turn_that(WHOLE_CUBE, both_on_the_right);
            state.turn(rotation, &wrong, |_| {
                "Turn the whole cube so that the two corners in the wrong places are both on the right."
                    .into()
            });
            state.algorithm(CORNER_SWAP, &wrong, |names| {
                format!("Swap the {} with the {}.", names.piece(one), names.piece(other))
            });
        } else {
            let pair: Vec<_> =
                corners.iter().copied().filter(|&corner| on_the_right(&state.view, corner)).collect();
            state.algorithm(CORNER_SWAP, &pair, |_| {
                "The two wrong corners are diagonally opposite, and the swap works on neighbours. \
                 Swap the two on the right, whichever they are, and look again."
                    .into()
            });
        }
    }
}

pub(super) fn place_edges(state: &mut SolveState, edges: &[Piece]) {
    let all_placed = |view: &CubeView| edges.iter().all(|&edge| view.is_placed(edge));
    if misplaced(&state.view, edges).len() == 4 {
        if all_placed(&state.view.after_all(DOUBLE_SWAP.turns())) {
            state.algorithm(DOUBLE_SWAP, edges, |_| {
                "Each top edge is straight across from its place, so swap both pairs at once. \
                 M2 is a half turn of the layer between left and right."
                    .into()
            });
            return;
        }
        let moving: Vec<_> = edges.iter().copied().filter(|&edge| !state.view.place(edge).has(L)).collect();
        state.algorithm(EDGE_CYCLE, &moving, |_| {
            "The top edges have swapped with their neighbours, two and two. \
             Cycle any three: that puts one edge in its place, and a second cycle does the rest."
                .into()
        });
    }

    let wrong = misplaced(&state.view, edges);
    let Some(&fixed) = edges.iter().find(|edge| !wrong.is_empty() && !wrong.contains(edge)) else { return };
    let held = |view: &CubeView, hand: Hand| view.place(fixed).has(hand.face().opposite());
    let clockwise = {
        let view = state.view.after(state.view.turn_that(WHOLE_CUBE, |view| held(view, Hand::Right)));
        all_placed(&view.after_all(EDGE_CYCLE.turns()))
    };
    let (hand, direction) =
        if clockwise { (Hand::Right, "clockwise") } else { (Hand::Left, "anticlockwise") };
    let resting_side = hand.face().opposite().word();
    let rotation = state.view.turn_that(WHOLE_CUBE, |view| held(view, hand));
    state.turn(rotation, &[fixed], |names| {
        format!(
            "Only the {} is in its place, and the other three must move {direction}. \
             Turn the whole cube so that it is on the {resting_side}.",
            names.piece(fixed)
        )
    });
    state.algorithm(EDGE_CYCLE.with(hand), &wrong, |names| {
        format!(
            "The edge on the {resting_side} stays, while {} move {direction} into their places.",
            list(wrong.iter().map(|&edge| format!("the {}", names.piece(edge))))
        )
    });
}

pub(super) fn flip_edges(state: &mut SolveState, edges: &[Piece]) {
    let front = Place::of(&[U, F]);
    loop {
        let wrong = unsolved(&state.view, edges);
        if wrong.is_empty() {
            return;
        }
        let in_front = |view: &CubeView| wrong.iter().copied().find(|&edge| view.place(edge) == front);
        let rotation = state.view.turn_that(WHOLE_CUBE, |view| in_front(view).is_some());
        state.turn(rotation, &wrong, |_| {
            "Turn the whole cube so that an upside-down edge is at the top front.".into()
        });
        let first = in_front(&state.view).expect("it was just brought there");
        let second = nearest(&state.view, wrong.iter().copied().filter(|&edge| edge != first), front);
        OrientingCommutator { algorithm: FLIP, verb: "flip", first, second }.perform(
            state,
            "E turns the middle layer the way D turns the bottom. ",
            "",
        );
    }
}

pub(super) fn twirl_corners(state: &mut SolveState, corners: &[Piece]) {
    let top = state.view.centre(U);
    loop {
        let wrong = unsolved(&state.view, corners);
        if wrong.is_empty() {
            return;
        }
        let facing_you =
            |view: &CubeView| wrong.iter().copied().find(|&corner| view.facing(corner, top) == F);
        let rotation = state.view.turn_that(WHOLE_CUBE, |view| facing_you(view).is_some());
        state.turn(rotation, &wrong, |names| {
            format!("Turn the whole cube so that the {} sticker of a top corner faces you.", names.color(top))
        });
        let first = facing_you(&state.view).expect("it was just brought there");
        let place = state.view.place(first);
        let hand = if place.has(R) { Hand::Right } else { Hand::Left };

        // Undoing the algorithm finishes a corner that is twirled the other way, so such a partner is best.
        let others = || wrong.iter().copied().filter(|&corner| corner != first);
        let twirled_the_other_way = |&corner: &Piece| {
            let view = state.view.after(state.view.turn_that(TOP, |view| view.place(corner) == place));
            view.facing(corner, top) != F
        };
        let (second, remark) = if others().any(|corner| twirled_the_other_way(&corner)) {
            (nearest(&state.view, others().filter(twirled_the_other_way), place), "")
        } else {
            (
                nearest(&state.view, others(), place),
                " This corner is not right yet: it pairs with the last one next.",
            )
        };
        OrientingCommutator { algorithm: TWIRL.with(hand), verb: "twirl", first, second }
            .perform(state, "", remark);
    }
}

/// The candidate that the smallest turn of the top brings to `place`.
fn nearest(view: &CubeView, candidates: impl Iterator<Item = Piece>, place: Place) -> Piece {
    candidates
        .min_by_key(|&piece| view.turn_that(TOP, |view| view.place(piece) == place).quarters == 2)
        .expect("on a legal cube no piece is turned alone")
}

/// Do it, turn the top, undo it: two top pieces are turned in opposite ways, and nothing else changes.
struct OrientingCommutator {
    algorithm: Algorithm,
    verb: &'static str,
    first: Piece,
    second: Piece,
}

impl OrientingCommutator {
    fn perform(self, state: &mut SolveState, reminder: &str, remark: &str) {
        let Self { algorithm, verb, first, second } = self;
        let place = state.view.place(first);
        state.algorithm(algorithm, &[first], |names| {
            format!(
                "This {verb}s the {} and nothing else on top. {reminder}\
                 The lower layers get jumbled: keep holding the cube the same way.",
                names.piece(first)
            )
        });
        let turn = state.view.turn_that(TOP, |view| view.place(second) == place);
        state.turn(turn, &[second], |names| {
            format!("Turn only the top, to bring the {} to the same spot.", names.piece(second))
        });
        state.algorithm(algorithm.undone(), &[second], |names| {
            format!(
                "Undo the routine: last turn first, each the other way. That mends the lower layers, \
                 which have not moved since, and {verb}s the {} instead of the first piece.{remark}",
                names.piece(second)
            )
        });
        state.turn(turn.inverse(), &[first, second], |_| "Turn the top back to where it was.".into());
    }
}
