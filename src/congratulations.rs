//! Celebrates a solve that the player made: a banner, confetti, and the cue for the fanfare.

use std::f32::consts::TAU;
use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::color::Rgb;
use hypertwist_record::times::PersonalBest;

use crate::Phase;
use crate::action::{Action, Command};
use crate::aids::Palette;
use crate::animation::Queue;
use crate::loading::Loaded;
use crate::redraw::Redraw;
use crate::settings::Settings;
use crate::timer::{self, Records};
use crate::twisting::Session;

const FLAKES: usize = 160;
const GOLD: Rgb = [0xff, 0xd1, 0x4a];
/// In window heights and seconds.
const GRAVITY: f32 = 1.1;
const AIR_DRAG: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_message::<Congratulations>().add_message::<Cheer>().init_resource::<Celebration>();
    app.add_systems(
        Update,
        (celebrate, throw_confetti.run_if(on_message::<Cheer>), drift).chain().in_set(Phase::Present),
    );
}

/// The player has solved a scramble unaided, or reached an activity's goal.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Congratulations {
    pub moves: usize,
    pub time: Duration,
    /// Of the session. Any later change ends the celebration.
    pub revision: u64,
}

/// The picture has caught up with a win.
#[derive(Message)]
pub struct Cheer;

#[derive(Resource, Default)]
pub struct Celebration {
    /// A win whose last twist is still turning.
    pending: Option<Congratulations>,
    pub banner: Option<Congratulations>,
    pub records: Vec<PersonalBest>,
}

/// Placed in fractions of the window, from its top left.
#[derive(Component)]
pub struct Flake {
    pub position: Vec2,
    velocity: Vec2,
    pub angle: f32,
    spin: f32,
    pub color: Rgb,
}

fn celebrate(
    mut wins: MessageReader<Congratulations>,
    (mut records, mut actions): (MessageReader<Records>, MessageReader<Action>),
    mut loaded: MessageReader<Loaded>,
    mut celebration: ResMut<Celebration>,
    mut cheers: MessageWriter<Cheer>,
    session: Res<Session>,
    queue: Res<Queue>,
) {
    if let Some(&win) = wins.read().last() {
        *celebration = Celebration { pending: Some(win), ..default() };
    }
    records.read().for_each(|records| celebration.records.clone_from(&records.0));
    let closed = actions
        .read()
        .filter(|action| {
            match action {
                Action::Command(Command::CloseBanner | Command::StepBack)
                | Action::Go(_)
                | Action::Desk(_) => true,
                // The press that stops the clock must not close what it has won.
                Action::Timer(timer::Request::Press) => celebration.banner.is_some(),
                _ => false,
            }
        })
        .count();
    let stale =
        celebration.pending.or(celebration.banner).is_some_and(|win| win.revision != session.revision());
    if closed + loaded.read().count() > 0 || stale {
        *celebration = Celebration::default();
    }
    if let Some(win) = celebration.pending.take_if(|_| queue.is_idle()) {
        celebration.banner = Some(win);
        cheers.write(Cheer);
    }
}

/// Two bursts, from the bottom corners, in the puzzle's own colours; for a record, much more, with gold.
fn throw_confetti(
    mut commands: Commands,
    palette: Res<Palette>,
    settings: Res<Settings>,
    celebration: Res<Celebration>,
) {
    let is_record = !celebration.records.is_empty();
    let colors = palette.chosen.iter().flat_map(|&color| [color, if is_record { GOLD } else { color }]);
    let count = if settings.reduced_motion {
        0
    } else if is_record {
        4 * FLAKES
    } else {
        FLAKES
    };
    for (index, color) in colors.cycle().take(count).enumerate() {
        // Multiples of irrational numbers scatter evenly, without the clumps of true randomness.
        let [aim, power, spin, side] = [0.754_877_7, 0.569_840_3, 0.414_213_6, 0.302_775_6]
            .map(|step: f32| (index as f32 * step).fract());
        let heading = Vec2::from_angle(-0.75 - 0.7 * aim) * Vec2::new((0.5 - side).signum() * 0.6, 1.0);
        commands.spawn(Flake {
            position: Vec2::new(side.round(), 1.0),
            velocity: heading * (1.2 + 2.0 * power),
            angle: spin * TAU,
            spin: 6.0 + 10.0 * spin,
            color,
        });
    }
}

fn drift(
    mut commands: Commands,
    mut flakes: Query<(Entity, &mut Flake)>,
    time: Res<Time>,
    mut redraw: ResMut<Redraw>,
) {
    let seconds = time.delta_secs().min(0.1);
    for (entity, mut flake) in &mut flakes {
        let velocity = (flake.velocity + Vec2::Y * GRAVITY * seconds) * (-AIR_DRAG * seconds).exp();
        let flutter = Vec2::X * 0.03 * (flake.angle / 2.0).sin();
        flake.velocity = velocity;
        flake.position += (velocity + flutter) * seconds;
        flake.angle += flake.spin * seconds;
        if flake.position.y > 1.05 {
            commands.entity(entity).despawn();
        }
        redraw.keep_drawing();
    }
}
