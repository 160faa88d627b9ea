//! The first layer's corners and the middle edges: each is lined up in the top layer and dropped into place.

use super::algorithms::{CORNER_DROP, CORNER_ROLL, EDGE_DROP, Hand};
use super::solve_state::{SolveState, TOP, WHOLE_CUBE};
use crate::cube::Face::{D, F, R, U};
use crate::cube::{Piece, Place};

pub(super) fn solve_corner(state: &mut SolveState, corner: Piece) {
    let first = state.view.centre(D);
    let focus = [corner];
    if state.view.place(corner).has(D) {
        let rotation = state.view.turn_that(WHOLE_CUBE, |view| view.place(corner) == Place::of(&[D, F, R]));
        state.turn(rotation, &focus, |names| {
            format!("Turn the whole cube so that the {} is at the bottom front right.", names.piece(corner))
        });
        let fault = if state.view.is_placed(corner) { "the wrong way round" } else { "in the wrong place" };
        state.algorithm(CORNER_DROP, &focus, |names| {
            format!(
                "The {} is in the bottom layer, but {fault}. \
                 Drop any other corner on it to push it up to the top.",
                names.piece(corner)
            )
        });
    }

    // The first colour has to face sideways. Where it would face front on the right, the left will do.
    let on_the_right =
        state.view.after(state.view.turn_that(TOP, |view| view.place(corner) == Place::of(&[U, F, R])));
    let hand = if on_the_right.facing(corner, first) == F { Hand::Left } else { Hand::Right };
    let faces_up = state.view.facing(corner, first) == U;
    let side = hand.face();

    let home = if state.has_centres {
        "between the centres of its colours"
    } else {
        "beside the finished corner that shares a side colour with it, where the two will match"
    };
    let rotation = state.view.turn_that(WHOLE_CUBE, |view| view.home(corner) == Place::of(&[D, F, side]));
    state.turn(rotation, &focus, |names| {
        format!(
            "The {} belongs {home}. \
             Turn the whole cube so that this place is at the bottom front {}.",
            names.piece(corner),
            hand.word()
        )
    });
    let turn = state.view.turn_that(TOP, |view| view.place(corner) == Place::of(&[U, F, side]));
    state.turn(turn, &focus, |names| {
        format!("Turn the top until the {} is straight above its place.", names.piece(corner))
    });
    if faces_up {
        state.algorithm(CORNER_ROLL, &focus, |names| {
            format!(
                "The {} is above its place with {} on top. \
                 Four turns roll that sticker to the side, and a corner drop takes it down.",
                names.piece(corner),
                names.color(first)
            )
        });
    } else {
        state.algorithm(CORNER_DROP.with(hand), &focus, |names| {
            format!(
                "The {} is above its place with {} on the {side}. \
                 Raise the {side} face, turn the top to slide the corner in, and lower the face again.",
                names.piece(corner),
                names.color(first),
                side = hand.word()
            )
        });
    }
}

pub(super) fn solve_middle_edge(state: &mut SolveState, edge: Piece) {
    let focus = [edge];
    if !state.view.place(edge).has(U) {
        let rotation = state.view.turn_that(WHOLE_CUBE, |view| view.place(edge) == Place::of(&[F, R]));
        state.turn(rotation, &focus, |names| {
            format!("Turn the whole cube so that the {} is at the front right.", names.piece(edge))
        });
        let fault = if state.view.is_placed(edge) { "the wrong way round" } else { "in the wrong place" };
        state.algorithm(EDGE_DROP, &focus, |names| {
            format!(
                "The {} is in the middle layer, but {fault}. \
                 Drop any other edge on it to push it up to the top.",
                names.piece(edge)
            )
        });
    }

    let up = edge.faces().find(|&color| state.view.facing(edge, color) == U).expect("the edge is on top");
    let side = edge.other_than(up);
    let rotation = state.view.turn_that(WHOLE_CUBE, |view| view.face_of(side) == F);
    state.turn(rotation, &focus, |names| {
        format!(
            "The {} shows {side} on its side. Turn the whole cube so that the {side} centre faces you.",
            names.piece(edge),
            side = names.color(side)
        )
    });
    let turn = state.view.turn_that(TOP, |view| view.facing(edge, side) == F);
    state.turn(turn, &focus, |names| {
        format!("Turn the top until the {} is above the {} centre.", names.piece(edge), names.color(side))
    });
    let hand = if state.view.face_of(up) == R { Hand::Right } else { Hand::Left };
    state.algorithm(EDGE_DROP.with(hand), &focus, |names| {
        format!(
            "The {} has {} on top, and that centre is on the {side}, so it goes down to the {side}. \
             Four turns lift the corner below its place, and four put the two back together.",
            names.piece(edge),
            names.color(up),
            side = hand.word()
        )
    });
}
