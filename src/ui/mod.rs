//! The interface. It reads resources and sends actions, and holds no rules.

mod banner;
mod browser;
mod cards;
mod drawers;
mod guides;
mod move_box;
mod play;
mod play_bar;
mod player;
mod status;
pub mod theme;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Order};
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass};

use self::browser::Browser;
use self::cards::Pictures;
use self::drawers::Drawer;
use self::play::Play;
use self::widgets::Places;
use crate::action::{Action, Command};
use crate::animation::Flight;
use crate::congratulations::{Celebration, Flake};
use crate::input::{Claims, Input};
use crate::library::Library;
use crate::loading::Loader;
use crate::notice::Notice;
use crate::projection::{Stage, View};
use crate::redraw::Redraw;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.init_resource::<Interface>().init_resource::<Landmarks>();
    app.add_systems(Update, obey.in_set(crate::Phase::Present));
    let between =
        drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, between);
    // Fonts take effect a frame after they are set.
    let show = show.run_if(resource_exists::<Session>.and_then(not(run_once)));
    app.add_systems(EguiPrimaryContextPass, (install_theme.run_if(run_once), show).chain());
}

/// Where each control is, for the probe.
#[derive(Resource, Default)]
pub struct Landmarks(pub Places);

#[derive(Resource, Default)]
struct Interface {
    play: Play,
    browser: Browser,
    pictures: Pictures,
    /// Escape was pressed, and nothing has taken it yet.
    going_back: bool,
}

/// All that the interface shows.
#[derive(SystemParam)]
struct Game<'w, 's> {
    session: Res<'w, Session>,
    screen: Res<'w, Screen>,
    library: Res<'w, Library>,
    view: Res<'w, View>,
    loader: Res<'w, Loader>,
    solver: Res<'w, Solver>,
    celebration: Res<'w, Celebration>,
    input: Res<'w, Input>,
    time: Res<'w, Time<Real>>,
    flight: Single<'w, 's, &'static Flight>,
    flakes: Query<'w, 's, &'static Flake>,
    settings: ResMut<'w, Settings>,
    notice: ResMut<'w, Notice>,
    redraw: ResMut<'w, Redraw>,
}

fn install_theme(mut contexts: EguiContexts) -> Result {
    theme::install(contexts.ctx_mut()?);
    Ok(())
}

/// bevy_egui reports the modifiers in every frame, and egui answers any event by asking for another frame.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

fn obey(mut actions: MessageReader<Action>, mut interface: ResMut<Interface>, claims: Res<Claims>) {
    for action in actions.read() {
        match action {
            Action::Command(Command::Help) => Drawer::Help.toggle(&mut interface.play.drawer),
            Action::Command(Command::TypeMoves) => interface.play.move_box.wants_focus = true,
            Action::Command(Command::Back) => interface.going_back = !claims.menu_open,
            _ => {}
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    mut game: Game,
    mut interface: ResMut<Interface>,
    mut writer: MessageWriter<Action>,
    (mut stage, mut claims, mut landmarks): (ResMut<Stage>, ResMut<Claims>, ResMut<Landmarks>),
) -> Result {
    let context = &*contexts.ctx_mut()?;
    let mut actions = Vec::new();
    let Interface { play, browser, pictures, going_back } = &mut *interface;
    let going_back = std::mem::take(going_back);
    match *game.screen {
        Screen::Play => {
            actions.extend(going_back.then(|| play.go_back(&mut game)).flatten());
            stage.set_if_neq(Stage(to_bevy(play.show(context, &mut game, &mut actions))));
        }
        Screen::Puzzles => {
            actions.extend(going_back.then_some(Action::Go(Screen::Play)));
            browser.show(context, &mut game, pictures, &mut actions);
        }
    }
    *claims = Claims {
        areas: covered(context),
        menu_open: context.any_popup_open(),
        typing: context.text_edit_focused(),
    };
    landmarks.0 = context.data_mut(|data| data.remove_temp(egui::Id::NULL)).unwrap_or_default();
    writer.write_batch(actions);
    Ok(())
}

fn covered(context: &egui::Context) -> Vec<Rect> {
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let solid = layers.filter(|layer| matches!(layer.order, Order::Middle | Order::Foreground));
        solid.filter_map(|layer| memory.area_rect(layer.id)).map(to_bevy).collect()
    })
}

fn to_bevy(rect: egui::Rect) -> Rect {
    Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_typeface_has_the_signs_that_the_game_uses() {
        let context = egui::Context::default();
        theme::install(&context);
        let mut output = context.run_ui(default(), |ui| {
            for font in [theme::regular(14.0), theme::bold(14.0)] {
                let drawn = |sign: char| ui.fonts_mut(|fonts| fonts.glyph_width(&font, sign)) > 0.0;
                assert!("×⁴★·…✓“”".chars().all(drawn) && !drawn('猫'));
            }
        });
        output.textures_delta.clear();
    }
}
