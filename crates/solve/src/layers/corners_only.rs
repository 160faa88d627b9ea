//! The 2×2×2, as the corners of a 3×3×3. With no centres to go by, one corner counts as finished from the start.

use hypertwist_puzzle::Metric;

use super::solve_state::SolveState;
use super::stage::LayerStage;
use super::view::CubeView;
use super::{FIRST_FACES, explained_stage, first_edges};
use crate::Stage;
use crate::cube::{CORNERS, Color, CubeTwists, LegalCube, Names, Piece, Place};

/// The finished corner, and which of its colours goes underneath.
#[derive(Clone, Copy)]
struct Start {
    view: CubeView,
    corner: Piece,
    first: Color,
}

/// All seven stages; those for edges are empty.
pub(crate) fn solve(cube: &LegalCube, metric: Metric, names: &Names, twists: &CubeTwists) -> Vec<Stage> {
    let starts = FIRST_FACES.into_iter().flat_map(|face| {
        CORNERS.iter().filter(move |faces| faces.contains(&face)).map(move |faces| {
            let view = CubeView::around_corner(cube, Place::of(faces));
            Start { view, corner: view.owner(faces), first: view.centre(face) }
        })
    });
    let length = |start: &Start| {
        let mut state = SolveState::silent(start.view, metric);
        LayerStage::ALL.into_iter().for_each(|stage| start.perform(stage, &mut state));
        state.length
    };
    let start = starts.min_by_key(length).expect("a cube has corners");

    let mut state = SolveState::narrated(start.view, metric, names);
    state.has_centres = false;
    let stages = LayerStage::ALL.map(|stage| {
        start.perform(stage, &mut state);
        explained_stage(stage, start.explanation(stage, names), &mut state, twists)
    });
    stages.into()
}

impl Start {
    fn perform(self, stage: LayerStage, state: &mut SolveState) {
        let Self { corner, first, .. } = self;
        match stage {
            LayerStage::FirstCorners => {
                state.turn(first_edges::rotation_to_bottom(&state.view, first), &[corner], |names| {
                    format!(
                        "Hold the cube so that the {} has {} underneath. That corner is finished already.",
                        names.piece(corner),
                        names.color(first)
                    )
                });
                // Going round from the finished corner, each one has a finished neighbour to match.
                let mut corners = stage.pieces(&state.view);
                let finished = corners.iter().position(|&other| other == corner);
                corners.rotate_left(finished.unwrap_or_default());
                stage.perform(state, &corners);
            }
            LayerStage::PlaceCorners | LayerStage::TwirlCorners => {
                stage.perform(state, &stage.pieces(&state.view))
            }
            _ => {}
        }
    }

    fn explanation(self, stage: LayerStage, names: &Names) -> String {
        let (first, last) = (names.color(self.first), names.color(self.first.opposite()));
        match stage {
            LayerStage::FirstCorners => format!(
                "Build the {first} layer underneath, starting from the {}: \
                 bring each other {first} corner above its place, then drop it in.",
                names.piece(self.corner)
            ),
            LayerStage::PlaceCorners => format!(
                "Get each {last} corner above the bottom corner that has the same two side colours, \
                 by swapping neighbours; which way it faces does not matter yet."
            ),
            LayerStage::TwirlCorners => stage.explanation(names, self.first),
            _ => "This cube has no edges, so there is nothing to do.".into(),
        }
    }
}
