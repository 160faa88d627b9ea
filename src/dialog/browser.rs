//! In a browser, a file is picked from the page and saved as a download. `web::files` gives both a path.

use bevy::prelude::*;

use super::Dialog;
use crate::Phase;
use crate::action::Action;
use crate::web::files;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ask.in_set(Phase::Input));
}

fn ask(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    mut open: Local<Option<Dialog>>,
) {
    let mut answers = Vec::new();
    for action in actions.p0().read() {
        let Action::Ask(dialog) = action else { continue };
        if let Some(name) = &dialog.new_name {
            answers.push(dialog.answered(files::download_as(name)));
        } else {
            files::pick_file();
            *open = Some(dialog.clone());
        }
    }
    answers.extend(files::take_picked().and_then(|path| Some(open.take()?.answered(path))));
    actions.p1().write_batch(answers);
}
