//! One time, and what can be done with it.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use hypertwist_record::times::{List, Penalty};

use super::TimerScreen;
use crate::action::Action;
use crate::activity::{Replay, Start};
use crate::timer::Request;
use crate::timer::puzzle_of;
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, controls, theme};

const LONGEST_SCRAMBLE_SHOWN: usize = 240;

impl TimerScreen {
    pub(super) fn solve(
        &mut self,
        ui: &mut Ui,
        list: &List,
        row: usize,
        game: &Game,
        actions: &mut Vec<Action>,
    ) {
        let (solve, Some((id, comment))) = (&list.solves()[row], &mut self.opened) else { return };
        let (id, mut closed) = (*id, false);
        widgets::ends(
            ui,
            |ui| _ = widgets::label(ui, &list.heading().result(solve), theme::bold(26.0), theme::TEXT),
            |ui| {
                closed = ui.add(Button::icon("Close", icon::X, Look::Plain)).clicked();
                widgets::act(
                    ui,
                    Button::icon("Delete", icon::TRASH, Look::Plain),
                    Request::DeleteSolve(id),
                    actions,
                );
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
        controls::choice(
            ui,
            &mut penalty,
            &[("OK", Penalty::None), ("+2", Penalty::PLUS_TWO), ("DNF", Penalty::Dnf)],
        );
        actions.extend((penalty != solve.penalty).then(|| Request::SetPenalty(id, penalty).into()));
        if controls::line_box(ui, comment, "Comment", f32::INFINITY).changed() {
            actions.push(Request::SetComment(id, comment.clone()).into());
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_in_play = list.heading().puzzle == puzzle_of(&game.session);
            let button = |ui: &mut Ui, label, sign, enabled| {
                ui.add_enabled(
                    is_in_play && enabled,
                    Button::new(label, Look::Filled).before(sign).exact_width(90.0),
                )
                .clicked()
            };
            if button(ui, "Retry", icon::ARROW_COUNTER_CLOCKWISE, !solve.scramble.is_empty()) {
                let twists = game.session.puzzle.parse_moves(&solve.scramble);
                actions.extend(twists.ok().map(|twists| Request::UseScramble(twists).into()));
            }
            if button(ui, "Replay", icon::PLAY, solve.replay.is_some()) {
                let replay = Replay::of_solve(solve, &game.session, *game.screen);
                actions.extend(replay.map(|replay| Action::Begin(Start::Replay(replay.into()))));
            }
            if button(ui, "Studio", icon::NOTE_PENCIL, solve.replay.is_some()) {
                actions.extend(
                    Replay::of_solve(solve, &game.session, *game.screen)
                        .map(|it| it.to_studio(&game.session.puzzle)),
                );
            }
        });
        ui.separator();
        if closed {
            self.opened = None;
        }
    }
}
