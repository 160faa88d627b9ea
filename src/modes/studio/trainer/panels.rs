//! The trainer's screen: the current case, and the cases to choose from with their times.

use std::collections::BTreeSet;

use hypertwist_recon::library::AlgSet;
use hypertwist_recon::time;
use hypertwist_recon::trainer::{DrillKind, TrainerCase, TrainerRecord, cases};

use super::{ChooseCases, TRAINER, Trainer};
use crate::drawing::{Palette, Picture};
use crate::modes::studio::{OpenDraft, StudioStore};
use crate::ui::layout::room_for_side_panel;
use crate::ui::prelude::*;
use crate::ui::{play_bar, step_icon};

pub fn show(
    mut layout: ResMut<Layout>,
    mut trainer: ResMut<Trainer>,
    (store, picture): (Res<StudioStore>, Picture),
    mut shows_oll: Local<bool>,
) {
    layout.top_row(TRAINER.exit, |ui| _ = Button::filled("Studio").send(ui, OpenDraft::Last));
    layout.side("cases", 392.0, MARGIN as i8, |ui| {
        let kinds = [
            ("On screen", DrillKind::Screen),
            ("Real cube", DrillKind::Real),
            ("Earlier", DrillKind::Unsorted),
        ];
        widgets::choice(
            ui,
            &mut trainer.kind,
            &kinds[..2 + usize::from(!store.trainer.unsorted_ms.is_empty())],
        );
        widgets::choice(ui, &mut *shows_oll, &[("PLL", false), ("OLL", true)]);
        case_list(ui, *shows_oll, &store.trainer, trainer.kind, &picture.palette);
    });
    let width = layout.under().width();
    layout.bar("drill", |ui| bar(ui, &trainer, width, &picture));
    let free = layout.free();
    layout.show_solid(free);
}

fn case_list(ui: &mut Ui, shows_oll: bool, record: &TrainerRecord, kind: DrillKind, palette: &Palette) {
    let listed: Vec<&TrainerCase> =
        cases().iter().filter(|case| (case.set == AlgSet::Oll) == shows_oll).collect();
    let height = room_for_side_panel(ui.ctx()) - 2.0 * MARGIN - 2.0 * (BUTTON_HEIGHT + GAP);
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        all_or_none(ui, "Every case", &listed, record);
        for group in listed.iter().map(|case| case.group).collect::<BTreeSet<_>>() {
            let members: Vec<&TrainerCase> =
                listed.iter().copied().filter(|case| case.group == group).collect();
            all_or_none(ui, group, &members, record);
            widgets::grid(ui, &members, 76.0, |ui, case, width| tile(ui, case, width, record, kind, palette));
        }
    });
}

fn all_or_none(ui: &mut Ui, title: &str, members: &[&TrainerCase], record: &TrainerRecord) {
    let all = members.iter().all(|case| record.chosen.contains(&case.name));
    let mut wanted = all;
    widgets::switch(ui, title, &mut wanted);
    (wanted != all)
        .then(|| ChooseCases(members.iter().map(|case| case.name.clone()).collect(), wanted))
        .send(ui);
}

fn tile(
    ui: &mut Ui,
    case: &TrainerCase,
    width: f32,
    record: &TrainerRecord,
    kind: DrillKind,
    palette: &Palette,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 92.0), Sense::CLICK);
    let painter = ui.painter();
    let edge = if record.chosen.contains(&case.name) { ACCENT } else { Color32::TRANSPARENT };
    let fill = if response.hovered() { theme::HOVER } else { theme::BUTTON };
    painter.rect(rect, BUTTON_CORNER, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
    let square = Rect::from_center_size(rect.center_top() + vec2(0.0, 30.0), Vec2::splat(48.0));
    step_icon::paint(painter, &case.icon, square, palette);
    let times = record.times(kind, &case.name);
    let mean = times.map_or("–".to_owned(), |times| time::print(times.recent_mean_ms));
    for (text, lift, color) in [(&case.name, 20.0, TEXT), (&mean, 5.0, MUTED)] {
        let foot = rect.center_bottom() - vec2(0.0, lift);
        painter.text(foot, Align2::CENTER_BOTTOM, text, regular(12.0), color);
    }
    let tried = times
        .map_or(String::new(), |times| format!("\nBest {} of {}", time::print(times.best_ms), times.count));
    let response =
        widgets::clickable(ui, response, &case.name).on_hover_text(format!("{}{tried}", case.algorithm));
    response
        .clicked()
        .then(|| ChooseCases(vec![case.name.clone()], !record.chosen.contains(&case.name)))
        .send(ui);
}

fn bar(ui: &mut Ui, trainer: &Trainer, room: f32, picture: &Picture) {
    ui.set_width((room - 3.0 * GAP).min(560.0));
    ui.vertical_centered(|ui| {
        let Some(drill) = &trainer.drill else {
            return widgets::paragraph(ui, "Choose the cases to drill.", TEXT);
        };
        let (words, color) = match (trainer.started, &trainer.revealed, trainer.last) {
            (Some(_), ..) => ("Go! Space stops the clock.".to_owned(), GOOD),
            (_, Some(answer), _) if answer.is_on_track() => (drill.case.name.clone(), ACCENT),
            (_, Some(_), _) => ("That was not the move shown. Undo goes back to it.".to_owned(), GOLD),
            (_, _, Some((case, ms))) => (format!("Last: {} in {}", case.name, time::print(ms)), TEXT),
            _ => ("Solve it here, or on your own cube with Space to start and stop.".to_owned(), TEXT),
        };
        widgets::label(ui, &words, bold(15.0), color);
        if let Some(answer) = trainer.revealed.as_ref().filter(|answer| answer.is_on_track()) {
            let puzzle = picture.puzzle();
            let twists = answer.twists(puzzle, &picture.view.rotation_as_seen(puzzle));
            ui.label(widgets::moves_in_progress(puzzle, &twists, answer.done()));
        }
        widgets::muted(ui, &format!("Set-up: {}", drill.set_up));
        ui.columns(3, |columns| {
            columns[0].vertical_centered(|ui| play_bar::undo_button(ui, &picture.session));
            let reveal = Button::plain("Show me").before(icon::LIGHTBULB);
            columns[1].vertical_centered(|ui| {
                reveal.enabled(trainer.revealed.is_none()).command(ui, Command::Hint)
            });
            let skip = Button::filled("Next case").after(icon::CARET_RIGHT);
            columns[2].vertical_centered(|ui| skip.command(ui, Command::StepForward));
        });
    });
}
