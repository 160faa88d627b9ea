//! A short menu of puzzles.

use bevy_egui::egui::{RectAlign, Response, Ui};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::catalogue::PuzzleSource;

use super::button::{Button, clickable};
use super::rows::{chosen, menu};
use crate::session::Session;
use crate::ui::theme::is_phone;

const USUAL_PUZZLES: [&str; 12] = [
    "2x2x2", "3x3x3", "4x4x4", "5x5x5", "6x6x6", "7x7x7", "pyraminx", "skewb", "megaminx", "fto", "2^4",
    "3^4",
];

/// The puzzle's name, which opens a choice of the usual puzzles and the `last` one played. Gives the one chosen.
pub fn puzzle_menu(ui: &mut Ui, session: &Session, last: &PuzzleSource) -> Option<PuzzleSource> {
    let name: String = session.puzzle.name().chars().take(if is_phone(ui.ctx()) { 9 } else { 14 }).collect();
    let button = ui.add(Button::filled(&name).after(icon::CARET_DOWN));
    choose_puzzle(&clickable(ui, button, "Puzzles"), session, last)
}

/// The menu of [`puzzle_menu`], under any button.
pub fn choose_puzzle(button: &Response, session: &Session, last: &PuzzleSource) -> Option<PuzzleSource> {
    let mut choice = None;
    menu(button, RectAlign::BOTTOM_START, 220.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut sources: Vec<PuzzleSource> =
            USUAL_PUZZLES.into_iter().filter_map(PuzzleSource::built_in).collect();
        sources.extend(Some(last.clone()).filter(|last| sources.iter().all(|usual| usual.id() != last.id())));
        sources
            .retain(|source| chosen(ui, &source.name(), "", "", source.fingerprint() == session.fingerprint));
        choice = sources.pop();
    });
    choice
}
