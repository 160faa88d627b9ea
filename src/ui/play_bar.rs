//! The bar under the puzzle: Scramble, Undo, Redo and Solve; or a search's progress; or the player.

use bevy_egui::egui::{self, Rect, RectAlign, Ui};
use egui_phosphor::regular as icon;
use hypertwist_solve::Method;

use super::frame::Room;
use super::theme::{self, GAP};
use super::widgets::{self, Button, Look};
use super::{Game, coach, macro_guide, player};
use crate::action::{Action, Command};

/// Shows the bar, and gives its place.
pub fn show(context: &egui::Context, room: &mut Room, game: &mut Game, actions: &mut Vec<Action>) -> Rect {
    let (status, width) = (game.solver.status(), room.bar_width());
    let playing = game.solver.playback.is_some();
    let name = if playing {
        "player"
    } else if status.is_some() {
        "search"
    } else if game.macros.is_busy(&game.session) {
        "macro"
    } else {
        "bar"
    };
    let contents = |ui: &mut Ui| match status {
        _ if playing => player::controls(ui, width, game, actions),
        Some(status) => widgets::progress(ui, &status, Command::CancelSearch, actions),
        None if game.macros.is_busy(&game.session) => {
            widgets::flow(ui, |ui| macro_guide::bar(ui, game, actions))
        }
        None if game.activity.is_open() => _ = ui.horizontal(|ui| buttons(ui, game, actions)),
        None => widgets::flow(ui, |ui| coach::buttons(ui, game, actions)),
    };
    let bar = room.bar(context, name, contents);
    room.problem(context, game);
    let Some(step) =
        game.solver.hints.just_played(game.session.revision()).filter(|_| !game.session.is_solved())
    else {
        return bar;
    };
    let hint = |ui: &mut Ui| {
        ui.set_width(bar.width() - 18.0);
        egui::Frame::new().inner_margin(4).show(ui, |ui| {
            widgets::label(
                ui,
                &game.session.puzzle.print_moves(&step.twists),
                theme::bold(16.0),
                theme::ACCENT,
            );
            widgets::muted(ui, &step.explanation);
        });
    };
    room.bar(context, "hint", hint)
}

fn buttons(ui: &mut Ui, game: &mut Game, actions: &mut Vec<Action>) {
    let (history, solved) = (game.session.history(), game.session.is_solved());
    let can_redo = history.can_redo();
    let (scramble, solve) = if solved { (Look::Accent, Look::Filled) } else { (Look::Filled, Look::Accent) };
    let redo = Button::new(Command::Redo.label(), Look::Plain).compact(icon::ARROW_U_UP_RIGHT);

    ui.spacing_mut().item_spacing.x = 1.0;
    widgets::command(
        ui,
        Button::new(Command::Scramble.label(), scramble).left_half(),
        Command::Scramble,
        true,
        actions,
    );
    let more = ui.add(Button::right_half("Other scrambles", scramble));
    widgets::menu(&more, RectAlign::TOP, 340.0, |ui| scramble_menu(ui, actions));
    ui.add_space(if theme::is_phone(ui.ctx()) { 2.0 } else { GAP });
    undo_button(ui, game, actions);
    widgets::command(ui, redo, Command::Redo, can_redo, actions);
    widgets::command(
        ui,
        Button::new(Command::Hint.label(), Look::Plain).compact(icon::LIGHTBULB),
        Command::Hint,
        !solved,
        actions,
    );
    ui.add_space(if theme::is_phone(ui.ctx()) { 2.0 } else { GAP });
    widgets::command(
        ui,
        Button::new(Command::Solve.label(), solve).left_half(),
        Command::Solve,
        !solved,
        actions,
    );
    let more = ui.add_enabled(!solved || game.session.can_rewind(), Button::right_half("Methods", solve));
    widgets::menu(&more, RectAlign::TOP, 300.0, |ui| method_menu(ui, game, actions));
}

pub fn undo_button(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    let button = Button::new(Command::Undo.label(), Look::Plain).compact(icon::ARROW_U_UP_LEFT);
    widgets::command(ui, button, Command::Undo, game.session.can_undo(), actions);
}

fn scramble_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    let count = actions.len();
    widgets::menu_heading(ui, "Scramble by a few twists");
    ui.horizontal(|ui| {
        for twists in 1..=8 {
            let button = ui.add(Button::new(&twists.to_string(), Look::Filled).min_width(39.0));
            actions.extend(
                button
                    .on_hover_text(format!("Ctrl+{twists}"))
                    .clicked()
                    .then_some(Action::ScrambleLightly(twists)),
            );
        }
    });
    ui.add_space(4.0);
    for (command, title) in [(Command::Scramble, "Full scramble"), (Command::Reset, "Reset to solved")] {
        actions.extend(
            widgets::row(ui, title, "", &widgets::key_of(ui, command).unwrap_or_default(), false)
                .clicked()
                .then_some(command.into()),
        );
    }
    if actions.len() > count {
        ui.close();
    }
}

/// Choosing a method solves with it, and makes it the usual one if it never gives up.
pub fn method_menu(ui: &mut Ui, game: &mut Game, actions: &mut Vec<Action>) {
    let watching = game.solver.playback.is_some();
    let row = |ui: &mut Ui, enabled: bool, title: &str, summary: &str, chosen: bool| {
        ui.add_enabled(enabled || watching, |ui: &mut Ui| widgets::row(ui, title, summary, "", chosen))
            .clicked()
    };
    for method in Method::ALL.into_iter().filter(|method| method.applies_to(&game.session.puzzle)) {
        if row(
            ui,
            !game.session.is_solved(),
            method.title(),
            method.summary(),
            method == game.settings.method(),
        ) {
            if method != Method::Optimal {
                game.settings.0.method = method.name().to_owned();
            }
            actions.push(Action::SolveBy(method));
            ui.close();
        }
    }
    ui.separator();
    let summary = "Plays your moves and the scramble backwards.";
    if row(ui, game.session.can_rewind(), Command::Rewind.label(), summary, false) {
        actions.push(Command::Rewind.into());
        ui.close();
    }
}
