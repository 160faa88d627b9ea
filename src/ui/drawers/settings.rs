//! The Settings drawer: feel, colours and keys.

use bevy_egui::egui::Ui;
use bevy_egui::egui::color_picker::{Alpha, color_picker_color32};
use hypertwist_puzzle::ColorId;
use hypertwist_record::Settings;

use super::{Drawers, keys};
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, controls, theme};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    General,
    Colors,
    Keys,
}

pub fn show(ui: &mut Ui, game: &mut Game, drawers: &mut Drawers) {
    controls::choice(
        ui,
        &mut drawers.settings_tab,
        &[("General", Tab::General), ("Colours", Tab::Colors), ("Keys", Tab::Keys)],
    );
    ui.add_space(theme::GAP);
    match drawers.settings_tab {
        Tab::General => general(ui, &mut game.settings),
        Tab::Colors => colors(ui, game, &mut drawers.color_in_hand),
        Tab::Keys => keys::show(ui, game, &mut drawers.new_move),
    }
}

fn general(ui: &mut Ui, settings: &mut Settings) {
    let (slowest, fastest) = Settings::ANIMATION_SPEEDS.into_inner();
    let (mut doublings, milliseconds) = (settings.animation_speed.log2(), settings.twist_seconds() * 1000.0);
    if controls::slider(ui, "Animation speed", &mut doublings, slowest.log2()..=fastest.log2(), |_| {
        format!("{milliseconds:.0} ms a twist")
    }) {
        settings.animation_speed = doublings.exp2();
    }
    let volume =
        |volume: f32| if volume > 0.0 { format!("{:.0}%", volume * 100.0) } else { "Off".to_owned() };
    controls::slider(ui, "Volume", &mut settings.volume, 0.0..=1.0, volume);
    controls::switch(ui, "Reduced motion", &mut settings.reduced_motion);
    // Buttons, since a slider would run away from the pointer as it scaled.
    controls::section(ui, "Interface scale");
    controls::choice(
        ui,
        &mut settings.interface_scale,
        &[("75", 0.75), ("100", 1.0), ("125", 1.25), ("150", 1.5), ("200", 2.0)],
    );
}

fn colors(ui: &mut Ui, game: &mut Game, in_hand: &mut Option<ColorId>) {
    let (puzzle, source) = (&game.session.puzzle, &game.session.source);
    controls::switch(ui, "Colour-blind scheme", &mut game.settings.color_blind);
    controls::switch(ui, "Letters on stickers", &mut game.settings.letters);
    controls::section(ui, &format!("Colours of the {}", puzzle.name()));
    if let Some(color) =
        controls::swatches(ui, "Edit", puzzle, &game.palette, |color| *in_hand == Some(color))
    {
        *in_hand = Some(color).filter(|_| *in_hand != Some(color));
    }
    match in_hand.and_then(|color| {
        Some((puzzle.colors().get(color.index())?, *game.palette.chosen.get(color.index())?))
    }) {
        Some((color, rgb)) => {
            let mut edited = theme::rgb(rgb);
            ui.spacing_mut().slider_width = ui.available_width() - theme::GAP;
            if color_picker_color32(ui, &mut edited, Alpha::Opaque) {
                let hex = format!("#{:02x}{:02x}{:02x}", edited.r(), edited.g(), edited.b());
                game.settings.of_mut(source).colors.insert(color.symbol.clone(), hex);
            }
        }
        None => _ = widgets::muted(ui, "Click a colour to change it, for this puzzle alone."),
    }
    let any_edited = game.settings.of(source).is_some_and(|puzzle| !puzzle.colors.is_empty());
    if any_edited && ui.add(Button::new("Restore the usual colours", Look::Filled)).clicked() {
        game.settings.of_mut(source).colors.clear();
    }
}
