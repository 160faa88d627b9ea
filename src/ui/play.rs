//! The Play screen: the puzzle, and the few controls round it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use hypertwist_record::Layout;

use super::cards::Pictures;
use super::drawers::{self, Drawers};
use super::frame::Room;
use super::move_box::MoveBox;
use super::theme::{self, GAP, MARGIN};
use super::widgets::{self, Button, Look, float};
use super::{Game, banner, coach, frame, guides, macro_guide, net, pad, play_bar, player, status};
use crate::action::{Action, Command};
use crate::activity::Activity;

use crate::macros;
use crate::projection::Stage;
use crate::screen::Screen;

#[derive(Default)]
pub struct Play {
    pub move_box: MoveBox,
    /// The file whose note the player has closed.
    noted: Option<PathBuf>,
}

impl Play {
    /// Gives the space that is left for the puzzle.
    pub fn show(
        &mut self,
        context: &egui::Context,
        game: &mut Game,
        drawers: &mut Drawers,
        pictures: &mut Pictures,
        actions: &mut Vec<Action>,
    ) -> Stage {
        net::paint(context, game);
        net::paint_letters(context, game);
        guides::show(context, game);
        macro_guide::marks(context, game);
        let top_left =
            frame::top_left(context, game, actions, |ui, game, actions| self.top_left(ui, game, actions));
        let top_right = float(context, "drawers", Align2::RIGHT_TOP, vec2(0.0, 0.0), |ui| {
            drawers.buttons(ui, game, actions)
        });
        self.show_news(context, drawers.open.is_some() || game.solver.playback.is_some(), game, actions);

        let side = drawers.show(context, game, actions).or_else(|| match game.solver.playback {
            Some(_) => Some(player::stages(context, game, actions)),
            None => coach::panel(context, game, pictures, actions),
        });
        let mut room = Room::new(context, top_left, side);
        let bar = play_bar::show(context, &mut room, game, actions);
        let mut free = pad::show(context, room.free, game);
        status::show(context, bar, free, side.is_some(), game, actions);
        // The puzzle may rise between the top corners' controls, where there is room.
        let gap = (free.center().x - top_left.right()).min(top_right.left() - free.center().x);
        let layout = if game.session.net.is_some() { game.settings.layout } else { Layout::Solid };
        free.min.y = if layout == Layout::Solid && gap > 0.22 * free.height() {
            MARGIN
        } else {
            top_left.bottom() + GAP
        };
        if let Some(banner) = banner::show(context, free, gap > 200.0, game, actions) {
            free.min.y = banner.bottom();
        }

        let (solid, flat) = match layout {
            Layout::Solid => (free, None),
            Layout::Net => (free, Some(free)),
            Layout::Both => {
                let (solid, flat) = frame::halves(free, 0.45);
                (solid, Some(flat))
            }
        };
        let to_pixels = |rect: Rect| super::to_pixels(rect, context.zoom_factor());
        let net = flat.map(|flat| to_pixels(net::turn_buttons(context, flat, game, actions).shrink(GAP)));
        Stage { solid: to_pixels(solid), shows_solid: layout != Layout::Net, net }
    }

    fn top_left(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        let narrow = drawers::is_narrow(ui.ctx());
        if game.activity.is_open() {
            let name: String =
                game.session.puzzle.name().chars().take(if narrow { 12 } else { 28 }).collect();
            let button = ui.add(Button::new(&name, Look::Filled).after(icon::CARET_DOWN));
            actions.extend(
                widgets::clickable(ui, button, "Puzzles").clicked().then_some(Action::Go(Screen::Puzzles)),
            );
        }
        match &*game.activity {
            Activity::Free if !theme::is_phone(ui.ctx()) => {
                self.move_box.show(ui, &game.session.puzzle, actions)
            }
            Activity::Show(show) => {
                let label = if show.is_running() { "Next puzzle" } else { "Watch on" };
                actions.extend(
                    ui.add(
                        Button::new(label, Look::Filled)
                            .after(icon::SKIP_FORWARD)
                            .or_icon(icon::SKIP_FORWARD),
                    )
                    .clicked()
                    .then(|| show.next()),
                );
            }
            _ => {}
        }
    }

    /// Closes the one thing that is in front, or else leaves the screen.
    pub fn go_back(game: &Game) -> Action {
        if game.loader.status().is_some() {
            Command::CancelLoad.into()
        } else if game.macros.is_busy(&game.session) {
            macros::Request::Cancel.into()
        } else if game.celebration.banner.is_some() {
            Command::CloseBanner.into()
        } else if game.solver.playback.is_some() || game.solver.is_searching() {
            Command::ClosePlayer.into()
        } else {
            Action::Go(game.activity.way_out())
        }
    }

    /// Under the puzzle's name: what is being built, what is wrong, or which file is being followed.
    fn show_news(
        &mut self,
        context: &egui::Context,
        crowded: bool,
        game: &mut Game,
        actions: &mut Vec<Action>,
    ) {
        let path = game
            .session
            .source
            .path()
            .filter(|path| {
                self.noted.as_deref() != Some(path) && !crowded && cfg!(not(target_family = "wasm"))
            })
            .map(Path::to_owned);
        if let Some(message) = self.move_box.problem().map(str::to_owned) {
            frame::under_top_left(context, "mistake", |ui| {
                if widgets::problem(ui, &message) {
                    self.move_box.dismiss();
                }
            });
        } else if !frame::news(context, game, actions)
            && let Some(path) = path
        {
            let full = std::path::absolute(&path).unwrap_or_else(|_| path.to_owned()).display().to_string();
            frame::under_top_left(context, "file", |ui| {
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
