//! The method for a person who makes the moves: how far along is this cube, and what comes next?
//!
//! Both answers come from the state alone, and the first layer is always the same colour.

use hypertwist_puzzle::{Metric, Puzzle, State};

use super::algorithms::{Algorithm, FLIP, Hand, TWIRL};
use super::solve_state::{Instruction, SolveState, TOP, WHOLE_CUBE};
use super::stage::LayerStage;
use super::view::CubeView;
use super::{first_edges, step};
use crate::cube::{Color, CubeTwists, Face, LegalCube, Names, Piece, Turn};
use crate::{Method, SolveError, Step, check_colors};

/// The colour that starts on top: white, on the usual cube.
const FIRST: Color = Face::U;

/// How much of one stage is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageProgress {
    /// As in a solution's [`Stage`](crate::Stage).
    pub name: &'static str,
    /// The pieces that are as the stage wants them.
    pub done: usize,
    /// The pieces that the stage works on.
    pub of: usize,
}

impl StageProgress {
    /// Whether nothing is left to do.
    pub fn is_complete(&self) -> bool {
        self.done == self.of
    }
}

/// The progress of one state of a 3×3×3 through the layer-by-layer method, and its next steps.
pub struct LblHints<'a> {
    view: CubeView,
    names: Names,
    twists: CubeTwists<'a>,
}

impl<'a> LblHints<'a> {
    /// The name of the stage that all the others build on.
    pub const FIRST_STAGE: &'static str = LayerStage::FirstEdges.name();

    /// Fails unless `state` is a 3×3×3 that can be solved.
    pub fn new(puzzle: &'a Puzzle, state: &State) -> Result<Self, SolveError> {
        if puzzle.cube_size() != Some(3) {
            return Err(SolveError::NotApplicable(Method::Layers));
        }
        check_colors(puzzle, state)?;
        let names = Names::new(puzzle);
        let view = CubeView::new(&LegalCube::new(3, state, &names)?);
        Ok(Self { view, names, twists: CubeTwists::new(puzzle, 3) })
    }

    /// The seven stages in order, however the cube is held. Only the last minds how the top is turned.
    pub fn progress(&self) -> [StageProgress; 7] {
        let mut state = SolveState::silent(self.view, Metric::Htm);
        first_edges::rotate_to_bottom(&mut state, FIRST);
        progress(&state.view)
    }

    /// The set-up turns and the next algorithm; in the first stage, the turns that place one edge.
    /// A flip or a twirl comes with its undoing. Empty for a solved cube that is held first layer down.
    pub fn next_steps(&self) -> Vec<Step> {
        let mut state = SolveState::narrated(self.view, Metric::Htm, &self.names);
        first_edges::rotate_to_bottom(&mut state, FIRST);
        let instructions = match RestoreStep::find(&state.view) {
            Some(restore) => restore.perform(&mut state),
            None => advance(&mut state),
        };
        instructions.into_iter().map(|instruction| step(instruction, &self.twists)).collect()
    }
}

fn progress(view: &CubeView) -> [StageProgress; 7] {
    let count = |stage: LayerStage, is_right: &dyn Fn(Piece) -> bool| {
        stage.pieces(view).into_iter().filter(|&piece| is_right(piece)).count()
    };
    let top = view.centre(Face::U);
    let lined_up = (0..4)
        .map(|quarters| view.after(TOP.times(quarters)))
        .max_by_key(|view| count(LayerStage::PlaceCorners, &|corner| view.is_placed(corner)))
        .unwrap_or(*view);
    LayerStage::ALL.map(|stage| {
        let pieces = stage.pieces(view);
        let done = match stage {
            LayerStage::PlaceCorners | LayerStage::PlaceEdges => {
                count(stage, &|piece| lined_up.is_placed(piece))
            }
            LayerStage::FlipEdges => count(stage, &|edge| view.facing(edge, top) == Face::U),
            // The last corner counts once the top is lined up too, so that complete means solved.
            LayerStage::TwirlCorners => count(stage, &|corner| view.facing(corner, top) == Face::U)
                .min(pieces.len() - usize::from(lined_up != *view)),
            _ => count(stage, &|piece| view.is_solved(piece)),
        };
        StageProgress { name: stage.name(), done, of: pieces.len() }
    })
}

fn advance(state: &mut SolveState) -> Vec<Instruction> {
    let mut instructions = Vec::new();
    for stage in LayerStage::ALL {
        let mut pieces = stage.pieces(&state.view).to_vec();
        if stage.has_free_order() {
            let Some(piece) = easiest(stage, &state.view) else { continue };
            pieces = vec![piece];
        }
        stage.perform(state, &pieces);
        instructions.extend(state.take_instructions());
        let algorithm = instructions.iter().position(|instruction| instruction.algorithm.is_some());
        // A flip or a twirl is followed by a turn of the top, its undoing, and the turn back.
        let follow_up = if stage >= LayerStage::FlipEdges { 3 } else { 0 };
        if let Some(algorithm) = algorithm {
            instructions.truncate(algorithm + 1 + follow_up);
        }
        if algorithm.is_some() || stage.has_free_order() {
            break;
        }
    }
    instructions
}

/// The unsolved piece to take next. One in the top layer is finished by a single algorithm, so taking those
/// first means that advice never goes round in a circle.
fn easiest(stage: LayerStage, view: &CubeView) -> Option<Piece> {
    stage.pieces(view).into_iter().filter(|&piece| !view.is_solved(piece)).min_by_key(|&piece| {
        let mut state = SolveState::silent(*view, Metric::Htm);
        stage.perform(&mut state, &[piece]);
        (stage != LayerStage::FirstEdges && !view.place(piece).has(Face::U), state.length)
    })
}

/// The second half of a flip or a twirl, for a cube whose lower layers the first half has jumbled.
struct RestoreStep {
    rotation: Turn,
    top: Turn,
    undoing: Algorithm,
}

impl RestoreStep {
    fn find(view: &CubeView) -> Option<Self> {
        const PLACING_STAGES: usize = LayerStage::FlipEdges as usize;
        let turns = |turn: Turn| [0, 1, 3, 2].map(|quarters| turn.times(quarters));
        let candidates = [FLIP, TWIRL, TWIRL.with(Hand::Left)].into_iter().flat_map(|algorithm| {
            let undoing = algorithm.undone();
            turns(WHOLE_CUBE)
                .into_iter()
                .flat_map(move |rotation| turns(TOP).map(|top| Self { rotation, top, undoing }))
        });
        let scored = candidates.filter_map(|restore| {
            let after = view.after(restore.rotation).after(restore.top).after_all(restore.undoing.turns());
            let stages = progress(&after);
            let (placing, turning) = stages.split_at(PLACING_STAGES);
            let left: usize = turning.iter().map(|stage| stage.of - stage.done).sum();
            placing.iter().all(StageProgress::is_complete).then_some((left, restore))
        });
        scored.min_by_key(|&(left, _)| left).map(|(_, restore)| restore)
    }

    fn perform(self, state: &mut SolveState) -> Vec<Instruction> {
        state.turn(self.rotation, &[], |_| {
            "Hold the cube as you did for the first half of the routine.".into()
        });
        let before = state.view.after(self.top);
        let after = before.after_all(self.undoing.turns());
        let top = before.centre(Face::U);
        let focus: Vec<Piece> = [LayerStage::FlipEdges, LayerStage::TwirlCorners]
            .into_iter()
            .flat_map(|stage| stage.pieces(&before))
            .filter(|&piece| before.facing(piece, top) != after.facing(piece, top))
            .collect();
        state.turn(self.top, &focus, |_| {
            "Turn only the top, to bring the next piece to the same spot.".into()
        });
        state.algorithm(self.undoing, &focus, |_| {
            "You are halfway. Undo the routine: last turn first, each the other way. \
             That mends the lower layers and turns this piece."
                .into()
        });
        state.take_instructions()
    }
}
