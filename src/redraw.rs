//! Draws frames only while something changes.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use crate::action::Action;

/// The interface needs a frame to measure what is new, and another to place it.
const FRAMES_TO_SETTLE: u32 = 3;
/// Shaders and fonts arrive over the first frames, and ask for none themselves.
const FRAMES_TO_START: u32 = 20;
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

pub fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>().insert_resource(WinitSettings::desktop_app());
    app.insert_resource(Redraw { frames: FRAMES_TO_START, sleep: LONGEST_SLEEP });
    app.add_systems(Last, schedule_next_frame);
}

#[derive(Resource)]
pub struct Redraw {
    frames: u32,
    sleep: Duration,
}

impl Redraw {
    /// Whether nothing has moved for the last few frames.
    pub fn is_asleep(&self) -> bool {
        self.frames == 0
    }

    /// Something is moving.
    pub fn keep_drawing(&mut self) {
        self.frames = self.frames.max(FRAMES_TO_SETTLE);
    }

    /// Something changes slowly. The period must be steady, since Bevy draws a frame whenever it changes.
    pub fn wake_every(&mut self, period: Duration) {
        self.sleep = self.sleep.min(period);
    }
}

/// A way for another thread to ask a sleeping game for a frame.
pub fn waker(proxy: Option<&EventLoopProxyWrapper>) -> impl Fn() + Send + 'static {
    let proxy = proxy.map(|proxy| (**proxy).clone());
    move || _ = proxy.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp))
}

pub fn schedule_next_frame(
    mut redraw: ResMut<Redraw>,
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageReader<Action>,
    mut requests: MessageWriter<RequestRedraw>,
    mut settings: ResMut<WinitSettings>,
) {
    if events.read().count() + actions.read().count() > 0 {
        redraw.keep_drawing();
    }
    if redraw.frames > 0 {
        redraw.frames -= 1;
        requests.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(std::mem::replace(&mut redraw.sleep, LONGEST_SLEEP));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
