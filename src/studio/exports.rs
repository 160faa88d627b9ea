//! Writes a draft's card, its animation or its text, in the background.

use std::path::PathBuf;

use bevy::prelude::*;
use hypertwist_puzzle::{Job, Status};
use hypertwist_recon::picture::{Card, Style, animation};
use hypertwist_recon::{Draft, Recon};

use super::{Notebook, Request, Studio};
use crate::action::{Action, Command};
use crate::aids::Palette;
use crate::notice::Notice;
use crate::redraw::Redraw;
use crate::saving;
use crate::task::{Built, Running};
use crate::twisting::Session;

#[derive(Default)]
pub struct Exports(Option<Running<Result<String, String>>>);

impl Exports {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub fn status(&self) -> Option<Status> {
        self.0.as_ref()?.status()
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
                studio.exports.0 =
                    Some(Running::apart_then(input, contents, move |made| saving::export(&path, &made?)));
            }
            Action::Studio(Request::ExportAlgorithms(path)) => {
                notice.report(saving::export(path, studio.own.export().as_bytes()))
            }
            Action::Command(Command::CancelSearch) => studio.exports.0 = None,
            _ => {}
        }
    }
    Running::finish(&mut studio.exports.0, &mut redraw)
        .into_iter()
        .for_each(|outcome| notice.report(outcome));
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
