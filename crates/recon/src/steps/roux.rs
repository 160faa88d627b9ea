//! The steps of Roux's method.

use hypertwist_cube3::{ColorScheme, Facelets, Turn};

use super::{Icon, RouxStage, Step, StepKind};
use crate::cube::CubeView;
use crate::cube::masks::*;
use crate::library;

pub(super) fn next_kind(progress: RouxStage) -> StepKind {
    match progress {
        RouxStage::None => StepKind::FirstBlock,
        RouxStage::First => StepKind::SecondBlock,
        RouxStage::Both => StepKind::Cmll,
        RouxStage::Corners => StepKind::Eo,
        RouxStage::Oriented => StepKind::SideEdges,
        RouxStage::Sides => StepKind::Lse,
        RouxStage::Solved => StepKind::Idle,
    }
}

pub(super) fn step(scheme: ColorScheme, before: &Facelets, after: &Facelets) -> Option<Step> {
    let ((from, case), (to, result)) = (RouxStage::of(before, scheme), RouxStage::of(after, scheme));
    let kind =
        if to == RouxStage::Solved && from >= RouxStage::Corners { StepKind::Lse } else { next_kind(from) };
    Some(match kind {
        _ if to <= from => return None,
        StepKind::FirstBlock => {
            // Seen from its own side, which a half turn brings to the right.
            let colors = result.colors.after(&[Turn::Y.twice()]);
            Step::plain(kind, Icon::corner(&CubeView { colors, ..result }, RIGHT_BLOCK, 0))
        }
        StepKind::SecondBlock => Step::plain(kind, Icon::corner(&result, RIGHT_BLOCK, LEFT_BLOCK))
            .with_bonus((to > RouxStage::Both).then_some("CMLL skip")),
        StepKind::Cmll => {
            let name = format!("CMLL {}", library::standard().corner_set(&case.relative));
            Step::new(kind, name, Icon::top(&case, TOP_CORNERS))
                .with_bonus((to > RouxStage::Corners).then_some("edges oriented"))
        }
        StepKind::Eo => Step::plain(kind, Icon::edges(&case))
            .with_bonus((to == RouxStage::Sides).then_some("UL and UR too")),
        StepKind::SideEdges => Step::plain(kind, Icon::top(&result, TOP_CORNERS | SIDE_EDGES)),
        _ => Step::plain(kind, Icon::top(&case, ALL)),
    })
}
