//! What the player has won and learned, as `progress.ron` holds it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Document;

/// Stars and finished lessons. They only ever grow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// The version of the file's format.
    pub format: u32,
    /// The best result in each challenge, from 1 to 3, by its id.
    pub stars: BTreeMap<String, i64>,
    /// The ids of the lessons and introductions that are finished.
    pub finished: BTreeSet<String>,
    /// The id or the path of the puzzle last played freely.
    pub last_puzzle: Option<String>,
}

impl Achievements {
    /// Whether the player has yet done nothing at all.
    pub fn is_first_run(&self) -> bool {
        *self == Self::default()
    }

    /// 0 if it has not been won.
    pub fn stars_for(&self, challenge: &str) -> u8 {
        self.stars.get(challenge).map_or(0, |&stars| stars as u8)
    }

    /// Over all challenges.
    pub fn total_stars(&self) -> usize {
        self.stars.values().map(|&stars| stars as usize).sum()
    }

    /// Keeps a result if it is the best so far.
    pub fn award(&mut self, challenge: &str, stars: u8) {
        self.stars.insert(challenge.to_owned(), stars.max(self.stars_for(challenge)).into());
    }
}

impl Default for Achievements {
    fn default() -> Self {
        Self { format: Self::FORMAT, stars: BTreeMap::new(), finished: BTreeSet::new(), last_puzzle: None }
    }
}

impl Document for Achievements {
    const NAME: &str = "progress";
    const FORMAT: u32 = 1;

    fn clamp(&mut self) {
        self.format = Self::FORMAT;
        self.stars.values_mut().for_each(|stars| *stars = (*stars).clamp(0, 3));
    }

    fn merge(&mut self, on_disk: Self, _: &Self) {
        on_disk.stars.keys().for_each(|challenge| self.award(challenge, on_disk.stars_for(challenge)));
        self.finished.extend(on_disk.finished);
    }
}
