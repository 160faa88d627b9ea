//! One time, and what can be done with it.

use hypertwist_storage::times::{Penalty, TimeList};

use super::{ListPanel, Lists};
use crate::modes::replay::Replay;
use crate::modes::timer::{Request, UseScramble};
use crate::ui::prelude::*;

const LONGEST_SCRAMBLE_SHOWN: usize = 240;

impl ListPanel {
    pub(super) fn solve(&mut self, ui: &mut Ui, list: &TimeList, row: usize, lists: &Lists) {
        let (solve, Some((id, comment))) = (&list.solves()[row], &mut self.opened) else { return };
        let (id, mut closed) = (*id, false);
        widgets::ends(
            ui,
            |ui| _ = widgets::label(ui, &list.info().result(solve), bold(26.0), TEXT),
            |ui| {
                closed = Button::icon("Close", icon::X, Look::Plain).clicked(ui);
                Button::icon("Delete", icon::TRASH, Look::Plain).send(ui, Request::DeleteSolve(id));
            },
        );
        let speed = solve.replay.as_ref().zip(solve.turns_per_second());
        let facts = [
            solve.local_date(),
            speed.map(|(replay, speed)| format!("{} turns, {speed:.2} a second", replay.turns)),
            solve.unranked.then(|| "sets no record".to_owned()),
        ];
        widgets::muted(ui, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        ui.label(solve.scramble.chars().take(LONGEST_SCRAMBLE_SHOWN).collect::<String>());

        let mut penalty = solve.penalty;
        let penalties = [("OK", Penalty::None), ("+2", Penalty::PLUS_TWO), ("DNF", Penalty::Dnf)];
        widgets::choice(ui, &mut penalty, &penalties);
        (penalty != solve.penalty).then_some(Request::SetPenalty(id, penalty)).send(ui);
        if widgets::line_box(ui, comment, "Comment", f32::INFINITY).changed() {
            Request::SetComment(id, comment.clone()).send(ui);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_in_play = list.info().puzzle == lists.session.source.reference();
            let button = |ui: &mut Ui, label, sign, enabled| {
                Button::filled(label)
                    .before(sign)
                    .exact_width(90.0)
                    .enabled(is_in_play && enabled)
                    .clicked(ui)
            };
            let replay = || Replay::of_solve(solve, &lists.session, **lists.mode);
            button(ui, "Retry", icon::ARROW_COUNTER_CLOCKWISE, !solve.scramble.is_empty())
                .then(|| UseScramble(solve.scramble.clone()))
                .send(ui);
            button(ui, "Replay", icon::PLAY, solve.replay.is_some()).then(replay).flatten().send(ui);
            let in_studio =
                button(ui, "Studio", icon::NOTE_PENCIL, solve.replay.is_some()).then(replay).flatten();
            in_studio.map(|replay| replay.to_studio(&lists.session.puzzle)).send(ui);
        });
        ui.separator();
        if closed {
            self.opened = None;
        }
    }
}
