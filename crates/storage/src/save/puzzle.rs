//! How a file says which puzzle it is for.

use std::collections::BTreeMap;
use std::path::Path;

use hypertwist_puzzle::catalogue::{LoadError, PuzzleSource};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::ron_writer::one_line;

/// A built-in puzzle by its id, and any other by its whole definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredPuzzle {
    id: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    params: BTreeMap<String, i64>,
    /// The lines of its file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    definition: Vec<String>,
}

impl StoredPuzzle {
    pub fn of(source: &PuzzleSource) -> Self {
        let (id, mut params) = (source.id(), source.params().clone());
        if !source.is_built_in() {
            return Self {
                id,
                params,
                definition: source.text().trim_end().lines().map(str::to_owned).collect(),
            };
        }
        if PuzzleSource::find(&id, &[]).is_ok_and(|found| *found.params() == params) {
            params.clear();
        }
        Self { id, params, definition: Vec::new() }
    }

    pub fn source(&self) -> Result<PuzzleSource, LoadError> {
        let params: Vec<(String, i64)> = self.params.clone().into_iter().collect();
        if !self.definition.is_empty() {
            let label = format!("{}.ron", self.id);
            return PuzzleSource::from_text(&self.definition.join("\n"), &label)?.with_params(&params);
        }
        // An id must never lead to some other file on the disk.
        let path = Path::new(&self.id);
        let is_plain = path.extension().is_none() && path.components().count() == 1;
        match is_plain.then(|| PuzzleSource::find(&self.id, &params)).transpose()? {
            Some(source) if source.is_built_in() => Ok(source),
            _ => Err(LoadError::Unknown("this is not the id of a built-in puzzle".to_owned())),
        }
    }

    /// The same on every platform, and different after any edit.
    pub fn checksum(&self) -> u64 {
        XxHash64::oneshot(0, one_line(self).as_bytes())
    }

    /// The id, and any parameters that it does not spell out.
    pub fn label(source: &PuzzleSource) -> String {
        let template = source.definition().ids.first().map_or("", String::as_str);
        let not_in_id = source.params().iter().filter(|(name, _)| !template.contains(&format!("{{{name}}}")));
        not_in_id.fold(source.id(), |label, (name, value)| format!("{label} {name}={value}"))
    }
}
