//! The Macros drawer: the library, and set-up moves.

use bevy_egui::egui::{RectAlign, Ui};
use egui_phosphor::regular as icon;
use hypertwist_record::macros::{Macro, SetUpStage};

use crate::action::{Action, Command};
use crate::dialog::Dialog;
use crate::macros::Request;
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, controls, status};

pub fn show(ui: &mut Ui, game: &mut Game, new_name: &mut String, actions: &mut Vec<Action>) {
    let is_recording = game.session.history().pending().recording.is_some();
    let record = Button::new(Command::RecordMacro.label(), Look::Filled).before(icon::RECORD);
    widgets::command(
        ui,
        record.exact_width(ui.available_width()),
        Command::RecordMacro,
        !is_recording,
        actions,
    );

    let macros = game.macros.all().to_vec();
    if macros.is_empty() {
        widgets::muted(ui, "Record a sequence once, and apply it anywhere on the puzzle.");
    } else {
        controls::section(ui, "Click one to apply it");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = [2.0, 2.0].into();
            for (index, sequence) in macros.iter().enumerate() {
                ui.horizontal(|ui| row(ui, index, sequence, game, new_name, actions));
            }
        });
        controls::switch(ui, "Backwards", &mut game.macros.inverted);
        controls::switch(ui, "Mirrored", &mut game.macros.mirrored);
    }
    if let Some(name) = game.macros.library.as_ref().and_then(|library| library.last_deleted()) {
        let label = format!("Bring back {}", name.chars().take(20).collect::<String>());
        widgets::act(
            ui,
            Button::new(&label, Look::Filled).before(icon::ARROW_U_UP_LEFT),
            Request::UndoDelete,
            actions,
        );
    }

    controls::section(ui, "Set-up moves");
    let begin = Button::new(Command::BeginSetUp.label(), Look::Filled).exact_width(ui.available_width());
    widgets::command(ui, begin, Command::BeginSetUp, true, actions);
    let words = match game.session.history().pending().set_ups.stage() {
        None => "The moves that follow are undone after your next macro, or after moves of your own.",
        Some(SetUpStage::First | SetUpStage::Second) => "Beginning again opens a set-up inside this one.",
    };
    widgets::muted(ui, words);

    ui.separator();
    ui.horizontal(|ui| {
        let import = Dialog::open(&[("Macros", &["ron", "macros"])], |path| Request::Import(path).into());
        widgets::act(ui, Button::new("Import…", Look::Plain), import, actions);
        let stem = format!("{}-macros", game.session.source.id());
        let export = Dialog::save(&stem, &[("Macros", &["ron"])], |path| Request::Export(path).into());
        ui.add_enabled_ui(!macros.is_empty(), |ui| {
            widgets::act(ui, Button::new("Export…", Look::Plain), export, actions)
        });
    });
}

fn row(
    ui: &mut Ui,
    index: usize,
    sequence: &Macro,
    game: &mut Game,
    new_name: &mut String,
    actions: &mut Vec<Action>,
) {
    let aside = match &sequence.key {
        _ if game.input.binding_macro == Some(index) => "Press a key…".to_owned(),
        Some(key) => key.clone(),
        None => status::count(sequence.twists.len(), "twist"),
    };
    let size = [ui.available_width() - 38.0, 34.0];
    let row = ui.add_sized(size, |ui: &mut Ui| widgets::row(ui, &sequence.name, "", &aside, false));
    game.macros.pointed_at = game.macros.pointed_at.or(row.hovered().then_some(index));
    actions.extend(row.clicked().then(|| Request::Place(index).into()));

    let more = ui.add(Button::icon(&format!("Change {}", sequence.name), icon::DOTS_THREE, Look::Plain));
    if more.clicked() {
        new_name.clone_from(&sequence.name);
    }
    widgets::menu(&more, RectAlign::BOTTOM_END, 280.0, |ui| {
        if let Some(name) = controls::name_box(ui, new_name, "Its name", "Rename") {
            actions.push(Request::Rename(index, name).into());
            ui.close();
        }
        let moves = game.session.puzzle.print_moves(&sequence.twists[..sequence.twists.len().min(40)]);
        widgets::item(ui, "Apply it as recorded", &moves, Request::Play(index), actions);
        if widgets::row(ui, "Give it a key", "Then press the key, or Delete for none.", "", false).clicked() {
            game.input.binding_macro = Some(index);
            ui.close();
        }
        if index > 0 {
            widgets::item(ui, "Move it up", "", Request::Move(index, index - 1), actions);
        }
        if index + 1 < game.macros.all().len() {
            widgets::item(ui, "Move it down", "", Request::Move(index, index + 1), actions);
        }
        widgets::item(ui, "Delete", "", Request::Delete(index), actions);
    });
}
