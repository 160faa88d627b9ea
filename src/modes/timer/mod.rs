//! The Timer: solves on the screen or with a real puzzle, beside a list of times.

mod lists;
mod on_screen;
mod panels;
mod stopwatch;

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_storage::times::{self, ListId, PersonalBest, Solve, SolveId, SolveKind, TimeList};

pub use self::lists::Request;
pub use self::on_screen::GiveUp;
pub use self::stopwatch::{RealSolve, StopwatchInput};
use crate::congratulations::{Badge, Congratulations};
use crate::session::{Mode, Session};
use crate::storage::Files;

/// Free play, beside its list of times.
pub const ON_SCREEN: Mode = Mode::keeping_solve("Timer");
/// It takes its puzzle from the kept solve, and leaves that solve alone.
pub const STOPWATCH: Mode = Mode { keeps_solve: true, shows_puzzle: false, ..Mode::new("Timer", &[]) };

pub fn plugin(app: &mut App) {
    [ON_SCREEN, STOPWATCH].into_iter().for_each(|mode| super::register(app, mode));
    let times = times::Times::open(app.world().resource::<Files>());
    app.insert_resource(Times(times)).init_resource::<Timer>();
    app.add_plugins((lists::plugin, on_screen::plugin, stopwatch::plugin, panels::plugin));
}

#[derive(Resource, Deref, DerefMut)]
pub struct Times(pub times::Times);

/// Times a scramble that was pasted, or is tried again.
#[derive(Event)]
pub struct UseScramble(pub String);

#[derive(Resource, Default)]
pub struct Timer {
    /// The list on screen, once the player has chosen one.
    chosen: Option<ListId>,
    /// The latest solve of this run.
    latest: Option<SolveId>,
    /// Whether the blindfold has been on since before the first move.
    is_blindfolded: bool,
    /// A comment that is being typed, with the time of its last key.
    comment: Option<(SolveId, String, Duration)>,
}

/// The kind of the times that a mode takes.
fn kind_in(mode: Mode) -> SolveKind {
    if mode == STOPWATCH { SolveKind::Real } else { SolveKind::Screen }
}

impl Timer {
    /// The list on screen, which the next time goes to.
    pub fn list<'a>(&self, times: &'a Times, session: &Session, mode: Mode) -> Option<&'a TimeList> {
        let in_use = if self.is_blindfolded && mode == ON_SCREEN {
            times::Times::in_use_blindfolded
        } else {
            times::Times::in_use
        };
        self.chosen
            .and_then(|id| times.list(id))
            .or_else(|| in_use(times, &session.source.reference(), kind_in(mode)))
    }

    /// Lists a solve, and celebrates any record that it beat. The first time of a list is none.
    fn add(
        &mut self,
        times: &mut Times,
        puzzle: &str,
        kind: SolveKind,
        solve: Solve,
        commands: &mut Commands,
    ) {
        let added = match self.is_blindfolded && kind != SolveKind::Real {
            true => times.add_blindfolded(puzzle, kind, solve),
            false => times.add(puzzle, kind, solve),
        };
        (self.latest, self.chosen) = (Some(added.id), times.find(added.id).map(|(list, _)| list.id()));
        let figure = |best: &PersonalBest| best.previous.map(|_| format!("{} {}", best.average, best.score));
        let figures: Vec<String> = added.bests.iter().filter_map(figure).collect();
        if !figures.is_empty() {
            commands.trigger(Congratulations {
                headline: "A personal best!",
                detail: figures.join(" · "),
                badge: Badge::Record,
            });
        }
    }
}
