//! The interface. It sends actions and sets preferences, and holds no rules.

mod banner;
mod browser;
mod cards;
mod coach;
mod controls;
mod desk;
mod drawers;
mod frame;
mod guides;
mod home;
mod levels;
mod macro_guide;
mod move_box;
mod net;
mod pad;
mod play;
mod play_bar;
mod player;
mod solves;
mod status;
mod studio;
pub mod theme;
mod timer;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Order};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
};

use self::browser::Browser;
use self::cards::Pictures;
use self::desk::DeskScreen;
use self::drawers::{Drawer, Drawers};
use self::play::Play;
use self::studio::StudioScreen;
use self::studio::trainer::TrainerScreen;
use self::timer::TimerScreen;
use self::widgets::Places;
use crate::action::{Action, Command};
use crate::activity::{Activity, Course, Unfinished};
use crate::aids::{Aids, Palette, Seen};
use crate::animation::Flight;
use crate::congratulations::{Celebration, Flake};
use crate::desk::Desk;
use crate::input::{Claims, Input, Keymap};
use crate::library::Library;
use crate::loading::Loader;
use crate::macros::Macros;
use crate::notice::Notice;
use crate::projection::{Stage, View};
use crate::redraw::Redraw;
use crate::saving::Saving;
use crate::screen::Screen;
use crate::settings::{Achievements, RecentFiles, Settings};
use crate::solver::{LargeTables, Solver};
use crate::studio::{Notebook, Studio};
use crate::timer::{Timer, Times};
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.init_resource::<Interface>().init_resource::<Landmarks>();
    app.add_systems(Update, obey.in_set(crate::Phase::Present));
    let between =
        drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, between);
    // Otherwise a letter drawn for the first time reaches the font texture a frame late, and blinks.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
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
    desk: DeskScreen,
    timer: TimerScreen,
    studio: StudioScreen,
    trainer: TrainerScreen,
    browser: Browser,
    pictures: Pictures,
    /// Escape was pressed, and nothing has taken it yet.
    going_back: bool,
    /// Stands for all that the keys depend on.
    keys: Option<egui::Id>,
    shown: Screen,
    came_from: Screen,
    drawers: Drawers,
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
    large_tables: Res<'w, LargeTables>,
    desk: Res<'w, Desk>,
    celebration: Res<'w, Celebration>,
    activity: Res<'w, Activity>,
    course: Res<'w, Course>,
    unfinished: Res<'w, Unfinished>,
    achievements: Res<'w, Achievements>,
    palette: Res<'w, Palette>,
    seen: Res<'w, Seen>,
    time: Res<'w, Time<Real>>,
    flight: Single<'w, 's, &'static Flight>,
    flakes: Query<'w, 's, &'static Flake>,
    saving: Res<'w, Saving>,
    recent: Res<'w, RecentFiles>,
    timer: Res<'w, Timer>,
    times: Res<'w, Times>,
    macros: ResMut<'w, Macros>,
    studio: ResMut<'w, Studio>,
    notebook: ResMut<'w, Notebook>,
    settings: ResMut<'w, Settings>,
    aids: ResMut<'w, Aids>,
    input: ResMut<'w, Input>,
    stage: ResMut<'w, Stage>,
    notice: ResMut<'w, Notice>,
    redraw: ResMut<'w, Redraw>,
}

impl Game<'_, '_> {
    /// Whether words and buttons should suit fingers.
    fn is_by_touch(&self, context: &egui::Context) -> bool {
        self.input.has_been_touched || theme::is_phone(context)
    }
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

fn obey(
    mut actions: MessageReader<Action>,
    mut interface: ResMut<Interface>,
    claims: Res<Claims>,
    activity: Res<Activity>,
) {
    for action in actions.read() {
        match action {
            Action::Command(Command::Help) if activity.takes_twists() => {
                Drawer::Help.toggle(&mut interface.drawers.open)
            }
            Action::Command(Command::TypeMoves) => {
                interface.play.move_box.wants_focus = matches!(*activity, Activity::Free)
            }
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
    (mut claims, mut landmarks): (ResMut<Claims>, ResMut<Landmarks>),
) -> Result {
    let context = &*contexts.ctx_mut()?;
    // Never so large that the screens stop fitting the window.
    let window = context.content_rect().size() * context.zoom_factor();
    context.set_zoom_factor(
        game.settings.interface_scale.min((window / egui::vec2(720.0, 480.0)).min_elem().max(1.0)),
    );
    let Settings(settings) = &*game.settings;
    let keys = egui::Id::new((
        game.session.fingerprint,
        settings.keys_3d as u8,
        settings.keys_4d as u8,
        &settings.changed_keys,
    ));
    if interface.keys.replace(keys) != Some(keys) {
        widgets::remember_keys(context, Keymap::new(settings, &game.session.puzzle));
    }

    game.macros.pointed_at = None;
    let mut actions = Vec::new();
    let Interface {
        play,
        desk,
        timer,
        studio,
        trainer,
        browser,
        drawers,
        pictures,
        going_back,
        shown,
        came_from,
        ..
    } = &mut *interface;
    let screen = *game.screen;
    if *shown != screen {
        (*came_from, *shown, drawers.open) = (*shown, screen, None);
    }
    if std::mem::take(going_back) && drawers.open.take().is_none() && !game.notice.dismiss() {
        actions.push(match screen {
            Screen::Play => match *game.activity {
                Activity::Desk => DeskScreen::go_back(&game),
                _ => None,
            }
            .unwrap_or_else(|| Play::go_back(&game)),
            Screen::Timer => Play::go_back(&game),

            Screen::Puzzles => Action::Go(*came_from),
            _ => Action::Go(Screen::Home),
        });
    }
    match screen {
        Screen::Play => {
            *game.stage = match *game.activity {
                Activity::Desk => desk.show(context, &mut game, &mut actions),
                Activity::Studio => studio.show(context, &mut game, &mut actions),
                Activity::Trainer(_) => trainer.show(context, &mut game, &mut actions),
                _ => play.show(context, &mut game, drawers, pictures, &mut actions),
            }
        }
        Screen::Timer | Screen::Stopwatch => *game.stage = timer.show(context, &mut game, &mut actions),
        Screen::Home => home::show(context, &mut game, pictures, &mut drawers.open, &mut actions),
        Screen::Puzzles => browser.show(context, &mut game, pictures, &mut actions),
        Screen::Challenges => levels::challenges(context, &mut game, &mut actions),
        Screen::Lessons => levels::lessons(context, &mut game, &mut actions),
    }
    if screen != Screen::Play {
        drawers.show(context, &mut game, &mut actions);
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
    let zoom = context.zoom_factor();
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let solid = layers.filter(|layer| matches!(layer.order, Order::Middle | Order::Foreground));
        solid.filter_map(|layer| memory.area_rect(layer.id)).map(|area| to_pixels(area, zoom)).collect()
    })
}

/// From the interface's points to the window's logical pixels.
fn to_pixels(rect: egui::Rect, zoom: f32) -> Rect {
    let rect = rect * zoom;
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
                assert!("–•×⁴★·…✓“”".chars().all(drawn) && !drawn('猫'));
            }
        });
        output.textures_delta.clear();
    }
}
