//! The first layer's corners and the middle edges: each is lined up in the top layer and dropped into place.

use super::routines::{CORNER_DROP, CORNER_ROLL, EDGE_DROP, Hand};
use super::walk::{TOP, WHOLE_CUBE, Walk};
use crate::cube::Face::{D, F, R, U};
use crate::cube::{Piece, Place};

pub(super) fn solve_corner(walk: &mut Walk, corner: Piece) {
    let first = walk.view.centre(D);
    let focus = [corner];
    if walk.view.place(corner).has(D) {
        let hold = walk.view.turn_that(WHOLE_CUBE, |view| view.place(corner) == Place::of(&[D, F, R]));
        walk.turn(hold, &focus, |names| {
            format!("Turn the whole cube so that the {} is at the bottom front right.", names.piece(corner))
        });
        let fault = if walk.view.is_placed(corner) { "the wrong way round" } else { "in the wrong place" };
        walk.routine(CORNER_DROP, &focus, |names| {
            format!(
                "The {} is in the bottom layer, but {fault}. \
                 Drop any other corner on it to push it up to the top.",
                names.piece(corner)
            )
        });
    }

    // The first colour has to face sideways. Where it would face front on the right, the left will do.
    let on_the_right =
        walk.view.after(walk.view.turn_that(TOP, |view| view.place(corner) == Place::of(&[U, F, R])));
    let hand = if on_the_right.facing(corner, first) == F { Hand::Left } else { Hand::Right };
    let faces_up = walk.view.facing(corner, first) == U;
    let side = hand.face();

    let home = if walk.has_centres {
        "between the centres of its colours"
    } else {
        "beside the finished corner that shares a side colour with it, where the two will match"
    };
    let hold = walk.view.turn_that(WHOLE_CUBE, |view| view.home(corner) == Place::of(&[D, F, side]));
    walk.turn(hold, &focus, |names| {
        format!(
            "The {} belongs {home}. \
             Turn the whole cube so that this place is at the bottom front {}.",
            names.piece(corner),
            hand.word()
        )
    });
    let turn = walk.view.turn_that(TOP, |view| view.place(corner) == Place::of(&[U, F, side]));
    walk.turn(turn, &focus, |names| {
        format!("Turn the top until the {} is straight above its place.", names.piece(corner))
    });
    if faces_up {
        walk.routine(CORNER_ROLL, &focus, |names| {
            format!(
                "The {} is above its place with {} on top. \
                 Four turns roll that sticker to the side, and a corner drop takes it down.",
                names.piece(corner),
                names.color(first)
            )
        });
    } else {
        walk.routine(CORNER_DROP.with(hand), &focus, |names| {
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

pub(super) fn solve_middle_edge(walk: &mut Walk, edge: Piece) {
    let focus = [edge];
    if !walk.view.place(edge).has(U) {
        let hold = walk.view.turn_that(WHOLE_CUBE, |view| view.place(edge) == Place::of(&[F, R]));
        walk.turn(hold, &focus, |names| {
            format!("Turn the whole cube so that the {} is at the front right.", names.piece(edge))
        });
        let fault = if walk.view.is_placed(edge) { "the wrong way round" } else { "in the wrong place" };
        walk.routine(EDGE_DROP, &focus, |names| {
            format!(
                "The {} is in the middle layer, but {fault}. \
                 Drop any other edge on it to push it up to the top.",
                names.piece(edge)
            )
        });
    }

    let up = edge.faces().find(|&color| walk.view.facing(edge, color) == U).expect("the edge is on top");
    let side = edge.other_than(up);
    let hold = walk.view.turn_that(WHOLE_CUBE, |view| view.face_of(side) == F);
    walk.turn(hold, &focus, |names| {
        format!(
            "The {} shows {side} on its side. Turn the whole cube so that the {side} centre faces you.",
            names.piece(edge),
            side = names.color(side)
        )
    });
    let turn = walk.view.turn_that(TOP, |view| view.facing(edge, side) == F);
    walk.turn(turn, &focus, |names| {
        format!("Turn the top until the {} is above the {} centre.", names.piece(edge), names.color(side))
    });
    let hand = if walk.view.face_of(up) == R { Hand::Right } else { Hand::Left };
    walk.routine(EDGE_DROP.with(hand), &focus, |names| {
        format!(
            "The {} has {} on top, and that centre is on the {side}, so it goes down to the {side}. \
             Four turns lift the corner below its place, and four put the two back together.",
            names.piece(edge),
            names.color(up),
            side = hand.word()
        )
    });
}
