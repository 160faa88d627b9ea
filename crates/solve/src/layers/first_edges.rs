//! The first stage: four edges, placed by single turns that need no learning.

use super::algorithms::Hand;
use super::solve_state::{SolveState, TOP, WHOLE_CUBE};
use super::view::CubeView;
use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::{Block, Color, Face, Piece, Place, Turn};

/// Turns the whole cube so that `color` is underneath.
pub(super) fn rotate_to_bottom(state: &mut SolveState, color: Color) {
    let centre = [Piece::of(&[color])];
    state.turn(rotation_to_bottom(&state.view, color), &centre, |names| {
        format!("Hold the cube with the {} centre underneath. It stays there to the end.", names.color(color))
    });
}

/// The turn of the whole cube that takes the `color` centre underneath.
pub(super) fn rotation_to_bottom(view: &CubeView, color: Color) -> Turn {
    let axis = if matches!(view.face_of(color), R | L) { F } else { R };
    view.turn_that(Turn::new(axis, Block::Whole), |view| view.face_of(color) == D)
}

pub(super) fn solve_edge(state: &mut SolveState, edge: Piece) {
    let first = state.view.centre(D);
    let side = edge.other_than(first);
    let rotation = state.view.turn_that(WHOLE_CUBE, |view| view.face_of(side) == F);
    state.turn(rotation, &[edge], |names| {
        format!(
            "Next is the {}. Turn the whole cube so that the {} centre faces you: the edge belongs below it.",
            names.piece(edge),
            names.color(side)
        )
    });
    let case = Case { edge, first, side };
    if state.view.place(edge).has(D) {
        case.leave_bottom(state);
    }
    if !state.view.place(edge).has(U) && state.view.facing(edge, side) != F {
        case.leave_middle(state);
    }
    if !state.view.place(edge).has(U) {
        case.turn_home(state);
    } else if state.view.facing(edge, first) == U {
        case.line_up(state);
        case.turn_home(state);
    } else {
        case.enter_sideways(state);
    }
}

/// An edge whose home is the bottom front.
struct Case {
    edge: Piece,
    first: Color,
    side: Color,
}

impl Case {
    fn leave_bottom(&self, state: &mut SolveState) {
        let Self { edge, first, side } = *self;
        let face = state.view.place(edge).other_than(D);
        let turn = Turn::outer(face);
        let (turn, fault, layer) = if state.view.facing(edge, first) == D {
            (turn.twice(), "in the wrong place", "top")
        } else if state.view.after(turn.inverse()).facing(edge, side) == F {
            (turn.inverse(), "the wrong way up", "middle")
        } else {
            (turn, "the wrong way up", "middle")
        };
        state.turn(turn, &[edge], |names| {
            format!(
                "The {} is in the bottom layer, but {fault}. \
                 Turn the {} face to take it to the {layer} layer.",
                names.piece(edge),
                face.word()
            )
        });
    }

    fn leave_middle(&self, state: &mut SolveState) {
        let Self { edge, first, side } = *self;
        let face = state.view.facing(edge, side);
        let displaced = finished_edge_under(&state.view, face);
        let lift = state.view.turn_that(Turn::outer(face), |view| view.place(edge).has(U));
        state.turn(lift, &[edge], |names| {
            format!(
                "Turn the {} face to lift the {} to the top, with its {} sticker up.",
                face.word(),
                names.piece(edge),
                names.color(first)
            )
        });
        self.line_up(state);
        put_back(state, displaced, lift);
    }

    fn line_up(&self, state: &mut SolveState) {
        let Self { edge, side, .. } = *self;
        let turn = state.view.turn_that(TOP, |view| view.facing(edge, side) == F);
        state.turn(turn, &[edge], |names| {
            format!("Turn the top until the {} is above the {} centre.", names.piece(edge), names.color(side))
        });
    }

    fn turn_home(&self, state: &mut SolveState) {
        let Self { edge, side, .. } = *self;
        let turn = state.view.turn_that(Turn::outer(F), |view| view.is_solved(edge));
        state.turn(turn, &[edge], |names| {
            format!(
                "The {} now touches the {} centre with that colour. \
                 Turn the front face to take it down into place.",
                names.piece(edge),
                names.color(side)
            )
        });
    }

    /// From the top, with the first colour on the side: a half turn would put it in upside down.
    fn enter_sideways(&self, state: &mut SolveState) {
        let Self { edge, first, side } = *self;
        let hand = if state.view.place(edge).has(L) { Hand::Left } else { Hand::Right };
        let turn = state.view.turn_that(TOP, |view| view.place(edge) == Place::of(&[U, hand.face()]));
        state.turn(turn, &[edge], |names| {
            format!(
                "The {} has its {} sticker on the side, so it must go in from the side. \
                 Turn the top to bring it to the {}.",
                names.piece(edge),
                names.color(first),
                hand.word()
            )
        });
        let displaced = finished_edge_under(&state.view, hand.face());
        let lower = hand.turn(Turn::outer(R).inverse());
        state.turn(lower, &[edge], |names| {
            format!(
                "Turn the {} face to bring the {} down beside the {} centre.",
                hand.word(),
                names.piece(edge),
                names.color(side)
            )
        });
        self.turn_home(state);
        put_back(state, displaced, lower);
    }
}

/// The solved edge, if any, that a turn of the side `face` would take out of the bottom layer.
fn finished_edge_under(view: &CubeView, face: Face) -> Option<Piece> {
    debug_assert!(matches!(face, R | L | B));
    Some(view.owner(&[D, face])).filter(|&edge| view.is_solved(edge))
}

fn put_back(state: &mut SolveState, displaced: Option<Piece>, by: Turn) {
    if let Some(edge) = displaced {
        state.turn(by.inverse(), &[edge], |names| {
            format!(
                "Turn the {} face back, to return the finished {} to its place.",
                by.face.word(),
                names.piece(edge)
            )
        });
    }
}
