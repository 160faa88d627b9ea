//! The desktop's own file dialogs.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};

use super::Dialog;
use crate::platform::{Phase, Redraw};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>().add_observer(start).add_systems(Update, finish.in_set(Phase::Files));
}

#[derive(Resource, Default)]
struct OpenDialog(Option<(Dialog, Task<Option<PathBuf>>)>);

fn start(dialog: On<Dialog>, mut open: ResMut<OpenDialog>, redraw: Res<Redraw>) {
    let (wake, new_name) = (redraw.waker(), dialog.new_name.clone());
    let native = dialog
        .kinds
        .iter()
        .fold(rfd::AsyncFileDialog::new(), |it, (name, endings)| it.add_filter(*name, endings));
    let ask = async move {
        let chosen = match new_name {
            Some(name) => native.set_file_name(name).save_file().await,
            None => native.pick_file().await,
        };
        wake();
        chosen.map(|file| file.path().to_owned())
    };
    open.0.get_or_insert_with(|| (dialog.clone(), IoTaskPool::get().spawn(ask)));
}

fn finish(mut open: ResMut<OpenDialog>, mut commands: Commands) {
    if let Some(chosen) = open.0.as_mut().and_then(|(_, task)| check_ready(task))
        && let Some(((dialog, _), path)) = open.0.take().zip(chosen)
    {
        dialog.answer(path, &mut commands);
    }
}
