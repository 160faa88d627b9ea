//! The twist that the player is being told to make, and in 4D the click that makes it.

use bevy::prelude::*;
use hypertwist_puzzle::Twist;
use hypertwist_view::{Camera, Click, ProjectionSettings, click_for, view_for};

use crate::animation::AnimationQueue;
use crate::platform::{Phase, Redraw};
use crate::projection::{MoveCamera, View};
use crate::session::{Geometry, Loaded, Session};
use crate::solver::Coach;

pub fn plugin(app: &mut App) {
    app.init_resource::<Gesture>()
        .add_observer(|_: On<Loaded>, mut gesture: ResMut<Gesture>| *gesture = default());
    app.add_systems(Update, find_click.in_set(Phase::Present));
}

#[derive(Resource, Default)]
pub struct Gesture {
    /// A mode's own advice. The coach's takes its place.
    pub advised: Option<Twist>,
    /// Once the picture is at rest.
    pub click: Option<Click>,
    /// What `click` was sought for.
    sought: Option<(Twist, Camera, ProjectionSettings)>,
    /// The twist that the camera has been moved for. It moves only once, so that it never fights the player.
    shown: Option<Twist>,
}

fn find_click(
    mut gesture: ResMut<Gesture>,
    (session, geometry, view): (Res<Session>, Res<Geometry>, Res<View>),
    (coach, queue, redraw): (Res<Coach>, Res<AnimationQueue>, Res<Redraw>),
    mut commands: Commands,
) {
    let puzzle = &session.puzzle;
    let twist =
        coach.next_twist(puzzle).or(gesture.advised).filter(|_| puzzle.dimension() == 4 && queue.is_idle());
    gesture.shown.take_if(|shown| Some(*shown) != twist);
    let wanted = twist.filter(|_| view.camera == view.target).map(|twist| (twist, view.camera, view.lens));
    if std::mem::replace(&mut gesture.sought, wanted) == wanted {
        return;
    }
    gesture.click =
        wanted.and_then(|(twist, ..)| click_for(puzzle, &geometry.model, &view.projection(), twist));
    if let Some((twist, camera, settings)) = wanted
        && gesture.shown.replace(twist).is_none()
        && gesture.click.is_none()
        && let Some(better) = view_for(puzzle, &geometry.model, settings, &camera, twist)
    {
        commands.trigger(MoveCamera::GlideTo(better));
        redraw.keep_drawing();
    }
}
