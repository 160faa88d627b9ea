//! The picture in the studio: it follows the caret, a suggestion that is pointed at, or playback.

use bevy::prelude::*;
use hypertwist_puzzle::Twist;

use super::{Caret, Request, Studio};
use crate::action::{Action, Command};
use crate::animation::{Cue, Queue};
use crate::redraw::Redraw;
use crate::settings::Settings;
use crate::twisting::{Pace, Twister};

const FOLLOWING_SECONDS: f32 = 0.2;
const PLAYING_SECONDS: f32 = 0.35;
/// Further than this, the picture jumps.
const MOST_TURNED_BACK: usize = 3;
const MOST_TURNED_ON: usize = 22;

#[derive(Default)]
pub struct Reel {
    /// How many of the solution's twists are made, while the player's buttons have taken over from the caret.
    pub position: Option<usize>,
    pub playing: bool,
    pub(super) is_stale: bool,
    /// From solved to the picture.
    pictured: Vec<Twist>,
    previewed: Option<usize>,
}

impl Studio {
    /// How many twists of the scramble are made, and how many of the solution.
    pub fn made(&self) -> (usize, usize) {
        let Some(recon) = &self.recon else { return (0, 0) };
        let (scramble, solution) = (recon.scramble.twists().len(), recon.solution.twists().len());
        match (self.reel.position, self.caret) {
            (Some(position), _) => (scramble, position.min(solution)),
            (None, Some(Caret::Scramble(byte))) => (recon.scramble.twists_before(byte), 0),
            (None, Some(Caret::Solution(byte))) => (scramble, recon.solution.twists_before(byte)),
            (None, None) => (scramble, 0),
        }
    }
}

pub(super) fn turn(
    mut actions: MessageReader<Action>,
    mut studio: ResMut<Studio>,
    mut twister: Twister,
    (queue, settings): (Res<Queue>, Res<Settings>),
    mut redraw: ResMut<Redraw>,
) {
    let studio = &mut *studio;
    let total = studio.recon.as_ref().map_or(0, |recon| recon.solution.twists().len());
    for action in actions.read() {
        let (made, playing) = (studio.made().1, studio.reel.playing);
        (studio.reel.position, studio.reel.playing) = match *action {
            Action::Command(Command::PlayPause) => (Some(if made == total { 0 } else { made }), !playing),
            Action::Command(Command::StepOn) => (Some(made + 1), false),
            Action::Command(Command::StepBack) => (Some(made.saturating_sub(1)), false),
            Action::Seek(position) => (Some(position), false),
            Action::Studio(Request::Caret(_) | Request::Solution(_) | Request::Accept(_)) => (None, false),
            _ => continue,
        };
        studio.reel.is_stale = true;
    }
    if studio.reel.playing && queue.is_idle() && !studio.reel.is_stale {
        let made = studio.made().1;
        (studio.reel.position, studio.reel.playing, studio.reel.is_stale) =
            (Some(made + 1), made + 1 < total, true);
    }
    if studio.reel.playing {
        redraw.keep_drawing();
    }

    let pointed_at = studio.suggestions.pointed_at;
    let is_stale = std::mem::take(&mut studio.reel.is_stale)
        | (std::mem::replace(&mut studio.reel.previewed, pointed_at) != pointed_at);
    let Some(recon) = studio.recon.as_ref().filter(|_| is_stale) else { return };
    let (scramble, solution) = (recon.scramble.twists(), recon.solution.twists());
    let wanted = match studio.suggestions.preview(&twister.session.puzzle) {
        Some((before, preview)) => [scramble, &solution[..before.min(solution.len())], &preview].concat(),
        None => [&scramble[..studio.made().0], &solution[..studio.made().1]].concat(),
    };
    let is_played = studio.reel.position.is_some();
    let pace =
        Pace::Seconds(if is_played { PLAYING_SECONDS / settings.playback_speed } else { FOLLOWING_SECONDS });
    show(&std::mem::replace(&mut studio.reel.pictured, wanted), &studio.reel.pictured, pace, &mut twister);
}

/// Takes the picture from the end of one sequence to the end of another.
fn show(from: &[Twist], to: &[Twist], pace: Pace, twister: &mut Twister) {
    let puzzle = twister.session.puzzle.clone();
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let jumps_to = match (from.len() - shared, to.len() - shared) {
        (_, on) if on > MOST_TURNED_ON => Some(to.len()),
        (back, on) if back > MOST_TURNED_BACK || (back > 0 && on > 0) => Some(shared),
        _ => None,
    };
    match jumps_to {
        Some(count) => {
            _ = twister.cues.write(Cue::Show(puzzle.after(&puzzle.solved(), to[..count].iter().copied())))
        }
        None => from[shared..].iter().rev().for_each(|&twist| twister.mime(puzzle.inverse(twist), pace)),
    }
    to[jumps_to.unwrap_or(shared)..].iter().for_each(|&twist| twister.mime(twist, pace));
}

impl Reel {
    pub fn is_previewing(&self) -> bool {
        self.previewed.is_some()
    }
}
