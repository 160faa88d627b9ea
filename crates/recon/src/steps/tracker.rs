//! Detects a solve's method and colours, and follows it line by line.

use hypertwist_cube3::{Color, ColorScheme, Face, Facelets};
use hypertwist_puzzle::{ColorId, Puzzle};

use super::{Icon, LastLayerState, LayerProgress, Method, RouxStage, Step, StepKind, roux};
use crate::cube::CubeView;

/// The method and the colours, which are detected once for a whole solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolveStyle {
    pub method: Method,
    pub bottom: Color,
    /// The colour scheme that has Roux's or APB's first block on the left.
    pub scheme: Option<ColorScheme>,
    pub color_names: [&'static str; 6],
}

impl SolveStyle {
    /// Detects the style from the states after the scramble and after each line.
    pub fn detect(puzzle: &Puzzle, states: &[Facelets]) -> Self {
        let color_names = std::array::from_fn(|color| puzzle.color(ColorId::new(color)).name);
        let by_color = LayerProgress::by_color(states);
        let bottom = likeliest_bottom(states, &by_color);
        let style = Self { method: Method::Cfop, bottom, scheme: None, color_names };
        let layers = &by_color[bottom.index()];

        // A cross with a pair is seldom there by chance, but blocks come with it.
        let begun = |at: usize| by_color.iter().any(|layers| layers[at].level() > 1);
        let opening = (0..states.len()).find(|&at| begun(at) || (at > 0 && layers[at - 1].cross));
        let opening = opening.unwrap_or(states.len());
        let first_block = first_block(states, &by_color, opening);
        let before_cross = &layers[..layers.iter().position(|layers| layers.cross).unwrap_or(layers.len())];
        let has_line = |layers: &LayerProgress| layers.lines != 0 && layers.large_blocks == 0;
        // Roux's last edges pass through such a line too, but after the blocks.
        let early = first_block.map_or(before_cross.len(), |(_, from)| from.min(before_cross.len()));
        if layers[..layers.len().min(early + 1)].iter().skip(1).any(has_line) {
            return Self { method: Method::Zz, ..style };
        }
        if let Some((scheme, from)) = first_block {
            let bottom = scheme.color(Face::D);
            let later = &by_color[bottom.index()][from..];
            let both =
                states[from..].iter().position(|state| RouxStage::of(state, scheme).0 >= RouxStage::Both);
            let (building, finishing) = later.split_at(both.unwrap_or(later.len()));
            let mut grown = building.iter().filter(|layers| layers.large_blocks != 0);
            let by_layers = grown.clone().next().is_some()
                || (finishing.len() > 1
                    && finishing.iter().all(|layers| layers.top > LastLayerState::Unreached));
            if !by_layers {
                return Self { method: Method::Roux, bottom, scheme: Some(scheme), ..style };
            } else if later[0].large_blocks == 0 && grown.any(|layers| !layers.cross || layers.oriented != 0)
            {
                return Self { method: Method::Apb, bottom, scheme: Some(scheme), ..style };
            }
        }
        let by_blocks = before_cross.iter().skip(1).any(|layers| layers.large_blocks != 0);
        Self { method: if by_blocks { Method::Petrus } else { Method::Cfop }, ..style }
    }

    /// The colour scheme of a Roux solve.
    pub fn roux(&self) -> Option<ColorScheme> {
        self.scheme.filter(|_| self.method == Method::Roux)
    }

    /// Some colours, as in "Green-red".
    pub(super) fn name(&self, colors: &[Color]) -> String {
        let name = colors.iter().map(|&color| self.color_names[color.index()]).collect::<Vec<_>>().join("-");
        name[..1].to_uppercase() + &name[1..]
    }
}

/// The colour that gets furthest soonest, and of equals the one that was last at the bottom.
pub(super) fn likeliest_bottom(states: &[Facelets], by_color: &[Vec<LayerProgress>]) -> Color {
    let evidence = |&color: &Color| {
        let weight: u32 = by_color[color.index()].iter().map(LayerProgress::weight).sum();
        (weight, states.iter().rposition(|state| state.centre(Face::D) == color))
    };
    Face::ALL.into_iter().max_by_key(evidence).unwrap_or(Face::D)
}

/// The 1×2×3 that is built among the first `opening` states and taken furthest, and where it appears.
fn first_block(
    states: &[Facelets],
    by_color: &[Vec<LayerProgress>],
    opening: usize,
) -> Option<(ColorScheme, usize)> {
    let candidates = ColorScheme::all().filter_map(|scheme| {
        let progress = |at: usize| RouxStage::of(&states[at], scheme).0;
        // A short scramble leaves one block by chance.
        let built = |&at: &usize| progress(at) >= RouxStage::Both || (progress(at) > progress(0));
        let from = (0..opening).find(built)?;
        // A cross with two lucky corners holds a block too, but a block's lucky fourth edge does not last.
        let on_its_face = &by_color[scheme.color(Face::L).index()][from..];
        if progress(from) == RouxStage::First && on_its_face.iter().take(2).all(|layers| layers.cross) {
            return None;
        }
        let sum: usize = (0..states.len()).map(|at| progress(at) as usize).sum();
        let upright = states[from].centre(Face::L) == scheme.color(Face::L);
        Some(((sum, upright), scheme, from))
    });
    candidates.max_by_key(|&(evidence, ..)| evidence).map(|(_, scheme, from)| (scheme, from))
}

/// What the lines so far have achieved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StepTracker {
    pub style: SolveStyle,
    /// The cube after the latest line.
    pub now: Facelets,
    /// The cube at the start of the present step, which shows its case.
    pub step_start: Facelets,
    /// Whether any layer has been turned.
    pub started: bool,
}

impl StepTracker {
    pub fn new(style: SolveStyle, scrambled: Facelets) -> Self {
        Self { style, now: scrambled, step_start: scrambled, started: false }
    }

    /// The step that a line ending in this state would finish.
    pub fn finishes(&self, after: &Facelets) -> Option<Step> {
        match self.style.roux() {
            Some(scheme) => roux::step(scheme, &self.step_start, after),
            None => self.layered_step(after),
        }
    }

    /// Whether the lines so far leave little doubt of the method and the colour.
    pub fn is_under_way(&self) -> bool {
        self.style.scheme.is_some() || LayerProgress::of(&self.step_start, self.style.bottom).weight() > 1
    }

    /// This progress, for a solver who goes on with a cross and pairs from here.
    pub fn by_layers(&self) -> Self {
        Self {
            style: SolveStyle { method: Method::Cfop, scheme: None, ..self.style },
            step_start: self.now,
            ..*self
        }
    }

    /// Moves on past a line that ends in this state, and gives its step.
    pub fn advance(&mut self, after: Facelets, has_turns: bool) -> Step {
        let finished = self.finishes(&after).filter(|_| has_turns);
        let orientation = Icon::orientation(&CubeView::new(after));
        let step = match &finished {
            Some(step) => step.clone(),
            None if has_turns => {
                let kind = self.next_kind();
                Step { partial: kind != StepKind::Idle, ..Step::plain(kind, orientation.faded()) }
            }
            None if self.is_opening() => Step::plain(StepKind::Inspection, orientation),
            None => Step::plain(StepKind::Idle, orientation),
        };
        // A pair that is knocked out, or a case that is swapped for another, is what the next line meets.
        let layers = |cube| LayerProgress::of(cube, self.style.bottom);
        let (then, now) = (layers(&self.step_start), layers(&after));
        let settled = match self.style.roux() {
            Some(scheme) => RouxStage::of(&after, scheme).0 == RouxStage::of(&self.step_start, scheme).0,
            None => {
                now.cross && (now.top > LastLayerState::Unreached || then.top == LastLayerState::Unreached)
            }
        };
        if finished.is_some() || settled {
            self.step_start = after;
        }
        self.started |= has_turns;
        self.now = after;
        step
    }

    fn is_opening(&self) -> bool {
        !self.started
            || (self.style.method == Method::Cfop && !LayerProgress::of(&self.now, self.style.bottom).cross)
    }

    /// The step that the solver is on.
    fn next_kind(&self) -> StepKind {
        if let Some(scheme) = self.style.roux() {
            return roux::next_kind(RouxStage::of(&self.step_start, scheme).0);
        }
        let layers = LayerProgress::of(&self.step_start, self.style.bottom);
        match layers.top {
            LastLayerState::Unreached if layers.cross || layers.lines != 0 => StepKind::F2l,
            LastLayerState::Unreached if layers.large_blocks != 0 => StepKind::Eo,
            LastLayerState::Unreached if matches!(self.style.method, Method::Petrus | Method::Apb) => {
                StepKind::Block
            }
            LastLayerState::Unreached => StepKind::Cross,
            LastLayerState::Mixed | LastLayerState::EdgesOriented => StepKind::Oll,
            LastLayerState::Oriented | LastLayerState::CornersPermuted => StepKind::Pll,
            LastLayerState::OneTurnAway => StepKind::Auf,
            LastLayerState::Solved => StepKind::Idle,
        }
    }
}
