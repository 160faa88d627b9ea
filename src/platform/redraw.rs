//! Draws frames only while something changes.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::Phase;

/// The interface needs a frame to measure what is new, and another to place it.
const FRAMES_TO_SETTLE: u32 = 3;
/// Shaders and fonts arrive over the first frames, and ask for none themselves.
const FRAMES_TO_START: u32 = 20;
const LONGEST_SLEEP_MS: u32 = 3_600_000;

pub fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>().insert_resource(WinitSettings::desktop_app());
    let proxy = app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    app.insert_resource(Redraw {
        frames: Arc::new(FRAMES_TO_START.into()),
        sleep_ms: LONGEST_SLEEP_MS.into(),
        proxy,
    });
    app.add_systems(Last, schedule_next_frame.in_set(Phase::Sleep));
}

/// The most eager request wins whatever the order, so any system may make one through a shared reference.
#[derive(Resource)]
pub struct Redraw {
    frames: Arc<AtomicU32>,
    sleep_ms: AtomicU32,
    proxy: Option<EventLoopProxy<WinitUserEvent>>,
}

impl Redraw {
    /// Whether nothing has moved for the last few frames.
    pub fn is_asleep(&self) -> bool {
        self.frames.load(Relaxed) == 0
    }

    /// Says that something is moving.
    pub fn keep_drawing(&self) {
        self.frames.fetch_max(FRAMES_TO_SETTLE, Relaxed);
    }

    /// Says that something changes slowly. The period must be steady, since Bevy draws a frame when it changes.
    pub fn wake_every(&self, period: Duration) {
        self.sleep_ms.fetch_min(period.as_millis() as u32, Relaxed);
    }
    /// A way to wake the game from outside a frame, for long enough to start any work that follows.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let (frames, proxy) = (self.frames.clone(), self.proxy.clone());
        move || {
            frames.fetch_max(FRAMES_TO_SETTLE, Relaxed);
            _ = proxy.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
        }
    }
}

fn schedule_next_frame(
    redraw: Res<Redraw>,
    mut events: MessageReader<WindowEvent>,
    mut requests: MessageWriter<RequestRedraw>,
    mut settings: ResMut<WinitSettings>,
) {
    if events.read().count() > 0 {
        redraw.keep_drawing();
    }
    if !redraw.is_asleep() {
        redraw.frames.fetch_sub(1, Relaxed);
        requests.write(RequestRedraw);
    }
    let sleep = Duration::from_millis(redraw.sleep_ms.swap(LONGEST_SLEEP_MS, Relaxed).into());
    let mode = UpdateMode::reactive_low_power(sleep);
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
