//! The camera in three and four dimensions, and where on the window the puzzle stands.

use bevy::math::DMat4;
use bevy::prelude::*;
use hypertwist_puzzle::view::{Camera, Lens, Projection, Rotor};
use hypertwist_puzzle::{Puzzle, Slot};

use crate::Phase;
use crate::action::{Action, Command};
use crate::loading::Loaded;
use crate::redraw::Redraw;
use crate::twisting::Session;

/// A glide covers all but 1/e of what is left this many times a second.
const GLIDE_RATE: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<Stage>();
    app.add_systems(Update, (steer, glide).chain().in_set(Phase::Animate));
}

/// The part of the window that the interface leaves free, in logical pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Stage(pub Rect);

impl Default for Stage {
    fn default() -> Self {
        Self(Rect::new(0.0, 0.0, 1280.0, 720.0))
    }
}

#[derive(Resource, Debug)]
pub struct View {
    /// As drawn.
    pub camera: Camera,
    /// Where the camera is gliding to.
    pub target: Camera,
    zoom: f32,
    /// The middle of the puzzle, in logical pixels.
    pub centre: Vec2,
    /// Of the circle that holds the puzzle however it is turned, in logical pixels.
    pub radius: f32,
    pub is_gliding: bool,
}

impl Default for View {
    fn default() -> Self {
        let camera = Camera { rotor: Rotor::IDENTITY, orbit: Quat::IDENTITY };
        Self {
            camera,
            target: camera,
            zoom: 1.0,
            centre: Stage::default().0.center(),
            radius: 1.0,
            is_gliding: false,
        }
    }
}

impl View {
    pub fn projection(&self, lens: Lens) -> Projection {
        Projection::new(&self.camera, lens)
    }

    /// A pixel's place on the stage, where the puzzle fills the circle of radius 1 and y is up.
    pub fn to_stage(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.centre) * Vec2::new(1.0, -1.0) / self.radius
    }

    pub fn to_pixel(&self, on_stage: Vec2) -> Vec2 {
        self.centre + on_stage * Vec2::new(1.0, -1.0) * self.radius
    }

    /// Where the middle of a sticker is drawn.
    pub fn pixel_of(&self, session: &Session, slot: Slot) -> Vec2 {
        let (sticker, lens) = (session.puzzle.sticker(slot), session.model.lens);
        let (centre, cell) = (sticker.centre.as_vec4(), session.puzzle.face(sticker.face).centre.as_vec4());
        self.to_pixel(self.projection(lens).to_stage(lens.shrink(centre, centre, cell)))
    }

    /// Keeps the picture as it is after the puzzle itself has been given this rotation.
    pub fn absorb(&mut self, puzzle: &Puzzle, rotation: &DMat4) {
        self.steer(|camera| camera.absorb(puzzle, rotation));
    }

    /// Moves the camera at once, as a hand does.
    fn steer(&mut self, change: impl Fn(&mut Camera)) {
        change(&mut self.camera);
        change(&mut self.target);
    }
}

fn steer(
    mut view: ResMut<View>,
    mut actions: MessageReader<Action>,
    mut loaded: MessageReader<Loaded>,
    session: Res<Session>,
) {
    let home = Camera::home(&session.puzzle);
    if loaded.read().any(|loaded| !loaded.again) {
        // A new puzzle swings into place.
        (view.camera, view.target, view.zoom) = (home, home, 1.0);
        view.camera.orbit *= Quat::from_rotation_y(0.6);
        view.radius *= 0.8;
    }
    for action in actions.read() {
        match *action {
            Action::Orbit(angles) => view.steer(|camera| camera.orbit_by(angles)),
            Action::Rotate4d(angles) => view.steer(|camera| camera.rotate_4d_by(angles)),
            Action::Zoom(factor) => view.zoom = (view.zoom * factor).clamp(0.4, 8.0),
            Action::Centre(cell) => view.target.centre_on(&session.puzzle, cell),
            Action::Command(Command::ResetView) => (view.target, view.zoom) = (home, 1.0),
            _ => {}
        }
    }
}

fn glide(mut view: ResMut<View>, stage: Res<Stage>, time: Res<Time>, mut redraw: ResMut<Redraw>) {
    let frame = stage.0.center().extend((stage.0.size().min_element() / 2.0).max(40.0) * view.zoom);
    let shown = view.centre.extend(view.radius);
    // A glide's first time step is that of the pause before it.
    let seconds = if view.is_gliding { time.delta_secs() } else { time.delta_secs().min(1.0 / 60.0) };
    view.is_gliding = view.camera != view.target || shown != frame;
    if view.is_gliding {
        let fraction = 1.0 - (-GLIDE_RATE * seconds).exp();
        let next = if shown.distance(frame) < 0.5 { frame } else { shown.lerp(frame, fraction) };
        (view.camera, view.centre, view.radius) =
            (view.camera.towards(&view.target, fraction), next.truncate(), next.z);
        redraw.keep_drawing();
    }
}
