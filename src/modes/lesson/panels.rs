//! A lesson's panel, its bar, and the arrow of its advice.

use hypertwist_challenges::{LESSONS, Verdict};

use super::{LESSON, LessonState, StartLesson};
use crate::drawing::Picture;
use crate::session::Go;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::prelude::*;
use crate::ui::widgets::{heading, paragraph};
use crate::ui::{guides, play_bar};

const LEGEND: &str = "U, D, L, R, F and B turn the up, down, left, right, front or back face clockwise; \
    ' means anticlockwise, and 2 twice. M and E are middle layers; x, y and z turn the whole cube.";

pub fn show(mut layout: ResMut<Layout>, state: Res<LessonState>, picture: Picture) {
    state
        .next_twist(picture.puzzle())
        .and_then(|twist| guides::show_drag(&layout.context, &picture, twist, None));
    layout.hides_status = true;
    layout.top_row(LESSON.exit, |_| {});
    layout.scrolled_side("coach", SIDE_WIDTH, |ui| advice(ui, &state, &picture));
    layout.bar("bar", |ui| widgets::flow(ui, |ui| buttons(ui, &state, &picture.session)));
}

fn advice(ui: &mut Ui, state: &LessonState, picture: &Picture) {
    let lesson = &LESSONS[state.number];
    heading(ui, &format!("Lesson {} of {}", state.number + 1, LESSONS.len()), lesson.title);
    paragraph(ui, lesson.goal, TEXT);
    if state.advice.is_none() {
        paragraph(ui, lesson.look_for, MUTED);
    }
    ui.separator();
    if let Verdict::Going { stage, done, of } = state.verdict {
        widgets::ends(ui, |ui| _ = ui.label(stage), |ui| _ = widgets::muted(ui, &format!("{done} of {of}")));
        widgets::bar(ui, done as f32 / of.max(1) as f32, None);
    } else if state.is_done() {
        widgets::label(ui, "✓ Done", bold(BODY), GOLD);
    }
    if state.advice.as_ref().is_some_and(|advice| !advice.directions.is_on_track()) {
        paragraph(ui, "That was not the move shown. Undo goes back to it; or ask again from here.", GOLD);
    } else if let Some((advice, (made, step))) =
        state.advice.as_ref().and_then(|advice| Some((advice, advice.step()?)))
    {
        if let Some(name) = &step.routine {
            widgets::label(ui, name, bold(BODY), ACCENT);
        }
        let (puzzle, first) = (picture.puzzle(), advice.directions.done() - made);
        let view = picture.view.rotation_as_seen(puzzle);
        ui.label(widgets::moves_in_progress(
            puzzle,
            &advice.directions.twists(puzzle, &view)[first..][..step.twists.len()],
            made,
        ));
        // The explanation speaks of the front and the right as they were when it was given.
        if !advice.directions.is_turned(&view) {
            paragraph(ui, &step.explanation, TEXT);
        }
        widgets::muted(ui, LEGEND);
    }
    if let Some(stage) = state.broken() {
        let words = format!(
            "An earlier stage is undone: {}. That is fine in the middle of a routine.",
            stage.to_lowercase()
        );
        paragraph(ui, &words, GOLD);
        Button::filled(Command::UndoToLastStage.label())
            .before(icon::REWIND)
            .command(ui, Command::UndoToLastStage);
    }
}

fn buttons(ui: &mut Ui, state: &LessonState, session: &Session) {
    play_bar::again_button(ui, "New case").then_some(StartLesson::NewCase(state.number)).send(ui);
    play_bar::undo_button(ui, session);
    let hint = match state.next_twist(&session.puzzle) {
        Some(_) => Button::filled("Turn it for me"),
        None => Button::new("Show me how", if state.is_done() { Look::Plain } else { Look::Accent }),
    };
    let hint = if is_phone(ui.ctx()) {
        hint.min_width(124.0)
    } else {
        hint.min_width(148.0).before(icon::LIGHTBULB)
    };
    hint.enabled(!state.is_done()).command(ui, Command::Hint);
    match play_bar::onward_button(ui, "Next", state.is_done()) {
        true if state.number + 1 == LESSONS.len() => Go::To(LESSON.exit).send(ui),
        pressed => pressed.then_some(StartLesson::Open(state.number + 1)).send(ui),
    }
}
