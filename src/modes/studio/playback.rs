//! The picture in the studio: it follows the caret, a suggestion that is pointed at, or playback.

use bevy::prelude::*;
use hypertwist_puzzle::{Puzzle, Twist};

use super::{Caret, STUDIO, Studio};
use crate::animation::{Animate, AnimationQueue};
use crate::platform::Redraw;
use crate::session::{Command, Session};
use crate::storage::Settings;

const FOLLOWING_SECONDS: f32 = 0.2;
const PLAYING_SECONDS: f32 = 0.35;
/// Further than this, the picture jumps.
const MOST_TURNED_BACK: usize = 3;
const MOST_TURNED_ON: usize = 22;

pub fn plugin(app: &mut App) {
    app.add_observer(control.run_if(in_state(STUDIO)));
    app.add_observer(|seek: On<SeekInDraft>, mut studio: ResMut<Studio>| {
        studio.playback.go_to(Some(seek.0), false)
    });
}

/// Shows the puzzle after this many of the solution's twists.
#[derive(Event)]
pub struct SeekInDraft(pub usize);

#[derive(Default)]
pub struct StudioPlayback {
    /// How many of the solution's twists are made, while the playback bar's buttons have taken over from the caret.
    pub position: Option<usize>,
    pub playing: bool,
    pub(super) is_stale: bool,
    /// From solved to the picture.
    pictured: Vec<Twist>,
    previewed: Option<usize>,
}

impl Studio {
    /// The number of the solution's twists.
    pub fn length(&self) -> usize {
        self.recon.as_ref().map_or(0, |recon| recon.solution.twists().len())
    }

    /// How many twists of the scramble are made, and how many of the solution.
    pub fn made(&self) -> (usize, usize) {
        let Some(recon) = &self.recon else { return (0, 0) };
        let (scramble, solution) = (recon.scramble.twists().len(), recon.solution.twists().len());
        match (self.playback.position, self.caret) {
            (Some(position), _) => (scramble, position.min(solution)),
            (None, Some(Caret::Scramble(byte))) => (recon.scramble.twists_before(byte), 0),
            (None, Some(Caret::Solution(byte))) => (scramble, recon.solution.twists_before(byte)),
            (None, None) => (scramble, 0),
        }
    }
}

fn control(command: On<Command>, mut studio: ResMut<Studio>) {
    let (made, is_playing) = (studio.made().1, studio.playback.playing);
    let is_over = made == studio.length();
    match *command {
        Command::PlayPause => studio.playback.go_to(Some(if is_over { 0 } else { made }), !is_playing),
        Command::StepForward => studio.playback.go_to(Some(made + 1), false),
        Command::StepBack => studio.playback.go_to(Some(made.saturating_sub(1)), false),
        _ => {}
    }
}

pub(super) fn turn(
    mut studio: ResMut<Studio>,
    (session, queue, settings, redraw): (Res<Session>, Res<AnimationQueue>, Res<Settings>, Res<Redraw>),
    mut commands: Commands,
) {
    let (total, studio) = (studio.length(), &mut *studio);
    if studio.playback.playing && queue.is_idle() && !studio.playback.is_stale {
        let made = studio.made().1;
        studio.playback.go_to(Some(made + 1), made + 1 < total);
    }
    if studio.playback.playing {
        redraw.keep_drawing();
    }

    let pointed_at = studio.suggestions.pointed_at;
    let is_stale = std::mem::take(&mut studio.playback.is_stale)
        | (std::mem::replace(&mut studio.playback.previewed, pointed_at) != pointed_at);
    let Some(recon) = studio.recon.as_ref().filter(|_| is_stale) else { return };
    let (scramble, solution) = (recon.scramble.twists(), recon.solution.twists());
    let wanted = match studio.suggestions.preview(&session.puzzle) {
        Some((before, preview)) => [scramble, &solution[..before.min(solution.len())], &preview].concat(),
        None => [&scramble[..studio.made().0], &solution[..studio.made().1]].concat(),
    };
    let seconds = if studio.playback.position.is_some() {
        PLAYING_SECONDS / settings.playback_speed
    } else {
        FOLLOWING_SECONDS
    };
    let from = std::mem::replace(&mut studio.playback.pictured, wanted);
    show(&session.puzzle, &from, &studio.playback.pictured, seconds, &mut commands);
}

/// Takes the picture from the end of one sequence to the end of another.
fn show(puzzle: &Puzzle, from: &[Twist], to: &[Twist], seconds: f32, commands: &mut Commands) {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let jumps_to = match (from.len() - shared, to.len() - shared) {
        (_, on) if on > MOST_TURNED_ON => Some(to.len()),
        (back, on) if back > MOST_TURNED_BACK || (back > 0 && on > 0) => Some(shared),
        _ => None,
    };
    match jumps_to {
        Some(count) => {
            commands.trigger(Animate::Show(puzzle.after(&puzzle.solved(), to[..count].iter().copied())))
        }
        None => from[shared..]
            .iter()
            .rev()
            .for_each(|&twist| commands.trigger(Animate::turn(puzzle.inverse(twist), seconds))),
    }
    to[jumps_to.unwrap_or(shared)..]
        .iter()
        .for_each(|&twist| commands.trigger(Animate::turn(twist, seconds)));
}

impl StudioPlayback {
    pub fn is_previewing(&self) -> bool {
        self.previewed.is_some()
    }

    pub(super) fn go_to(&mut self, position: Option<usize>, playing: bool) {
        (self.position, self.playing, self.is_stale) = (position, playing, true);
    }
}
