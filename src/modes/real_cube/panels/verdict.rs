//! The panel beside a cube that is being entered: what to do next, or what is wrong with it.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use hypertwist_physical_cube::{InvalidCube, Mistake};
use hypertwist_puzzle::StickerPosition;
use hypertwist_solve::Method;

use crate::modes::real_cube::{Entering, Request};
use crate::ui::widgets::{self, Button, Look, heading, paragraph};
use crate::ui::{SendIfAny, theme};

const FIXES_SHOWN: usize = 8;

#[derive(Default)]
pub struct Verdict {
    /// The stickers that the fix under the pointer would change.
    pub pointed_out: Vec<StickerPosition>,
    facelets: String,
}

impl Verdict {
    pub(super) fn panel(&mut self, ui: &mut Ui, entering: &Entering) {
        self.pointed_out.clear();
        match &entering.verdict {
            None => face(ui, entering),
            Some(Err(trouble)) => self.trouble(ui, trouble, entering),
            Some(Ok(cube)) => {
                heading(ui, "Every sticker is in", "Ready to solve");
                let teaches = Method::Layers.applies_to(cube.puzzle());
                let mut choice = |label: &str, look: Look, method: Method, words: &str| {
                    let button = Button::new(label, look).exact_width(ui.available_width());
                    widgets::act(ui, button, Request::Solve(method));
                    widgets::muted(ui, words);
                };
                choice("Shortest", Look::Accent, Method::Auto, "As few moves as the game can find.");
                if teaches {
                    let words = "More moves, layer by layer, with the reason for each.";
                    choice("Teach me", Look::Filled, Method::Layers, words);
                }
            }
        }
        ui.separator();
        ui.horizontal(|ui| {
            let turn = Button::new("Turn this face", Look::Filled).before(icon::ARROW_CLOCKWISE);
            widgets::act(ui, turn, Request::TurnFace).on_hover_text("If you entered it the wrong way up");
            widgets::act(ui, Button::new("Clear all", Look::Plain), Request::Clear);
        });
        let entered = widgets::entered(&widgets::line_box(
            ui,
            &mut self.facelets,
            "Paste letters, and press Enter",
            f32::INFINITY,
        ));
        entered.then(|| Request::Paste(self.facelets.clone())).send(ui);
    }

    fn trouble(&mut self, ui: &mut Ui, trouble: &InvalidCube, entering: &Entering) {
        heading(ui, "Every sticker is in", "Something is off");
        paragraph(ui, &trouble.sentence, theme::MUTED);
        if trouble.fixes.is_empty() {
            paragraph(ui, "Go through the faces again, and compare each with your cube.", theme::TEXT);
        }
        for (index, fix) in trouble.fixes.iter().enumerate().take(FIXES_SHOWN) {
            let shown = ui.scope(|ui| {
                ui.separator();
                paragraph(ui, &fix.sentence, theme::TEXT);
                let label = match (fix.mistake, index) {
                    (Mistake::RealCube, _) => "I have mended it",
                    (_, 0) => "Yes, change it",
                    _ => "Change this instead",
                };
                let face = fix.slots.first().map(|&slot| entering.entry.puzzle().sticker(slot).face);
                ui.horizontal(|ui| {
                    let look = if index == 0 { Look::Accent } else { Look::Filled };
                    widgets::act(ui, Button::new(label, look), Request::Fix(index));
                    let step = entering.tour.steps.iter().position(|step| Some(step.face) == face);
                    if let Some(step) = step.filter(|&step| step != entering.step) {
                        widgets::act(ui, Button::new("Show me", Look::Plain), Request::Face(step));
                    }
                });
            });
            if ui.rect_contains_pointer(shown.response.rect) {
                self.pointed_out.clone_from(&fix.slots);
            }
        }
    }
}

fn face(ui: &mut Ui, entering: &Entering) {
    let (step, count) = (entering.facing(), entering.tour.steps.len());
    heading(ui, &format!("Face {} of {count}", entering.step + 1), &format!("The {} face", step.name));
    paragraph(ui, step.words, theme::TEXT);
    if entering.step > 0 {
        let again = Button::new("Show the turn again", Look::Filled).before(icon::ARROW_COUNTER_CLOCKWISE);
        widgets::act(ui, again, Request::Replay);
    }
    let how = "Choose a colour below, and click the stickers that have it. Or type the colours' letters, row by \
               row. A sticker with a dot was filled in for you.";
    paragraph(ui, how, theme::MUTED);
    let blank = entering.tour.steps.iter().position(|step| entering.entry.next_blank(step.face).is_some());
    if let Some(blank) =
        blank.filter(|&blank| blank < entering.step && entering.entry.next_blank(step.face).is_none())
    {
        let label = format!("Finish the {} face", entering.tour.steps[blank].name);
        widgets::act(ui, Button::new(&label, Look::Filled), Request::Face(blank));
    }
}
