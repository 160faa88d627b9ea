//! Following a solution with a real cube. The picture shows the cube as it is before the move in hand.

use hypertwist_desk::{Guide, Slip};

use super::Request;
use crate::action::{Action, Command};
use crate::animation::Cue;
use crate::twisting::{Pace, Twister};

const TURN_SECONDS: f32 = 0.55;
const REPLAY_SECONDS: f32 = 1.0;
/// How long a replayed move's result stays before the cube is shown as it was.
const LINGER_SECONDS: f32 = 0.7;

pub struct Following {
    pub guide: Guide,
    /// The likely slips, while the player says that the real cube differs.
    pub slips: Option<Vec<Slip>>,
    pub chosen: Option<usize>,
    linger: Option<f32>,
}

impl Following {
    pub(super) fn new(guide: Guide) -> Self {
        Self { guide, slips: None, chosen: None, linger: None }
    }

    pub fn chosen_slip(&self) -> Option<&Slip> {
        self.slips.as_ref()?.get(self.chosen?)
    }

    pub fn is_replaying(&self) -> bool {
        self.linger.is_some()
    }

    pub(super) fn show(&mut self, twister: &mut Twister) {
        self.linger = None;
        twister.straighten_view();
        twister.cues.write(Cue::Show(
            self.chosen_slip().map_or_else(|| self.guide.state(), |slip| slip.state.clone()),
        ));
        self.light_up(twister);
    }

    fn light_up(&self, twister: &mut Twister) {
        let in_hand = self.guide.current().filter(|_| self.slips.is_none());
        twister.cues.write(Cue::TakeInHand(in_hand.map_or(Vec::new(), |next| next.focus.clone())));
    }

    pub(super) fn tick(&mut self, seconds: f32, twister: &mut Twister) {
        self.linger = self.linger.map(|left| left - seconds);
        if self.linger.is_some_and(|left| left <= 0.0) {
            self.show(twister);
        }
    }

    pub(super) fn obey(&mut self, action: &Action, twister: &mut Twister) {
        match (action, self.slips.is_some()) {
            (
                Action::Command(command @ (Command::StepOn | Command::PlayPause | Command::StepBack)),
                false,
            ) => {
                if self.is_replaying() {
                    self.show(twister);
                }
                let twist =
                    if *command == Command::StepBack { self.guide.back() } else { self.guide.forward() };
                let Some(twist) = twist else { return };
                twister.straighten_view();
                twister.mime(twist, Pace::Seconds(TURN_SECONDS));
                self.light_up(twister);
                if self.guide.current().is_none() {
                    twister.congratulate();
                }
            }
            (Action::Desk(Request::Replay), false) => {
                self.show(twister);
                if let Some(next) = self.guide.current() {
                    twister.mime(next.twist, Pace::Seconds(REPLAY_SECONDS));
                    self.linger = Some(LINGER_SECONDS);
                }
            }
            (Action::Desk(Request::Doubt), doubting) => {
                (self.slips, self.chosen) = ((!doubting).then(|| self.guide.slips()), None);
                self.show(twister);
            }
            (Action::Desk(Request::Slip(index)), true) => {
                self.chosen = Some(*index);
                self.show(twister);
            }
            _ => {}
        }
    }
}
