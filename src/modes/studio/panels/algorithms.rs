//! The player's own algorithms.

use bevy_egui::egui::{Margin, TextEdit};

use super::{Editing, StudioScreen};
use crate::modes::studio::Request;
use crate::platform::dialog::{Dialog, Kind};
use crate::ui::prelude::*;

const TEXT_FILES: &[Kind] = &[("Text", &["txt"])];
/// The rest are in the exported file.
const MOST_LISTED: usize = 600;

impl StudioScreen {
    pub(super) fn algorithms(&mut self, ui: &mut Ui, editing: &Editing) {
        widgets::ends(
            ui,
            |ui| _ = widgets::label(ui, "Your algorithms", bold(16.0), TEXT),
            |ui| self.shows_algorithms = !Button::icon("Close", icon::X, Look::Plain).clicked(ui),
        );
        widgets::muted(ui, "They are suggested before any others. The game works out what each is for.");
        let mut text = editing.store.new_algorithms.clone();
        let edit = TextEdit::multiline(&mut text).hint_text("One to a line").margin(Margin::symmetric(12, 9));
        let response = ui.add(edit.desired_rows(2).desired_width(f32::INFINITY));
        widgets::clickable(ui, response, "New algorithms")
            .changed()
            .then_some(Request::TypeAlgorithms(text))
            .send(ui);
        ui.horizontal(|ui| {
            if Button::filled("Add").before(icon::PLUS).clicked(ui) {
                Request::AddAlgorithms.send(ui);
            }
            let import = Dialog::open(TEXT_FILES, Request::ImportAlgorithms);
            Button::plain("Import…").send(ui, import);
            let export = Dialog::save("algorithms", TEXT_FILES, Request::ExportAlgorithms);
            Button::plain("Export…").send(ui, export);
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, algorithm) in editing.studio.own.algorithms().iter().enumerate().rev().take(MOST_LISTED) {
            let moves: Vec<String> = algorithm.turns.iter().map(ToString::to_string).collect();
            let (moves, about) =
                (moves.join(" "), format!("{} {}", algorithm.set.word().to_uppercase(), algorithm.name));
            if widgets::deletable_row(ui, &moves, &about, false).1 {
                Request::RemoveAlgorithm(index).send(ui);
            }
        }
    }
}
