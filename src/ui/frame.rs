//! What every screen round a puzzle has: the way out, news under it, and a bar at the foot.

use bevy_egui::egui::{self, Align2, Rect, RectAlign, Ui, vec2};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::catalogue::Source;

use super::theme::{self, GAP, MARGIN};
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
            if theme::is_phone(context) {
                ui.spacing_mut().item_spacing.x = 4.0;
            }
            widgets::act(ui, back, Action::Go(way_out), actions);
            rest(ui, game, actions);
        });
    })
}

/// A choice of the usual puzzles, and of the one in free play. Gives the one chosen.
pub fn puzzle_menu(ui: &mut Ui, game: &Game) -> Option<Source> {
    let name: String =
        game.session.puzzle.name().chars().take(if theme::is_phone(ui.ctx()) { 9 } else { 14 }).collect();
    let button = ui.add(Button::new(&name, Look::Filled).after(icon::CARET_DOWN));
    choose_puzzle(&widgets::clickable(ui, button, "Puzzles"), game)
}

/// The menu of [`puzzle_menu`], under any button.
pub fn choose_puzzle(button: &egui::Response, game: &Game) -> Option<Source> {
    let mut chosen = None;
    widgets::menu(button, RectAlign::BOTTOM_START, 220.0, |ui| {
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
    widgets::float(context, name, Align2::LEFT_TOP, vec2(0.0, theme::target_height(context) + GAP), contents);
}

/// Shows what is being built, or what has happened to a file. Says whether there was anything.
pub fn news(context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> bool {
    if let Some(status) = game.loader.status() {
        under_top_left(context, "loading", |ui| {
            theme::panel(GAP as i8)
                .show(ui, |ui| widgets::progress(ui, &status, Command::CancelLoad, actions));
        });
    } else if [Topic::File, Topic::Saving, Topic::Undoable, Topic::Done]
        .iter()
        .any(|&topic| game.notice.about(topic).is_some())
    {
        under_top_left(context, "problems", |ui| {
            widgets::problems(ui, &mut game.notice);
            widgets::undoable(ui, &mut game.notice, actions);
        });
    } else {
        return false;
    }
    true
}

/// The space for the puzzle, as the interface takes its parts of the window.
#[derive(Clone, Copy)]
pub struct Room {
    pub free: Rect,
    /// What the bar is centred under.
    under: Rect,
    bar: Rect,
}

impl Room {
    /// The window, less the top row and a side panel, which on a phone is a sheet from the bottom.
    pub fn new(context: &egui::Context, top: Rect, side: Option<Rect>) -> Self {
        let window = context.content_rect().shrink(MARGIN);
        let below = window.with_min_y(top.bottom() + GAP);
        let free = match side {
            Some(sheet) if theme::is_phone(context) => below.with_max_y(sheet.top() - GAP),
            Some(side) => below.with_max_x(side.left() - GAP),
            None => below,
        };
        Self { free, under: if drawers::is_narrow(context) { window } else { free }, bar: Rect::NOTHING }
    }

    pub fn bar_width(&self) -> f32 {
        self.under.width()
    }

    /// Shows a panel at the foot of the window, or above the one that is there.
    pub fn bar(&mut self, context: &egui::Context, name: &str, contents: impl FnOnce(&mut Ui)) -> Rect {
        let shown =
            self.above_bar(context, name).show(context, |ui| theme::panel(GAP as i8).show(ui, contents));
        self.bar = self.bar.union(shown.response.rect);
        self.free.max.y = self.free.bottom().min(self.bar.top() - GAP);
        drawers::keep_above(context, self.bar);
        self.bar
    }

    fn above_bar(&self, context: &egui::Context, name: &str) -> egui::Area {
        let lift = if self.bar.is_positive() { self.bar.height() + GAP } else { 0.0 };
        let offset = vec2(self.under.center().x - context.content_rect().center().x, -MARGIN - lift);
        egui::Area::new(egui::Id::new(name)).anchor(Align2::CENTER_BOTTOM, offset).fade_in(false)
    }

    /// Why something on the bar could not be done, above it.
    pub fn problem(&self, context: &egui::Context, game: &mut Game) {
        let area = self.above_bar(context, "problem").order(egui::Order::Foreground);
        if game
            .notice
            .about(Topic::Play)
            .is_some_and(|message| area.show(context, |ui| widgets::problem(ui, message)).inner)
        {
            game.notice.clear(Topic::Play);
        }
    }
}

/// A stage with the solid puzzle alone.
pub fn stage(context: &egui::Context, solid: Rect) -> Stage {
    Stage { solid: super::to_pixels(solid, context.zoom_factor()), shows_solid: true, net: None }
}

/// Side by side, or in a tall space one above the other.
pub fn halves(space: Rect, share: f32) -> (Rect, Rect) {
    if space.height() > space.width() {
        space.split_top_bottom_at_fraction(share)
    } else {
        space.split_left_right_at_fraction(share)
    }
}
