//! The drawers at the side, one open at a time.

mod filters;
mod help;
mod history;
mod keys;
mod macros;
mod settings;
mod view;

use bevy_egui::egui::{self, Align2, Rect, RectAlign, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use self::history::HistoryDrawer;
pub use self::history::recent_files;
use super::Game;
use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use crate::action::{Action, Command};
use crate::activity::Activity;

const WIDTH: f32 = 304.0;
/// Of a phone's height, the most that a sheet takes.
const SHEET_SHARE: f32 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    View,
    Filters,
    Macros,
    History,
    Settings,
    Help,
}

impl Drawer {
    pub fn toggle(self, open: &mut Option<Self>) {
        *open = Some(self).filter(|_| *open != Some(self));
    }

    fn sign(self) -> &'static str {
        match self {
            Self::View => icon::EYE,
            Self::Filters => icon::FUNNEL,
            Self::Macros => icon::MAGIC_WAND,
            Self::History => icon::CLOCK_COUNTER_CLOCKWISE,
            Self::Settings => icon::GEAR,
            Self::Help => icon::QUESTION,
        }
    }

    /// Some are only for free play.
    fn suits(self, game: &Game) -> bool {
        !matches!(self, Self::Macros | Self::History) || matches!(*game.activity, Activity::Free)
    }

    fn title(self) -> &'static str {
        match self {
            Self::View => "View",
            Self::Filters => "Filters",
            Self::Macros => "Macros",
            Self::History => "History",
            Self::Settings => "Settings",
            Self::Help => Command::Help.label(),
        }
    }
}

/// Which drawer is open, and what is half-done in each.
#[derive(Default)]
pub struct Drawers {
    pub open: Option<Drawer>,
    settings_tab: settings::Tab,
    color_in_hand: Option<settings::ColorInHand>,
    filter_name: String,
    new_move: String,
    macro_name: String,
    history: HistoryDrawer,
}

impl Drawers {
    pub fn buttons(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        let all = [Drawer::View, Drawer::Filters, Drawer::Macros, Drawer::History, Drawer::Settings];
        if theme::is_phone(ui.ctx()) {
            return widgets::menu(
                &ui.add(Button::icon("Menu", icon::LIST, Look::Filled)),
                RectAlign::BOTTOM_END,
                200.0,
                |ui| {
                    for drawer in all.into_iter().chain([Drawer::Help]).filter(|drawer| drawer.suits(game)) {
                        if widgets::row(ui, drawer.title(), "", "", self.open == Some(drawer)).clicked() {
                            drawer.toggle(&mut self.open);
                            ui.close();
                        }
                    }
                    widgets::item(ui, Command::ResetView.label(), "", Command::ResetView, actions);
                },
            );
        }
        ui.horizontal(|ui| {
            for drawer in all.into_iter().filter(|drawer| drawer.suits(game)) {
                let in_use = drawer == Drawer::Filters && *game.aids != Default::default();
                let look = if in_use { Look::Chosen } else { Look::Filled };
                let button = match ui.ctx().content_rect().width() < 1040.0 {
                    true => ui
                        .add(Button::icon(drawer.title(), drawer.sign(), look))
                        .on_hover_text(drawer.title()),
                    false => ui.add(Button::new(drawer.title(), look)),
                };
                if button.clicked() {
                    drawer.toggle(&mut self.open);
                }
            }
            widgets::command(ui, Button::new("?", Look::Filled), Command::Help, true, actions);
        });
    }

    /// Shows the open drawer, and gives its place.
    pub fn show(
        &mut self,
        context: &egui::Context,
        game: &mut Game,
        actions: &mut Vec<Action>,
    ) -> Option<Rect> {
        self.open.take_if(|drawer| !drawer.suits(game));
        let drawer = self.open?;
        Some(side_panel(context, drawer.title(), MARGIN as i8, |ui| {
            ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
            let close = |ui: &mut Ui| {
                _ = self.open.take_if(|_| ui.add(Button::icon("Close", icon::X, Look::Plain)).clicked())
            };
            widgets::ends(
                ui,
                |ui| _ = widgets::label(ui, drawer.title(), theme::bold(16.0), theme::TEXT),
                close,
            );
            ui.spacing_mut().interact_size.y = 18.0;
            let height = room_for_side_panel(context) - BUTTON_HEIGHT - 3.0 * MARGIN;
            ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(
                ui,
                |ui| match drawer {
                    Drawer::View => view::show(ui, game, actions),
                    Drawer::Filters => filters::show(ui, game, &mut self.filter_name, actions),
                    Drawer::Macros => macros::show(ui, game, &mut self.macro_name, actions),
                    Drawer::History => self.history.show(ui, game, actions),
                    Drawer::Settings => settings::show(ui, game, self),
                    Drawer::Help => help::show(ui, game),
                },
            );
        }))
    }
}

/// Whether the bar has to run under a side panel, for lack of room beside it.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.content_rect().width() < 900.0
}

/// Tells the side panels where the bar is, for the next frame.
pub fn keep_above(context: &egui::Context, bar: Rect) {
    let now = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(egui::Id::new("bar height"), (now, bar.height() + GAP)));
}

fn bar_height(context: &egui::Context) -> f32 {
    let known: Option<(u64, f32)> = context.data(|data| data.get_temp(egui::Id::new("bar height")));
    known.filter(|&(then, _)| then + 1 >= context.cumulative_pass_nr()).map_or(0.0, |(_, height)| height)
}

pub fn room_for_side_panel(context: &egui::Context) -> f32 {
    if theme::is_phone(context) {
        return SHEET_SHARE * (context.content_rect().height() - bar_height(context));
    }
    let bar = if is_narrow(context) { bar_height(context) } else { 0.0 };
    context.content_rect().height() - 2.0 * MARGIN - BUTTON_HEIGHT - GAP - bar
}

/// A panel under the drawers' buttons, or on a phone a sheet above the bar.
pub fn side_panel(context: &egui::Context, name: &str, padding: i8, contents: impl FnOnce(&mut Ui)) -> Rect {
    wide_side_panel(context, name, WIDTH, padding, contents)
}

pub fn wide_side_panel(
    context: &egui::Context,
    name: &str,
    width: f32,
    padding: i8,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let area = egui::Area::new(egui::Id::new(("side", name))).order(egui::Order::Foreground).fade_in(false);
    let (width, anchor, offset) = match theme::is_phone(context) {
        true => (
            context.content_rect().width() - 2.0 * MARGIN - 2.0,
            Align2::CENTER_BOTTOM,
            vec2(0.0, -MARGIN - bar_height(context)),
        ),
        false => (width, Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN + BUTTON_HEIGHT + GAP)),
    };
    let panel = |ui: &mut Ui| {
        ui.set_width(width - 2.0 * f32::from(padding));
        contents(ui);
    };
    let area = area.anchor(anchor, offset);
    area.show(context, |ui| theme::panel(padding).show(ui, panel)).response.rect
}

/// A [`side_panel`] that scrolls when its contents are too tall.
pub fn scrolled_side_panel(context: &egui::Context, name: &str, contents: impl FnOnce(&mut Ui)) -> Rect {
    let height = room_for_side_panel(context) - 2.0 * MARGIN;
    side_panel(context, name, MARGIN as i8, |ui| {
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, contents);
    })
}
