//! The History drawer: saving, the timeline, bookmarks and other branches.

use bevy_egui::egui::{RectAlign, Ui};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::Puzzle;
use hypertwist_record::{Author, Branch, Entry, History, Revision, Step};

use crate::action::{Action, Command};
use crate::activity::{Replay, Start};
use crate::saving::file_name;
use crate::twisting::Session;
use crate::twisting::timeline::Request;
use crate::ui::widgets::{self, Button, Look};
use crate::ui::{Game, controls, status};

/// The steps that are listed on each side of the present.
const NEARBY: usize = 3;
const BRANCHES_SHOWN: usize = 50;

#[derive(Default)]
pub struct HistoryDrawer {
    bookmark_name: String,
    /// Listing them looks at every step, so it is done only while they are on show.
    branches: Option<(Revision, Vec<Branch>)>,
}

impl HistoryDrawer {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        files(ui, game, actions);
        timeline(ui, game, actions);
        self.bookmarks(ui, &game.session, actions);
        self.branches(ui, game.session.history(), actions);
    }

    fn bookmarks(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let history = session.history();
        controls::section(ui, "Bookmarks");
        for (index, bookmark) in history.bookmarks().iter().enumerate() {
            let place = history.position_of(bookmark.point).map_or("branch".to_owned(), |at| at.to_string());
            let (row, delete) =
                controls::deletable_row(ui, &bookmark.name, &place, bookmark.point == history.point());
            actions.extend(row.then(|| Request::GoTo(bookmark.point).into()));
            actions.extend(delete.then(|| Request::RemoveBookmark(index).into()));
        }
        if session.deleted_bookmark.is_some() {
            let restore = Button::new("Undo the deletion", Look::Filled).before(icon::ARROW_U_UP_LEFT);
            widgets::act(ui, restore, Request::RestoreBookmark, actions);
        }
        let added = controls::name_box(ui, &mut self.bookmark_name, "Name this moment", "Add");
        actions.extend(added.map(|name| Request::AddBookmark(name).into()));
    }

    fn branches(&mut self, ui: &mut Ui, history: &History, actions: &mut Vec<Action>) {
        if !history.has_branches() {
            return;
        }
        let caret = if self.branches.is_some() { icon::CARET_UP } else { icon::CARET_DOWN };
        let toggled = ui.add(Button::new("Moves that you left behind", Look::Plain).after(caret)).clicked();
        let is_open = self.branches.is_some() != toggled;
        self.branches.take_if(|(revision, _)| !is_open || *revision != history.revision());
        if !is_open {
            return;
        }
        let (_, branches) = self.branches.get_or_insert_with(|| (history.revision(), history.branches()));
        ui.spacing_mut().item_spacing.y = 0.0;
        for branch in branches.iter().take(BRANCHES_SHOWN) {
            let title = format!("{} from step {}", status::count(branch.length, "step"), branch.fork);
            let row = widgets::row(ui, &title, "", &status::clock(branch.time, false), false);
            actions.extend(row.clicked().then(|| Request::GoTo(branch.end).into()));
        }
    }
}

fn files(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let save = Button::new(Command::Save.label(), Look::Filled).before(icon::FLOPPY_DISK);
        widgets::command(ui, save, Command::Save, !game.saving.is_busy(), actions);
        widgets::command(
            ui,
            Button::new("Open", Look::Filled).before(icon::FOLDER_OPEN),
            Command::OpenFile,
            true,
            actions,
        );
        let more = ui.add(Button::new("More", Look::Filled).after(icon::CARET_DOWN));
        widgets::menu(&more, RectAlign::BOTTOM_END, 300.0, |ui| {
            for command in [Command::SaveAs, Command::ExportLog] {
                widgets::item(ui, command.label(), "", command, actions);
            }
            if game.session.history().progress().moves > 0 {
                let replay = || Action::Begin(Start::Replay(Replay::of(&game.session, *game.screen).into()));
                widgets::lazy_item(ui, "Replay at its real pace", "", replay, actions);
                if widgets::row(
                    ui,
                    "Open in the Studio",
                    "To study it, or to make a picture or an animation.",
                    "",
                    false,
                )
                .clicked()
                {
                    actions.push(Replay::of(&game.session, *game.screen).to_studio(&game.session.puzzle));
                    ui.close();
                }
            }
            recent_files(ui, game, actions);
        });
    });
    let file = game
        .session
        .file
        .as_deref()
        .map_or(String::new(), |path| format!(" Save writes {}.", file_name(path)));
    widgets::muted(ui, &format!("Every move is kept as you make it.{file}"));
}

pub fn recent_files(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    let paths = game.recent.paths();
    if !paths.is_empty() {
        widgets::menu_heading(ui, "Recent files");
    }
    for path in paths {
        let folder = path.parent().unwrap_or(path).display().to_string();
        widgets::item(ui, &file_name(path), &folder, Action::OpenSolve(path.to_owned()), actions);
    }
}

fn timeline(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    let history = game.session.history();
    let (position, end) = (history.position(), history.end());
    controls::section(ui, &format!("Step {position} of {end}"));
    let pointed = widgets::bar(ui, position as f32 / end.max(1) as f32, Some("Timeline"));
    let pointed = pointed.map(|fraction| (f64::from(fraction) * end as f64).round() as usize);
    actions.extend(pointed.filter(|&to| to != position).map(|to| Request::Seek(to).into()));
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 12.0) / 4.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        for (command, name, sign, enabled) in [
            (Command::ToScramble, "To the scramble", icon::SKIP_BACK, position > 0),
            (Command::Undo, "Earlier", icon::CARET_LEFT, position > 0),
            (Command::Redo, "Later", icon::CARET_RIGHT, position < end),
            (Command::ToEnd, "To the last move", icon::SKIP_FORWARD, position < end),
        ] {
            widgets::command(
                ui,
                Button::icon(name, sign, Look::Filled).min_width(width),
                command,
                enabled,
                actions,
            );
        }
    });
    let first = position.saturating_sub(NEARBY).min(end.saturating_sub(2 * NEARBY));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for at in first..=end.min(first + 2 * NEARBY) {
            let entry = at.checked_sub(1).and_then(|before| history.entry(before));
            let title = entry.map_or("Solved".to_owned(), |entry| describe(&game.session.puzzle, entry));
            let row = widgets::row(ui, &title, "", &at.to_string(), at == position);
            actions.extend(row.clicked().then(|| Request::Seek(at).into()));
        }
    });
}

fn describe(puzzle: &Puzzle, entry: Entry) -> String {
    match entry.step {
        Step::Twist(twist, author) => match (entry.group, author) {
            (None, Author::Player) => puzzle.print_move(*twist),
            (Some(name), _) => {
                format!("{}  ·  {}", puzzle.print_move(*twist), if name.is_empty() { "macro" } else { name })
            }
            (None, Author::Hint) => format!("{}  ·  hint", puzzle.print_move(*twist)),
            (None, Author::Solver) => format!("{}  ·  solver", puzzle.print_move(*twist)),
        },
        Step::Regrip(_) => "Held as seen".to_owned(),
        Step::Scramble(scramble) => format!("Scramble of {}", status::count(scramble.twists.len(), "twist")),
        Step::Start(_) => "Starting position".to_owned(),
        Step::Reset => "Reset".to_owned(),
    }
}
