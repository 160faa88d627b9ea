//! Makes the 3×3×3's large tables in the background, when the setting asks for them.

use bevy::prelude::*;
use hypertwist_puzzle::Status;
use hypertwist_solve::{Tables, large_tables_ready, prepare_large_tables};

use crate::platform::{Notice, Redraw, Task, Topic};
use crate::storage::{Files, Settings};

#[derive(Resource, Default)]
pub enum LargeTables {
    #[default]
    Unwanted,
    Making(Option<Task<()>>),
    Ready,
}

impl LargeTables {
    /// The small ones serve until the large ones are made.
    pub fn in_use(&self) -> Tables {
        if matches!(self, Self::Ready) { Tables::Large } else { Tables::Small }
    }

    pub fn status(&self) -> Option<Status> {
        let Self::Making(job) = self else { return None };
        job.as_ref()?.status()
    }
}

pub(super) fn follow_the_setting(
    mut tables: ResMut<LargeTables>,
    mut settings: ResMut<Settings>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    redraw: Res<Redraw>,
) {
    match &mut *tables {
        _ if !settings.large_tables => *tables = LargeTables::Unwanted,
        LargeTables::Unwanted if large_tables_ready(&files.cache()) => *tables = LargeTables::Ready,
        LargeTables::Unwanted => {
            let cache = files.cache();
            *tables = LargeTables::Making(Some(Task::local(move |job| {
                prepare_large_tables(&cache, job).map_err(|error| error.to_string())
            })));
            redraw.keep_drawing();
        }
        LargeTables::Making(job) => match Task::finish(job, &redraw) {
            Some(Ok(())) => *tables = LargeTables::Ready,
            Some(Err(error)) => {
                settings.large_tables = false;
                notice.show(Topic::Saving, error);
            }
            None => {}
        },
        LargeTables::Ready => {}
    }
}
