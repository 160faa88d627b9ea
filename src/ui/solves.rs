//! The home screen's menu of solves that were left, and of recent files.

use bevy_egui::egui::{RectAlign, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::widgets::{self, Button, Look};
use super::{Game, drawers, status};
use crate::action::Action;

pub fn menu(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    if game.saving.kept.is_empty() && game.recent.paths().is_empty() {
        return;
    }
    let button = ui.add(
        Button::new("Your solves", Look::Plain)
            .after(icon::CARET_DOWN)
            .or_icon(icon::CLOCK_COUNTER_CLOCKWISE),
    );
    let height = ui.ctx().content_rect().height() - 120.0;
    widgets::menu(&button, RectAlign::BOTTOM_END, 340.0, |ui| {
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            for (index, solve) in game.saving.kept.iter().enumerate() {
                let minutes = solve.saved().elapsed().unwrap_or_default().as_secs() as usize / 60;
                let age = match minutes {
                    0..60 => status::count(minutes, "minute"),
                    60..2880 => status::count(minutes / 60, "hour"),
                    _ => status::count(minutes / 1440, "day"),
                };
                let end = if solve.is_solved() { ", solved" } else { "" };
                let detail = format!("{}{end} · {age} ago", status::moves(solve.moves()));
                // The latest solve of the puzzle in play is the one that is open.
                let free = game.loader.free_play(Some(&game.session), &game.activity);
                let is_latest =
                    |source| game.saving.kept.iter().position(|it| it.is_for(source)) == Some(index);
                let is_open = free.is_some_and(|free| {
                    is_latest(&free.source) && free.history().progress().moves == solve.moves()
                });
                let action = || if is_open { Action::Continue } else { Action::Resume(solve.clone()) };
                widgets::lazy_item(ui, solve.name(), &detail, action, actions);
            }
            drawers::recent_files(ui, game, actions);
        });
    });
}
