//! Pictures of puzzles, and the cards that show them.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align, Align2, Color32, ColorImage, Id, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icon;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::view::picture;
use hypertwist_puzzle::{Puzzle, State};

use super::theme::{self, GAP};
use super::widgets;
use crate::action::Action;
use crate::library::{Library, PICTURE_SIZE, Pose};

/// The library's pictures as textures, by fingerprint.
#[derive(Default)]
pub struct Pictures {
    textures: HashMap<Id, TextureHandle>,
    /// That of the one state that has a picture.
    state: Option<Id>,
}

impl Pictures {
    /// Paints a puzzle in the middle of `rect`, or a sign while it is not ready or if it cannot be built.
    pub fn paint(&mut self, ui: &Ui, library: &Library, source: &Source, pose: Pose, rect: Rect) {
        let sign = |sign: &str, color| {
            _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, theme::icons(36.0), color)
        };
        match library.facts(source) {
            None => sign(icon::CUBE, theme::BORDER),
            Some(Err(_)) => sign(icon::WARNING_CIRCLE, theme::ERROR),
            Some(Ok(facts)) => {
                self.paint_pixels(ui, Id::new((source.fingerprint(), pose as u8)), facts.picture(pose), rect)
            }
        }
    }

    pub fn paint_state(&mut self, ui: &Ui, puzzle: &Puzzle, state: &State, rect: Rect) {
        let id = Id::new((puzzle.name(), state));
        let mut pixels = Vec::new();
        if self.state != Some(id) {
            self.state.replace(id).and_then(|old| self.textures.remove(&old));
            pixels = picture(puzzle, state, PICTURE_SIZE);
        }
        self.paint_pixels(ui, id, &pixels, rect);
    }

    /// Paints a picture in the middle of `rect`. Its pixels are read only the first time that `id` is seen.
    pub fn paint_pixels(&mut self, ui: &Ui, id: Id, pixels: &[u8], rect: Rect) {
        let texture = self.textures.entry(id).or_insert_with(|| {
            ui.ctx().load_texture(
                "puzzle",
                ColorImage::from_rgba_unmultiplied([PICTURE_SIZE; 2], pixels),
                TextureOptions::LINEAR,
            )
        });
        let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem()));
        ui.painter().image(
            texture.id(),
            square,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    /// A picture with the puzzle's name under it.
    pub fn card(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        source: &Source,
        width: f32,
        chosen: bool,
    ) -> Response {
        let name = source.name();
        let response = blank(ui, &name, vec2(width, 156.0), chosen);
        if ui.is_rect_visible(response.rect) {
            let (picture, caption) =
                response.rect.shrink(GAP).split_top_bottom_at_y(response.rect.bottom() - 40.0);
            self.paint(ui, library, source, Pose::Solved, picture);
            let mut job = LayoutJob::simple_singleline(name, theme::regular(theme::SMALL), theme::TEXT);
            (job.halign, job.wrap) = (
                Align::Center,
                TextWrapping { max_width: caption.width(), max_rows: 2, ..Default::default() },
            );
            let text = ui.painter().layout_job(job);
            ui.painter().galley(caption.center() - vec2(0.0, text.size().y / 2.0), text, theme::TEXT);
        }
        response
    }
}

/// An empty card that can be clicked.
pub fn blank(ui: &mut Ui, name: &str, size: Vec2, accented: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let fill = if response.hovered() { theme::BUTTON } else { theme::PANEL };
    let stroke = if accented { Stroke::new(1.5, theme::ACCENT) } else { Stroke::new(1.0, theme::BORDER) };
    ui.painter().rect(rect, 12, fill, stroke, StrokeKind::Inside);
    widgets::clickable(ui, response, name)
}

/// Lays items out in rows that fill the width, each at least `narrowest` wide.
pub fn grid<T>(ui: &mut Ui, items: &[T], narrowest: f32, mut show: impl FnMut(&mut Ui, &T, f32)) {
    let columns = ((ui.available_width() + GAP) / (narrowest + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    for row in items.chunks(columns as usize) {
        ui.horizontal(|ui| row.iter().for_each(|item| show(ui, item, width)));
    }
}

/// Earlier versions of the player's files, each of which opens.
pub fn replaced_files(ui: &mut Ui, paths: &[PathBuf], actions: &mut Vec<Action>) {
    if !paths.is_empty() {
        widgets::label(ui, "Replaced files", theme::bold(15.0), theme::TEXT);
    }
    for path in paths {
        let row = widgets::row(ui, &crate::saving::file_name(path), "", "Open", false);
        actions.extend(row.clicked().then(|| crate::loading::open(path.clone())));
    }
}
