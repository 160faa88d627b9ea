//! A box of moves: comments in grey, mistakes underlined, and the move being played marked.

use std::ops::Range;
use std::sync::Arc;

use bevy_egui::egui::epaint::text::RowVisuals;
use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};
use bevy_egui::egui::text_edit::{TextEditOutput, TextEditState};
use bevy_egui::egui::{Galley, Margin, TextBuffer, TextEdit};
use hypertwist_puzzle::Puzzle;
use hypertwist_recon::{ParsedText, limits};

use crate::ui::prelude::*;

const TEXT_HEIGHT: f32 = 20.0;

pub struct MoveText<'a> {
    pub name: &'static str,
    pub hint: &'static str,
    pub script: &'a ParsedText,
    pub puzzle: &'a Puzzle,
    pub marked: Option<Range<usize>>,
    pub line_height: f32,
    pub rows: usize,
    /// Room at the left and the right, for icons and counts.
    pub gutters: [i8; 2],
    /// Whether Tab stays in the box.
    pub keeps_tab: bool,
}

pub struct Shown {
    output: TextEditOutput,
    pub text: String,
}

impl MoveText<'_> {
    pub fn show(&self, ui: &mut Ui) -> Shown {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            // What has just been typed is not in the script until the next frame.
            let typed =
                (text.as_str() != self.script.text()).then(|| ParsedText::read(self.puzzle, text.as_str()));
            let mut job = self.colored(typed.as_ref().unwrap_or(self.script));
            job.wrap.max_width = width;
            centred_in_rows(ui.painter().layout_job(job), (self.line_height - TEXT_HEIGHT) / 2.0)
        };
        let mut text = self.script.text().to_owned();
        let edit = TextEdit::multiline(&mut text)
            .id(Id::new(self.name))
            .hint_text(self.hint)
            .char_limit(limits::TEXT_BYTES / 4)
            .lock_focus(self.keeps_tab)
            .desired_rows(self.rows)
            .desired_width(f32::INFINITY)
            .margin(Margin { left: self.gutters[0], right: self.gutters[1], top: 6, bottom: 6 })
            .layouter(&mut layouter);
        let output = edit.show(ui);
        widgets::clickable(ui, output.response.response.clone(), self.name);
        Shown { output, text }
    }

    fn colored(&self, script: &ParsedText) -> LayoutJob {
        let text = script.text();
        let plain = TextFormat {
            line_height: Some(self.line_height),
            valign: Align::Center,
            ..TextFormat::simple(regular(16.0), TEXT)
        };
        let grey = TextFormat { color: MUTED, font_id: regular(BODY), ..plain.clone() };
        let wrong = TextFormat { color: ERROR, underline: Stroke::new(1.5, ERROR), ..plain.clone() };
        let lit = TextFormat { color: ACCENT, underline: Stroke::new(2.0, ACCENT), ..plain.clone() };
        let mut spans: Vec<(Range<usize>, &TextFormat)> =
            script.comments().iter().map(|span| (span.clone(), &grey)).collect();
        spans.extend(script.mistakes().iter().map(|mistake| (mistake.span.clone(), &wrong)));
        spans.extend(self.marked.clone().map(|span| (span, &lit)));
        spans.sort_by_key(|(span, _)| span.start);

        let (mut job, mut done) = (LayoutJob::default(), 0);
        for (span, format) in spans {
            let (Some(before), Some(inside)) = (text.get(done..span.start), text.get(span.clone())) else {
                continue;
            };
            job.append(before, 0.0, plain.clone());
            job.append(inside, 0.0, format.clone());
            done = span.end;
        }
        job.append(&text[done..], 0.0, plain);
        job
    }

    /// Gives the box the keyboard, with its caret at a byte.
    pub fn put_caret(&self, ui: &Ui, byte: usize) {
        let (id, text) = (Id::new(self.name), self.script.text());
        let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
            text.get(..byte).unwrap_or(text).chars().count(),
        ))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }

    pub fn has_focus(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(Id::new(self.name)))
    }
}

/// egui sets text at the top of a tall row, and its underline at the bottom.
fn centred_in_rows(mut galley: Arc<Galley>, drop: f32) -> Arc<Galley> {
    for placed in &mut Arc::make_mut(&mut galley).rows {
        let RowVisuals { mesh, mesh_bounds, glyph_vertex_range, .. } =
            &mut Arc::make_mut(&mut placed.row).visuals;
        for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
            vertex.pos.y += if glyph_vertex_range.contains(&index) { drop.round() } else { -drop.round() };
        }
        *mesh_bounds = mesh.calc_bounds();
    }
    galley
}

impl Shown {
    pub fn rect(&self) -> Rect {
        self.output.response.response.rect
    }

    /// In bytes, while the box has the keyboard.
    pub fn caret(&self) -> Option<usize> {
        let characters: usize = self
            .output
            .cursor_range
            .filter(|_| self.output.response.response.has_focus())?
            .primary
            .index
            .into();
        Some(self.text.char_indices().nth(characters).map_or(self.text.len(), |(byte, _)| byte))
    }

    /// For each line, where its first row is and where its last ends. A long line has several rows.
    pub fn lines(&self) -> Vec<(Rect, Rect)> {
        let (rows, origin) = (&self.output.galley.rows, self.output.galley_pos.to_vec2());
        let lines = rows.split_inclusive(|row| row.ends_with_newline);
        lines
            .map(|rows| (rows[0].rect().translate(origin), rows[rows.len() - 1].rect().translate(origin)))
            .collect()
    }
}
