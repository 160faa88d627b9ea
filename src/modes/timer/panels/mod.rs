//! The Timer's screen: a stopwatch or the puzzle, beside a list of times.

mod charts;
mod list;
mod menu;
mod solve;
mod stopwatch;

use bevy::ecs::system::SystemParam;
use hypertwist_storage::Step;
use hypertwist_storage::times::{SolveId, TimeList};

use super::{GiveUp, ON_SCREEN, RealSolve, STOPWATCH, StopwatchInput, Timer, Times, UseScramble};
use crate::macros::Macros;
use crate::modes::free_play::Open;
use crate::session::{CurrentMode, Go, LastPuzzle};
use crate::storage::Settings;
use crate::ui::banner::Banner;
use crate::ui::layout::{SIDE_WIDTH, is_narrow};
use crate::ui::pad::Pad;
use crate::ui::prelude::*;
use crate::ui::status::Status;
use crate::ui::{macro_guide, play_bar};

pub fn plugin(app: &mut App) {
    app.init_resource::<ListPanel>().add_systems(Panels, (frame, on_screen).chain().in_set(ON_SCREEN));
    // Nothing else is on the screen while the clock counts.
    let is_idle = |real: Res<RealSolve>| !real.stopwatch.is_live();
    app.add_systems(
        Panels,
        ((frame, stopwatch_bar).chain().run_if(is_idle), stopwatch::show).chain().in_set(STOPWATCH),
    );
}

#[derive(Resource, Default)]
struct ListPanel {
    tab: list::Tab,
    /// The solve whose details are open, with its comment as it is being typed.
    opened: Option<(SolveId, String)>,
    list_name: String,
}

/// The lists, and what says which of them is on screen.
#[derive(SystemParam)]
struct Lists<'w> {
    timer: Res<'w, Timer>,
    times: Res<'w, Times>,
    session: Res<'w, Session>,
    last: Res<'w, LastPuzzle>,
    mode: CurrentMode<'w>,
}

impl Lists<'_> {
    fn shown(&self) -> Option<&TimeList> {
        self.timer.list(&self.times, &self.session, **self.mode)
    }
}

fn frame(
    mut layout: ResMut<Layout>,
    mut panel: ResMut<ListPanel>,
    lists: Lists,
    mut settings: ResMut<Settings>,
) {
    layout.top_row(lists.mode.exit, |ui| {
        widgets::puzzle_menu(ui, &lists.session, &lists.last)
            .map(|source| Open::Puzzle(source, **lists.mode))
            .send(ui);
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, mode) in [("Real puzzle", STOPWATCH), ("On screen", ON_SCREEN)] {
            let look = if *lists.mode == mode { Look::Chosen } else { Look::Filled };
            Button::new(label, look).send(ui, Go::ToSolve(mode));
        }
    });
    layout.side("times", SIDE_WIDTH, 12, |ui| panel.list(ui, &lists));
    if !is_narrow(&layout.context) {
        widgets::float(&layout.context, "inspection", Align2::RIGHT_TOP, vec2(0.0, 5.0), |ui| {
            ui.set_width(124.0);
            widgets::switch(ui, "Inspection", &mut settings.inspection);
        });
    }
}

/// The text stays until the scramble is on screen, so that a mistake can be mended.
fn scramble_box(ui: &mut Ui, text: &mut String, session: &Session) {
    if widgets::entered(&widgets::line_box(ui, text, "Paste a scramble", 146.0)) {
        let twists = session.puzzle.parse_moves(text);
        twists.as_ref().map_or(true, |twists| !twists.is_empty()).then(|| UseScramble(text.clone())).send(ui);
        twists.into_iter().for_each(|_| text.clear());
    }
}

fn stopwatch_bar(
    mut layout: ResMut<Layout>,
    session: Res<Session>,
    (mut scramble, mut time): (Local<String>, Local<String>),
) {
    layout.bar("stopwatch bar", |ui| {
        widgets::flow(ui, |ui| {
            Button::filled("Next scramble").compact(icon::SHUFFLE).send(ui, StopwatchInput::NextScramble);
            scramble_box(ui, &mut scramble, &session);
            let is_entered = widgets::entered(&widgets::text_box(ui, &mut time, "Type a time", 110.0));
            is_entered.then(|| StopwatchInput::Typed(std::mem::take(&mut time))).send(ui);
        })
    });
}

fn on_screen(
    mut layout: ResMut<Layout>,
    (session, macros): (Res<Session>, Res<Macros>),
    (mut pad, status, banner): (Pad, Status, Banner),
    mut scramble: Local<String>,
) {
    layout.bar("timer bar", |ui| {
        widgets::flow(ui, |ui| {
            if macros.is_busy(&session) {
                macro_guide::bar(ui, &macros, &session);
            } else if session.is_under_way() {
                play_bar::undo_button(ui, &session);
                Button::filled("Give up").send(ui, GiveUp).on_hover_text("Counts as a DNF");
            } else {
                let look = if session.is_solved() { Look::Accent } else { Look::Filled };
                let button = Button::new(Command::Scramble.label(), look).before(icon::SHUFFLE);
                button.send(ui, Command::Scramble).on_hover_text("Space, once it is solved");
                scramble_box(ui, &mut scramble, &session);
            }
        })
    });
    let free = pad.show(&layout, under_banner(&layout, &banner));
    status.show(&layout, free);
    let space = on_screen_scramble(&layout.context, free, &session);
    layout.show_solid(space);
}

fn under_banner(layout: &Layout, banner: &Banner) -> Rect {
    let free = layout.free();
    free.with_min_y(
        banner.show(&layout.context, free, false).map_or(free.top(), |banner| banner.bottom() + GAP),
    )
}

/// Shows the scramble until the first move, and gives the space that it leaves.
fn on_screen_scramble(context: &egui::Context, free: Rect, session: &Session) -> Rect {
    const LONGEST: usize = 40;

    let history = &session.history;
    let scrambled_at = history.progress().scrambled_at;
    let text = match scrambled_at.and_then(|position| history.entry(position - 1)).map(|entry| entry.step) {
        Some(Step::Scramble(scramble)) if scramble.twists.len() <= LONGEST => {
            session.puzzle.print_moves(&scramble.twists)
        }
        _ => String::new(),
    };
    let (words, rest) = free
        .split_top_bottom_at_y(free.top() + stopwatch::least_height(context, &text, free.width()).max(36.0));
    if scrambled_at == Some(history.position()) {
        stopwatch::scramble_text(context, &text, words.expand2(vec2(0.0, 0.5)), MUTED);
    }
    rest
}
