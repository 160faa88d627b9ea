//! The Play screen: the puzzle, and the few controls round it.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;

use super::drawers::{self, Drawer};
use super::move_box::MoveBox;
use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look, float};
use super::{Game, banner, guides, play_bar, player, status};
use crate::action::{Action, Command};
use crate::notice::Topic;
use crate::screen::Screen;

#[derive(Default)]
pub struct Play {
    pub drawer: Option<Drawer>,
    pub move_box: MoveBox,
    /// The file whose note the player has closed.
    noted: Option<PathBuf>,
}

impl Play {
    /// Gives the space that is left for the puzzle.
    pub fn show(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> Rect {
        guides::show(context, game);
        let top_left = float(context, "puzzle", Align2::LEFT_TOP, vec2(0.0, 0.0), |ui| {
            ui.horizontal(|ui| {
                let name: String = game.session.puzzle.name().chars().take(28).collect();
                let button = ui.add(Button::new(&name, Look::Filled).after(icon::CARET_DOWN));
                actions.extend(
                    widgets::clickable(ui, button, "Puzzles")
                        .clicked()
                        .then_some(Action::Go(Screen::Puzzles)),
                );
                self.move_box.show(ui, &game.session.puzzle, actions);
            });
        });
        let top_right = float(context, "drawers", Align2::RIGHT_TOP, vec2(0.0, 0.0), |ui| {
            drawers::buttons(ui, &mut self.drawer, actions);
        });
        self.show_news(context, game, actions);

        let side = match (self.drawer, &game.solver.playback) {
            (Some(drawer), _) => Some(drawers::show(context, drawer, game, &mut self.drawer)),
            (None, Some(_)) => Some(player::stages(context, game, actions)),
            (None, None) => None,
        };
        let mut free = context.content_rect().shrink(MARGIN);
        free.max.x = side.map_or(free.max.x, |side| side.left() - GAP);
        let bar = play_bar::show(context, free, game, actions);
        free.max.y = bar.top() - GAP;
        status::show(context, bar, side.is_some(), game);
        // The puzzle may rise between the top corners' controls, where there is room.
        let room = (free.center().x - top_left.right()).min(top_right.left() - free.center().x);
        free.min.y = if room > 0.22 * free.height() { MARGIN } else { top_left.bottom() };
        if let Some(banner) = banner::show(context, free, game, actions) {
            free.min.y = banner.bottom();
        }
        free
    }

    /// Closes the one thing that is in front.
    pub fn go_back(&mut self, game: &mut Game) -> Option<Action> {
        if self.drawer.take().is_some() || game.notice.dismiss() {
            None
        } else if game.loader.status().is_some() {
            Some(Command::CancelLoad.into())
        } else {
            Some(Command::ClosePlayer.into())
        }
    }

    /// Under the puzzle's name: what is being built, what is wrong, or which file is being followed.
    fn show_news(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) {
        let place = |name, contents: &mut dyn FnMut(&mut Ui)| {
            float(context, name, Align2::LEFT_TOP, vec2(0.0, BUTTON_HEIGHT + GAP), contents)
        };
        let path = game.session.source.path().filter(|path| self.noted.as_deref() != Some(path));
        if let Some(status) = game.loader.status() {
            place("loading", &mut |ui| {
                theme::panel(GAP as i8)
                    .show(ui, |ui| widgets::progress(ui, &status, Command::CancelLoad, actions));
            });
        } else if self.move_box.problem().is_some() || game.notice.about(Topic::File).is_some() {
            place("problems", &mut |ui| {
                if self.move_box.problem().is_some_and(|message| widgets::problem(ui, message)) {
                    self.move_box.dismiss();
                }
                if game.notice.about(Topic::File).is_some_and(|message| widgets::problem(ui, message)) {
                    game.notice.clear(Topic::File);
                }
            });
        } else if let Some(path) = path {
            let full = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string();
            place("file", &mut |ui| {
                theme::panel(12).show(ui, |ui| {
                    ui.set_width(264.0);
                    ui.label("Edit this file in any text editor. The puzzle follows each save.");
                    widgets::muted(ui, &full);
                    ui.horizontal(|ui| {
                        if ui.add(Button::new("Copy path", Look::Filled).before(icon::COPY)).clicked() {
                            ui.ctx().copy_text(full.clone());
                        }
                        if ui.add(Button::new("Hide", Look::Plain)).clicked() {
                            self.noted = Some(path.to_owned());
                        }
                    });
                });
            });
        }
    }
}
