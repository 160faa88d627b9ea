//! What the studio keeps between runs, as `studio.ron` holds it.

use std::collections::BTreeMap;

use hypertwist_storage::Document;
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::Draft;
use crate::trainer::{DrillKind, TrainerRecord};

/// The player's drafts, algorithms and trainer times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudioData {
    format: u32,
    /// By when they were begun, in milliseconds since 1970. One that has been emptied is not listed.
    pub drafts: BTreeMap<u64, Draft>,
    /// The one in the editor.
    pub open: u64,
    /// The player's own, one to a line.
    pub algorithms: Vec<String>,
    /// The text of the box for new algorithms, where refused lines wait to be mended.
    pub new_algorithms: String,
    /// Drafts as they were before they were emptied, the latest last.
    pub emptied: Vec<Draft>,
    /// The cases being drilled, and their times.
    pub trainer: TrainerRecord,
}

impl Default for StudioData {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            drafts: BTreeMap::new(),
            open: 0,
            algorithms: Vec::new(),
            new_algorithms: String::new(),
            emptied: Vec::new(),
            trainer: TrainerRecord::default(),
        }
    }
}

impl Draft {
    /// Whether nothing has been typed in it.
    pub fn is_blank(&self) -> bool {
        [&self.title, &self.scramble, &self.solution].iter().all(|text| text.trim().is_empty())
    }
}

impl StudioData {
    /// The open draft.
    pub fn draft(&self) -> &Draft {
        static BLANK: std::sync::LazyLock<Draft> = std::sync::LazyLock::new(Draft::default);
        self.drafts.get(&self.open).unwrap_or(&BLANK)
    }

    /// The open draft, which is begun if there is none.
    pub fn draft_mut(&mut self) -> &mut Draft {
        if !self.drafts.contains_key(&self.open) {
            self.add(Draft::default());
        }
        self.drafts.entry(self.open).or_default()
    }

    /// Adds the open draft to those that can be brought back.
    pub fn keep_before_emptying(&mut self) {
        let draft = self.draft().clone();
        self.emptied.retain(|other| *other != draft);
        self.emptied.extend(Some(draft).filter(|draft| !draft.is_blank()));
    }

    /// Opens an emptied draft again.
    pub fn bring_back(&mut self, index: usize) {
        if index < self.emptied.len() {
            let draft = self.emptied.remove(index);
            self.add(draft);
        }
    }

    /// Adds lines to the box for new algorithms.
    pub fn put_in_box<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) {
        for line in lines {
            let is_mid_line = !self.new_algorithms.is_empty() && !self.new_algorithms.ends_with('\n');
            self.new_algorithms.extend([if is_mid_line { "\n" } else { "" }, line]);
        }
    }

    /// Opens a draft without touching any other.
    pub fn add(&mut self, draft: Draft) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let unused = now.max(self.drafts.last_key_value().map_or(0, |(last, _)| last + 1));
        self.open = self.drafts.iter().find(|(_, other)| **other == draft).map_or(unused, |(&id, _)| id);
        self.drafts.insert(self.open, draft);
    }
}

impl Document for StudioData {
    const NAME: &str = "studio";
    const FORMAT: u32 = 2;
    const LARGEST_FILE: usize = 256 << 20;

    fn clamp(&mut self) {
        (self.format, self.trainer.format) = (Self::FORMAT, TrainerRecord::FORMAT);
    }

    fn merge(&mut self, on_disk: Self, as_read: &Self) {
        for (id, draft) in
            on_disk.drafts.into_iter().filter(|(id, draft)| as_read.drafts.get(id) != Some(draft))
        {
            // If both have changed one draft, both versions stay.
            let is_changed_here = |id| self.drafts.get(&id) != as_read.drafts.get(&id);
            let free = || (id..).find(|other| !self.drafts.contains_key(other)).unwrap_or(id);
            self.drafts.insert(if id == self.open || is_changed_here(id) { free() } else { id }, draft);
        }
        let is_new = |line: &String| !as_read.algorithms.contains(line) && !self.algorithms.contains(line);
        let added: Vec<String> = on_disk.algorithms.into_iter().filter(is_new).collect();
        self.algorithms.extend(added);
        let is_new = |draft: &Draft| !as_read.emptied.contains(draft) && !self.emptied.contains(draft);
        let emptied: Vec<Draft> = on_disk.emptied.into_iter().filter(is_new).collect();
        self.emptied.extend(emptied);
        for kind in [DrillKind::Screen, DrillKind::Real] {
            for (case, times) in on_disk.trainer.of(kind) {
                if self.trainer.of(kind).get(case) == as_read.trainer.of(kind).get(case) {
                    self.trainer.of_mut(kind).insert(case.clone(), times.clone());
                }
            }
        }
    }
}
