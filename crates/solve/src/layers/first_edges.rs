//! The first stage: four edges, placed by single turns that need no learning.

use super::routines::Hand;
use super::view::View;
use super::walk::{TOP, WHOLE_CUBE, Walk};
use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::{Block, Color, Face, Piece, Place, Turn};

/// Turns the whole cube so that `color` is underneath.
pub(super) fn hold_down(walk: &mut Walk, color: Color) {
    let centre = [Piece::of(&[color])];
    walk.turn(turn_down(&walk.view, color), &centre, |names| {
        format!("Hold the cube with the {} centre underneath. It stays there to the end.", names.color(color))
    });
}

/// The turn of the whole cube that takes the `color` centre underneath.
pub(super) fn turn_down(view: &View, color: Color) -> Turn {
    let axis = if matches!(view.face_of(color), R | L) { F } else { R };
    view.turn_that(Turn::new(axis, Block::Whole), |view| view.face_of(color) == D)
}

pub(super) fn solve_edge(walk: &mut Walk, edge: Piece) {
    let first = walk.view.centre(D);
    let side = edge.other_than(first);
    let hold = walk.view.turn_that(WHOLE_CUBE, |view| view.face_of(side) == F);
    walk.turn(hold, &[edge], |names| {
        format!(
            "Next is the {}. Turn the whole cube so that the {} centre faces you: the edge belongs below it.",
            names.piece(edge),
            names.color(side)
        )
    });
    let case = Case { edge, first, side };
    if walk.view.place(edge).has(D) {
        case.leave_bottom(walk);
    }
    if !walk.view.place(edge).has(U) && walk.view.facing(edge, side) != F {
        case.leave_middle(walk);
    }
    if !walk.view.place(edge).has(U) {
        case.turn_home(walk);
    } else if walk.view.facing(edge, first) == U {
        case.line_up(walk);
        case.turn_home(walk);
    } else {
        case.enter_sideways(walk);
    }
}

/// An edge whose home is the bottom front.
struct Case {
    edge: Piece,
    first: Color,
    side: Color,
}

impl Case {
    fn leave_bottom(&self, walk: &mut Walk) {
        let Self { edge, first, side } = *self;
        let face = walk.view.place(edge).other_than(D);
        let turn = Turn::outer(face);
        let (turn, fault, layer) = if walk.view.facing(edge, first) == D {
            (turn.twice(), "in the wrong place", "top")
        } else if walk.view.after(turn.inverse()).facing(edge, side) == F {
            (turn.inverse(), "the wrong way up", "middle")
        } else {
            (turn, "the wrong way up", "middle")
        };
        walk.turn(turn, &[edge], |names| {
            format!(
                "The {} is in the bottom layer, but {fault}. \
                 Turn the {} face to take it to the {layer} layer.",
                names.piece(edge),
                face.word()
            )
        });
    }

    fn leave_middle(&self, walk: &mut Walk) {
        let Self { edge, first, side } = *self;
        let face = walk.view.facing(edge, side);
        let displaced = finished_edge_under(&walk.view, face);
        let lift = walk.view.turn_that(Turn::outer(face), |view| view.place(edge).has(U));
        walk.turn(lift, &[edge], |names| {
            format!(
                "Turn the {} face to lift the {} to the top, with its {} sticker up.",
                face.word(),
                names.piece(edge),
                names.color(first)
            )
        });
        self.line_up(walk);
        put_back(walk, displaced, lift);
    }

    fn line_up(&self, walk: &mut Walk) {
        let Self { edge, side, .. } = *self;
        let turn = walk.view.turn_that(TOP, |view| view.facing(edge, side) == F);
        walk.turn(turn, &[edge], |names| {
            format!("Turn the top until the {} is above the {} centre.", names.piece(edge), names.color(side))
        });
    }

    fn turn_home(&self, walk: &mut Walk) {
        let Self { edge, side, .. } = *self;
        let turn = walk.view.turn_that(Turn::outer(F), |view| view.is_solved(edge));
        walk.turn(turn, &[edge], |names| {
            format!(
                "The {} now touches the {} centre with that colour. \
                 Turn the front face to take it down into place.",
                names.piece(edge),
                names.color(side)
            )
        });
    }

    /// From the top, with the first colour on the side: a half turn would put it in upside down.
    fn enter_sideways(&self, walk: &mut Walk) {
        let Self { edge, first, side } = *self;
        let hand = if walk.view.place(edge).has(L) { Hand::Left } else { Hand::Right };
        let turn = walk.view.turn_that(TOP, |view| view.place(edge) == Place::of(&[U, hand.face()]));
        walk.turn(turn, &[edge], |names| {
            format!(
                "The {} has its {} sticker on the side, so it must go in from the side. \
                 Turn the top to bring it to the {}.",
                names.piece(edge),
                names.color(first),
                hand.word()
            )
        });
        let displaced = finished_edge_under(&walk.view, hand.face());
        let lower = hand.turn(Turn::outer(R).inverse());
        walk.turn(lower, &[edge], |names| {
            format!(
                "Turn the {} face to bring the {} down beside the {} centre.",
                hand.word(),
                names.piece(edge),
                names.color(side)
            )
        });
        self.turn_home(walk);
        put_back(walk, displaced, lower);
    }
}

/// The solved edge, if any, that a turn of the side `face` would take out of the bottom layer.
fn finished_edge_under(view: &View, face: Face) -> Option<Piece> {
    debug_assert!(matches!(face, R | L | B));
    Some(view.owner(&[D, face])).filter(|&edge| view.is_solved(edge))
}

fn put_back(walk: &mut Walk, displaced: Option<Piece>, by: Turn) {
    if let Some(edge) = displaced {
        walk.turn(by.inverse(), &[edge], |names| {
            format!(
                "Turn the {} face back, to return the finished {} to its place.",
                by.face.word(),
                names.piece(edge)
            )
        });
    }
}
