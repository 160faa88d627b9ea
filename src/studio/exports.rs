//! Writes a draft's card, its animation or its text, in the background.

use std::path::PathBuf;

use bevy::prelude::*;
use hypertwist_puzzle::{Job, Status};
use hypertwist_recon::picture::{Card, Style, animation};
use hypertwist_recon::{Draft, Recon};

use super::{Notebook, Request, Studio};
use crate::action::Action;
use crate::aids::Palette;
use crate::notice::Notice;
use crate::redraw::Redraw;
use crate::saving;
use crate::task::{Built, Running};
use crate::twisting::Session;

#[derive(Default)]
pub struct Exports(Vec<Option<Running<Result<String, String>>>>);

impl Exports {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn status(&self) -> Option<Status> {
        self.0.iter().flatten().find_map(Running::status)
    }
}

impl Studio {
    pub fn style(&self, palette: &Palette) -> Style {
        Style { theme: self.theme, stickers: palette.chosen.clone() }
    }
}

pub(super) fn export(
    mut actions: MessageReader<Action>,
    mut studio: ResMut<Studio>,
    (notebook, session, palette): (Res<Notebook>, Res<Session>, Res<Palette>),
    (mut notice, mut redraw): (ResMut<Notice>, ResMut<Redraw>),
) {
    for action in actions.read() {
        match action {
            Action::Studio(Request::Export(path)) => {
                let input =
                    (Built::of(&session), notebook.draft().clone(), studio.style(&palette), path.clone());
                let path = path.clone();
                studio.exports.0.push(Some(Running::apart_then(input, contents, move |made| {
                    saving::export(&path, &made?)
                })));
            }
            Action::Studio(Request::ExportAlgorithms(path)) => {
                notice.report(saving::export(path, studio.own.export().as_bytes()))
            }
            Action::Studio(Request::CancelExports) => studio.exports.0.clear(),
            _ => {}
        }
    }
    for export in &mut studio.exports.0 {
        Running::finish(export, &mut redraw).into_iter().for_each(|outcome| notice.report(outcome));
    }
    studio.exports.0.retain(Option::is_some);
}

fn contents(
    (puzzle, draft, style, path): (Built, Draft, Style, PathBuf),
    job: &Job,
) -> Result<Vec<u8>, String> {
    let recon = Recon::new(&puzzle, &draft);
    let card = || Card::new(&puzzle, &draft, &recon, &style);
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => card().png(),
        Some("svg") => card().svg().into(),
        Some("gif") => animation(&puzzle, &recon.start, recon.solution.twists(), &style, job)
            .map_err(|error| error.to_string())?,
        _ => draft.to_ron().into(),
    })
}
