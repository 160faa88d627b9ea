//! Shows a celebration: its banner and its confetti.

use bevy_egui::egui::{self, Align, Align2, Id, LayerId, Layout, Order, Rect, Shape, Stroke, Vec2, vec2};
use egui_phosphor::regular as icon;
use hypertwist_record::times::Penalty;

use super::theme::{self, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use super::{Game, status};
use crate::action::{Action, Command};
use crate::activity::Activity;

/// Gives the banner's place, if there is one.
pub fn show(
    context: &egui::Context,
    free: Rect,
    has_room: bool,
    game: &Game,
    actions: &mut Vec<Action>,
) -> Option<Rect> {
    let window = context.content_rect();
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("confetti")));
    for flake in &game.flakes {
        let centre = window.lerp_inside(vec2(flake.position.x, flake.position.y));
        let along = Vec2::angled(flake.angle * 0.4) * 7.0;
        let across = along.rot90() * 0.6 * flake.angle.cos().abs();

        let corners =
            [along + across, along - across, -along - across, -along + across].map(|corner| centre + corner);
        painter.add(Shape::convex_polygon(corners.into(), theme::rgb(flake.color), Stroke::NONE));
    }

    let win = game.celebration.banner?;
    let records = &game.celebration.records;
    let (headline, figures, stars) = match &*game.activity {
        _ if !records.is_empty() => {
            let figures: Vec<String> =
                records.iter().map(|best| format!("{} {}", best.measure, best.score)).collect();
            ("A personal best!", figures.join(" · "), None)
        }
        Activity::Challenge(attempt) => {
            let headline = if attempt.stars == Some(3) { "Perfect!" } else { "You did it!" };
            let hints = match attempt.hints {
                0 => String::new(),
                1 => " · a hint".to_owned(),
                hints => format!(" · {hints} hints"),
            };
            (
                headline,
                format!("{} · {}{hints}", status::moves(attempt.moves), attempt.setup.par_text()),
                attempt.stars,
            )
        }
        Activity::Desk => ("Your cube is solved!", "Well done.".to_owned(), None),
        Activity::Lesson(_) => ("Lesson done!", "Try a new case, or go on.".to_owned(), None),
        _ if game.session.history().progress().assisted => {
            ("Solved!", format!("{}, with hints", status::moves(win.moves)), None)
        }
        _ => (
            "You solved it!",
            match game.timer.penalty {
                Penalty::None => format!("{} in {}", status::moves(win.moves), status::clock(win.time, true)),
                penalty => format!(
                    "{} in {}, {penalty} for the inspection",
                    status::moves(win.moves),
                    status::clock(win.time, true)
                ),
            },
            None,
        ),
    };
    let top = if has_room { MARGIN } else { MARGIN + theme::target_height(context) + GAP };
    let area = egui::Area::new(Id::new("banner"))
        .anchor(Align2::CENTER_TOP, vec2(free.center().x - window.center().x, top));
    let contents = |ui: &mut egui::Ui| {
        ui.add_space(GAP);
        match stars {
            Some(stars) => ui.label(widgets::stars(stars, 34.0)),
            None if !records.is_empty() => widgets::label(ui, icon::TROPHY, theme::icons(44.0), theme::GOLD),
            None => widgets::label(ui, icon::CONFETTI, theme::icons(36.0), theme::ACCENT),
        };
        ui.add_space(GAP);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            widgets::label(ui, headline, theme::bold(24.0), theme::TEXT);
            widgets::label(ui, &figures, theme::regular(15.0), theme::MUTED);
        });
        ui.add_space(MARGIN);
        widgets::command(
            ui,
            Button::icon("Dismiss", icon::X, Look::Plain),
            Command::CloseBanner,
            true,
            actions,
        );
    };
    let panel = theme::panel(12).stroke((1.0, if records.is_empty() { theme::ACCENT } else { theme::GOLD }));
    let shown = area.show(context, |ui| {
        panel.show(ui, |ui| {
            ui.allocate_ui_with_layout(vec2(0.0, 50.0), Layout::left_to_right(Align::Center), contents)
        })
    });
    Some(shown.response.rect)
}
