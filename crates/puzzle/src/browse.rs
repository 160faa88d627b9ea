//! Finding a puzzle among many, and starting one's own from it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::catalogue::{PuzzleSource, families};
use crate::definition::FieldPath;

/// The entries that have every word of the query, those that have them in their name first.
///
/// A query that is an id, such as `17x17`, also finds a member of a family that is not listed.
pub fn search(query: &str, entries: &[PuzzleSource]) -> Vec<PuzzleSource> {
    let plain = |text: &str| text.to_lowercase().replace('×', "x");
    let query = plain(query.trim());
    let has_all = |text: String| query.split_whitespace().all(|word| plain(&text).contains(word));
    let described = |source: &PuzzleSource| {
        let (about, dimension) = (&source.definition().about, source.dimension());
        format!("{} {} {} {about} {dimension}d", source.name(), source.id(), source.stem())
    };
    let exact = families().iter().find_map(|family| family.with_params(&family.params_in(&query)?).ok());
    let is_exact = |source: &PuzzleSource| {
        exact.as_ref().is_some_and(|exact| exact.fingerprint() == source.fingerprint())
    };
    let mut found: Vec<PuzzleSource> =
        entries.iter().filter(|source| !is_exact(source) && has_all(described(source))).cloned().collect();
    found.sort_by_key(|source| !has_all(source.name()));
    exact.into_iter().chain(found).collect()
}

impl PuzzleSource {
    /// The same for the same text, place and parameters, within one run of the program.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((self.text(), self.path(), self.params()))
    }

    /// The file's text, with a name that tells a copy from the original.
    pub fn text_for_a_copy(&self) -> String {
        let mut text = self.text().trim_end().to_owned();
        if let Some(name) =
            FieldPath::top("name").find(&text).filter(|name| text[name.clone()].starts_with('"'))
        {
            text.insert_str(name.start + 1, "My ");
        }
        text + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::entries;

    #[test]
    fn a_search_takes_names_ids_and_dimensions() {
        let found = |query| search(query, &entries()).iter().map(PuzzleSource::id).collect::<Vec<_>>();
        assert_eq!(found("").len(), entries().len());
        assert_eq!(found(" 17×17 "), ["17x17x17"]);
        assert_eq!(found("SKEWB 4d"), ["hyperskewb", "hyperskewb-two-cut"]);
        assert_eq!(found("skewb")[0], "skewb");
        assert!(found("teapot").is_empty());
    }

    #[test]
    fn a_copy_is_the_same_puzzle_under_another_name() {
        for source in families() {
            let copy = PuzzleSource::from_text(&source.text_for_a_copy(), "copy.ron").unwrap();
            assert_eq!(copy.name(), format!("My {}", source.name()));
            assert_eq!(copy.text().replacen("My ", "", 1).trim_end(), source.text().trim_end());
        }
    }
}
