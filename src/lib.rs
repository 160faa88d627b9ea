//! The game: one plugin for each file or folder. `docs/architecture.md` shows how they fit together.
#![cfg(feature = "game")]

mod action;
mod activity;
mod aids;
mod animation;
mod audio;
#[doc(hidden)]
pub mod bench;
mod congratulations;
mod cubies;
mod desk;
mod dialog;
mod draw;
mod input;
mod library;
mod loading;
mod macros;
mod notice;
mod probe;
mod projection;
mod redraw;
mod saving;
mod scrambling;
mod screen;
mod settings;
mod solver;
mod studio;
mod task;
#[cfg(test)]
mod tests;
mod timer;
mod twisting;
mod ui;
#[cfg(target_family = "wasm")]
pub mod web;
mod window;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use hypertwist_record::Home;

use crate::action::Action;
use crate::activity::{Course, Start, Unfinished};
use crate::screen::Screen;
use crate::settings::Achievements;

/// The order of each frame's work. Data flows down it, and only through messages back up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Turns what the player did into actions.
    Input,
    /// Changes which puzzle is in play.
    Load,
    /// Changes the state.
    Apply,
    /// Brings the picture after the state.
    Animate,
    /// Shows and sounds the result.
    Present,
}

/// Opens the window, and returns when it is closed.
#[cfg(not(target_family = "wasm"))]
pub fn play(launch: &hypertwist_cli::Launch) -> std::process::ExitCode {
    use std::process::ExitCode;

    fn fail(error: impl std::fmt::Display) -> ExitCode {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    }

    let requested = match loading::requested(launch) {
        Ok(action) => action,
        Err(error) => return fail(error),
    };
    let mut app = App::new();
    if let Err(error) = window::open(&mut app) {
        return fail(error);
    }

    app.add_plugins(game);
    begin(&mut app, Home::find(), requested);
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Reads the player's files, and opens on what was asked for; or else on what was left open, on the first
/// challenge or at home.
fn begin(app: &mut App, home: Home, requested: Option<Action>) {
    settings::keep_in(app, home);
    let achievements = app.world().resource::<Achievements>();
    let first_challenge = Course::first_unwon(achievements).filter(|_| achievements.is_first_run());
    let left_open = app.world().resource::<Unfinished>().left_open(app.world().resource::<settings::Files>());
    let opening = left_open.or(first_challenge.cloned().map(Start::Challenge));
    let actions = match (requested, opening) {
        // These go into free play, so that must be loaded first.
        (Some(action @ (Action::Macro(_) | Action::Timer(_))), _) => {
            app.world_mut().resource_mut::<loading::Loader>().then = Some(action);
            vec![Action::Continue]
        }
        (Some(action), _) => vec![action],
        (None, Some(start)) => vec![Action::Begin(start)],
        (None, None) => vec![Action::Continue, Action::Go(Screen::Home)],
    };
    app.world_mut().write_message_batch(actions);
}

fn game(app: &mut App) {
    app.add_plugins((rules, draw::plugin, audio::plugin, ui::plugin, probe::plugin));
}

/// All of the game that needs no window, graphics or sound.
fn rules(app: &mut App) {
    let in_play =
        (Phase::Apply, Phase::Animate, Phase::Present).chain().run_if(resource_exists::<twisting::Session>);
    app.configure_sets(Update, (Phase::Input, Phase::Load, in_play).chain());
    // Each system takes microseconds, which is less than handing it to another thread does.
    for schedule in [First.intern(), PreUpdate.intern(), Update.intern(), PostUpdate.intern(), Last.intern()]
    {
        app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    app.add_message::<Action>();
    app.add_plugins((
        input::plugin,
        dialog::plugin,
        loading::plugin,
        screen::plugin,
        library::plugin,
        twisting::plugin,
        scrambling::plugin,
        solver::plugin,
        activity::plugin,
    ));
    app.add_plugins((
        desk::plugin,
        macros::plugin,
        timer::plugin,
        studio::plugin,
        saving::plugin,
        aids::plugin,
        cubies::plugin,
        animation::plugin,
        projection::plugin,
        congratulations::plugin,
        notice::plugin,
        redraw::plugin,
    ));
}
