//! The puzzle in play, and the only place where its state changes. The picture is told afterwards.

mod clock;
mod session;
pub mod timeline;

use bevy::ecs::system::SystemParam;
use bevy::math::DMat4;
use bevy::prelude::*;
use hypertwist_puzzle::Twist;
use hypertwist_puzzle::scramble::fresh_seed;
use hypertwist_puzzle::view::{Camera, ViewTurns};
use hypertwist_record::{Author, History, Scramble, Step};

pub use self::session::Session;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::animation::{Cue, Turn};
use crate::congratulations::Congratulations;
use crate::notice::{Notice, Topic};
use crate::projection::View;
use crate::screen::Screen;
use crate::settings::Settings;

/// The end of a full scramble is shown turning, for the feel of it.
const SCRAMBLE_TWISTS_SHOWN: usize = 8;

pub fn plugin(app: &mut App) {
    app.insert_resource(Seeds(fresh_seed()));
    app.add_systems(
        Update,
        keep_time.run_if(resource_exists::<Session>).after(Phase::Load).before(Phase::Apply),
    );
    app.add_systems(Update, (timeline::obey, apply_actions).chain().in_set(Phase::Apply));
}

/// Where all of the game's chance comes from, so that a test can fix it.
#[derive(Resource)]
pub struct Seeds(pub u64);

impl Seeds {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        self.0
    }
}

/// How a change of state is shown.
#[derive(Clone, Copy)]
pub enum Pace {
    /// Turning, for this many seconds.
    Seconds(f32),
    AtOnce,
    /// Not yet: [`Twister::show_state`] follows.
    Unseen,
}

/// Changes the state, and cues the picture to follow.
#[derive(SystemParam)]
pub struct Twister<'w> {
    pub session: ResMut<'w, Session>,
    view: ResMut<'w, View>,

    pub cues: MessageWriter<'w, Cue>,
    pub notice: ResMut<'w, Notice>,
    wins: MessageWriter<'w, Congratulations>,
}

impl Twister<'_> {
    fn note_change(&mut self) {
        self.session.revision += 1;
        self.session.clock.paused = false;
        [Topic::Play, Topic::Undoable].into_iter().for_each(|topic| self.notice.clear(topic));
    }

    /// Says whether the step solved a scramble unaided.
    fn push(&mut self, step: Step) -> bool {
        self.note_change();
        let now = self.session.clock.now();
        self.session.history.push(step, now)
    }

    /// Says what the last step has done, if it has put work out of sight.
    pub fn offer_undo(&mut self, has_hidden_work: bool, message: &str) {
        if has_hidden_work {
            self.notice.show(Topic::Undoable, message);
        }
    }

    /// Celebrates the present state.
    pub fn congratulate(&mut self) {
        let (progress, revision) = (self.session.history.progress(), self.session.revision);
        let time = self.session.elapsed().unwrap_or_default();
        self.wins.write(Congratulations { moves: progress.moves, time, revision });
    }

    fn turn(&mut self, twist: Twist, from: f32, pace: Pace) {
        self.cues.write(match pace {
            Pace::Seconds(seconds) => Cue::Turn(Turn { twist, from, seconds }),
            Pace::AtOnce => Cue::Carry(twist),
            Pace::Unseen => return,
        });
    }

    /// Turns the picture alone, for an activity that takes no twists.
    pub fn mime(&mut self, twist: Twist, pace: Pace) {
        self.turn(twist, 0.0, pace);
    }

    /// Says whether it solved a scramble unaided.
    pub fn twist(&mut self, twist: Twist, author: Author, pace: Pace) -> bool {
        self.turn(twist, 0.0, pace);
        self.push(Step::Twist(twist, author))
    }

    /// Makes a macro's twists, which are undone as one. Says whether they solved a scramble.
    pub fn group(&mut self, name: &str, twists: &[Twist], pace: Pace) -> bool {
        if twists.is_empty() {
            return false;
        }
        twists.iter().for_each(|&twist| self.turn(twist, 0.0, pace));
        self.note_change();
        let now = self.session.clock.now();
        self.session.history.push_group(name, twists, now)
    }

    /// Starts from another state, which cannot be undone.
    pub fn begin_afresh(&mut self, step: Step) {
        self.push(step);
        self.session.floor = self.session.history.position();
        self.straighten_view();
        self.show_state();
    }

    /// Takes back one step that the player can see. Regrips after it go too.
    pub fn undo(&mut self, pace: Pace) {
        while self.session.can_undo() && self.retrace(History::undo, -1, pace) {}
    }

    fn redo(&mut self, pace: Pace) {
        while self.retrace(History::redo, 1, pace) {}
    }

    /// Undoes until the history is at this position.
    pub fn rewind_to(&mut self, position: usize, pace: Pace) {
        if matches!(pace, Pace::Unseen) {
            return self.jump(|history| history.seek(position));
        }
        while self.session.history.position() > position {
            self.retrace(History::undo, -1, pace);
        }
    }

    /// Says whether it passed only a regrip.
    fn retrace(&mut self, go: fn(&mut History) -> Vec<Step>, sign: i16, pace: Pace) -> bool {
        let steps = go(&mut self.session.history);
        for step in &steps {
            self.note_change();
            match step {
                Step::Twist(twist, _) => {
                    self.turn(Twist { amount: twist.amount * sign, ..*twist }, 0.0, pace)
                }
                Step::Regrip(twists) => self.hide_regrip(twists, sign),
                Step::Scramble(_) | Step::Start(_) | Step::Reset => self.show_state(),
            }
        }
        matches!(steps[..], [Step::Regrip(_)])
    }

    /// Turns the camera against a regrip, or against its undoing, so that nothing seems to move.
    fn hide_regrip(&mut self, twists: &[Twist], sign: i16) {
        let puzzle = &self.session.puzzle;
        let rotation = twists
            .iter()
            .fold(DMat4::IDENTITY, |so_far, twist| puzzle.turn(twist.grip, twist.amount.into()) * so_far);
        self.view.absorb(puzzle, &if sign > 0 { rotation } else { rotation.transpose() });
        let signed = twists.iter().map(|&twist| Cue::Carry(Twist { amount: twist.amount * sign, ..twist }));
        let mut cues: Vec<Cue> = signed.collect();
        if sign < 0 {
            cues.reverse();
        }
        self.cues.write_batch(cues);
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

    pub fn look_from(&mut self, camera: Camera) {
        self.view.target = camera;
    }

    /// Glides to the usual angle, from which "top" and "front" mean what explanations say.
    pub fn straighten_view(&mut self) {
        if self.session.puzzle.dimension() == 3 {
            self.look_from(Camera::home(&self.session.puzzle));
        }
    }

    pub fn scramble(&mut self, scramble: Scramble) {
        let (puzzle, Scramble { twists, full, .. }) = (self.session.puzzle.clone(), &scramble);
        // A light scramble is a riddle, and showing its twists would give the answer away.
        let (unseen, seen) = twists
            .split_at(twists.len() - if *full { SCRAMBLE_TWISTS_SHOWN.min(twists.len() / 4) } else { 0 });
        self.cues.write(Cue::Show(puzzle.after(&puzzle.solved(), unseen.iter().copied())));
        seen.iter().for_each(|&twist| self.turn(twist, 0.0, Pace::Seconds(0.15)));
        self.push(Step::Scramble(scramble));
    }
}

fn keep_time(
    mut session: ResMut<Session>,
    mut actions: MessageReader<Action>,
    screen: Res<Screen>,
    time: Res<Time<Real>>,
) {
    let toggles = actions.read().filter(|action| matches!(action, Action::Command(Command::Pause))).count();
    session.clock.paused = (session.clock.paused != (toggles % 2 == 1)) && session.is_under_way();
    session.clock.read(time.elapsed(), screen.shows_puzzle());
}

pub fn apply_actions(
    mut actions: MessageReader<Action>,
    mut twister: Twister,
    settings: Res<Settings>,
    activity: Res<Activity>,
) {
    let pace = Pace::Seconds(settings.twist_seconds());
    let by_name = |twister: &mut Twister, twists: &[Twist]| {
        twister.hold_as_seen();
        twists.iter().filter(|&&twist| twister.twist(twist, Author::Player, pace)).count() > 0
    };
    for action in actions.read() {
        let mut wins = false;
        match *action {
            Action::Hold { twist, steps } => _ = twister.cues.write(Cue::Hold { twist, steps }),
            Action::Twist { twist, from } => {
                wins = twist.amount != 0 && twister.push(Step::Twist(twist, Author::Player));
                twister.turn(twist, from, pace);
            }
            Action::Named(ref twists) => wins = by_name(&mut twister, twists),
            Action::Command(command @ (Command::TurnLeft | Command::TurnRight | Command::TurnOver)) => {
                let ViewTurns { left, right, far_side } = &twister.session.view_turns;
                let twists = match command {
                    Command::TurnLeft => left,
                    Command::TurnRight => right,
                    _ => far_side,
                }
                .clone();
                by_name(&mut twister, &twists);
            }
            Action::ScrambleWith(ref twists) => twister.scramble(twists.clone().into()),
            Action::ScrambleFromLink(ref twists) => {
                let was_unsolved = !twister.session.is_solved();
                twister.scramble(twists.clone().into());
                twister.offer_undo(was_unsolved, "The link's scramble has taken the place of your solve.");
            }
            Action::Command(Command::Reset) => {
                let was_unsolved = !twister.session.is_solved();
                twister.push(Step::Reset);
                twister.show_state();
                twister.offer_undo(was_unsolved, "The puzzle has been reset.");
            }
            Action::Command(Command::Undo) => twister.undo(pace),
            Action::Command(Command::Redo) => twister.redo(pace),
            _ => {}
        }
        // Other activities have goals of their own.
        if wins && activity.is_open() && twister.session.is_solved() {
            twister.congratulate();
        }
    }
}
