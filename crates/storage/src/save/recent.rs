//! The files opened or saved lately, as `recent.ron` holds them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Document;

const MOST: usize = 12;

/// The list under Recent files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentFiles {
    format: u32,
    /// A number that grows with each use, so that two running copies' lists can be merged.
    files: BTreeMap<String, u64>,
}

impl RecentFiles {
    /// Puts a file first. One whose path is not Unicode is passed over.
    pub fn note(&mut self, path: &Path) {
        let Some(path) = hypertwist_vfs::absolute(path).to_str().map(str::to_owned) else {
            return;
        };
        let next = self.files.values().max().map_or(1, |last| last.saturating_add(1));
        self.files.insert(path, next);
        self.clamp();
    }

    /// The latest first. They may have been moved or deleted since.
    pub fn paths(&self) -> Vec<&Path> {
        let mut files: Vec<_> = self.files.iter().collect();
        files.sort_by_key(|&(_, number)| Reverse(number));
        files.into_iter().map(|(path, _)| Path::new(path)).collect()
    }
}

impl Default for RecentFiles {
    fn default() -> Self {
        Self { format: Self::FORMAT, files: BTreeMap::new() }
    }
}

impl Document for RecentFiles {
    const NAME: &str = "recent";
    const FORMAT: u32 = 1;

    fn clamp(&mut self) {
        let mut files: Vec<_> = std::mem::take(&mut self.files).into_iter().collect();
        files.sort_by_key(|&(_, number)| Reverse(number));
        *self = Self { format: Self::FORMAT, files: files.into_iter().take(MOST).collect() };
    }

    fn merge(&mut self, on_disk: Self, _: &Self) {
        for (path, number) in on_disk.files {
            let ours = self.files.entry(path).or_default();
            *ours = number.max(*ours);
        }
        self.clamp();
    }
}
