//! The panel and the bar of a course's lesson.

use super::{COURSE, StartCourseLesson, Taking};
use crate::drawing::Picture;
use crate::solver::{AskCoach, Coach};
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::prelude::*;
use crate::ui::{coach_panel, play_bar};

pub fn show(mut layout: ResMut<Layout>, taking: Res<Taking>, coach: Res<Coach>, picture: Picture) {
    let Taking { number, count, ref lesson, is_done } = *taking;
    layout.top_row(COURSE.exit, |_| {});
    layout.scrolled_side("course", SIDE_WIDTH, |ui| {
        widgets::heading(
            ui,
            &format!("{} · lesson {} of {count}", picture.puzzle().name(), number + 1),
            &lesson.title,
        );
        // A phone's sheet has room for only one of them, and the step comes first once it is begun.
        if !is_phone(ui.ctx()) || !picture.session.can_undo() || is_done {
            widgets::paragraph(ui, &lesson.text, MUTED);
        }
        ui.separator();
        match &coach.advice {
            Some(advice) => coach_panel::step(ui, advice, &picture),
            None if is_done => _ = widgets::label(ui, "✓ Done", bold(BODY), GOLD),
            None => {
                _ = Button::accent("Show me how").enabled(!coach.is_searching()).send(ui, AskCoach::Advise)
            }
        }
    });
    layout.bar("bar", |ui| {
        widgets::flow(ui, |ui| {
            play_bar::again_button(ui, "Retry")
                .then_some(StartCourseLesson { number, afresh: true })
                .send(ui);
            play_bar::undo_button(ui, &picture.session);
            let next = StartCourseLesson { number: number + 1, afresh: false };
            play_bar::onward_button(ui, "Next", is_done).then_some(next).send(ui);
        })
    });
}
