//! The steps of Roux's method.

use super::{Blocks, Icon, Step, StepKind};
use crate::cube::masks::*;
use crate::cube::{ColorScheme, Facelets, Turn, View};
use crate::library;

pub(super) fn next_kind(progress: Blocks) -> StepKind {
    match progress {
        Blocks::None => StepKind::FirstBlock,
        Blocks::First => StepKind::SecondBlock,
        Blocks::Both => StepKind::Cmll,
        Blocks::Corners => StepKind::Eo,
        Blocks::Oriented => StepKind::SideEdges,
        Blocks::Sides => StepKind::Lse,
        Blocks::Solved => StepKind::Idle,
    }
}

pub(super) fn step(frame: ColorScheme, before: &Facelets, after: &Facelets) -> Option<Step> {
    let ((from, case), (to, result)) = (Blocks::of(before, frame), Blocks::of(after, frame));
    let kind = if to == Blocks::Solved && from >= Blocks::Corners { StepKind::Lse } else { next_kind(from) };
    Some(match kind {
        _ if to <= from => return None,
        StepKind::FirstBlock => {
            // Seen from its own side, which a half turn brings to the right.
            let colors = result.colors.after(&[Turn::new(b'y', 2)]);
            Step::plain(kind, Icon::corner(&View { colors, ..result }, RIGHT_BLOCK, 0))
        }
        StepKind::SecondBlock => Step::plain(kind, Icon::corner(&result, RIGHT_BLOCK, LEFT_BLOCK))
            .with_bonus((to > Blocks::Both).then_some("CMLL skip")),
        StepKind::Cmll => {
            let name = format!("CMLL {}", library::standard().corner_set(&case.plain));
            Step::new(kind, name, Icon::top(&case, TOP_CORNERS))
                .with_bonus((to > Blocks::Corners).then_some("edges oriented"))
        }
        StepKind::Eo => {
            Step::plain(kind, Icon::edges(&case)).with_bonus((to == Blocks::Sides).then_some("UL and UR too"))
        }
        StepKind::SideEdges => Step::plain(kind, Icon::top(&result, TOP_CORNERS | SIDE_EDGES)),
        _ => Step::plain(kind, Icon::top(&case, ALL)),
    })
}
