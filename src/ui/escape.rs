//! What Escape does: it closes the one thing that is in front, or else leaves the screen.

use bevy::prelude::*;

use super::drawers::OpenDrawer;
use crate::congratulations::Celebration;
use crate::input::UiCapture;
use crate::macros::{self, Macros};
use crate::platform::Notice;
use crate::session::{Command, Go, Loader, Place, Screen, Session};
use crate::solver::{AskCoach, Coach, Solver};

pub fn plugin(app: &mut App) {
    app.add_observer(close_drawer_or_notice);
}

/// Nothing general is in front. A mode or a menu with something of its own to close takes this.
#[derive(Event)]
pub struct Escape {
    pub is_taken: bool,
}

fn close_drawer_or_notice(
    command: On<Command>,
    capture: Res<UiCapture>,
    mut drawer: ResMut<OpenDrawer>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    // An open menu closes itself.
    if *command == Command::Back && !capture.menu_open && drawer.0.take().is_none() && !notice.dismiss() {
        commands.queue(|world: &mut World| {
            let mut escape = Escape { is_taken: false };
            world.trigger_ref(&mut escape);
            if !escape.is_taken {
                world.commands().run_system_cached(go_back);
            }
        });
    }
}

fn go_back(
    place: Place,
    (loader, macros, session): (Res<Loader>, Res<Macros>, Res<Session>),
    (celebration, solver, coach): (Res<Celebration>, Res<Solver>, Res<Coach>),
    mut commands: Commands,
) {
    match () {
        _ if !place.shows_puzzle() => commands.trigger(Go::To(Screen::Home)),
        _ if loader.status().is_some() => commands.trigger(Command::CancelLoad),
        _ if macros.is_busy(&session) => commands.trigger(macros::Request::Cancel),
        _ if celebration.banner.is_some() => commands.trigger(Command::CloseBanner),
        _ if solver.playback.is_some() || solver.is_searching() => commands.trigger(Command::ClosePlayback),
        _ if place.mode.keeps_solve && (coach.advice.is_some() || coach.is_searching()) => {
            commands.trigger(AskCoach::Close)
        }
        _ => commands.trigger(Go::To(place.mode.exit)),
    }
}
