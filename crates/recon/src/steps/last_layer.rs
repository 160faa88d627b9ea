//! The steps of the last layer.

use hypertwist_cube3::Face;

use super::{Icon, LastLayerState, Step, StepKind};
use crate::cube::CubeView;
use crate::cube::masks::*;
use crate::library::{self, AlgSet};

/// `case` is the cube before the step, standing on its first layer.
pub(super) fn step(case: &CubeView, from: LastLayerState, to: LastLayerState) -> Option<Step> {
    let (relative, library) = (&case.relative, library::standard());
    let oll = || Step::new(StepKind::Oll, library.name(AlgSet::Oll, relative), case_icon(AlgSet::Oll, case));
    let with_corners = |kind: StepKind, shown: u64| {
        Step::new(kind, format!("{} {}", kind.title(), library.corner_set(relative)), Icon::top(case, shown))
    };
    // What a usual OLL algorithm would have done anyway is luck, not a larger set of algorithms.
    let by_luck = || {
        let mut usual = library.solutions(AlgSet::Oll, relative);
        from == LastLayerState::Mixed
            || usual.any(|(turns, _)| {
                LastLayerState::of(&relative.after(&turns).centred()) >= to.min(LastLayerState::OneTurnAway)
            })
    };
    Some(match (from, to) {
        _ if to <= from => return None,
        (LastLayerState::OneTurnAway, _) => Step::plain(StepKind::Auf, Icon::top(case, ALL)),
        (LastLayerState::Oriented, LastLayerState::CornersPermuted) => {
            Step::plain(StepKind::Cpll, Icon::top(case, TOP_CORNERS | CENTRES))
        }
        (LastLayerState::Oriented | LastLayerState::CornersPermuted, _) => {
            Step::new(StepKind::Pll, library.name(AlgSet::Pll, relative), case_icon(AlgSet::Pll, case))
        }
        (_, LastLayerState::EdgesOriented) => {
            Step::plain(StepKind::Eo, Icon::top(case, relative.showing(Face::U) & !TOP_CORNERS))
        }
        (_, LastLayerState::Oriented) => oll(),
        (_, LastLayerState::CornersPermuted) if by_luck() => oll(),
        (_, LastLayerState::CornersPermuted) => with_corners(StepKind::Coll, TOP_CORNERS | TOP_FACE),
        _ if by_luck() => oll().with_bonus(Some("PLL skip")),
        _ => with_corners(StepKind::Zbll, ALL),
    })
}

/// An OLL case by its top colour alone, and a PLL case with its arrows.
pub(crate) fn case_icon(set: AlgSet, case: &CubeView) -> Icon {
    if set == AlgSet::Oll { Icon::top(case, case.relative.showing(Face::U)) } else { Icon::permutation(case) }
}
