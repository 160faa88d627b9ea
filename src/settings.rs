//! The player's preferences and achievements, and keeping them on disk.

use std::time::Duration;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_record::{self as record, Document, Home, Keeper, PuzzleSettings};
use hypertwist_solve::Method;

use crate::notice::{Notice, Topic};
use crate::redraw::Redraw;
use crate::timer::Times;

/// A slider being dragged is written no more often than this.
const SAVE_INTERVAL: Duration = Duration::from_millis(400);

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

/// The name under which a puzzle is remembered. `Source::find` takes it back.
pub fn remembered_as(source: &Source) -> String {
    let absolute = source.path().map(hypertwist_disk::absolute);
    absolute.map_or_else(|| source.id(), |path| path.display().to_string())
}

impl Settings {
    pub fn method(&self) -> Method {
        Method::ALL.into_iter().find(|method| method.name() == self.method).unwrap_or_default()
    }

    pub fn of(&self, source: &Source) -> Option<&PuzzleSettings> {
        self.puzzles.get(&remembered_as(source))
    }

    pub fn of_mut(&mut self, source: &Source) -> &mut PuzzleSettings {
        self.puzzles.entry(remembered_as(source)).or_default()
    }
}

#[derive(Resource)]
struct Keepers {
    settings: Keeper<record::Settings>,
    achievements: Keeper<record::Achievements>,
    recent: Keeper<record::RecentFiles>,
    next_save: Duration,
}

/// Reads the player's files from this folder, and keeps them up to date from now on.
pub fn keep_in(app: &mut App, home: Home) {
    let (settings_keeper, settings, first) = Keeper::open(&home);
    let (achievements_keeper, achievements, second) = Keeper::open(&home);
    let (recent_keeper, recent, third) = Keeper::open(&home);
    let warnings: Vec<String> = [first, second, third].into_iter().flatten().collect();
    if !warnings.is_empty() {
        app.world_mut().resource_mut::<Notice>().show(Topic::Saving, warnings.join("\n\n"));
    }
    app.insert_resource(Times(record::times::Times::open(&home)))
        .insert_resource(RecentFiles(recent))
        .insert_resource(Files(home))
        .insert_resource(Settings(settings))
        .insert_resource(Achievements(achievements));
    app.insert_resource(Keepers {
        settings: settings_keeper,
        achievements: achievements_keeper,
        recent: recent_keeper,
        next_save: Duration::ZERO,
    });
    app.add_systems(Last, save.before(crate::redraw::schedule_next_frame).after(bevy::window::ExitSystems));
}

fn save(
    mut keepers: ResMut<Keepers>,
    mut settings: ResMut<Settings>,
    mut achievements: ResMut<Achievements>,
    mut recent: ResMut<RecentFiles>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    exits: MessageReader<AppExit>,
    time: Res<Time<Real>>,
) {
    if !keepers.settings.is_behind(&settings)
        && !keepers.achievements.is_behind(&achievements)
        && !keepers.recent.is_behind(&recent)
    {
        return;
    }
    if time.elapsed() < keepers.next_save && exits.is_empty() {
        let failed = keepers.next_save > time.elapsed() + SAVE_INTERVAL;
        return redraw.wake_every(if failed { RETRY_INTERVAL } else { SAVE_INTERVAL });
    }
    keepers.next_save = time.elapsed() + SAVE_INTERVAL;
    let results = [
        catch_up(&mut keepers.settings, &mut settings),
        catch_up(&mut keepers.achievements, &mut achievements),
        catch_up(&mut keepers.recent, &mut recent),
    ];
    for message in results.into_iter().filter_map(Result::err) {
        keepers.next_save = time.elapsed() + RETRY_INTERVAL;
        notice.show(Topic::Saving, message);
        redraw.keep_drawing();
    }
}

fn catch_up<T: Document>(keeper: &mut Keeper<T>, document: &mut T) -> Result<(), String> {
    if keeper.is_behind(document) { keeper.save(document) } else { Ok(()) }
}
