//! Settles a solve's method and colours, and follows it line by line.

use hypertwist_puzzle::{ColorId, Puzzle};

use super::{Blocks, Icon, Layers, Method, Step, StepKind, Top, roux};
use crate::cube::{ColorScheme, Facelets, View, face};

/// What is settled once for a whole solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub method: Method,
    pub bottom: u8,
    /// Where Roux's or APB's first block is on the left.
    pub frame: Option<ColorScheme>,
    pub color_names: [&'static str; 6],
}

impl Plan {
    /// From the state after the scramble and after each line.
    pub fn settle(puzzle: &Puzzle, states: &[Facelets]) -> Self {
        let color_names = std::array::from_fn(|color| puzzle.color(ColorId::new(color)).name);
        let by_color: Vec<Vec<Layers>> =
            (0..6).map(|color| states.iter().map(|state| Layers::of(state, color)).collect()).collect();
        let bottom = likeliest_bottom(states, &by_color);
        let plan = Self { method: Method::Cfop, bottom, frame: None, color_names };
        let layers = &by_color[usize::from(bottom)];

        // A cross with a pair is seldom there by chance, but blocks come with it.
        let begun = |at: usize| by_color.iter().any(|layers| layers[at].level() > 1);
        let opening = (0..states.len()).find(|&at| begun(at) || (at > 0 && layers[at - 1].cross));
        let opening = opening.unwrap_or(states.len());
        let first_block = first_block(states, &by_color, opening);
        let before_cross = &layers[..layers.iter().position(|layers| layers.cross).unwrap_or(layers.len())];
        let has_line = |layers: &Layers| layers.lines != 0 && layers.large_blocks == 0;
        // Roux's last edges pass through such a line too, but after the blocks.
        let early = first_block.map_or(before_cross.len(), |(_, from)| from.min(before_cross.len()));
        if layers[..layers.len().min(early + 1)].iter().skip(1).any(has_line) {
            return Self { method: Method::Zz, ..plan };
        }
        if let Some((frame, from)) = first_block {
            let bottom = frame.0[usize::from(face::D)];
            let later = &by_color[usize::from(bottom)][from..];
            let both = states[from..].iter().position(|state| Blocks::of(state, frame).0 >= Blocks::Both);
            let (building, finishing) = later.split_at(both.unwrap_or(later.len()));
            let mut grown = building.iter().filter(|layers| layers.large_blocks != 0);
            let by_layers = grown.clone().next().is_some()
                || (finishing.len() > 1 && finishing.iter().all(|layers| layers.top > Top::Unreached));
            if !by_layers {
                return Self { method: Method::Roux, bottom, frame: Some(frame), ..plan };
            } else if later[0].large_blocks == 0 && grown.any(|layers| !layers.cross || layers.oriented != 0)
            {
                return Self { method: Method::Apb, bottom, frame: Some(frame), ..plan };
            }
        }
        let by_blocks = before_cross.iter().skip(1).any(|layers| layers.large_blocks != 0);
        Self { method: if by_blocks { Method::Petrus } else { Method::Cfop }, ..plan }
    }

    /// The frame of a Roux solve.
    pub fn roux(&self) -> Option<ColorScheme> {
        self.frame.filter(|_| self.method == Method::Roux)
    }

    /// Some colours, as in "Green-red".
    pub(super) fn name(&self, colors: &[u8]) -> String {
        let name =
            colors.iter().map(|&color| self.color_names[usize::from(color)]).collect::<Vec<_>>().join("-");
        name[..1].to_uppercase() + &name[1..]
    }
}

/// The colour that gets furthest soonest, and of equals the one that was last at the bottom.
pub(super) fn likeliest_bottom(states: &[Facelets], by_color: &[Vec<Layers>]) -> u8 {
    let evidence = |&color: &u8| {
        let weight: u32 = by_color[usize::from(color)].iter().map(Layers::weight).sum();
        (weight, states.iter().rposition(|state| state.centre(face::D) == color))
    };
    (0..6).max_by_key(evidence).unwrap_or(face::D)
}

/// The 1×2×3 that is built among the first `opening` states and taken furthest, and where it appears.
fn first_block(
    states: &[Facelets],
    by_color: &[Vec<Layers>],
    opening: usize,
) -> Option<(ColorScheme, usize)> {
    let candidates = ColorScheme::all().filter_map(|frame| {
        let progress = |at: usize| Blocks::of(&states[at], frame).0;
        // A short scramble leaves one block by chance.
        let built = |&at: &usize| progress(at) >= Blocks::Both || (progress(at) > progress(0));
        let from = (0..opening).find(built)?;
        // A cross with two lucky corners holds a block too, but a block's lucky fourth edge does not last.
        let on_its_face = &by_color[usize::from(frame.0[usize::from(face::L)])][from..];
        if progress(from) == Blocks::First && on_its_face.iter().take(2).all(|layers| layers.cross) {
            return None;
        }
        let sum: usize = (0..states.len()).map(|at| progress(at) as usize).sum();
        let upright = states[from].centre(face::L) == frame.0[usize::from(face::L)];
        Some(((sum, upright), frame, from))
    });
    candidates.max_by_key(|&(evidence, ..)| evidence).map(|(_, frame, from)| (frame, from))
}

/// What the lines so far have achieved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tracker {
    pub plan: Plan,
    /// After the latest line.
    pub now: Facelets,
    /// After the latest line that finished a step, where the present case was met.
    pub anchor: Facelets,
    /// Whether any layer has been turned.
    pub started: bool,
}

impl Tracker {
    pub fn new(plan: Plan, scrambled: Facelets) -> Self {
        Self { plan, now: scrambled, anchor: scrambled, started: false }
    }

    /// The step that a line ending in this state would finish.
    pub fn finishes(&self, after: &Facelets) -> Option<Step> {
        match self.plan.roux() {
            Some(frame) => roux::step(frame, &self.anchor, after),
            None => self.layered_step(after),
        }
    }

    /// Whether the lines so far leave little doubt of the method and the colour.
    pub fn is_under_way(&self) -> bool {
        self.plan.frame.is_some() || Layers::of(&self.anchor, self.plan.bottom).weight() > 1
    }

    /// The same, for a solver who goes on with a cross and pairs from here.
    pub fn by_layers(&self) -> Self {
        Self { plan: Plan { method: Method::Cfop, frame: None, ..self.plan }, anchor: self.now, ..*self }
    }

    /// Takes in a line.
    pub fn advance(&mut self, after: Facelets, has_turns: bool) -> Step {
        let finished = self.finishes(&after).filter(|_| has_turns);
        let holding = Icon::holding(&View::new(after));
        let step = match &finished {
            Some(step) => step.clone(),
            None if has_turns => {
                let kind = self.next_kind();
                Step { partial: kind != StepKind::Idle, ..Step::plain(kind, holding.faded()) }
            }
            None if self.is_opening() => Step::plain(StepKind::Inspection, holding),
            None => Step::plain(StepKind::Idle, holding),
        };
        // A pair that is knocked out, or a case that is swapped for another, is what the next line meets.
        let layers = |cube| Layers::of(cube, self.plan.bottom);
        let (then, now) = (layers(&self.anchor), layers(&after));
        let settled = match self.plan.roux() {
            Some(frame) => Blocks::of(&after, frame).0 == Blocks::of(&self.anchor, frame).0,
            None => now.cross && (now.top > Top::Unreached || then.top == Top::Unreached),
        };
        if finished.is_some() || settled {
            self.anchor = after;
        }
        self.started |= has_turns;
        self.now = after;
        step
    }

    fn is_opening(&self) -> bool {
        !self.started || (self.plan.method == Method::Cfop && !Layers::of(&self.now, self.plan.bottom).cross)
    }

    /// The step that the solver is on.
    fn next_kind(&self) -> StepKind {
        if let Some(frame) = self.plan.roux() {
            return roux::next_kind(Blocks::of(&self.anchor, frame).0);
        }
        let layers = Layers::of(&self.anchor, self.plan.bottom);
        match layers.top {
            Top::Unreached if layers.cross || layers.lines != 0 => StepKind::F2l,
            Top::Unreached if layers.large_blocks != 0 => StepKind::Eo,
            Top::Unreached if matches!(self.plan.method, Method::Petrus | Method::Apb) => StepKind::Block,
            Top::Unreached => StepKind::Cross,
            Top::Mixed | Top::EdgesOriented => StepKind::Oll,
            Top::Oriented | Top::CornersPermuted => StepKind::Pll,
            Top::OneTurnAway => StepKind::Auf,
            Top::Solved => StepKind::Idle,
        }
    }
}
