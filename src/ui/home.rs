//! The home screen: the ways to start.

use bevy_egui::egui::{self, Align, Align2, Layout, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use hypertwist_course::LESSONS;
use hypertwist_puzzle::catalogue::Source;

use super::cards::{self, Pictures};
use super::drawers::Drawer;
use super::theme::{self, GAP, MARGIN};
use super::widgets::{self, Button, Look};
use super::{Game, solves, status};
use crate::action::{Action, Command};
use crate::activity::{Course, Start};
use crate::library::{FEATURED, Pose};
use crate::loading;
use crate::screen::Screen;
use crate::studio;
use crate::twisting::Session;

/// A solve with more stickers would hold up the frame that draws its picture.
const MOST_PICTURED: usize = 2_000;

/// One of the large cards.
struct Way<'a> {
    title: &'a str,
    detail: String,
    picture: Option<&'a Source>,
    pose: Pose,
    action: Action,
}

pub fn show(
    context: &egui::Context,
    game: &mut Game,
    pictures: &mut Pictures,
    drawer: &mut Option<Drawer>,
    actions: &mut Vec<Action>,
) {
    widgets::page(context, "Home", |ui| {
        ui.horizontal(|ui| {
            ui.set_height(theme::target_height(context));
            widgets::label(ui, "Hypertwist", theme::bold(32.0), theme::TEXT);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(Button::new("Settings", Look::Plain).or_icon(icon::GEAR)).clicked() {
                    Drawer::Settings.toggle(drawer);
                }
                widgets::command(
                    ui,
                    Button::new(Command::OpenFile.label(), Look::Plain).or_icon(icon::FOLDER_OPEN),
                    Command::OpenFile,
                    true,
                    actions,
                );
                solves::menu(ui, game, actions);
            });
        });
        widgets::label(
            ui,
            "Twist it in three dimensions, or four.",
            theme::regular(theme::BODY),
            theme::MUTED,
        );
        widgets::problems(ui, &mut game.notice);
        ui.add_space(MARGIN);
        let height = if theme::is_phone(context) {
            190.0
        } else {
            (ui.available_height() - 290.0).clamp(190.0, 420.0)
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ways(ui, game, pictures, height, actions);
            ui.add_space(GAP);
            featured(ui, game, pictures, actions);
            ui.add_space(GAP);
            more(ui, game, actions);
        });
    });
}

fn ways(ui: &mut Ui, game: &Game, pictures: &mut Pictures, height: f32, actions: &mut Vec<Action>) {
    let (library, achievements) = (&game.library, &game.achievements);
    let featured = |id: &str| library.entries.iter().find(|source| source.id() == id);
    let in_play = game.loader.free_play(Some(&game.session), &game.activity);
    let unfinished = in_play.filter(|session| !session.is_solved());
    let free = loading::last_puzzle(in_play, achievements);
    // A run that opened on something else has not loaded the solve yet.
    let kept = game
        .saving
        .kept
        .iter()
        .find(|solve| solve.is_for(&free))
        .filter(|solve| in_play.is_none() && !solve.is_solved());
    let moves =
        unfinished.map(|session| session.history().progress().moves).or(kept.map(|solve| solve.moves()));
    let (continues, moves) = (moves.is_some(), moves.unwrap_or(0));
    let next = Course::first_unwon(achievements)
        .map_or("All won".to_owned(), |challenge| format!("Next: {}", challenge.title));
    let ways = [
        Way {
            title: if continues { "Continue" } else { "Play" },
            detail: if moves > 0 {
                format!("{} · {} in", free.name(), status::moves(moves))
            } else {
                free.name()
            },
            picture: Some(&free),
            pose: Pose::Solved,
            action: Action::Continue,
        },
        Way {
            title: "Challenges",
            detail: format!("★ {} · {next}", achievements.total_stars()),
            picture: featured("2x2x2"),
            pose: Pose::Mixed,
            action: Action::Go(Screen::Challenges),
        },
        Way {
            title: "Watch it solve",
            detail: "Puzzle after puzzle".to_owned(),
            picture: featured("3x3x3x3"),
            pose: Pose::Mixed,
            action: Action::Begin(Start::Show(0)),
        },
        Way {
            title: "Solve my cube",
            detail: "The one on your desk".to_owned(),
            picture: featured("3x3x3"),
            pose: Pose::Mixed,
            action: Action::Begin(Start::Desk(game.unfinished.real_cube.size.unwrap_or(3))),
        },
    ];
    let likeliest = if continues { "Continue" } else { "Challenges" };
    let narrowest = (ui.available_width() / 4.0 - GAP).max(150.0);
    cards::grid(ui, &ways, narrowest, |ui, way, width| {
        let response = cards::blank(ui, way.title, vec2(width, height), way.title == likeliest);
        let (picture, words) =
            response.rect.shrink(MARGIN).split_top_bottom_at_y(response.rect.bottom() - 68.0);
        if let Some(source) = way.picture {
            let square = Rect::from_center_size(
                picture.center(),
                (picture.size() - vec2(MARGIN, MARGIN)).min(vec2(230.0, 230.0)),
            );
            match unfinished.filter(|session| {
                way.title == "Continue"
                    && session.puzzle.stickers().len() <= MOST_PICTURED
                    && !is_a_race(session)
            }) {
                Some(session) => pictures.paint_state(ui, &session.puzzle, session.state(), square),
                None => pictures.paint(ui, library, source, way.pose, square),
            }
        }
        ui.painter().text(
            words.left_top() + vec2(0.0, 4.0),
            Align2::LEFT_TOP,
            way.title,
            theme::bold(19.0),
            theme::TEXT,
        );
        let detail =
            widgets::one_line(ui, &way.detail, theme::regular(theme::BODY), theme::MUTED, words.width());
        ui.painter().galley(words.left_bottom() - vec2(0.0, detail.size().y), detail, theme::MUTED);
        actions.extend(response.clicked().then(|| way.action.clone()));
    });
}

/// Its clock stands still here, so its colours must not be on show.
fn is_a_race(session: &Session) -> bool {
    session.history().progress().full_scramble && session.puzzle.dimension() == 3
}

fn featured(ui: &mut Ui, game: &Game, pictures: &mut Pictures, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.set_height(theme::BUTTON_HEIGHT);
        widgets::label(ui, "Puzzles", theme::bold(16.0), theme::TEXT);
        let see_all =
            |ui: &mut Ui| ui.add(Button::new("See all", Look::Plain).after(icon::CARET_RIGHT)).clicked();
        actions.extend(
            ui.with_layout(Layout::right_to_left(Align::Center), see_all)
                .inner
                .then_some(Action::Go(Screen::Puzzles)),
        );
    });
    let room = ((ui.available_width() / 130.0) as usize).clamp(3, FEATURED.len());
    let sources: Vec<&Source> = game.library.entries.iter().take(room).collect();
    cards::grid(ui, &sources, ui.available_width() / room as f32 - GAP, |ui, &source, width| {
        actions.extend(
            pictures
                .card(ui, &game.library, source, width, false)
                .clicked()
                .then(|| Action::Load(source.clone())),
        );
    });
}

fn more(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        let learned = LESSONS.iter().filter(|lesson| game.achievements.finished.contains(lesson.id)).count();
        widgets::act(
            ui,
            Button::new("Learn to solve", Look::Filled).before(icon::GRADUATION_CAP),
            Action::Go(Screen::Lessons),
            actions,
        )
        .on_hover_text(format!("{learned} of {} lessons done", LESSONS.len()));
        widgets::act(
            ui,
            Button::new("Timer", Look::Filled).before(icon::TIMER),
            Action::Go(Screen::Stopwatch),
            actions,
        );
        widgets::act(
            ui,
            Button::new("Studio", Look::Filled).before(icon::NOTE_PENCIL),
            studio::Request::Enter,
            actions,
        );
        if ui.add(Button::new("Daily challenge", Look::Filled).before(icon::CALENDAR_STAR)).clicked() {
            actions.push(Action::Begin(Start::challenge(Course::today(), &game.achievements)));
        }
        if ui
            .add(Button::new("Into the fourth dimension", Look::Filled).before(icon::CUBE_TRANSPARENT))
            .clicked()
        {
            actions.push(Action::Begin(Start::Tour(None)));
        }
    });
}
