//! Entering a real cube's colours, face by face. The picture is held as the real cube should be.

use bevy::prelude::*;
use hypertwist_physical_cube::{Cube, FaceletInput, InvalidCube, ScanOrder, ScanStep};
use hypertwist_puzzle::{ColorId, State, StickerPosition, Twist};
use hypertwist_view::Camera;

use super::{Display, Request};
use crate::animation::Animate;
use crate::platform::Topic;
use crate::projection::MoveCamera;

/// Slow enough to copy with a real cube.
const TURN_SECONDS: f32 = 0.8;
const JUMP_SECONDS: f32 = 0.2;
/// No cube has a seventh colour, and the palette draws one that it lacks as grey.
const BLANK: usize = 6;

pub struct Entering {
    pub input: FaceletInput,
    pub order: ScanOrder,
    pub step: usize,
    pub brush: Option<ColorId>,
    /// How many of this face's stickers have been typed, once any key has been.
    pub(super) typed: Option<usize>,
    /// Once no sticker is blank.
    pub verdict: Option<Result<Cube, InvalidCube>>,
}

impl Entering {
    pub(super) fn new(input: FaceletInput) -> Self {
        let (order, verdict) = (ScanOrder::new(input.puzzle()), input.is_complete().then(|| input.check()));
        Self { input, order, step: 0, brush: Some(ColorId::new(0)), typed: None, verdict }
    }

    /// At the face and the typed sticker where it was left, or else at the first face with a blank.
    pub(super) fn resumed(input: FaceletInput, left_at: Option<(usize, Option<usize>)>) -> Self {
        let fresh = Self::new(input);
        let blank = fresh.order.steps.iter().position(|step| fresh.input.next_blank(step.face).is_some());
        let (step, typed) = left_at.unwrap_or((blank.unwrap_or(0), None));
        Self {
            step: step.min(fresh.order.steps.len() - 1),
            typed: typed.filter(|&it| it <= fresh.input.size().pow(2)),
            ..fresh
        }
    }

    pub fn facing(&self) -> &ScanStep {
        &self.order.steps[self.step]
    }

    pub fn problem(&self) -> Option<&InvalidCube> {
        self.verdict.as_ref()?.as_ref().err()
    }

    /// The sticker that the next key paints.
    pub fn cursor(&self) -> Option<StickerPosition> {
        let size = self.input.size();
        self.typed
            .filter(|&typed| typed < size * size)
            .map(|typed| self.facing().slot(typed / size, typed % size))
    }

    /// For each slot of the picture, the input's slot that it shows.
    pub fn pictured(&self) -> Vec<StickerPosition> {
        let puzzle = self.input.puzzle();
        let mut slots: Vec<StickerPosition> =
            (0..puzzle.stickers().len()).map(StickerPosition::new).collect();
        self.turns(0, self.step).for_each(|twist| puzzle.permute(&mut slots, twist));
        slots
    }

    fn turns(&self, from: usize, to: usize) -> impl DoubleEndedIterator<Item = Twist> {
        self.order.steps[from + 1..=to].iter().flat_map(|step| step.twists.iter().copied())
    }

    /// Nearly square on, with a glimpse of the top and the right.
    pub(super) fn face_the_player(&self, display: &mut Display) {
        let orbit = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(-0.3);
        display
            .commands
            .trigger(MoveCamera::GlideTo(Camera { orbit, ..Camera::home(&display.session.puzzle) }));
        self.show(display);
    }

    fn is_loaded(&self, display: &Display) -> bool {
        display.session.puzzle.cube_size() == Some(self.input.size())
    }

    fn show(&self, display: &mut Display) {
        if !self.is_loaded(display) {
            return;
        }
        let (pictured, puzzle) = (self.pictured(), self.input.puzzle());
        let color = |&slot: &StickerPosition| self.input.shown(slot).color().unwrap_or(ColorId::new(BLANK));
        display
            .commands
            .trigger(Animate::Show(State::from_colors(pictured.iter().map(color).collect::<Vec<_>>())));
        let suspect =
            |slot: &usize| self.problem().is_some_and(|problem| problem.slots.contains(&pictured[*slot]));
        let suspects =
            (0..pictured.len()).filter(suspect).map(|slot| puzzle.sticker(StickerPosition::new(slot)).piece);
        display.commands.trigger(Animate::focus(suspects.collect()));
    }

    fn turn_to(&mut self, step: usize, display: &mut Display) {
        let (from, to, puzzle) = (self.step, step.min(self.order.steps.len() - 1), self.input.puzzle());
        let twists: Vec<Twist> = match from <= to {
            true => self.turns(from, to).collect(),
            false => self.turns(to, from).rev().map(|twist| puzzle.inverse(twist)).collect(),
        };
        let seconds = if from.abs_diff(to) == 1 { TURN_SECONDS } else { JUMP_SECONDS };
        if self.is_loaded(display) {
            twists.into_iter().for_each(|twist| display.commands.trigger(Animate::turn(twist, seconds)));
        }
        if from != to {
            (self.step, self.typed) = (to, self.typed.and(Some(0)));
        }
    }

    fn edit(&mut self, display: &mut Display, change: impl FnOnce(&mut FaceletInput)) {
        let size = self.input.size();
        change(&mut self.input);
        if self.input.size() != size {
            *self = Self::new(self.input.clone());
        }
        self.verdict = self.input.is_complete().then(|| self.input.check());
        display.notice.clear(Topic::Play);
        self.show(display);
    }

    fn type_color(&mut self, color: ColorId, display: &mut Display) {
        let typed = *self.typed.get_or_insert(0);
        let Some(slot) = self.cursor() else { return };
        self.edit(display, |input| input.paint(slot, Some(color)));
        (self.typed, self.brush) = (Some(typed + 1), Some(color));
        if self.cursor().is_none() {
            self.turn_to(self.step + 1, display);
        }
    }

    fn backspace(&mut self, display: &mut Display) {
        if self.typed == Some(0) && self.step > 0 {
            self.turn_to(self.step - 1, display);
            self.typed = Some(self.input.size().pow(2));
        }
        self.typed = self.typed.map(|typed| typed.saturating_sub(1));
        if let Some(slot) = self.cursor() {
            self.edit(display, |input| input.paint(slot, None));
        }
    }

    fn paint(&mut self, slot: StickerPosition, display: &mut Display) {
        let brush = self.brush;
        if slot.index() < self.input.puzzle().stickers().len() {
            self.edit(display, |input| input.paint(slot, brush));
        }
    }

    pub(super) fn handle(&mut self, request: &Request, display: &mut Display) {
        let face = self.facing().face;
        match *request {
            Request::PaintAsSeen(slot) if self.is_loaded(display) => {
                self.paint(self.pictured()[slot.index()], display)
            }
            Request::Paint(slot) => self.paint(slot, display),
            Request::Brush(brush) => self.brush = brush,
            Request::Type(color) => self.type_color(color, display),
            Request::Backspace => self.backspace(display),
            Request::Face(step) => self.turn_to(step, display),
            Request::Next => self.turn_to(self.step + 1, display),
            Request::Back => self.turn_to(self.step.saturating_sub(1), display),
            Request::Replay if self.step > 0 => {
                self.step -= 1;
                self.face_the_player(display);
                self.turn_to(self.step + 1, display);
            }
            Request::Undo => self.edit(display, |input| _ = input.undo()),
            Request::TurnFace => self.edit(display, |input| input.turn_face(face, 1)),
            Request::Clear => {
                self.edit(display, FaceletInput::clear);
                self.turn_to(0, display);
                self.typed = None;
            }
            Request::Paste(ref text) => {
                let mut pasted = Ok(());
                self.edit(display, |input| pasted = input.paste(text));
                pasted.unwrap_or_else(|error| display.notice.show(Topic::Play, error));
            }
            Request::Fix(index) => {
                if let Some(fix) = self.problem().and_then(|problem| problem.fixes.get(index)).cloned() {
                    self.edit(display, |input| input.apply(&fix));
                }
            }
            _ => {}
        }
    }
}
