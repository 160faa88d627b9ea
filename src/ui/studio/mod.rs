//! The Studio: the editor beside the puzzle, with a player under it.

mod algorithms;
mod editor;
mod icon;
mod menus;
mod text;
pub mod trainer;

use bevy_egui::egui::{self, Align2, Event, ScrollArea, Ui, vec2};
use egui_phosphor::regular as sign;
use hypertwist_recon::Draft;

use super::frame::Room;
use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use super::{Game, drawers, frame, net};
use crate::action::{Action, Command};
use crate::projection::Stage;
use crate::studio::Request;

#[derive(Default)]
pub struct StudioScreen {
    shows_algorithms: bool,

    /// The time that is being typed: a line's, or with none the whole solve's.
    timing: Option<(Option<usize>, String)>,
}

impl StudioScreen {
    /// Gives the space that is left for the puzzle.
    pub fn show(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> Stage {
        // A list of named algorithms looks like a solve with labels.
        if !self.shows_algorithms {
            take_solves(context, actions);
        }
        net::paint_letters(context, game);
        let top = frame::top_left(context, game, actions, menus::top_left);
        widgets::float(context, "sharing", Align2::RIGHT_TOP, vec2(0.0, 0.0), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| self.top_right(ui, game, actions));
        });
        frame::news(context, game, actions);

        game.studio.suggestions.pointed_at = None;
        let width = (0.5 * context.content_rect().width()).min(640.0);
        let height = drawers::room_for_side_panel(context) - 2.0 * MARGIN;
        let side = drawers::wide_side_panel(context, "studio", width, MARGIN as i8, |ui| {
            ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                match self.shows_algorithms {
                    true => self.algorithms(ui, game, actions),
                    false => self.editor(ui, game, actions),
                }
            });
        });
        let mut room = Room::new(context, top, Some(side));
        let width = room.bar_width();
        match game.studio.exports.status() {
            Some(status) => room
                .bar(context, "export", |ui| widgets::progress(ui, &status, Request::CancelExports, actions)),
            None => room.bar(context, "reel", |ui| player(ui, width, game, actions)),
        };
        room.problem(context, game);
        frame::stage(context, room.free)
    }
}

/// A pasted link or whole solve opens as a draft, wherever the caret is.
fn take_solves(context: &egui::Context, actions: &mut Vec<Action>) {
    let keep = |event: &Event| match event {
        Event::Paste(text) if Draft::from_paste(text).is_some() => {
            actions.push(Request::Read(text.clone()).into());
            false
        }
        _ => true,
    };
    context.input_mut(|input| input.events.retain(keep));
}

fn player(ui: &mut Ui, room: f32, game: &Game, actions: &mut Vec<Action>) {
    let (made, total) =
        (game.studio.made().1, game.studio.recon.as_ref().map_or(0, |it| it.solution.twists().len()));
    ui.set_width((room - 3.0 * GAP).min(440.0));
    ui.horizontal(|ui| {
        ui.set_min_height(BUTTON_HEIGHT);
        ui.spacing_mut().item_spacing.x = 4.0;
        let (label, play) =
            if game.studio.reel.playing { ("Pause", sign::PAUSE) } else { ("Play", sign::PLAY) };
        widgets::command(
            ui,
            Button::icon("Back", sign::CARET_LEFT, Look::Filled),
            Command::StepBack,
            made > 0,
            actions,
        );
        widgets::command(
            ui,
            Button::new(label, Look::Filled).compact(play).exact_width(84.0),
            Command::PlayPause,
            total > 0,
            actions,
        );
        widgets::command(
            ui,
            Button::icon("Next", sign::CARET_RIGHT, Look::Filled),
            Command::StepOn,
            made < total,
            actions,
        );
        ui.add_space(GAP);
        ui.allocate_ui(vec2(ui.available_width() - 72.0, theme::target_height(ui.ctx())), |ui| {
            let pointed = widgets::bar(ui, made as f32 / total.max(1) as f32, Some("Position"));
            let position = pointed.map(|fraction| (fraction * total as f32).round() as usize);
            actions.extend(position.filter(|&position| position != made).map(Action::Seek));
        });
        ui.add_space(GAP);
        widgets::label(ui, &format!("{made} / {total}"), theme::regular(theme::SMALL), theme::MUTED);
    });
}
