//! The desktop's own file dialogs. The path that is chosen comes back in an action.

use std::path::PathBuf;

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

/// A kind of file: what it is called, and its endings.
pub type Kind = (&'static str, &'static [&'static str]);

/// A question about a file.
#[derive(Clone, Debug)]
pub struct Dialog {
    kinds: &'static [Kind],
    /// The name to offer for a file that is to be written.
    new_name: Option<String>,
    then: fn(PathBuf) -> Action,
}

impl Dialog {
    pub fn open(kinds: &'static [Kind], then: fn(PathBuf) -> Action) -> Action {
        Action::Ask(Self { kinds, new_name: None, then })
    }

    /// The first kind's ending is offered, and added to a name that has none of the endings.
    pub fn save(stem: &str, kinds: &'static [Kind], then: fn(PathBuf) -> Action) -> Action {
        let stem = stem.replace(|sign: char| !sign.is_alphanumeric() && !"-×⁴".contains(sign), "-");
        Action::Ask(Self { kinds, new_name: Some(format!("{stem}.{}", kinds[0].1[0])), then })
    }

    fn answered(&self, mut path: PathBuf) -> Action {
        let mut endings = self.kinds.iter().flat_map(|kind| kind.1);
        let has_ending =
            endings.any(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
        if self.new_name.is_some() && !has_ending {
            path.add_extension(self.kinds[0].1[0]);
        }
        (self.then)(path)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_gets_an_ending_only_if_it_has_none_that_fits() {
        const KINDS: &[Kind] = &[("Solve", &["twist"]), ("Log", &["log"])];
        let Action::Ask(dialog) = Dialog::save("a/b", KINDS, Action::Open) else { panic!() };
        assert_eq!(dialog.new_name.as_deref(), Some("a-b.twist"));
        for (typed, meant) in [("day 1.5", "day 1.5.twist"), ("mine.LOG", "mine.LOG")] {
            assert!(matches!(dialog.answered(typed.into()), Action::Open(path) if path == *meant));
        }
    }
}
