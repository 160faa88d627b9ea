//! What every screen round a puzzle has: the way out, news under it, and a bar at the foot.

use bevy_egui::egui::{self, Align2, Rect, RectAlign, Ui, vec2};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::catalogue::Source;

use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use super::{Game, drawers};
use crate::action::{Action, Command};
use crate::notice::Topic;
use crate::projection::Stage;
use crate::screen::Screen;

const USUAL_PUZZLES: [&str; 12] = [
    "2x2x2", "3x3x3", "4x4x4", "5x5x5", "6x6x6", "7x7x7", "pyraminx", "skewb", "megaminx", "fto", "2^4",
    "3^4",
];

/// The way out, and whatever follows it.
pub fn top_left(
    context: &egui::Context,
    game: &Game,
    actions: &mut Vec<Action>,
    rest: impl FnOnce(&mut Ui, &Game, &mut Vec<Action>),
) -> Rect {
    let way_out = game.activity.way_out();
    let label = match way_out {
        Screen::Challenges => "Challenges",
        Screen::Lessons => "Lessons",
        Screen::Timer | Screen::Stopwatch => "Timer",
        Screen::Play => "Your solve",
        _ => "Home",
    };
    let back = match drawers::is_narrow(context) {
        true => Button::icon(label, icon::CARET_LEFT, Look::Filled),
        false => Button::new(label, Look::Filled).before(icon::CARET_LEFT),
    };
    widgets::float(context, "puzzle", Align2::LEFT_TOP, vec2(0.0, 0.0), |ui| {
        ui.horizontal(|ui| {
            widgets::act(ui, back, Action::Go(way_out), actions);
            rest(ui, game, actions);
        });
    })
}

/// A choice of the usual puzzles, and of the one in free play. Gives the one chosen.
pub fn puzzle_menu(ui: &mut Ui, game: &Game) -> Option<Source> {
    let name: String = game.session.puzzle.name().chars().take(14).collect();
    let button = ui.add(Button::new(&name, Look::Filled).after(icon::CARET_DOWN));
    let mut chosen = None;
    widgets::menu(&widgets::clickable(ui, button, "Puzzles"), RectAlign::BOTTOM_START, 220.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut sources: Vec<Source> =
            USUAL_PUZZLES.iter().filter_map(|id| Source::find(id, &[]).ok()).collect();
        let free = game.loader.free_play(Some(&game.session), &game.activity).map(|free| free.source.clone());
        sources.extend(free.filter(|free| sources.iter().all(|usual| usual.id() != free.id())));
        for source in sources {
            if widgets::row(ui, &source.name(), "", "", source.fingerprint() == game.session.fingerprint)
                .clicked()
            {
                chosen = Some(source);
                ui.close();
            }
        }
    });
    chosen
}

/// The place under the way out.
pub fn under_top_left(context: &egui::Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::float(context, name, Align2::LEFT_TOP, vec2(0.0, BUTTON_HEIGHT + GAP), contents);
}

/// Shows what is being built, or what has happened to a file. Says whether there was anything.
pub fn news(context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> bool {
    if let Some(status) = game.loader.status() {
        under_top_left(context, "loading", |ui| {
            theme::panel(GAP as i8)
                .show(ui, |ui| widgets::progress(ui, &status, Command::CancelLoad, actions));
        });
    } else if [Topic::File, Topic::Saving, Topic::Done]
        .iter()
        .any(|&topic| game.notice.about(topic).is_some())
    {
        under_top_left(context, "problems", |ui| widgets::problems(ui, &mut game.notice));
    } else {
        return false;
    }
    true
}

/// The window, less the top row and a side panel.
pub fn free(context: &egui::Context, top: Rect, side: Option<Rect>) -> Rect {
    let window = context.content_rect().shrink(MARGIN);
    window.with_min_y(top.bottom() + GAP).with_max_x(side.map_or(window.right(), |side| side.left() - GAP))
}

/// A panel at the foot of the window, centred under a space.
pub fn bar(context: &egui::Context, name: &str, under: Rect, contents: impl FnOnce(&mut Ui)) -> Rect {
    widgets::foot(context, name, under, 0.0)
        .show(context, |ui| theme::panel(GAP as i8).show(ui, contents))
        .response
        .rect
}

/// Why something on the bar could not be done, above it.
pub fn play_problem(context: &egui::Context, under: Rect, bar: Rect, game: &mut Game) {
    let area = widgets::foot(context, "problem", under, bar.height() + GAP);
    if game
        .notice
        .about(Topic::Play)
        .is_some_and(|message| area.show(context, |ui| widgets::problem(ui, message)).inner)
    {
        game.notice.clear(Topic::Play);
    }
}

/// A stage with the solid puzzle alone.
pub fn stage(context: &egui::Context, solid: Rect) -> Stage {
    Stage { solid: super::to_pixels(solid, context.zoom_factor()), shows_solid: true, net: None }
}
