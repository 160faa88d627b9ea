//! In a browser, a file is picked from the page and saved as a download. `platform::web` gives both a path.

use bevy::prelude::*;

use super::Dialog;
use crate::platform::{Phase, web};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>().add_observer(start).add_systems(Update, finish.in_set(Phase::Files));
}

#[derive(Resource, Default)]
struct OpenDialog(Option<Dialog>);

fn start(dialog: On<Dialog>, mut open: ResMut<OpenDialog>, mut commands: Commands) {
    if let Some(name) = &dialog.new_name {
        return dialog.answer(web::download_as(name), &mut commands);
    }
    web::pick_file();
    open.0 = Some(dialog.clone());
}

fn finish(mut open: ResMut<OpenDialog>, mut commands: Commands) {
    if let Some((path, dialog)) = web::take_picked().and_then(|path| Some((path, open.0.take()?))) {
        dialog.answer(path, &mut commands);
    }
}
