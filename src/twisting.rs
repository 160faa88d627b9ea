//! The puzzle in play, and the only place where its state changes. The picture is told afterwards.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::DMat4;
use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::scramble::{Scrambler, fresh_seed};
use hypertwist_puzzle::view::Model;
use hypertwist_puzzle::{Puzzle, State, Twist};
use hypertwist_record::{Author, History, Step};

use crate::Phase;
use crate::action::{Action, Command};
use crate::animation::{Cue, Turn};
use crate::congratulations::Congratulations;
use crate::notice::{Notice, Topic};
use crate::projection::View;
use crate::settings::Settings;

/// The end of a full scramble is shown turning, for the feel of it.
const SCRAMBLE_TWISTS_SHOWN: usize = 8;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, apply_actions.in_set(Phase::Apply));
}

#[derive(Resource)]
pub struct Session {
    pub source: Source,
    pub puzzle: Arc<Puzzle>,
    pub model: Model,
    history: History,
    revision: u64,
}

impl Session {
    pub fn new(source: Source, puzzle: Puzzle, model: Model) -> Self {
        let puzzle = Arc::new(puzzle);
        Self { source, history: History::new(puzzle.clone()), puzzle, model, revision: 0 }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn state(&self) -> &State {
        self.history.state()
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle.is_solved(self.state())
    }

    /// Differs after any change, so that work begun on an earlier state can tell.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

/// How a change of state is shown.
#[derive(Clone, Copy)]
pub enum Pace {
    /// Turning, for this many seconds.
    Seconds(f32),
    /// Not yet: [`Twister::show_state`] follows.
    Unseen,
}

/// Changes the state, and cues the picture to follow.
#[derive(SystemParam)]
pub struct Twister<'w> {
    pub session: ResMut<'w, Session>,
    view: ResMut<'w, View>,
    time: Res<'w, Time<Real>>,
    pub cues: MessageWriter<'w, Cue>,
    pub notice: ResMut<'w, Notice>,
    wins: MessageWriter<'w, Congratulations>,
}

impl Twister<'_> {
    fn note_change(&mut self) {
        self.session.revision += 1;
        self.notice.clear(Topic::Play);
    }

    fn push(&mut self, step: Step) {
        let now = self.time.elapsed();
        self.note_change();
        if self.session.history.push(step, now) {
            let progress = self.session.history.progress();
            self.wins.write(Congratulations {
                moves: progress.moves,
                time: progress.elapsed(now).unwrap_or_default(),
            });
        }
    }

    fn turn(&mut self, twist: Twist, from: f32, pace: Pace) {
        if let Pace::Seconds(seconds) = pace {
            self.cues.write(Cue::Turn(Turn { twist, from, seconds }));
        }
    }

    pub fn twist(&mut self, twist: Twist, author: Author, pace: Pace) {
        self.push(Step::Twist(twist, author));
        self.turn(twist, 0.0, pace);
    }

    /// Takes back one step that the player can see. Regrips after it go too.
    pub fn undo(&mut self, pace: Pace) {
        while self.retrace(History::undo, -1, pace).is_some_and(|step| matches!(step, Step::Regrip(_))) {}
    }

    fn redo(&mut self, pace: Pace) {
        while self.retrace(History::redo, 1, pace).is_some_and(|step| matches!(step, Step::Regrip(_))) {}
    }

    /// Undoes, unseen, until the history is at this position.
    pub fn rewind_to(&mut self, position: usize) {
        while self.session.history.position() > position {
            self.retrace(History::undo, -1, Pace::Unseen);
        }
    }

    fn retrace(&mut self, go: fn(&mut History) -> Option<&Step>, sign: i16, pace: Pace) -> Option<Step> {
        let step = go(&mut self.session.history)?.clone();
        self.note_change();
        match &step {
            Step::Twist(twist, _) => self.turn(Twist { amount: twist.amount * sign, ..*twist }, 0.0, pace),
            Step::Regrip(twists) => self.hide_regrip(twists, sign),
            Step::Scramble(_) | Step::Reset => self.show_state(),
        }
        Some(step)
    }

    /// Turns the camera against a regrip, or against its undoing, so that nothing seems to move.
    fn hide_regrip(&mut self, twists: &[Twist], sign: i16) {
        let puzzle = &self.session.puzzle;
        let rotation = twists
            .iter()
            .fold(DMat4::IDENTITY, |so_far, twist| puzzle.turn(twist.grip, twist.amount.into()) * so_far);
        self.view.absorb(puzzle, &if sign > 0 { rotation } else { rotation.transpose() });
        self.show_state();
    }

    /// Shows the present state at once, dropping any twists still waiting to be shown.
    pub fn show_state(&mut self) {
        self.cues.write(Cue::Show(self.session.state().clone()));
    }

    /// Turns the puzzle itself to match the camera, unseen, so that `R` is the face on the right.
    pub fn hold_as_seen(&mut self) {
        let puzzle = self.session.puzzle.clone();
        let (_, twists) = self.view.target.nearest_hold(&puzzle);
        if !twists.is_empty() {
            self.push(Step::Regrip(twists.to_vec()));
            self.hide_regrip(twists, 1);
        }
    }

    fn scramble(&mut self, count: Option<usize>) {
        let puzzle = self.session.puzzle.clone();
        let twists = match Scrambler::new(fresh_seed()).scramble(&puzzle, count) {
            Ok(twists) => twists,
            Err(error) => return self.notice.show(Topic::Play, error),
        };
        // A light scramble is a riddle, and showing its twists would give the answer away.
        let (unseen, seen) =
            twists.split_at(twists.len() - if count.is_none() { SCRAMBLE_TWISTS_SHOWN } else { 0 });
        self.cues.write(Cue::Show(puzzle.after(&puzzle.solved(), unseen.iter().copied())));
        seen.iter().for_each(|&twist| self.turn(twist, 0.0, Pace::Seconds(0.15)));
        self.push(Step::Scramble(twists));
    }
}

pub fn apply_actions(mut actions: MessageReader<Action>, mut twister: Twister, settings: Res<Settings>) {
    let pace = Pace::Seconds(settings.twist_seconds());
    for action in actions.read() {
        match *action {
            Action::Hold { twist, steps } => _ = twister.cues.write(Cue::Hold { twist, steps }),
            Action::Twist { twist, from } => {
                if twist.amount != 0 {
                    twister.push(Step::Twist(twist, Author::Player));
                }
                twister.turn(twist, from, pace);
            }
            Action::Named(ref twists) => {
                twister.hold_as_seen();
                twists.iter().for_each(|&twist| twister.twist(twist, Author::Player, pace));
            }
            Action::ScrambleLightly(count) => twister.scramble(Some(count)),
            Action::Command(Command::Scramble) => twister.scramble(None),
            Action::Command(Command::Reset) => {
                twister.push(Step::Reset);
                twister.show_state();
            }
            Action::Command(Command::Undo) => twister.undo(pace),
            Action::Command(Command::Redo) => twister.redo(pace),
            _ => {}
        }
    }
}
