//! The menu of puzzles.

use bevy_egui::egui::{Id, RectAlign, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::catalogue::{self, Source};

use super::theme::{self, GAP};
use super::widgets::{self, Button, Look};
use crate::action::{Action, Command};
use crate::twisting::Session;

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let name: String = session.puzzle.name().chars().take(28).collect();
    let button = ui.add(Button::new(&name, Look::Filled).after(icon::CARET_DOWN));
    let button = widgets::clickable(ui, button, "Puzzles");
    widgets::menu(&button, RectAlign::BOTTOM_START, 360.0, |ui| {
        let own = session.source.path().map(|_| &session.source);
        let count = actions.len();
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 180.0).show(ui, |ui| {
            for family in catalogue::families().iter().chain(own) {
                show_family(ui, family, &session.source, actions);
            }
        });
        ui.separator();
        let open = Command::OpenFile;
        if widgets::row(
            ui,
            open.label(),
            "Or drop a puzzle file on the window.",
            open.key().unwrap_or(""),
            false,
        )
        .clicked()
        {
            actions.push(open.into());
        }
        if actions.len() > count {
            ui.close();
        }
    });
}

fn show_family(ui: &mut Ui, family: &Source, in_play: &Source, actions: &mut Vec<Action>) {
    let current = family.text() == in_play.text();
    let about = &family.definition().about;
    if widgets::row(ui, &family.family_name(), about, &format!("{}D", family.dimension()), current).clicked()
    {
        actions.push(Action::Load(family.clone()));
    }
    for (name, param) in family.definition().params.iter() {
        let shown = if current { in_play } else { family };
        let chosen = size_picker(
            ui,
            Id::new((family.text(), name)),
            name,
            shown.params()[name],
            param.min..=param.max,
        );
        actions.extend(
            chosen.and_then(|value| shown.with_params(&[(name.to_owned(), value)]).ok()).map(Action::Load),
        );
    }
}

/// Every value as a small button.
fn size_picker(
    ui: &mut Ui,
    id: Id,
    name: &str,
    current: i64,
    values: std::ops::RangeInclusive<i64>,
) -> Option<i64> {
    let mut chosen = None;
    ui.push_id(id, |ui| {
        ui.indent(id, |ui| {
            ui.horizontal_wrapped(|ui| {
                for value in values.take(100) {
                    let label = value.to_string();
                    let look = if value == current { Look::Filled } else { Look::Plain };
                    let button = ui.add(Button::new(&label, look).min_width(theme::BUTTON_HEIGHT + GAP));
                    chosen = chosen.or(button
                        .on_hover_text(format!("{} = {value}", name.to_uppercase()))
                        .clicked()
                        .then_some(value));
                }
            });
        });
    });
    chosen
}
