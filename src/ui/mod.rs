//! The interface. It reads resources and sends actions, and holds no rules.

mod banner;
mod drawers;
mod move_box;
mod play_bar;
mod player;
mod puzzle_menu;
mod status;
pub mod theme;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Order, vec2};
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass};

use self::drawers::Drawer;
use self::move_box::MoveBox;
use self::theme::{BUTTON_HEIGHT, GAP, MARGIN};
use self::widgets::{Places, float};
use crate::action::{Action, Command};
use crate::animation::Flight;
use crate::congratulations::{Celebration, Flake};
use crate::input::{Claims, Input};
use crate::loading::Loader;
use crate::notice::{Notice, Topic};
use crate::projection::Stage;
use crate::redraw::Redraw;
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
    drawer: Option<Drawer>,
    move_box: MoveBox,
    /// Escape was pressed, and nothing has taken it yet.
    going_back: bool,
}

/// All that the interface shows.
#[derive(SystemParam)]
struct Game<'w, 's> {
    session: Res<'w, Session>,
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
            Action::Command(Command::Help) => Drawer::Help.toggle(&mut interface.drawer),
            Action::Command(Command::TypeMoves) => interface.move_box.wants_focus = true,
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
    if std::mem::take(&mut interface.going_back) {
        actions.extend(go_back(&mut interface, &mut game).map(Action::from));
    }

    let top_left = float(context, "puzzle", Align2::LEFT_TOP, vec2(0.0, 0.0), |ui| {
        ui.horizontal(|ui| {
            puzzle_menu::show(ui, &game.session, &mut actions);
            interface.move_box.show(ui, &game.session.puzzle, &mut actions);
        });
    });
    let top_right = float(context, "drawers", Align2::RIGHT_TOP, vec2(0.0, 0.0), |ui| {
        drawers::buttons(ui, &mut interface.drawer, &mut actions);
    });
    show_file_news(context, &mut game, &mut interface.move_box, &mut actions);

    let side = match (interface.drawer, &game.solver.playback) {
        (Some(drawer), _) => Some(drawers::show(context, drawer, &mut game, &mut interface.drawer)),
        (None, Some(_)) => Some(player::stages(context, &mut game, &mut actions)),
        (None, None) => None,
    };
    let mut free = context.content_rect().shrink(MARGIN);
    free.max.x = side.map_or(free.max.x, |side| side.left() - GAP);
    let bar = play_bar::show(context, free, &mut game, &mut actions);
    free.max.y = bar.top() - GAP;
    status::show(context, bar, side.is_some(), &mut game);
    // The puzzle may rise between the top corners' controls, where there is room.
    let room = (free.center().x - top_left.right()).min(top_right.left() - free.center().x);
    free.min.y = if room > 0.22 * free.height() { MARGIN } else { top_left.bottom() };
    if let Some(banner) = banner::show(context, free, &game, &mut actions) {
        free.min.y = banner.bottom();
    }

    stage.set_if_neq(Stage(to_bevy(free)));
    *claims = Claims {
        areas: covered(context),
        menu_open: context.any_popup_open(),
        typing: context.text_edit_focused(),
    };
    landmarks.0 = context.data_mut(|data| data.remove_temp(egui::Id::NULL)).unwrap_or_default();
    writer.write_batch(actions);
    Ok(())
}

/// Closes the one thing that is in front.
fn go_back(interface: &mut Interface, game: &mut Game) -> Option<Command> {
    if interface.drawer.take().is_some() || game.notice.dismiss() {
        None
    } else if game.loader.status().is_some() {
        Some(Command::CancelLoad)
    } else {
        Some(Command::ClosePlayer)
    }
}

/// Under the puzzle menu and the move box: what is being built, or what is wrong.
fn show_file_news(
    context: &egui::Context,
    game: &mut Game,
    move_box: &mut MoveBox,
    actions: &mut Vec<Action>,
) {
    let status = game.loader.status();
    if status.is_none() && game.notice.about(Topic::File).is_none() && move_box.problem().is_none() {
        return;
    }
    float(context, "news", Align2::LEFT_TOP, vec2(0.0, BUTTON_HEIGHT + GAP), |ui| {
        if let Some(status) = status {
            theme::panel(GAP as i8)
                .show(ui, |ui| widgets::progress(ui, &status, Command::CancelLoad, actions));
        }
        if move_box.problem().is_some_and(|message| widgets::problem(ui, message)) {
            move_box.dismiss();
        }
        if game.notice.about(Topic::File).is_some_and(|message| widgets::problem(ui, message)) {
            game.notice.clear(Topic::File);
        }
    });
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
