//! The trainer: one OLL or PLL case after another, on the screen or on a real cube.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_course::Directions;
use hypertwist_puzzle::{Puzzle, State};
use hypertwist_recon::trainer::{Drill, DrillKind, TrainerCase};
use hypertwist_record::Step;

use super::Activity;
use crate::action::{Action, Command};
use crate::studio::Notebook;
use crate::timer;
use crate::twisting::{Seeds, Twister};

/// No case is done this quickly.
const DOUBLE_TAP: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Trainer {
    /// None until a case is chosen.
    pub drill: Option<Drill>,
    /// The case just done, with its time in milliseconds.
    pub last: Option<(&'static TrainerCase, u64)>,
    /// The answer, while it is on show. Such a try is not timed.
    pub revealed: Option<Directions>,
    /// The kind of times on show, which is that of the latest drill unless the player chooses another.
    pub kind: DrillKind,
    /// When Space started the clock, for a real cube.
    pub started: Option<Duration>,
    judged: u64,
}

impl Trainer {
    fn is_done(&self, puzzle: &Puzzle, state: &State) -> bool {
        self.drill.as_ref().is_some_and(|drill| drill.is_solved_by(puzzle, state))
    }
}

pub(super) fn drill(
    mut activity: ResMut<Activity>,
    mut actions: MessageReader<Action>,
    mut notebook: ResMut<Notebook>,
    mut twister: Twister,
    (mut seeds, queue): (ResMut<Seeds>, Res<crate::animation::Queue>),
) {
    let Activity::Trainer(trainer) = &mut *activity else { return actions.clear() };
    let (now, mut time, mut skipped) = (twister.session.clock.now(), None, false);
    for action in actions.read() {
        match action {
            Action::Command(Command::Hint) => {
                let Some(drill) = &trainer.drill else { continue };
                // The answer is for the case as it was set up.
                twister.begin_afresh(Step::Start(drill.state.clone()));
                let puzzle = &twister.session.puzzle;
                trainer.revealed = Some(Directions::new(puzzle, &drill.state, drill.answer(puzzle)));
            }
            Action::ShowDrillTimes(kind) => trainer.kind = *kind,
            Action::Command(Command::StepOn) => skipped = true,
            Action::Timer(timer::Request::Press) => match trainer.started.take() {
                Some(started) => time = Some((now - started, DrillKind::Real)).filter(|it| it.0 > DOUBLE_TAP),
                None => trainer.started = Some(now),
            },
            _ => {}
        }
    }
    // Once the picture has caught up, so that the last twist is seen.
    if queue.is_idle()
        && twister.session.revision() == trainer.judged
        && trainer.is_done(&twister.session.puzzle, twister.session.state())
    {
        let history = twister.session.history();
        let last = history.entry(history.position() - 1).map(|entry| entry.time);
        time = last
            .zip(history.progress().started)
            .map(|(last, first)| (last.saturating_sub(first), DrillKind::Screen));
    }
    if std::mem::replace(&mut trainer.judged, twister.session.revision()) != trainer.judged {
        trainer
            .revealed
            .iter_mut()
            .for_each(|answer| answer.follow(&twister.session.puzzle, twister.session.state()));
    }

    let record = &mut notebook.trainer;
    if let Some((drill, (time, kind))) = trainer.drill.as_ref().zip(time) {
        trainer.last = Some((drill.case, time.as_millis() as u64));
        trainer.kind = kind;
        if trainer.revealed.is_none() {
            record.add(kind, &drill.case.name, time.as_millis() as u64);
        }
    }
    let is_wanted = trainer.drill.as_ref().is_some_and(|drill| record.chosen.contains(&drill.case.name));
    if time.is_some() || skipped || (!is_wanted && (trainer.drill.is_some() || !record.chosen.is_empty())) {
        (trainer.drill, trainer.revealed, trainer.started) =
            (Drill::new(&record.chosen, seeds.next()), None, None);
        twister.begin_afresh(
            trainer.drill.as_ref().map_or(Step::Reset, |drill| Step::Start(drill.state.clone())),
        );
    }
}
