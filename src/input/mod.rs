//! Turns the window's events into actions, in the order that they happened.

mod keys;
mod pointer;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use hypertwist_puzzle::Twist;
use hypertwist_puzzle::view::Hit;

use self::keys::Keys;
use self::pointer::{Pointer, Scene};
use crate::Phase;
use crate::action::{Action, Command};
use crate::animation::Flight;
use crate::cubies::{Cubies, Marks};
use crate::loading::Loaded;
use crate::projection::View;
use crate::solver::Solver;
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>().init_resource::<Input>().init_resource::<Claims>();
    app.add_systems(Update, read_events.run_if(resource_exists::<Session>).in_set(Phase::Input));
    app.add_systems(Update, hover.in_set(Hovering).in_set(Phase::Present));
}

/// Marks the cubie under the pointer.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hovering;

/// What the interface keeps for itself.
#[derive(Resource, Default)]
pub struct Claims {
    /// Where the pointer is not on the puzzle.
    pub areas: Vec<Rect>,
    /// A press anywhere only closes an open menu.
    pub menu_open: bool,
    /// Keys go to a text box.
    pub typing: bool,
}

#[derive(Resource, Default)]
pub struct Input {
    keys: Keys,
    pointer: Pointer,
    pub offer: Option<Offer>,
}

/// What a right click here would do to a 4D puzzle; a left click does the inverse.
#[derive(Clone, Copy)]
pub struct Offer {
    pub hit: Hit,
    pub twist: Twist,
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut loaded: MessageReader<Loaded>,
    mut input: ResMut<Input>,
    mut writer: MessageWriter<Action>,
    session: Res<Session>,
    view: Res<View>,
    claims: Res<Claims>,
    solver: Res<Solver>,
    time: Res<Time<Real>>,
) {
    let Input { keys, pointer, .. } = &mut *input;
    if loaded.read().count() > 0 {
        pointer.abandon();
    }
    let scene = Scene { session: &session, view: &view, claims: &claims, now: time.elapsed() };
    for event in events.read() {
        let action = match event {
            WindowEvent::KeyboardInput(key) => {
                let action = keys.change(key, &session.puzzle).filter(|_| !claims.typing);
                // A key that twists or undoes takes the layer out of the hand.
                writer.write_batch(action.as_ref().and_then(|_| pointer.abandon()));
                match action {
                    Some(Action::Command(Command::Undo)) if solver.playback.is_some() => {
                        Some(Command::StepBack.into())
                    }
                    Some(Action::Command(Command::Redo)) if solver.playback.is_some() => {
                        Some(Command::StepOn.into())
                    }
                    other => other,
                }
            }
            WindowEvent::CursorMoved(moved) => pointer.move_to(moved.position, keys, &scene),
            WindowEvent::CursorLeft(_) => pointer.leave(),
            WindowEvent::MouseButtonInput(change) if change.state.is_pressed() => {
                pointer.press(change.button, &scene)
            }
            WindowEvent::MouseButtonInput(change) => pointer.release(change.button, keys, &scene),
            WindowEvent::MouseWheel(wheel) => pointer.scroll(wheel, &scene),
            // Releases that happen in another window never arrive.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                *keys = Keys::default();
                pointer.abandon()
            }
            _ => None,
        };
        writer.write_batch(action);
    }
}

fn hover(
    mut input: ResMut<Input>,
    mut cubies: Cubies,
    session: Res<Session>,
    view: Res<View>,
    claims: Res<Claims>,
    flight: Single<&Flight>,
) {
    let scene = Scene { session: &session, view: &view, claims: &claims, now: default() };
    let hit = input.pointer.hovered(&scene).filter(|_| flight.twist.is_none());
    let puzzle = &session.puzzle;
    input.offer = hit.filter(|_| puzzle.dimension() == 4).and_then(|hit| {
        Some(Offer { hit, twist: input.keys.on_layers(puzzle, pointer::one_step(puzzle.grip_at(hit)?))? })
    });
    let place = hit.map(|hit| puzzle.sticker(hit.slot).piece);
    // A cell is plain to see, but what turns about a corner or an edge is not.
    let previewed =
        input.offer.map(|offer| offer.twist).filter(|&twist| puzzle.axis_of(twist).face.is_none());
    let left_behind = |cubie| previewed.is_some_and(|twist| !puzzle.turns_piece(twist, cubie));
    cubies.mark(|cubie, marks| Marks {
        hovered: Some(cubie) == place,
        left_behind: left_behind(cubie),
        ..marks
    });
}
