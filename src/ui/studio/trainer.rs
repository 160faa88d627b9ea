//! The trainer's screen: the case in hand, and the cases to choose from with their times.

use bevy_egui::egui::{self, Align2, Color32, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as sign;
use hypertwist_recon::library::Purpose;
use hypertwist_recon::time;
use hypertwist_recon::trainer::{DrillKind, TrainerCase, cases};

use super::icon;
use crate::action::{Action, Command};
use crate::activity::{Activity, Trainer};
use crate::projection::Stage;
use crate::ui::frame::Room;
use crate::ui::theme::{self, GAP, MARGIN};
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, cards, controls, drawers, frame, net, play_bar};

#[derive(Default)]
pub struct TrainerScreen {
    shows_oll: bool,
}

impl TrainerScreen {
    /// Gives the space that is left for the cube.
    pub fn show(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> Stage {
        net::paint_letters(context, game);
        let top = frame::top_left(context, game, actions, |ui, _, actions| {
            widgets::act(ui, Button::new("Studio", Look::Filled), crate::studio::Request::Enter, actions);
        });
        frame::news(context, game, actions);
        let side = drawers::wide_side_panel(context, "cases", 392.0, MARGIN as i8, |ui| {
            self.cases(ui, game, actions)
        });
        let mut room = Room::new(context, top, Some(side));
        let Activity::Trainer(trainer) = &*game.activity else { return *game.stage };
        let width = room.bar_width();
        room.bar(context, "drill", |ui| bar(ui, trainer, width, game, actions));
        frame::stage(context, room.free)
    }

    fn cases(&mut self, ui: &mut Ui, game: &mut Game, actions: &mut Vec<Action>) {
        let Activity::Trainer(trainer) = &*game.activity else { return };
        let kinds = [
            ("On screen", DrillKind::Screen),
            ("Real cube", DrillKind::Real),
            ("Earlier", DrillKind::Unsorted),
        ];
        let mut kind = trainer.kind;
        controls::choice(
            ui,
            &mut kind,
            &kinds[..2 + usize::from(!game.notebook.trainer.unsorted_ms.is_empty())],
        );
        actions.extend((kind != trainer.kind).then_some(Action::ShowDrillTimes(kind)));
        controls::choice(ui, &mut self.shows_oll, &[("PLL", false), ("OLL", true)]);
        let listed: Vec<&TrainerCase> =
            cases().iter().filter(|case| (case.purpose == Purpose::Oll) == self.shows_oll).collect();
        let mut groups: Vec<&str> = listed.iter().map(|case| case.group).collect();
        groups.sort_unstable();
        groups.dedup();
        let height =
            drawers::room_for_side_panel(ui.ctx()) - 2.0 * MARGIN - 2.0 * (theme::BUTTON_HEIGHT + GAP);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            all_or_none(ui, "Every case", &listed, game);
            for group in groups {
                let members: Vec<&TrainerCase> =
                    listed.iter().copied().filter(|case| case.group == group).collect();
                all_or_none(ui, group, &members, game);
                cards::grid(ui, &members, 76.0, |ui, case, width| tile(ui, case, kind, width, game));
            }
        });
    }
}

fn all_or_none(ui: &mut Ui, title: &str, members: &[&TrainerCase], game: &mut Game) {
    let chosen = &mut game.notebook.trainer.chosen;
    let all = members.iter().all(|case| chosen.contains(&case.name));
    let mut wanted = all;
    controls::switch(ui, title, &mut wanted);
    if wanted != all {
        chosen.retain(|name| members.iter().all(|case| case.name != *name));
        chosen.extend(members.iter().filter(|_| wanted).map(|case| case.name.clone()));
    }
}

fn tile(ui: &mut Ui, case: &TrainerCase, kind: DrillKind, width: f32, game: &mut Game) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 92.0), Sense::CLICK);
    let (record, painter) = (&mut game.notebook.trainer, ui.painter());
    let edge = if record.chosen.contains(&case.name) { theme::ACCENT } else { Color32::TRANSPARENT };
    let fill = if response.hovered() { theme::HOVER } else { theme::BUTTON };
    painter.rect(rect, theme::BUTTON_CORNER, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
    icon::paint(
        painter,
        &case.icon,
        Rect::from_center_size(rect.center_top() + vec2(0.0, 30.0), Vec2::splat(48.0)),
        &game.palette,
    );
    let times = record.times(kind, &case.name);
    let mean = times.map_or("–".to_owned(), |times| time::print(times.recent_mean_ms));
    for (text, lift, color) in [(&case.name, 20.0, theme::TEXT), (&mean, 5.0, theme::MUTED)] {
        painter.text(
            rect.center_bottom() - vec2(0.0, lift),
            Align2::CENTER_BOTTOM,
            text,
            theme::regular(12.0),
            color,
        );
    }
    let tried = times
        .map_or(String::new(), |times| format!("\nBest {} of {}", time::print(times.best_ms), times.count));
    if widgets::clickable(ui, response, &case.name)
        .on_hover_text(format!("{}{tried}", case.algorithm))
        .clicked()
    {
        controls::toggle(&mut record.chosen, case.name.clone());
    }
}

fn bar(ui: &mut Ui, trainer: &Trainer, room: f32, game: &Game, actions: &mut Vec<Action>) {
    ui.set_width((room - 3.0 * GAP).min(560.0));
    ui.vertical_centered(|ui| {
        let Some(drill) = &trainer.drill else {
            return widgets::paragraph(ui, "Choose the cases to drill.", theme::TEXT);
        };
        let (words, color) = match (trainer.started, &trainer.revealed, trainer.last) {
            (Some(_), ..) => ("Go! Space stops the clock.".to_owned(), theme::GOOD),
            (_, Some(answer), _) if answer.is_on_track() => (drill.case.name.clone(), theme::ACCENT),
            (_, Some(_), _) => ("That was not the move shown. Undo goes back to it.".to_owned(), theme::GOLD),
            (_, _, Some((case, ms))) => (format!("Last: {} in {}", case.name, time::print(ms)), theme::TEXT),
            _ => ("Solve it here, or on your own cube with Space to start and stop.".to_owned(), theme::TEXT),
        };
        widgets::label(ui, &words, theme::bold(15.0), color);
        if let Some(answer) = trainer.revealed.as_ref().filter(|answer| answer.is_on_track()) {
            let puzzle = &game.session.puzzle;
            let twists = answer.twists(puzzle, &game.view.target.nearest_hold(puzzle).0);
            ui.label(widgets::moves_in_progress(puzzle, &twists, answer.done()));
        }
        widgets::muted(ui, &format!("Set-up: {}", drill.set_up));
        ui.columns(3, |columns| {
            columns[0].vertical_centered(|ui| play_bar::undo_button(ui, game, actions));
            let reveal = Button::new("Show me", Look::Plain).before(sign::LIGHTBULB);
            columns[1].vertical_centered(|ui| {
                widgets::command(ui, reveal, Command::Hint, trainer.revealed.is_none(), actions)
            });
            let skip = Button::new("Next case", Look::Filled).after(sign::CARET_RIGHT);
            columns[2].vertical_centered(|ui| widgets::command(ui, skip, Command::StepOn, true, actions));
        });
    });
}
