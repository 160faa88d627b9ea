//! The puzzle browser: pictures to choose from, a search, and the chosen puzzle's details.

mod details;

use bevy_egui::egui::{self, Align, Layout, ScrollArea, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::browse;
use hypertwist_puzzle::catalogue::Source;

use super::cards::{self, Pictures};
use super::theme::{self, GAP};
use super::widgets::{self, Button, Look};
use super::{Game, controls};
use crate::action::{Action, Command};
use crate::library::Library;

const DETAILS_WIDTH: f32 = 320.0;

#[derive(Default)]
pub struct Browser {
    search: String,
}

impl Browser {
    pub fn show(
        &mut self,
        context: &egui::Context,
        game: &mut Game,
        pictures: &mut Pictures,
        actions: &mut Vec<Action>,
    ) {
        widgets::page(context, "Puzzles", |ui| {
            widgets::page_heading(ui, "Puzzles", actions, |ui, actions| {
                self.search_box(ui, game, actions);
                let open = Button::new(Command::OpenFile.label(), Look::Filled).compact(icon::FOLDER_OPEN);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    widgets::command(ui, open, Command::OpenFile, true, actions)
                });
            });
            widgets::problems(ui, &mut game.notice);
            ui.add_space(GAP);

            let body = ui.available_rect_before_wrap();
            let (shelves, side) = match theme::is_phone(context) {
                true => body.split_top_bottom_at_fraction(0.62),
                false => body.split_left_right_at_x(body.right() - DETAILS_WIDTH),
            };
            let shelves =
                &mut ui.new_child(UiBuilder::new().max_rect(shelves.with_max_x(shelves.right() - 4.0)));
            ScrollArea::vertical().auto_shrink(false).show(shelves, |ui| {
                self.shelves(ui, &game.library, pictures, actions);
            });
            details::show(
                &mut ui.new_child(UiBuilder::new().max_rect(side)),
                &game.library,
                pictures,
                actions,
            );
        });
    }

    fn search_box(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        let library = &game.library;
        let response =
            controls::text_box(ui, &mut self.search, "Search", (ui.available_width() - 52.0).min(220.0));
        if response.changed() {
            actions.extend(self.found(library).into_iter().next().map(Action::Choose));
        }
        // Nothing else here takes keys, so typing always searches. On a touch screen that would raise a keyboard.
        if !response.has_focus() && !game.input.has_been_touched {
            response.request_focus();
        }
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        actions.extend(library.chosen.clone().filter(|_| pressed(egui::Key::Enter)).map(Action::Load));
        actions.extend(pressed(egui::Key::Escape).then_some(Command::Back.into()));
    }

    fn found(&self, library: &Library) -> Vec<Source> {
        browse::search(&self.search, &library.entries)
    }

    fn shelves(&self, ui: &mut Ui, library: &Library, pictures: &mut Pictures, actions: &mut Vec<Action>) {
        let found = self.found(library);
        let shelf_of = |source: &Source| match (source.path(), source.dimension()) {
            (Some(_), _) => "Your own",
            (None, 3) => "Three dimensions",
            (None, _) => "Four dimensions",
        };
        for (path, message) in &library.broken {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            actions.extend(
                widgets::row(ui, &name, message, "Open", true).clicked().then(|| Action::Open(path.clone())),
            );
        }
        for title in ["Your own", "Three dimensions", "Four dimensions"] {
            let shelf: Vec<&Source> = found.iter().filter(|source| shelf_of(source) == title).collect();
            if shelf.is_empty() {
                continue;
            }
            widgets::label(ui, title, theme::bold(15.0), theme::TEXT);
            cards::grid(
                ui,
                &shelf,
                if theme::is_phone(ui.ctx()) { 100.0 } else { 120.0 },
                |ui, &source, width| {
                    let chosen = library
                        .chosen
                        .as_ref()
                        .is_some_and(|chosen| chosen.fingerprint() == source.fingerprint());
                    // The first click shows its details, and the second plays it.
                    let action = if chosen { Action::Load } else { Action::Choose };
                    actions.extend(
                        pictures
                            .card(ui, library, source, width, chosen)
                            .clicked()
                            .then(|| action(source.clone())),
                    );
                },
            );
            ui.add_space(GAP);
        }
        cards::replaced_files(ui, &library.replaced, actions);
        if found.is_empty() {
            widgets::muted(ui, "No puzzle matches. Try a name, a size such as 9x9, or 4D.");
        }
    }
}
