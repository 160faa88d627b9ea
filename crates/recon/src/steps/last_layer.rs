//! The steps of the last layer.

use super::{Icon, Step, StepKind, Top};
use crate::cube::masks::*;
use crate::cube::{View, face};
use crate::library::{self, AlgSet};

/// `case` is the cube before the step, standing on its first layer.
pub(super) fn step(case: &View, from: Top, to: Top) -> Option<Step> {
    let (plain, library) = (&case.plain, library::standard());
    let oll = || Step::new(StepKind::Oll, library.name(AlgSet::Oll, plain), case_icon(AlgSet::Oll, case));
    let with_corners = |kind: StepKind, shown: u64| {
        Step::new(kind, format!("{} {}", kind.title(), library.corner_set(plain)), Icon::top(case, shown))
    };
    // What a usual OLL algorithm would have done anyway is luck, not a larger set of algorithms.
    let by_luck = || {
        let mut usual = library.solutions(AlgSet::Oll, plain);
        from == Top::Mixed
            || usual.any(|(turns, _)| Top::of(&plain.after(&turns).centred()) >= to.min(Top::OneTurnAway))
    };
    Some(match (from, to) {
        _ if to <= from => return None,
        (Top::OneTurnAway, _) => Step::plain(StepKind::Auf, Icon::top(case, ALL)),
        (Top::Oriented, Top::CornersPermuted) => {
            Step::plain(StepKind::Cpll, Icon::top(case, TOP_CORNERS | CENTRES))
        }
        (Top::Oriented | Top::CornersPermuted, _) => {
            Step::new(StepKind::Pll, library.name(AlgSet::Pll, plain), case_icon(AlgSet::Pll, case))
        }
        (_, Top::EdgesOriented) => {
            Step::plain(StepKind::Eo, Icon::top(case, plain.showing(face::U) & !TOP_CORNERS))
        }
        (_, Top::Oriented) => oll(),
        (_, Top::CornersPermuted) if by_luck() => oll(),
        (_, Top::CornersPermuted) => with_corners(StepKind::Coll, TOP_CORNERS | TOP_FACE),
        _ if by_luck() => oll().with_bonus(Some("PLL skip")),
        _ => with_corners(StepKind::Zbll, ALL),
    })
}

/// An OLL case by its top colour alone, and a PLL case with its arrows.
pub(crate) fn case_icon(purpose: AlgSet, case: &View) -> Icon {
    if purpose == AlgSet::Oll {
        Icon::top(case, case.plain.showing(face::U))
    } else {
        Icon::permutation(case)
    }
}
