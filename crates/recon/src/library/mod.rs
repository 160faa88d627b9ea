//! Algorithms, filed under the cases that they solve.

mod algorithm;
mod own;

use std::sync::LazyLock;

pub use algorithm::{AlgSet, Algorithm, Case};
use hypertwist_cube3::{Facelets, Turn};
pub use own::OwnAlgorithms;
use rustc_hash::FxHashMap;

use crate::cube::{self, masks};

/// The algorithms that every cuber knows.
pub const STANDARD: &str = include_str!("../../../../assets/algorithms/standard.txt");
/// What `examples/algorithms` finds.
pub const SEARCHED: &str = include_str!("../../../../assets/algorithms/searched.txt");

/// The OLL cases whose edges are oriented give their names to the sets of ZBLL, COLL and CMLL.
const CORNER_SETS: [(&str, &str); 7] =
    [("21", "H"), ("22", "Pi"), ("23", "U"), ("24", "T"), ("25", "L"), ("26", "Antisune"), ("27", "Sune")];

/// Algorithms that can be looked up by the cube in front of you.
#[derive(Clone, Debug, Default)]
pub struct Library {
    algorithms: Vec<Algorithm>,
    by_case: FxHashMap<Case, Vec<usize>>,
}

/// The usual OLL, PLL and pair algorithms, which also name the cases.
pub fn standard() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::built_in(STANDARD));
    &LIBRARY
}

/// Pairs, ZBLL and CMLL from our own search.
pub fn searched() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::built_in(SEARCHED));
    &LIBRARY
}

impl Library {
    /// Each line is `set name (group): moves`. A pair's algorithm serves for its mirror image too.
    fn built_in(text: &str) -> Self {
        let mut library = Self::default();
        for (label, moves) in
            text.lines().filter(|line| !line.starts_with("//")).filter_map(|line| line.split_once(':'))
        {
            let (label, group) = label.split_once(" (").unwrap_or((label, ""));
            let (word, name) = label.split_once(' ').unwrap_or((label, ""));
            let set = AlgSet::ALL.into_iter().find(|set| set.word() == word).expect("a known purpose");
            let turns = cube::parse(moves).expect("the built-in algorithms are tested");
            let mirrored = (set == AlgSet::Pair).then(|| turns.iter().map(|turn| turn.mirrored()).collect());
            for turns in [turns].into_iter().chain(mirrored) {
                let group = group.trim_end_matches(')').to_owned();
                library.add(Algorithm { set, name: name.to_owned(), group, turns }, &[set]);
            }
        }
        library
    }

    fn add(&mut self, algorithm: Algorithm, sets: &[AlgSet]) {
        for case in sets.iter().flat_map(|&set| algorithm.cases(set)) {
            let known = self.by_case.entry(case).or_default();
            known.extend((known.last() != Some(&self.algorithms.len())).then_some(self.algorithms.len()));
        }
        self.algorithms.push(algorithm);
    }

    /// The algorithms, in the order that they were added.
    pub fn algorithms(&self) -> &[Algorithm] {
        &self.algorithms
    }

    /// The algorithms for the case that a cube shows, each after the turn of the top layer that it needs.
    ///
    /// A pair's algorithm may break other pairs; the caller knows which of those matter.
    pub fn solutions(
        &self,
        set: AlgSet,
        relative: &Facelets,
    ) -> impl Iterator<Item = (Vec<Turn>, &Algorithm)> {
        let angles = Turn::AUFS.into_iter().flat_map(move |turn| {
            Case::shown(set, &relative.after(&turn)).into_iter().map(move |case| (turn, case))
        });
        angles.flat_map(|(turn, case)| {
            let algorithms =
                self.by_case.get(&case).into_iter().flatten().map(|&index| &self.algorithms[index]);
            algorithms.map(move |algorithm| {
                (cube::cancelled(turn.into_iter().chain(algorithm.turns.iter().copied())), algorithm)
            })
        })
    }

    /// The name of the cube's case, such as "OLL 27" or "T perm".
    pub(crate) fn name(&self, set: AlgSet, relative: &Facelets) -> String {
        self.solutions(set, relative).next().map(|(_, algorithm)| algorithm.case_name()).unwrap_or_default()
    }

    /// The name of the way that the top corners are twisted.
    pub(crate) fn corner_set(&self, relative: &Facelets) -> &'static str {
        let mut edges_oriented = *relative;
        for index in (0..54).filter(|index| masks::TOP_CORNERS >> index & 1 == 0) {
            edges_oriented.0[index] = Facelets::SOLVED.0[index];
        }
        let number =
            self.solutions(AlgSet::Oll, &edges_oriented).next().map(|(_, algorithm)| &*algorithm.name);
        CORNER_SETS.iter().find(|(oll, _)| Some(*oll) == number).map_or("O", |(_, set)| set)
    }
}
