//! The player's preferences and achievements, and keeping them on disk.

use std::ops::DerefMut;
use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_record::{self as record, Document, Home, Keeper, PuzzleSettings};
use hypertwist_solve::Method;

use crate::activity::Unfinished;
use crate::notice::{Notice, Topic};
use crate::redraw::Redraw;
use crate::studio::Notebook;
use crate::timer::Times;

/// A slider being dragged is written no more often than this. A page gets no last frame before it is
/// reloaded, so there nothing may wait.
pub const SAVE_INTERVAL: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 0 } else { 400 });

/// After a failure. Closing the game tries once more too.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// The folder of the player's files.
#[derive(Resource, Deref)]
pub struct Files(pub Home);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Settings(pub record::Settings);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Achievements(pub record::Achievements);

#[derive(Resource, Deref, DerefMut)]
pub struct RecentFiles(pub record::RecentFiles);

impl Settings {
    /// The method of plain Solve and Hint. Fewest moves is never that, since it may give up.
    pub fn method(&self) -> Method {
        Method::ALL
            .into_iter()
            .find(|method| method.name() == self.method && *method != Method::Optimal)
            .unwrap_or_default()
    }

    pub fn of(&self, source: &Source) -> Option<&PuzzleSettings> {
        self.puzzles.get(&source.location())
    }

    pub fn of_mut(&mut self, source: &Source) -> &mut PuzzleSettings {
        self.puzzles.entry(source.location()).or_default()
    }
}

#[derive(Resource)]
struct Kept<T> {
    keeper: Keeper<T>,
    is_behind: bool,
    next_save: Duration,
}

/// Reads the player's files from this folder, and keeps them up to date from now on.
pub fn keep_in(app: &mut App, home: Home) {
    let warnings = [
        keep(app, &home, Settings),
        keep(app, &home, Achievements),
        keep(app, &home, RecentFiles),
        keep(app, &home, Notebook),
        keep(app, &home, Unfinished),
    ];
    let warnings: Vec<String> = warnings.into_iter().flatten().collect();
    if !warnings.is_empty() {
        app.world_mut().resource_mut::<Notice>().show(Topic::Saving, warnings.join("\n\n"));
    }
    app.insert_resource(Times(record::times::Times::open(&home))).insert_resource(Files(home));
}

/// Makes a document a resource. Gives what is wrong with its file.
fn keep<T, R>(app: &mut App, home: &Home, resource: fn(T) -> R) -> Option<String>
where
    T: Document + Send + Sync + 'static,
    R: Resource<Mutability = Mutable> + DerefMut<Target = T>,
{
    let (keeper, document, warning) = Keeper::open(home);
    app.insert_resource(resource(document)).insert_resource(Kept {
        keeper,
        is_behind: false,
        next_save: Duration::ZERO,
    });
    app.add_systems(
        Last,
        save::<T, R>.before(crate::redraw::schedule_next_frame).after(bevy::window::ExitSystems),
    );
    warning
}

fn save<T: Document + Send + Sync + 'static, R: Resource<Mutability = Mutable> + DerefMut<Target = T>>(
    mut kept: ResMut<Kept<T>>,
    mut document: ResMut<R>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    exits: MessageReader<AppExit>,
    time: Res<Time<Real>>,
) {
    kept.is_behind = (kept.is_behind || document.is_changed()) && kept.keeper.is_behind(&document);
    if !kept.is_behind {
        return;
    }
    if time.elapsed() < kept.next_save && exits.is_empty() {
        let failed = kept.next_save > time.elapsed() + SAVE_INTERVAL;
        return redraw.wake_every(if failed { RETRY_INTERVAL } else { SAVE_INTERVAL });
    }
    kept.next_save = time.elapsed() + SAVE_INTERVAL;
    if let Err(message) = kept.keeper.save(&mut document) {
        kept.next_save = time.elapsed() + RETRY_INTERVAL;
        notice.show(Topic::Saving, message);
        redraw.keep_drawing();
    }
}
