//! The drawers at the side, one open at a time: Settings, and the list of controls.

use bevy_egui::egui::{self, Align2, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Game;
use super::theme::{self, BUTTON_HEIGHT, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use crate::action::{Action, COMMANDS, Command};
use crate::settings::Settings;

const WIDTH: f32 = 304.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    Settings,
    Help,
}

impl Drawer {
    pub fn toggle(self, open: &mut Option<Self>) {
        *open = Some(self).filter(|_| *open != Some(self));
    }
}

pub fn buttons(ui: &mut Ui, open: &mut Option<Drawer>, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        widgets::command(
            ui,
            Button::new(Command::ResetView.label(), Look::Filled),
            Command::ResetView,
            true,
            actions,
        );
        if ui.add(Button::new("Settings", Look::Filled)).clicked() {
            Drawer::Settings.toggle(open);
        }
        widgets::command(ui, Button::new("?", Look::Filled), Command::Help, true, actions);
    });
}

pub fn room_for_side_panel(context: &egui::Context) -> f32 {
    context.content_rect().height() - 2.0 * MARGIN - BUTTON_HEIGHT - GAP
}

/// A panel under the drawers' buttons.
pub fn side_panel(context: &egui::Context, name: &str, padding: i8, contents: impl FnOnce(&mut Ui)) -> Rect {
    widgets::float(context, name, Align2::RIGHT_TOP, vec2(0.0, BUTTON_HEIGHT + GAP), |ui| {
        theme::panel(padding).show(ui, |ui| {
            ui.set_width(WIDTH - 2.0 * f32::from(padding));
            contents(ui);
        });
    })
}

/// Shows a drawer, and gives its place.
pub fn show(context: &egui::Context, drawer: Drawer, game: &mut Game, open: &mut Option<Drawer>) -> Rect {
    let title = if drawer == Drawer::Help { Command::Help.label() } else { "Settings" };
    side_panel(context, title, MARGIN as i8, |ui| {
        let close =
            |ui: &mut Ui| _ = open.take_if(|_| ui.add(Button::icon("Close", icon::X, Look::Plain)).clicked());
        ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
        widgets::ends(ui, |ui| _ = widgets::label(ui, title, theme::bold(16.0), theme::TEXT), close);
        ui.spacing_mut().interact_size.y = 0.0;
        let height = room_for_side_panel(context) - BUTTON_HEIGHT - 3.0 * MARGIN;
        match drawer {
            Drawer::Settings => settings(ui, &mut game.settings),
            Drawer::Help => {
                let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                area.show(ui, |ui| help(ui, game.session.puzzle.dimension()));
            }
        }
    })
}

fn settings(ui: &mut Ui, settings: &mut Settings) {
    // The speed doubles at each fifth of the bar, from an eighth of the usual.
    let speed = format!("{:.0} ms a twist", settings.twist_seconds() * 1000.0);
    if let Some(fraction) =
        widgets::slider(ui, "Animation speed", &speed, (settings.animation_speed.log2() + 3.0) / 5.0)
    {
        settings.animation_speed = ((fraction * 20.0).round() / 4.0 - 3.0).exp2();
    }
    ui.add_space(GAP);
    let volume =
        if settings.volume > 0.0 { format!("{:.0}%", settings.volume * 100.0) } else { "Off".to_owned() };
    if let Some(fraction) = widgets::slider(ui, "Volume", &volume, settings.volume) {
        settings.volume = (fraction * 20.0).round() / 20.0;
    }
}

fn help(ui: &mut Ui, dimension: usize) {
    let pointer: &[(&str, &str)] = match dimension {
        3 => &[
            ("Twist", "Drag a sticker"),
            ("Twist a block", "Shift-drag a sticker"),
            ("Look round", "Drag the background"),
        ],
        _ => &[
            ("Twist anticlockwise", "Click a sticker"),
            ("Twist clockwise", "Right-click"),
            ("Bring a cell to the middle", "Ctrl-click"),
            ("Look round", "Drag"),
            ("Rotate in 4D", "Shift-drag"),
        ],
    };
    let keys = [
        ("Zoom", "Wheel"),
        ("Twist by name", "Its letter, such as R"),
        ("The other way", "Shift"),
        ("Other layers", "Hold 1 to 9"),
    ];
    let commands = COMMANDS.iter().filter_map(|&(command, label, _)| Some((label, command.key()?)));
    let commands: Vec<_> = commands.chain([("Scramble by a few twists", "Ctrl+1 to 8")]).collect();
    for group in [&[pointer, &keys].concat(), &commands] {
        for (what, how) in group {
            widgets::ends(ui, |ui| _ = ui.label(*what), |ui| _ = widgets::muted(ui, how));
        }
        ui.add_space(GAP);
    }
}
