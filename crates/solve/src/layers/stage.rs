//! The seven stages: what each is called, what it is for, and which pieces it works on.

use super::solve_state::SolveState;
use super::view::CubeView;
use super::{first_edges, lower_layers, top_layer};
use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::{Color, Names, Piece};

/// A stage of the method, in the order of solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LayerStage {
    FirstEdges,
    FirstCorners,
    MiddleEdges,
    PlaceCorners,
    PlaceEdges,
    FlipEdges,
    TwirlCorners,
}

impl LayerStage {
    pub const ALL: [Self; 7] = [
        Self::FirstEdges,
        Self::FirstCorners,
        Self::MiddleEdges,
        Self::PlaceCorners,
        Self::PlaceEdges,
        Self::FlipEdges,
        Self::TwirlCorners,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::FirstEdges => "First-layer edges",
            Self::FirstCorners => "First-layer corners",
            Self::MiddleEdges => "Middle edges",
            Self::PlaceCorners => "Place the top corners",
            Self::PlaceEdges => "Place the top edges",
            Self::FlipEdges => "Flip the top edges",
            Self::TwirlCorners => "Twirl the top corners",
        }
    }

    pub fn explanation(self, names: &Names, first: Color) -> String {
        let (first, last) = (names.color(first), names.color(first.opposite()));
        match self {
            Self::FirstEdges => format!(
                "Make the {first} cross underneath, one edge at a time, \
                 so that each edge's other colour matches the centre above it."
            ),
            Self::FirstCorners => {
                format!(
                    "Finish the {first} layer: bring each {first} corner above its place, then drop it in."
                )
            }
            Self::MiddleEdges => format!(
                "Finish the middle layer: line up each edge that has no {last} with its centre, \
                 then drop it to the left or the right."
            ),
            Self::PlaceCorners => format!(
                "Get each {last} corner between the centres of its colours by swapping neighbours; \
                 which way it faces does not matter yet."
            ),
            Self::PlaceEdges => format!(
                "Get each {last} edge above the centre of its other colour, \
                 by cycling three or swapping two pairs; it may still be upside down."
            ),
            Self::FlipEdges => format!(
                "Turn the edges {last} side up, two at a time: flip one, turn the top, undo the flip. \
                 Turning the top leaves the jumbled lower layers alone, so the undoing mends them exactly, \
                 while it flips the second edge."
            ),
            Self::TwirlCorners => format!(
                "Turn the corners {last} side up, two at a time: twirl one, turn the top, undo the twirl. \
                 Turning the top leaves the jumbled lower layers alone, so the undoing mends them exactly, \
                 while it twirls the second corner the opposite way."
            ),
        }
    }

    /// The stage's four pieces, on a cube held with the first layer underneath.
    pub fn pieces(self, view: &CubeView) -> [Piece; 4] {
        [[F, R], [R, B], [B, L], [L, F]].map(|[side, next]| match self {
            Self::FirstEdges => view.owner(&[D, side]),
            Self::FirstCorners => view.owner(&[D, side, next]),
            Self::MiddleEdges => view.owner(&[side, next]),
            Self::PlaceCorners | Self::TwirlCorners => view.owner(&[U, side, next]),
            Self::PlaceEdges | Self::FlipEdges => view.owner(&[U, side]),
        })
    }

    /// Whether the pieces are solved one by one, so that their order is a choice.
    pub fn has_free_order(self) -> bool {
        matches!(self, Self::FirstEdges | Self::FirstCorners | Self::MiddleEdges)
    }

    /// Carries out the stage, once those before it are done.
    pub fn perform(self, state: &mut SolveState, pieces: &[Piece]) {
        match self {
            Self::FirstEdges => one_by_one(state, pieces, first_edges::solve_edge),
            Self::FirstCorners => one_by_one(state, pieces, lower_layers::solve_corner),
            Self::MiddleEdges => one_by_one(state, pieces, lower_layers::solve_middle_edge),
            Self::PlaceCorners => top_layer::place_corners(state, pieces),
            Self::PlaceEdges => top_layer::place_edges(state, pieces),
            Self::FlipEdges => top_layer::flip_edges(state, pieces),
            Self::TwirlCorners => top_layer::twirl_corners(state, pieces),
        }
    }
}

fn one_by_one(state: &mut SolveState, pieces: &[Piece], solve: fn(&mut SolveState, Piece)) {
    for &piece in pieces {
        if !state.view.is_solved(piece) {
            solve(state, piece);
        }
    }
}
