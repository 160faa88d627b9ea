//! The Settings drawer: feel, colours and keys.

use bevy_egui::egui::ecolor::HsvaGamma;
use bevy_egui::egui::{Color32, Ui};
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

/// The colour being edited. Its hue is kept here, since a grey has none to read back.
#[derive(Clone, Copy)]
pub struct ColorInHand {
    id: ColorId,
    value: HsvaGamma,
}

pub fn show(ui: &mut Ui, game: &mut Game, drawers: &mut Drawers) {
    controls::choice(
        ui,
        &mut drawers.settings_tab,
        &[("General", Tab::General), ("Colours", Tab::Colors), ("Keys", Tab::Keys)],
    );
    ui.add_space(theme::GAP);
    match drawers.settings_tab {
        Tab::General => {
            general(ui, &mut game.settings);
            cfg!(not(target_family = "wasm")).then(|| tables(ui, game));
        }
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
    controls::switch(ui, "Inspection in the Timer", &mut settings.inspection);
    controls::switch(ui, "Reduced motion", &mut settings.reduced_motion);
    // Buttons, since a slider would run away from the pointer as it scaled.
    controls::section(ui, "Interface scale, as far as the window allows");
    controls::choice(
        ui,
        &mut settings.interface_scale,
        &[("75", 0.75), ("100", 1.0), ("125", 1.25), ("150", 1.5), ("200", 2.0)],
    );
}

fn tables(ui: &mut Ui, game: &mut Game) {
    controls::section(ui, "Solving the 3×3×3");
    controls::switch(ui, "Large tables", &mut game.settings.large_tables);
    match game.large_tables.status() {
        Some(status) => {
            widgets::muted(ui, &status.label);
            widgets::bar(ui, status.fraction, None);
        }
        None => _ = widgets::muted(ui, "Shorter solutions, for 330 MB of disk. They are made once, here."),
    }
}

fn colors(ui: &mut Ui, game: &mut Game, in_hand: &mut Option<ColorInHand>) {
    let (puzzle, source) = (&game.session.puzzle, &game.session.source);
    controls::switch(ui, "Colour-blind scheme", &mut game.settings.color_blind);
    controls::switch(ui, "Letters on stickers", &mut game.settings.letters);
    controls::section(ui, &format!("Colours of the {}", puzzle.name()));
    let held = in_hand.map(|color| color.id);
    if let Some(id) = controls::swatches(ui, "Edit", puzzle, &game.palette, |id| held == Some(id)) {
        *in_hand = (held != Some(id))
            .then(|| ColorInHand { id, value: theme::rgb(game.palette.chosen[id.index()]).into() });
    }
    match in_hand.as_mut().and_then(|held| Some((puzzle.colors().get(held.id.index())?, &mut held.value))) {
        Some((color, value)) => {
            let mut changed = false;
            for (name, part) in
                [("Hue", &mut value.h), ("Saturation", &mut value.s), ("Brightness", &mut value.v)]
            {
                changed |=
                    controls::slider(ui, name, part, 0.0..=1.0, |part| format!("{:.0}%", part * 100.0));
            }
            let [red, green, blue, _] = Color32::from(*value).to_array();
            if changed {
                game.settings
                    .of_mut(source)
                    .colors
                    .insert(color.symbol.clone(), format!("#{red:02x}{green:02x}{blue:02x}"));
            }
        }
        None => _ = widgets::muted(ui, "Click a colour to change it, for this puzzle alone."),
    }
    let any_edited = game.settings.of(source).is_some_and(|puzzle| !puzzle.colors.is_empty());
    if any_edited && ui.add(Button::new("Restore the usual colours", Look::Filled)).clicked() {
        game.settings.of_mut(source).colors.clear();
        *in_hand = None;
    }
}
