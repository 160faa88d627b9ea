//! Writes a draft's card, its animation or its text, in the background. It goes on if the studio is left.

use hypertwist_recon::Draft;
use std::path::PathBuf;

use hypertwist_jobs::ExportDraft;
use hypertwist_puzzle::Status;
use hypertwist_recon::picture::Style;

use super::{Studio, StudioStore};
use crate::drawing::Palette;
use crate::platform::{Notice, Phase, Redraw, Task};
use crate::storage;
use crate::ui::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Exports>().add_observer(export).add_systems(Update, finish.in_set(Phase::Present));
}

#[derive(Event, Clone)]
pub enum Export {
    /// A picture, an animation or the draft itself, by the file's ending.
    To(PathBuf),
    /// The same, of a draft that is not in the studio.
    Other(Box<Draft>, PathBuf),
    CancelAll,
}

#[derive(Resource, Default)]
pub struct Exports(Vec<Option<Task<String>>>);

impl Exports {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn status(&self) -> Option<Status> {
        self.0.iter().flatten().find_map(Task::status)
    }
}

impl Studio {
    pub fn style(&self, palette: &Palette) -> Style {
        Style { theme: self.theme, stickers: palette.chosen.clone() }
    }
}

fn export(
    request: On<Export>,
    mut exports: ResMut<Exports>,
    (studio, store, session, palette): (Res<Studio>, Res<StudioStore>, Res<Session>, Res<Palette>),
) {
    let (draft, path) = match request.clone() {
        Export::To(path) => (store.draft().clone(), path),
        Export::Other(draft, path) => (*draft, path),
        Export::CancelAll => return exports.0.clear(),
    };
    let ending = path.extension().unwrap_or_default().display().to_string();
    let work = ExportDraft { puzzle: session.shared_puzzle(), draft, style: studio.style(&palette), ending };
    exports.0.push(Some(Task::spawn_then(work, move |contents| storage::export(&path, contents))));
}

fn finish(mut exports: ResMut<Exports>, mut notice: ResMut<Notice>, redraw: Res<Redraw>) {
    exports.0.retain_mut(|task| Task::finish(task, &redraw).map(|outcome| notice.report(outcome)).is_none());
}
