//! Suggestions for the line that is being typed.

mod candidates;
pub mod search;

use hypertwist_cube3::{Cube, Facelets, Turn};
use std::ops::Range;

use hypertwist_puzzle::{Cancelled, Job, Puzzle, Twist};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use self::candidates::{Candidate, Priority};
use crate::cube;
use crate::steps::{LayerProgress, SolveStyle, StepTracker};
use crate::{Draft, OwnAlgorithms, Recon, Step, library, limits};

/// The most suggestions for one pair or cross, so that it does not crowd out the others.
const PER_CASE: usize = 4;

/// A way to finish the line with one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The whole line, starting with what is typed.
    pub moves: String,
    /// Its length in the slice turn metric.
    pub length: usize,
    /// What it does, with its name and icon.
    pub step: Step,
    /// Whether it is one of the user's own algorithms.
    pub own: bool,
    /// The part of it that follows the moves which are typed in full.
    pub rest: String,
}

impl Suggestion {
    /// The twists to preview, from the state at the [start of the line](SuggestionQuery::twists_before).
    pub fn twists(&self, puzzle: &Puzzle) -> Vec<Twist> {
        puzzle.parse_moves(&self.moves).unwrap_or_default()
    }
}

/// A place where suggestions are wanted. It owns its data, so it can go to another thread; while it compares
/// equal to the last one, the suggestions stand.
#[derive(Clone, Debug, PartialEq)]
pub struct SuggestionQuery {
    /// How many twists of the solution come before the line.
    pub twists_before: usize,
    tracker: StepTracker,
    typed: Vec<Turn>,
    /// The last move is a bare letter that touches the caret, and may yet get a prime or a 2.
    unfinished: bool,
    /// The bytes that accepting replaces.
    tail: Range<usize>,
}

/// What [`SuggestionQuery::search`] has found.
#[derive(Serialize, Deserialize)]
pub struct Found(Vec<Vec<Candidate>>);

impl Recon {
    /// What to suggest with the caret at this byte of the solution.
    ///
    /// There is nothing unless the puzzle is a 3×3×3, and the caret ends the moves of a line that is free of
    /// mistakes and has not finished a step.
    pub fn suggestion_query(&self, puzzle: &Puzzle, caret: usize) -> Option<SuggestionQuery> {
        let parsed = &self.solution;
        let index = parsed.line_at(caret);
        let (line, tracker) = (&parsed.lines()[index], self.tracker_before(puzzle, index)?);
        let on_line = |span: &Range<usize>| span.start < line.span.end && span.end > line.span.start;
        let after_caret = parsed.text().get(caret..line.span.end.max(caret))?.trim_start();
        if !(after_caret.is_empty() || after_caret.starts_with("//"))
            || parsed.comments_on(line).any(|comment| comment.start < caret)
            || parsed.mistakes().iter().any(|mistake| on_line(&mistake.span))
            || line.twists.len() > limits::ALGORITHM_MOVES
        {
            return None;
        }
        let typed = parsed
            .twists_of(line)
            .iter()
            .map(|&twist| Turn::of_twist(puzzle, twist))
            .collect::<Option<Vec<_>>>()?;
        if tracker.finishes(&tracker.now.after(&typed)).is_some() && line.counts.stm > 0 {
            return None;
        }
        let last = line.twists.clone().last().and_then(|twist| parsed.span_of(twist));
        let letter =
            last.filter(|span| span.end == caret && parsed.text()[..caret].ends_with(char::is_alphabetic));
        let tail = letter.as_ref().map_or(caret, |span| span.start)..caret;
        let (twists_before, unfinished) = (line.twists.start, letter.is_some());
        Some(SuggestionQuery { twists_before, tracker, typed, unfinished, tail })
    }
}

/// Reads the libraries and makes the searches' tables, which otherwise happens at the first suggestion.
pub fn prepare() {
    let _ = (library::standard(), library::searched());
    for first in 0..4 {
        search::Search::new(&Cube::solved(), &[0, 1, 2, 3].map(|slot| (first + slot) % 4));
    }
}

/// What could follow a draft's last move, best first: the rest of its last line, or else a new one.
pub fn continuations(
    puzzle: &Puzzle,
    draft: &Draft,
    own: &OwnAlgorithms,
    job: &Job,
) -> Result<Vec<Suggestion>, Cancelled> {
    let after = |gap: char| {
        let draft = Draft { solution: format!("{}{gap}", draft.solution), ..draft.clone() };
        let query = Recon::new(puzzle, &draft).suggestion_query(puzzle, draft.solution.len());
        query.map_or(Ok(Vec::new()), |query| query.searched(own, job))
    };
    after(' ').and_then(|found| if found.is_empty() { after('\n') } else { Ok(found) })
}

impl SuggestionQuery {
    /// Suggestions from the libraries alone, best first. This is quick enough for every keystroke.
    pub fn stored(&self, own: &OwnAlgorithms) -> Vec<Suggestion> {
        self.ranked(
            self.starts().map(|(typed, cube)| (typed, candidates::stored(&self.tracker, &cube, &own.0))),
        )
    }

    /// Suggestions from the libraries and from a search, to replace those of [`Self::stored`].
    pub fn searched(&self, own: &OwnAlgorithms, job: &Job) -> Result<Vec<Suggestion>, Cancelled> {
        Ok(self.with_found(own, self.search(job)?))
    }

    /// The slow half of [`Self::searched`]: the search, whose result can come back from another process.
    pub fn search(&self, job: &Job) -> Result<Found, Cancelled> {
        let found = self.starts().map(|(_, cube)| candidates::searched(&self.tracker, &cube, job));
        found.collect::<Result<_, _>>().map(Found)
    }

    /// The quick half of [`Self::searched`]: ranks what was found together with what the libraries have.
    pub fn with_found(&self, own: &OwnAlgorithms, found: Found) -> Vec<Suggestion> {
        self.ranked(self.starts().zip(found.0).flat_map(|((typed, cube), searched)| {
            [(typed, candidates::stored(&self.tracker, &cube, &own.0)), (typed, searched)]
        }))
    }

    /// The solution with a suggestion written in, and the caret after it.
    pub fn accept(&self, solution: &str, suggestion: &Suggestion) -> (String, usize) {
        let (Some(before), Some(after)) = (solution.get(..self.tail.start), solution.get(self.tail.end..))
        else {
            return (solution.to_owned(), solution.len());
        };
        let gap =
            |touching: Option<char>| if touching.is_some_and(|c| !c.is_whitespace()) { " " } else { "" };
        let head = format!("{before}{}{}", gap(before.chars().next_back()), suggestion.rest);
        (format!("{head}{}{after}", gap(after.chars().next())), head.len())
    }

    /// A line is completed both from its start, where the libraries know the case, and from where it has got to.
    fn starts(&self) -> impl Iterator<Item = (&[Turn], Facelets)> {
        let lengths = [0].into_iter().chain(Some(self.typed.len()).filter(|&length| length > 0));
        lengths.map(|length| (&self.typed[..length], self.tracker.now.after(&self.typed[..length])))
    }

    fn settled(&self) -> &[Turn] {
        &self.typed[..self.typed.len() - usize::from(self.unfinished)]
    }

    fn fits(&self, turns: &[Turn]) -> bool {
        let same_letter =
            |at: usize| turns.get(at).is_some_and(|turn| turn.letter() == self.typed[at].letter());
        turns.starts_with(self.settled()) && (!self.unfinished || same_letter(self.settled().len()))
    }

    fn ranked<'a>(&self, found: impl Iterator<Item = (&'a [Turn], Vec<Candidate>)>) -> Vec<Suggestion> {
        let mut all = Vec::new();
        for (typed, candidates) in found {
            for candidate in candidates {
                // A suggestion that first takes back what is typed is a last resort.
                let undoes =
                    typed.last().zip(candidate.turns.first()).is_some_and(|(a, b)| a.letter() == b.letter());
                let turns = [typed, &candidate.turns].concat();
                if self.fits(&turns) {
                    let cost = cube::fingertrick_cost(&turns) as i32 + candidate.penalty;
                    all.push(((undoes, candidate.priority, cost), Candidate { turns, ..candidate }));
                }
            }
        }
        all.sort_by_key(|(rank, _)| *rank);
        let has_direct = all.first().is_some_and(|((undoes, ..), _)| !undoes);
        all.retain(|((undoes, ..), _)| !(*undoes && has_direct));

        let (mut seen, mut per_case) = (FxHashSet::default(), FxHashMap::default());
        let mut suggestions = Vec::new();
        for (_, Candidate { turns, priority, bottom, .. }) in all {
            let after = self.tracker.now.after(&turns);
            let pairs = LayerProgress::of(&after, bottom).pairs;
            let count: &mut usize = per_case.entry((priority, bottom, pairs)).or_default();
            if (*count >= PER_CASE && priority != Priority::Own) || !seen.insert(turns.clone()) {
                continue;
            }
            let tracker =
                StepTracker { style: SolveStyle { bottom, ..self.tracker.style }, ..self.tracker.clone() };
            if let Some(step) = tracker.finishes(&after).or_else(|| tracker.by_layers().finishes(&after)) {
                *count += 1;
                suggestions.push(Suggestion {
                    moves: cube::print(&turns),
                    length: cube::length(&turns),
                    step,
                    own: priority == Priority::Own,
                    rest: cube::print(&turns[self.settled().len()..]),
                });
            }
        }
        suggestions
    }
}
