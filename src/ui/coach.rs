//! The panel and the bar of a challenge, a lesson or the tour.

use bevy_egui::egui::{self, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use hypertwist_course::{LESSONS, Verdict};

use super::cards::Pictures;
use super::theme::{self, GAP};
use super::widgets::{self, Button, Look, heading, paragraph};
use super::{Game, drawers, play_bar};
use crate::action::{Action, Command};
use crate::activity::{Activity, Attempt, Class, STOPS, Start, Tour};
use crate::screen::Screen;

const LEGEND: &str = "U, D, L, R, F and B turn the up, down, left, right, front or back face clockwise; \
    ' means anticlockwise, and 2 twice. M and E are middle layers; x, y and z turn the whole cube.";

/// Shows what the activity has to say, and gives the panel's place.
pub fn panel(
    context: &egui::Context,
    game: &Game,
    pictures: &mut Pictures,
    actions: &mut Vec<Action>,
) -> Option<Rect> {
    let contents = |ui: &mut Ui| match &*game.activity {
        Activity::Challenge(attempt) => challenge(ui, attempt, game, pictures),
        Activity::Lesson(class) => lesson(ui, class, game, actions),
        Activity::Tour(tour) => stop(ui, tour, game.is_by_touch(context)),
        _ => {}
    };
    (game.activity.takes_twists() && !game.activity.is_open())
        .then(|| drawers::scrolled_side_panel(context, "coach", contents))
}

fn challenge(ui: &mut Ui, attempt: &Attempt, game: &Game, pictures: &mut Pictures) {
    heading(ui, game.session.puzzle.name(), &attempt.challenge.title);
    paragraph(ui, &attempt.challenge.tip, theme::TEXT);
    ui.separator();
    let aim = if attempt.goal_picture.is_some() { "Make this in" } else { "Solve it in" };
    let best = game.achievements.stars_for(&attempt.challenge.id);
    widgets::ends(
        ui,
        |ui| {
            _ = widgets::label(
                ui,
                &format!("{aim} {}", super::status::moves(attempt.setup.par)),
                theme::bold(theme::BODY),
                theme::TEXT,
            )
        },
        |ui| _ = ui.label(widgets::stars(best, 16.0)).on_hover_text("Your best so far"),
    );
    if game.session.puzzle.cube_size().is_some_and(|size| size > 2) {
        widgets::muted(ui, "A middle layer counts as two moves.");
    }
    if let Some(name) = attempt.hint_as_seen(&game.session.puzzle, &game.view.target) {
        widgets::label(ui, &format!("Hint: {name}"), theme::bold(16.0), theme::ACCENT);
    }
    if let Some(pixels) = &attempt.goal_picture {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 180.0), Sense::hover());
        pictures.paint_pixels(ui, egui::Id::new((&attempt.challenge.id, &attempt.setup.goal)), pixels, rect);
    }
}

fn lesson(ui: &mut Ui, class: &Class, game: &Game, actions: &mut Vec<Action>) {
    let lesson = &LESSONS[class.number];
    heading(ui, &format!("Lesson {} of {}", class.number + 1, LESSONS.len()), lesson.title);
    paragraph(ui, lesson.goal, theme::TEXT);
    if class.advice.is_none() {
        paragraph(ui, lesson.look_for, theme::MUTED);
    }
    ui.separator();
    if let Verdict::Going { stage, done, of } = class.verdict {
        widgets::ends(ui, |ui| _ = ui.label(stage), |ui| _ = widgets::muted(ui, &format!("{done} of {of}")));
        widgets::bar(ui, done as f32 / of.max(1) as f32, None);
    } else if class.is_done() {
        widgets::label(ui, "✓ Done", theme::bold(theme::BODY), theme::GOLD);
    }
    if class.advice.as_ref().is_some_and(|advice| !advice.directions.is_on_track()) {
        paragraph(
            ui,
            "That was not the move shown. Undo goes back to it; or ask again from here.",
            theme::GOLD,
        );
    } else if let Some((advice, (made, step))) =
        class.advice.as_ref().and_then(|advice| Some((advice, advice.step()?)))
    {
        if let Some(name) = &step.routine {
            widgets::label(ui, name, theme::bold(theme::BODY), theme::ACCENT);
        }
        let (puzzle, first) = (&game.session.puzzle, advice.directions.done() - made);
        let view = game.view.target.nearest_hold(puzzle).0;
        ui.label(widgets::moves_in_progress(
            puzzle,
            &advice.directions.twists(puzzle, &view)[first..][..step.twists.len()],
            made,
        ));
        // The explanation speaks of the front and the right as they were when it was given.
        if !advice.directions.is_turned(&view) {
            paragraph(ui, &step.explanation, theme::TEXT);
        }
        widgets::muted(ui, LEGEND);
    }
    if let Some(stage) = class.broken() {
        let words = format!(
            "An earlier stage is undone: {}. That is fine in the middle of a routine.",
            stage.to_lowercase()
        );
        paragraph(ui, &words, theme::GOLD);
        widgets::command(
            ui,
            Button::new(Command::Mend.label(), Look::Filled).before(icon::REWIND),
            Command::Mend,
            true,
            actions,
        );
    }
}

fn stop(ui: &mut Ui, tour: &Tour, by_touch: bool) {
    let stop = &STOPS[tour.stop];
    heading(ui, &format!("Into the fourth dimension · {} of {}", tour.stop + 1, STOPS.len()), stop.title);
    paragraph(ui, stop.text, theme::TEXT);
    ui.separator();
    let (tick, color) = if tour.tried { ("✓ ", theme::GOLD) } else { ("", theme::ACCENT) };
    let task = if by_touch { stop.task_by_touch } else { stop.task };
    widgets::label(ui, &format!("{tick}{task}"), theme::bold(theme::BODY), color);
}

/// The buttons under the puzzle.
pub fn buttons(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    let onward =
        |ui: &mut Ui, actions: &mut Vec<Action>, label: &str, ready: bool, action: &dyn Fn() -> Action| {
            let look = if ready { Look::Accent } else { Look::Plain };
            actions.extend(ui.add(Button::new(label, look).after(icon::CARET_RIGHT)).clicked().then(action));
        };
    let again = |ui: &mut Ui, label: &str| {
        ui.add(Button::new(label, Look::Filled).compact(icon::ARROW_COUNTER_CLOCKWISE)).clicked()
    };
    match &*game.activity {
        Activity::Challenge(attempt) => {
            actions.extend(
                again(ui, "Retry").then(|| Action::BeginAfresh(Start::Challenge(attempt.challenge.clone()))),
            );
            play_bar::undo_button(ui, game, actions);
            let hint = Button::new(
                if attempt.hinted.is_some() { "Turn it for me" } else { "Hint · costs a star" },
                Look::Plain,
            );
            let hint =
                if theme::is_phone(ui.ctx()) { hint } else { hint.before(icon::LIGHTBULB).min_width(168.0) };
            widgets::command(ui, hint, Command::Hint, attempt.can_hint(), actions);
            let next = || match game.course.after(&attempt.challenge.id) {
                Some(next) => Action::Begin(Start::challenge(next.clone(), &game.achievements)),
                None => Action::Go(Screen::Challenges),
            };
            onward(ui, actions, "Next", attempt.stars.is_some(), &next);
        }
        Activity::Lesson(class) => {
            actions.extend(again(ui, "New case").then_some(Action::BeginAfresh(Start::Lesson(class.number))));
            play_bar::undo_button(ui, game, actions);
            let following = class.next_twist(&game.session.puzzle).is_some();
            let (label, look) = match (following, class.is_done()) {
                (true, _) => ("Turn it for me", Look::Filled),
                (false, done) => ("Show me how", if done { Look::Plain } else { Look::Accent }),
            };
            let hint =
                Button::new(label, look).min_width(if theme::is_phone(ui.ctx()) { 124.0 } else { 148.0 });
            let hint = if theme::is_phone(ui.ctx()) { hint } else { hint.before(icon::LIGHTBULB) };
            widgets::command(ui, hint, Command::Hint, !class.is_done(), actions);
            let is_last = class.number + 1 == LESSONS.len();
            let next = || {
                if is_last {
                    Action::Go(Screen::Lessons)
                } else {
                    Action::Begin(Start::Lesson(class.number + 1))
                }
            };
            onward(ui, actions, "Next", class.is_done(), &next);
        }
        Activity::Tour(tour) => {
            widgets::command(
                ui,
                Button::new("Back", Look::Filled).before(icon::CARET_LEFT),
                Command::StepBack,
                tour.stop > 0,
                actions,
            );
            let leave = || {
                tour.then
                    .clone()
                    .map_or(Action::Go(Screen::Home), |then| Action::Begin(Start::Challenge(then)))
            };
            if tour.is_at_end() {
                onward(
                    ui,
                    actions,
                    if tour.then.is_some() { "To the challenge" } else { "Done" },
                    tour.tried,
                    &leave,
                );
            } else {
                if ui.add(Button::new("Skip all", Look::Plain)).clicked() {
                    actions.extend([Action::SkipTour, leave()]);
                }
                ui.add_space(GAP);
                onward(ui, actions, "Next", tour.tried, &|| Command::StepOn.into());
            }
        }
        _ => {}
    }
}
