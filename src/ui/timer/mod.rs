//! The Timer: a stopwatch for a real puzzle, or free play, beside a list of times.

mod charts;
mod list;
mod menu;
mod solve;
mod stopwatch;

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;

use hypertwist_record::Step;
use hypertwist_record::times::SolveId;

use super::frame::Room;
use super::theme::{self, GAP};
use super::widgets::{self, Button, Look};
use super::{Game, banner, controls, drawers, frame, guides, macro_guide, net, pad, play_bar, status};
use crate::action::{Action, Command};
use crate::notice::Topic;
use crate::projection::Stage;
use crate::screen::Screen;
use crate::timer::Request;

#[derive(Default)]
pub struct TimerScreen {
    tab: list::Tab,
    /// The solve whose details are open, with its comment as it is being typed.
    opened: Option<(SolveId, String)>,
    list_name: String,
    scramble: String,
    typed_time: String,
}

impl TimerScreen {
    /// Gives the space that is left for the puzzle.
    pub fn show(&mut self, context: &egui::Context, game: &mut Game, actions: &mut Vec<Action>) -> Stage {
        let is_real = *game.screen == Screen::Stopwatch;
        if is_real && game.timer.stopwatch.is_live() {
            // Nothing else is on the screen while the clock counts.
            stopwatch::clock(context, context.content_rect(), game, actions);
            return *game.stage;
        }
        let top = frame::top_left(context, game, actions, top_row);
        let side = drawers::side_panel(context, "times", 12, |ui| self.list(ui, game, actions));
        if !drawers::is_narrow(context) {
            widgets::float(context, "inspection", Align2::RIGHT_TOP, vec2(0.0, 5.0), |ui| {
                ui.set_width(124.0);
                controls::switch(ui, "Inspection", &mut game.settings.inspection);
            });
        }
        frame::news(context, game, actions);
        let mut room = Room::new(context, top, Some(side));
        let name = if is_real { "stopwatch bar" } else { "timer bar" };
        let bar = room.bar(context, name, |ui| widgets::flow(ui, |ui| self.bar(ui, is_real, game, actions)));
        room.problem(context, game);
        let mut free = room.free;
        let banner = banner::show(context, free, false, game, actions);
        free.min.y = banner.map_or(free.top(), |banner| banner.bottom() + GAP);
        if is_real {
            stopwatch::show(context, free, game, actions);
            return *game.stage;
        }
        net::paint_letters(context, game);
        guides::show(context, game);
        macro_guide::marks(context, game);
        let free = pad::show(context, free, game);
        status::show(context, bar, free, true, game, actions);
        frame::stage(context, on_screen_scramble(context, free, game))
    }

    fn bar(&mut self, ui: &mut Ui, is_real: bool, game: &mut Game, actions: &mut Vec<Action>) {
        if is_real {
            let next = Button::new("Next scramble", Look::Filled).compact(icon::SHUFFLE);
            widgets::act(ui, next, Request::NextScramble, actions);
        } else if game.macros.is_busy(&game.session) {
            return macro_guide::bar(ui, game, actions);
        } else if game.session.is_under_way() {
            play_bar::undo_button(ui, game, actions);
            widgets::act(ui, Button::new("Give up", Look::Filled), Request::GiveUp, actions)
                .on_hover_text("Counts as a DNF");
            return;
        } else {
            let look = if game.session.is_solved() { Look::Accent } else { Look::Filled };
            let scramble = Button::new(Command::Scramble.label(), look).before(icon::SHUFFLE);
            widgets::act(ui, scramble, Command::Scramble, actions).on_hover_text("Space, once it is solved");
        }
        if controls::entered(&controls::line_box(ui, &mut self.scramble, "Paste a scramble", 146.0)) {
            match game.session.puzzle.parse_moves(&self.scramble) {
                _ if is_real && game.timer.scrambles.shown.is_none() && !game.timer.scrambles.is_busy() => {
                    actions.push(Request::NoteScramble(std::mem::take(&mut self.scramble)).into())
                }
                Ok(twists) if twists.is_empty() => {}
                Ok(twists) => {
                    actions.push(Request::UseScramble(twists).into());
                    self.scramble.clear();
                }
                Err(mistake) => game.notice.show(Topic::Play, mistake.message),
            }
        }
        if is_real && controls::entered(&controls::text_box(ui, &mut self.typed_time, "Type a time", 110.0)) {
            actions.push(Request::Typed(std::mem::take(&mut self.typed_time)).into());
        }
    }
}

fn top_row(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    if let Some(source) = frame::puzzle_menu(ui, game) {
        actions.extend([Action::Load(source), Action::Go(*game.screen)]);
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    for (label, screen) in [("Real puzzle", Screen::Stopwatch), ("On screen", Screen::Timer)] {
        let look = if *game.screen == screen { Look::Chosen } else { Look::Filled };
        widgets::act(ui, Button::new(label, look), Action::Go(screen), actions);
    }
}

/// Shows the scramble until the first move, and gives the space that it leaves.
fn on_screen_scramble(context: &egui::Context, free: Rect, game: &Game) -> Rect {
    const LONGEST: usize = 40;

    let history = game.session.history();
    let scrambled_at = history.progress().scrambled_at;
    let text = match scrambled_at.and_then(|position| history.entry(position - 1)).map(|entry| entry.step) {
        Some(Step::Scramble(scramble)) if scramble.twists.len() <= LONGEST => {
            game.session.puzzle.print_moves(&scramble.twists)
        }
        _ => String::new(),
    };
    let (words, rest) = free
        .split_top_bottom_at_y(free.top() + stopwatch::least_height(context, &text, free.width()).max(36.0));
    if scrambled_at == Some(history.position()) {
        stopwatch::scramble_text(context, &text, words.expand2(vec2(0.0, 0.5)), theme::MUTED);
    }
    rest
}
