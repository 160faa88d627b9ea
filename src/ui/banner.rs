//! Shows a celebration: its banner and its confetti.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Id, LayerId, Layout, Order, Rect, Shape, Stroke, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use super::{Game, status};
use crate::action::{Action, Command};

/// Gives the banner's place, if there is one.
pub fn show(context: &egui::Context, free: Rect, game: &Game, actions: &mut Vec<Action>) -> Option<Rect> {
    let window = context.content_rect();
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("confetti")));
    for flake in &game.flakes {
        let centre = window.lerp_inside(vec2(flake.position.x, flake.position.y));
        let along = Vec2::angled(flake.angle * 0.4) * 7.0;
        let across = along.rot90() * 0.6 * flake.angle.cos().abs();
        let [red, green, blue] = flake.color;
        let corners =
            [along + across, along - across, -along - across, -along + across].map(|corner| centre + corner);
        painter.add(Shape::convex_polygon(corners.into(), Color32::from_rgb(red, green, blue), Stroke::NONE));
    }

    let win = game.celebration.banner?;
    let top = if free.width() > 1100.0 { MARGIN } else { MARGIN + BUTTON_HEIGHT + GAP };
    let area = egui::Area::new(Id::new("banner"))
        .anchor(Align2::CENTER_TOP, vec2(free.center().x - window.center().x, top));
    let contents = |ui: &mut egui::Ui| {
        ui.add_space(GAP);
        widgets::label(ui, icon::CONFETTI, theme::icons(36.0), theme::ACCENT);
        ui.add_space(GAP);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            widgets::label(ui, "You solved it!", theme::bold(24.0), theme::TEXT);
            let figures = format!("{} in {}", status::moves(win.moves), status::clock(win.time, true));
            widgets::label(ui, &figures, theme::regular(15.0), theme::MUTED);
        });
        ui.add_space(MARGIN);
        widgets::command(ui, Button::icon("Dismiss", icon::X, Look::Plain), Command::Back, true, actions);
    };
    let panel = theme::panel(12).stroke((1.0, theme::ACCENT));
    let shown = area.show(context, |ui| {
        panel.show(ui, |ui| {
            ui.allocate_ui_with_layout(vec2(0.0, 50.0), Layout::left_to_right(Align::Center), contents)
        })
    });
    Some(shown.response.rect)
}
