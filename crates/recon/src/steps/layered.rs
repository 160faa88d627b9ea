//! The steps of the first two layers, in CFOP, ZZ, Petrus and APB.

use hypertwist_cube3::{Face, Facelets, Turn};

use super::{
    Icon, LastLayerState, LayerProgress, Method, RouxStage, Step, StepKind, StepTracker, last_layer, roux,
};
use crate::cube::CubeView;
use crate::cube::masks::*;

const SLOTS: [&str; 4] = ["front right", "back right", "back left", "front left"];

impl StepTracker {
    pub(super) fn layered_step(&self, cube: &Facelets) -> Option<Step> {
        let bottom = self.style.bottom;
        let [step_start, before, after] =
            [&self.step_start, &self.now, cube].map(|cube| LayerProgress::of(cube, bottom));
        if step_start.top > LastLayerState::Unreached
            && (after.top > step_start.top || before.top > LastLayerState::Unreached)
        {
            return last_layer::step(
                &CubeView::with_bottom(&self.step_start, bottom),
                step_start.top,
                after.top,
            );
        }
        let bonus = match after.top {
            LastLayerState::OneTurnAway | LastLayerState::Solved => Some("last layer skip"),
            LastLayerState::Oriented | LastLayerState::CornersPermuted => Some("OLL skip"),
            LastLayerState::EdgesOriented if step_start.oriented == 0 => Some("edges oriented"),
            _ => None,
        };
        let by_blocks = matches!(self.style.method, Method::Petrus | Method::Apb)
            || (self.style.method == Method::Zz && step_start.lines != 0);
        let newly_oriented = step_start.oriented == 0 && after.oriented != 0 && step_start.large_blocks != 0;
        let is_pair = before.cross && after.level() > before.level();
        let step = if by_blocks
            && newly_oriented
            && !is_pair
            && after.large_blocks != 0
            && after.top == LastLayerState::Unreached
        {
            Step::plain(StepKind::Eo, Icon::edges(after.view(after.oriented)))
        } else if !after.cross {
            self.block(&step_start, &after, cube)?
        } else if before.cross {
            self.pairs(before.pairs, &after, cube).filter(|_| is_pair)?
        } else if by_blocks || (step_start.cross && after.level() > 2) {
            self.pairs(step_start.pairs, &after, cube)?
        } else {
            self.cross(&after, cube)
        };
        Some(step.with_bonus(bonus))
    }

    fn cross(&self, after: &LayerProgress, cube: &Facelets) -> Step {
        let (kind, name) = match after.pairs.count_ones() {
            0 if after.oriented != 0 => (StepKind::EoCross, "EOCross".to_owned()),
            0 => (StepKind::Cross, "cross".to_owned()),
            pairs => (StepKind::XCross, format!("{}-cross", "x".repeat(pairs as usize))),
        };
        let case = format!("{} {name}", self.style.name(&[self.style.bottom]));
        let view = CubeView::with_bottom(cube, self.style.bottom);
        let solved =
            PAIRS.into_iter().filter(|&pair| view.relative.has(pair)).fold(CROSS, |mask, pair| mask | pair);
        Step::new(kind, case, Icon::bottom(&view, solved))
    }

    fn pairs(&self, old: u8, after: &LayerProgress, cube: &Facelets) -> Option<Step> {
        let new = after.pairs & !old;
        let colors = |slot: usize| [Face::F, Face::R].map(|face| after.views[slot].colors.centre(face));
        let slots: Vec<usize> = (0..4).filter(|slot| new >> slot & 1 == 1).collect();
        // Green or blue first, as on a cube with white or yellow at the bottom.
        let name = |&slot: &usize| {
            let mut colors = colors(slot);
            colors.sort_by_key(|color| std::cmp::Reverse(color.axis()));
            self.style.name(&colors)
        };
        let case = match &slots[..] {
            [] => return None,
            [only] => format!("{} pair", name(only)),
            [first, second] => format!("{} and {} pairs", name(first), name(second).to_lowercase()),
            _ => format!("{} pairs", slots.len()),
        };
        // With two pairs side by side, the view that shows both.
        let shown = *slots.iter().find(|&slot| new >> ((slot + 3) % 4) & 1 == 1).unwrap_or(&slots[0]);
        let mask =
            |set: u8| (0..4).filter(|k| set >> ((shown + k) % 4) & 1 == 1).map(|k| PAIRS[k]).sum::<u64>();
        let icon =
            Icon::corner(&after.views[shown], mask(new), mask(after.pairs) | CROSS | CENTRES & !TOP_FACE);
        let upright = slots.len() == 1 && cube.centre(Face::D) == self.style.bottom;
        let is_front = |&quarters: &usize| {
            cube.after([&Turn::Y.times(quarters as u8)]).centre(Face::F) == colors(shown)[0]
        };
        let slot = (0..4).find(is_front).filter(|_| upright).map(|quarters| SLOTS[quarters]);
        Some(Step { slot, ..Step::new(StepKind::F2l, case, icon) })
    }

    /// What can be built without a cross.
    fn block(&self, step_start: &LayerProgress, after: &LayerProgress, cube: &Facelets) -> Option<Step> {
        const SIDE_CENTRES: u64 = CENTRES & !TOP_FACE;
        let block = |name: &str, set: u8, mask: u64| {
            Step::new(StepKind::Block, name, Icon::corner(after.view(set), mask | SIDE_CENTRES, 0))
        };
        if step_start.cross || step_start.large_blocks != 0 {
            None
        } else if after.large_blocks != 0 {
            Some(block("2×2×3 block", after.large_blocks, LARGE_BLOCK))
        } else if after.lines != 0 && step_start.lines == 0 {
            Some(Step::plain(StepKind::EoLine, Icon::bottom(after.view(after.lines), LINE)))
        } else if let Some(scheme) = self.style.scheme {
            let is_first = RouxStage::of(cube, scheme).0 == RouxStage::First;
            roux::step(scheme, &self.step_start, cube).filter(|_| is_first)
        } else {
            let is_new = after.small_blocks != 0 && step_start.small_blocks == 0;
            is_new.then(|| block("2×2×2 block", after.small_blocks, SMALL_BLOCK))
        }
    }
}
