//! The desktop's own file dialogs.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy::winit::EventLoopProxyWrapper;

use crate::Phase;
use crate::action::Action;
use crate::redraw;

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>();
    app.add_systems(Update, (finish.in_set(Phase::Input), start.in_set(Phase::Load)));
}

#[derive(Resource, Default)]
struct OpenDialog(Option<Task<Option<Action>>>);

fn start(
    mut actions: MessageReader<Action>,
    mut open: ResMut<OpenDialog>,
    proxy: Option<Res<EventLoopProxyWrapper>>,
) {
    for action in actions.read() {
        let (Action::Ask(dialog), None) = (action.clone(), &open.0) else { continue };
        let wake = redraw::waker(proxy.as_deref());
        let native = dialog
            .kinds
            .iter()
            .fold(rfd::AsyncFileDialog::new(), |native, (name, endings)| native.add_filter(*name, endings));
        open.0 = Some(IoTaskPool::get().spawn(async move {
            let chosen = match &dialog.new_name {
                Some(name) => native.set_file_name(name).save_file().await,
                None => native.pick_file().await,
            };
            wake();
            chosen.map(|file| dialog.answered(file.path().to_owned()))
        }));
    }
}

fn finish(mut open: ResMut<OpenDialog>, mut actions: MessageWriter<Action>) {
    if let Some(answer) = open.0.as_mut().and_then(check_ready) {
        open.0 = None;
        actions.write_batch(answer);
    }
}
