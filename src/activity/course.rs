//! All the challenges on offer: the built-in chapters, the player's own, and the day's.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use hypertwist_course::{Challenge, Chapter, chapters, daily};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::Phase;
use crate::action::Action;
use crate::notice::{Notice, Topic};
use crate::screen::{self, Screen};
use crate::settings::{Achievements, Files};

pub fn plugin(app: &mut App) {
    app.init_resource::<Course>().add_systems(Update, read_own_files.after(screen::go).in_set(Phase::Load));
}

#[derive(Resource, Default)]
pub struct Course {
    own: Vec<Chapter>,
    /// Files opened from outside the player's folder.
    opened: Vec<PathBuf>,
    /// The player's files that others of the same name have replaced.
    pub replaced: Vec<PathBuf>,
}

impl Course {
    /// The player's own come first.
    pub fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.own.iter().chain(chapters())
    }

    /// The first built-in challenge without a star.
    pub fn first_unwon(achievements: &Achievements) -> Option<&'static Challenge> {
        let mut all = chapters().iter().flat_map(|chapter| &chapter.challenges);
        all.find(|challenge| achievements.stars_for(&challenge.id) == 0)
    }

    pub fn after(&self, id: &str) -> Option<&Challenge> {
        self.chapters()
            .flat_map(|chapter| &chapter.challenges)
            .skip_while(|challenge| challenge.id != id)
            .nth(1)
    }

    /// The same for everyone, so the day is the one in UTC.
    pub fn today() -> Challenge {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        daily((seconds / 86_400) as i64)
    }
}

/// Reads them afresh each time that the list is opened, so that edits show.
fn read_own_files(
    mut course: ResMut<Course>,
    mut actions: MessageReader<Action>,
    screen: Res<Screen>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
) {
    for action in actions.read() {
        if let Action::OpenChallenges(path) = action {
            course.opened.retain(|other| other != path);
            course.opened.insert(0, path.clone());
        }
    }
    if !screen.is_changed() || *screen != Screen::Challenges {
        return;
    }
    course.replaced = files.replaced_in("challenges");
    let mut kept = files.files_in("challenges");
    kept.retain(|path| !course.opened.contains(path));
    notice.clear(Topic::File);
    let open = |path: &Path| Chapter::open(path).inspect_err(|error| notice.show(Topic::File, error)).ok();
    course.own = course.opened.iter().chain(&kept).map(PathBuf::as_path).filter_map(open).collect();
}
