//! The bottom corners: the clock and the counter, and a word on what the pointer does.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, LayerId, Rect, vec2};

use egui_phosphor::regular as icon;

use super::Game;
use super::theme::{self, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use crate::action::{Action, Command};
use crate::activity::Activity;

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub fn moves(number: usize) -> String {
    count(number, "move")
}

/// Minutes and seconds, with hundredths once the clock has stopped.
pub fn clock(time: Duration, stopped: bool) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    let whole = match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    };
    if stopped { format!("{whole}.{:02}", time.subsec_millis() / 10) } else { whole }
}

pub fn show(
    context: &egui::Context,
    bar: Rect,
    free: Rect,
    side_open: bool,
    game: &mut Game,
    actions: &mut Vec<Action>,
) {
    if game.solver.playback.is_some() || matches!(*game.activity, Activity::Lesson(_) | Activity::Tour(_)) {
        return;
    }
    let (window, painter) =
        (context.content_rect().shrink(MARGIN), context.layer_painter(LayerId::background()));
    // In a narrow window the corners lie above the bar.
    let floor = |width: f32| {
        if bar.left() - window.left() > width && !theme::is_phone(context) {
            window.bottom()
        } else {
            free.bottom()
        }
    };
    let small = theme::regular(theme::BODY);

    let progress = game.session.history().progress();
    let corner = egui::pos2(window.left() + GAP, floor(130.0));
    let count = match &*game.activity {
        Activity::Challenge(attempt) => format!("{} · {}", moves(attempt.moves), attempt.setup.par_text()),
        _ => moves(progress.moves),
    };
    let counter = painter.text(corner, Align2::LEFT_BOTTOM, count, small.clone(), theme::MUTED);
    // Other programs' logs have no times.
    let is_untimed = progress.finished.is_some() && progress.finished == progress.started;
    let shows_clock = !progress.auto_solved && !is_untimed && game.activity.is_open();
    if let Some(elapsed) = game.session.elapsed().filter(|_| shows_clock) {
        let (text, color) = match game.timer.inspection {
            Some(inspection) => (inspection.at(game.session.clock.now()).to_string(), theme::GOLD),
            None => (clock(elapsed, progress.finished.is_some()), theme::TEXT),
        };
        let corner = counter.left_top() - vec2(1.0, 2.0);
        let digits = painter.text(corner, Align2::LEFT_BOTTOM, text, theme::bold(32.0), color);
        if game.session.is_under_way() && matches!(*game.activity, Activity::Free) {
            pause_button(context, digits, game, actions);
        }
        if game.session.is_under_way() && !game.session.clock.paused {
            game.redraw.wake_every(Duration::from_millis(250));
        }
    }

    let puzzle = &game.session.puzzle;
    let hint = match (game.input.offer.map(|offer| offer.twist), puzzle.dimension()) {
        _ if side_open => return,
        (Some(twist), _) => format!(
            "Click: {}\nRight-click: {}",
            puzzle.print_move(puzzle.inverse(twist)),
            puzzle.print_move(twist)
        ),
        _ if progress.moves > 0 => return,
        (None, 3) if puzzle.is_track() => {
            "Drag a sticker to slide its ring.\nDrag the background to look round.".to_owned()
        }
        (None, 3) => "Drag a sticker to twist.\nDrag the background to look round.".to_owned(),
        (None, _) if game.is_by_touch(context) => "Tap a sticker to twist.\nDrag to look round.".to_owned(),
        (None, _) => "Click a sticker to twist.\nDrag to look round.".to_owned(),
    };
    let mut corner = egui::pos2(window.right() - GAP, floor(260.0));
    for line in hint.lines().rev() {
        corner.y = painter.text(corner, Align2::RIGHT_BOTTOM, line, small.clone(), theme::MUTED).top() - 4.0;
    }
}

fn pause_button(context: &egui::Context, digits: Rect, game: &Game, actions: &mut Vec<Action>) {
    let button = match game.session.clock.paused {
        true => Button::new("Go on", Look::Accent).before(icon::PLAY),
        false => Button::icon(Command::Pause.label(), icon::PAUSE, Look::Plain),
    };
    let area =
        egui::Area::new(egui::Id::new("pause")).pivot(Align2::LEFT_BOTTOM).fixed_pos(digits.left_top());
    area.fade_in(false).show(context, |ui| widgets::command(ui, button, Command::Pause, true, actions));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_cuts_and_never_rounds_up() {
        assert_eq!(clock(Duration::from_millis(59_999), true), "0:59.99");
        assert_eq!(clock(Duration::from_millis(3_725_900), false), "1:02:05");
    }
}
