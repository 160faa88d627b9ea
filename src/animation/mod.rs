//! The picture follows the state: twists wait in a queue, and one at a time is tweened.

mod cubies;

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy_tweening::{AnimationSystem, Lens, Tween, TweenAnim, TweenState, TweeningPlugin};
use hypertwist_puzzle::{PiecePosition, State, Twist};

pub use self::cubies::{Cubie, Cubies, Marks, Paint, Pose, Sticker};
use crate::platform::{Phase, Redraw};
use crate::session::{Loaded, Session};
use crate::storage::Settings;

/// Twists further behind than this are not worth showing, and land at once.
const LONGEST_QUEUE: usize = 24;
/// The first frame after a pause has a long time step, which is not the twist's to spend.
const FIRST_FRAME: f32 = 1.0 / 60.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((TweeningPlugin, cubies::plugin)).add_message::<Beat>().init_resource::<Queue>();
    app.add_observer(receive).add_observer(clear_queue);
    app.world_mut().spawn((Name::new("Twist in flight"), Flight::default()));
    app.configure_sets(Update, AnimationSystem::AnimationUpdate.in_set(Phase::Animate));
    let before_tween = (sort_received, launch, pace).chain();
    app.add_systems(Update, before_tween.before(AnimationSystem::AnimationUpdate).in_set(Phase::Animate));
    app.add_systems(Update, land.after(AnimationSystem::AnimationUpdate).in_set(Phase::Animate));
}

/// What the picture should do next.
#[derive(Event, Clone, Debug)]
pub enum Cue {
    Turn(Turn),
    /// Once the twists before it have landed, lights up the cubies in these places.
    TakeInHand(Vec<PiecePosition>),
    /// Catches up at once, then holds a layer part-way round.
    Hold {
        twist: Twist,
        steps: f32,
    },
    /// Catches up at once, and makes this twist at once too.
    Carry(Twist),
    /// Drops whatever is waiting, and shows this state.
    Show(State),
}

impl Cue {
    pub fn turn(twist: Twist, seconds: f32) -> Self {
        Self::Turn(Turn { twist, from: 0.0, seconds })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub twist: Twist,
    /// The steps already turned by hand.
    pub from: f32,
    pub seconds: f32,
}

/// A moment that can be heard.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// A layer sets off, or is dragged past a stop.
    Click,
    /// A layer lands.
    Snap,
    /// Inspection is running out.
    Warning,
}

/// The layers that are off their stops, and how far. Tweens and drags set the same value.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Flight {
    pub twist: Option<Twist>,
    pub steps: f32,
}

#[derive(Resource, Default)]
pub struct Queue {
    /// Those of this frame.
    received: Vec<Cue>,
    waiting: VecDeque<Cue>,
    tweening: Option<Turn>,
    first_frame: bool,
}

impl Queue {
    /// Whether the picture has caught up with the state.
    pub fn is_idle(&self) -> bool {
        self.tweening.is_none() && self.waiting.is_empty() && self.received.is_empty()
    }
}

struct Steps {
    from: f32,
    to: f32,
}

impl Lens<Flight> for Steps {
    fn lerp(&mut self, mut flight: Mut<Flight>, ratio: f32) {
        flight.steps = self.from.lerp(self.to, ratio);
    }
}

fn receive(command: On<Cue>, mut queue: ResMut<Queue>, redraw: Res<Redraw>) {
    queue.received.push(command.clone());
    redraw.keep_drawing();
}

fn clear_queue(
    _: On<Loaded>,
    mut commands: Commands,
    mut queue: ResMut<Queue>,
    flight: Single<(Entity, &mut Flight)>,
) {
    let (entity, mut flight) = flight.into_inner();
    (*queue, *flight) = default();
    commands.entity(entity).remove::<TweenAnim>();
}

/// Queues what can wait its turn, and catches up for what cannot.
fn sort_received(
    mut commands: Commands,
    settings: Res<Settings>,
    mut queue: ResMut<Queue>,
    flight: Single<(Entity, &mut Flight)>,
    mut cubies: Cubies,
    session: Res<Session>,
    mut beats: MessageWriter<Beat>,
) {
    let (entity, mut flight) = flight.into_inner();
    for cue in &std::mem::take(&mut queue.received) {
        let (keep, held) = match *cue {
            Cue::Turn(_) | Cue::TakeInHand(_) => {
                queue.waiting.push_back(cue.clone());
                (if settings.reduced_motion { 0 } else { LONGEST_QUEUE }, Flight::default())
            }
            Cue::Hold { twist, steps } => (0, Flight { twist: Some(twist), steps }),
            Cue::Carry(_) | Cue::Show(_) => (0, Flight::default()),
        };
        if keep > 0 && queue.waiting.len() <= keep {
            continue;
        }

        let hurried = queue.tweening.take().map(Cue::Turn);
        let excess = queue.waiting.len().saturating_sub(keep);
        for cue in hurried.into_iter().chain(queue.waiting.drain(..excess)) {
            finish_at_once(&cue, &mut cubies, &session);
        }
        match cue {
            Cue::Carry(twist) => cubies.carry(&session.puzzle, *twist),
            Cue::Show(state) => cubies.show(&session.puzzle, state),
            Cue::Turn(_) if settings.reduced_motion => _ = beats.write(Beat::Snap),
            _ => {}
        }
        if held.twist.is_some() && (flight.twist != held.twist || flight.steps.round() != held.steps.round())
        {
            beats.write(Beat::Click);
        }
        if flight.twist != held.twist || held.twist.is_some() {
            commands.entity(entity).remove::<TweenAnim>();
            cubies.lift(&session.puzzle, held.twist);
        }
        *flight = held;
    }
}

fn finish_at_once(cue: &Cue, cubies: &mut Cubies, session: &Session) {
    match cue {
        Cue::Turn(turn) => cubies.carry(&session.puzzle, turn.twist),
        Cue::TakeInHand(places) => {
            cubies.mark(|place, marks| Marks { in_hand: places.contains(&place), ..marks })
        }
        Cue::Hold { .. } | Cue::Carry(_) | Cue::Show(_) => {}
    }
}

fn launch(
    mut commands: Commands,
    mut queue: ResMut<Queue>,
    flight: Single<(Entity, &mut Flight)>,
    mut cubies: Cubies,
    session: Res<Session>,
    mut beats: MessageWriter<Beat>,
) {
    let (entity, mut flight) = flight.into_inner();
    while queue.tweening.is_none()
        && let Some(cue) = queue.waiting.pop_front()
    {
        let Cue::Turn(turn) = cue else {
            finish_at_once(&cue, &mut cubies, &session);
            continue;
        };
        let steps = Steps { from: turn.from, to: turn.twist.amount.into() };
        // A longer way takes longer, but not in proportion.
        let seconds = turn.seconds * (steps.to - steps.from).abs().clamp(0.4, 9.0).sqrt();
        let tween = Tween::new(EaseFunction::QuadraticOut, Duration::from_secs_f32(seconds), steps);
        commands.entity(entity).insert(TweenAnim::new(tween).with_destroy_on_completed(false));
        cubies.lift(&session.puzzle, Some(turn.twist));
        *flight = Flight { twist: Some(turn.twist), steps: turn.from };
        queue.tweening = Some(Turn { seconds, ..turn });
        queue.first_frame = true;
        beats.write_batch((turn.from == 0.0).then_some(Beat::Click));
    }
}

/// Hurries when twists are waiting, yet never so much that a twist is not seen part-way round.
fn pace(mut tween: Single<&mut TweenAnim, With<Flight>>, mut queue: ResMut<Queue>, time: Res<Time>) {
    let Some(turn) = queue.tweening else { return };
    let frame = time.delta_secs().max(1e-6);
    let spent = if std::mem::take(&mut queue.first_frame) { frame.min(FIRST_FRAME) } else { frame };
    let waiting = queue.waiting.iter().filter(|cue| matches!(cue, Cue::Turn(_))).count();
    let hurry = 1.0 + 0.7 * waiting as f32;
    tween.speed = f64::from((spent * hurry).min(0.55 * turn.seconds) / frame);
}

fn land(
    mut commands: Commands,
    flight: Single<(Entity, &mut Flight, &TweenAnim)>,
    mut queue: ResMut<Queue>,
    mut cubies: Cubies,
    session: Res<Session>,
    mut beats: MessageWriter<Beat>,
    redraw: Res<Redraw>,
) {
    let (entity, mut flight, tween) = flight.into_inner();
    redraw.keep_drawing();
    if let Some(turn) = queue.tweening.take_if(|_| tween.tween_state() == TweenState::Completed) {
        commands.entity(entity).remove::<TweenAnim>();
        cubies.carry(&session.puzzle, turn.twist);
        cubies.lift(&session.puzzle, None);
        *flight = Flight::default();
        beats.write(Beat::Snap);
    }
}
