//! The scramble, its picture and the big clock.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align, Align2, Color32, LayerId, Painter, Rect, Sense, vec2};
use hypertwist_record::timer::{Grip, Reading};

use crate::action::Action;
use crate::timer::Request;
use crate::ui::{Game, net, theme, widgets};

pub fn show(context: &egui::Context, space: Rect, game: &Game, actions: &mut Vec<Action>) {
    let (words, rest) = space.split_top_bottom_at_fraction(0.26);
    let (digits, picture) = rest.split_top_bottom_at_fraction(0.52);
    clock(context, digits, game, actions);
    let painter = context.layer_painter(LayerId::background());
    let Some(shown) = &game.timer.scrambles.shown else {
        return scramble_text(&painter, "Drawing a scramble…", words, theme::MUTED);
    };
    scramble_text(&painter, &shown.text, words.shrink(theme::GAP), theme::TEXT);
    if let Some(net) =
        game.session.net.as_ref().filter(|net| net.stickers.len() == shown.state.colors().len())
    {
        net::paint_state(&painter, net, picture.shrink(theme::GAP), &shown.state, &game.palette);
    }
}

/// As large as fits.
pub fn scramble_text(painter: &Painter, text: &str, space: Rect, color: Color32) {
    let lay_out = |size: f32| {
        let mut job =
            LayoutJob::single_section(text.replace(' ', "  "), widgets::prose(theme::regular(size), color));
        (job.halign, job.wrap.max_width) = (Align::Center, space.width());
        painter.layout_job(job)
    };
    let fitting =
        [26.0, 22.0, 18.0, 15.0, 13.0].map(lay_out).into_iter().find(|text| text.size().y <= space.height());
    let galley = fitting.unwrap_or_else(|| lay_out(11.0));
    let top = (space.center().y - galley.size().y / 2.0).max(space.top());
    painter.with_clip_rect(space).galley(egui::pos2(space.center().x, top), galley, color);
}

/// Pressing it works as the space bar does.
pub fn clock(context: &egui::Context, space: Rect, game: &Game, actions: &mut Vec<Action>) {
    let (stopwatch, now) = (&game.timer.stopwatch, game.time.elapsed());
    let area = egui::Area::new(egui::Id::new("clock")).fixed_pos(space.min).constrain(false).fade_in(false);
    area.show(context, |ui| {
        let (rect, response) = ui.allocate_exact_size(space.size(), Sense::CLICK);
        let (pressed, released) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_released()));
        actions.extend(
            (widgets::clickable(ui, response, "Clock").contains_pointer() && pressed)
                .then(|| Request::Press.into()),
        );
        actions.extend(released.then(|| Request::Release.into()));

        let (reading, grip) = (game.timer.reading(&game.times, now), stopwatch.grip(now));
        let color = match (grip, reading) {
            (Grip::Armed, _) => theme::GOOD,
            (Grip::Holding, _) => theme::ERROR,
            (_, Reading::Inspecting(countdown)) if countdown.warning.is_some() => theme::GOLD,
            _ => theme::TEXT,
        };
        let advice = match (grip, reading) {
            (Grip::Armed, _) => "Let go to start",
            (Grip::Holding, _) => "Keep holding…",
            (_, Reading::Running(_)) => "Any key stops the clock. Escape drops the solve.",
            (_, Reading::Idle(_)) if stopwatch.inspects => "Tap Space to inspect",
            _ => "Hold Space, and let go to start",
        };
        let advice = if game.is_by_touch(ui.ctx()) {
            advice
                .replace("Space", "here")
                .replace("Any key", "A tap")
                .replace(" Escape drops the solve.", "")
        } else {
            advice.to_owned()
        };
        let digits = reading.to_string();
        let size =
            (0.55 * rect.height()).min(1.3 * rect.width() / digits.len() as f32).clamp(24.0, 150.0).round();
        // Each digit has a cell of its own, so that a running clock does not jitter.
        let cell = |sign: char| size * if sign.is_alphanumeric() || sign == '+' { 0.66 } else { 0.3 };
        let mut at = rect.center() - vec2(digits.chars().map(cell).sum::<f32>() / 2.0, 12.0);
        for sign in digits.chars() {
            ui.painter().text(
                at + vec2(cell(sign) / 2.0, 0.0),
                Align2::CENTER_CENTER,
                sign,
                theme::bold(size),
                color,
            );
            at.x += cell(sign);
        }
        let under = rect.center() + vec2(0.0, 0.55 * size);
        ui.painter().text(under, Align2::CENTER_CENTER, advice, theme::regular(theme::BODY), theme::MUTED);
    });
}
