//! The user's own algorithms, and the text that they are kept and shared in.

use hypertwist_cube3::Turn;
use hypertwist_puzzle::text::{is_invisible, narrow};
use hypertwist_puzzle::{TextError, limits::MISTAKES};
use rustc_hash::FxHashSet;

use super::{AlgSet, Algorithm, Library};
use crate::cube;
use crate::limits;
use crate::rewrite::with_comment;

const HEADING: &str = "// Hypertwist algorithms, format ";
const FORMAT: u32 = 1;
/// Characters in which to look for the end of a name.
const LABEL_LENGTH: usize = 80;

/// Algorithms that are suggested before any others. What each is for is worked out from what it does.
#[derive(Clone, Debug, Default)]
pub struct OwnAlgorithms(pub(crate) Library);

impl OwnAlgorithms {
    /// Adds the algorithm on each line, unless it is there already. A line at fault is left out and reported.
    ///
    /// A line may have a name before a colon or a tab, or in a comment.
    pub fn import(&mut self, text: &str) -> Vec<TextError> {
        let mistake = |span, message: String| TextError::new(text, span, message);
        let first = text.lines().next().unwrap_or_default();
        let format = first.trim_start_matches(is_invisible).strip_prefix(HEADING);
        if let Some(format) =
            format.and_then(|format| format.trim().parse::<u32>().ok()).filter(|&it| it > FORMAT)
        {
            let message = format!("format {format} needs a newer Hypertwist; this one reads format {FORMAT}");
            return vec![mistake(0..first.len(), message)];
        } else if text.len() > limits::TEXT_BYTES {
            return vec![mistake(
                0..0,
                format!("it is longer than the limit of {} KiB", limits::TEXT_BYTES / 1024),
            )];
        }
        let mut known: FxHashSet<Vec<Turn>> =
            self.algorithms().iter().map(|known| known.turns.clone()).collect();
        let (mut mistakes, mut start) = (Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let (name, moves) = name_and_moves(line);
            let at = start + moves.start;
            match self.add_new(name, &line[moves], &mut known) {
                Err(error) if mistakes.len() < MISTAKES => {
                    mistakes.push(mistake(at + error.span.start..at + error.span.end, error.message));
                }
                _ => {}
            }
            start += line.len();
        }
        mistakes
    }

    /// The lines of a text that [`Self::import`] has left out, for the player to correct.
    pub fn refused_lines<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let known: FxHashSet<&[Turn]> = self.algorithms().iter().map(|known| &known.turns[..]).collect();
        let is_taken = |line: &str| {
            let turns = Self::turns_in(&line[name_and_moves(line).1]);
            turns.is_ok_and(|turns| turns.is_empty() || known.contains(&turns[..]))
        };
        text.lines().filter(|line| !is_taken(line)).collect()
    }

    fn turns_in(moves: &str) -> Result<Vec<Turn>, TextError> {
        let reading = cube::standard().read_moves(moves, limits::ALGORITHM_MOVES);
        reading.mistakes.into_iter().next().map_or_else(|| cube::parse(moves), Err)
    }

    fn add_new(
        &mut self,
        name: &str,
        moves: &str,
        known: &mut FxHashSet<Vec<Turn>>,
    ) -> Result<(), TextError> {
        let refuse = |message: String| Err(TextError::new(moves, 0..moves.trim_end().len(), message));
        let turns = Self::turns_in(moves)?;
        if turns.is_empty() || known.contains(&turns) {
            return Ok(());
        } else if known.len() >= limits::ALGORITHMS {
            return refuse(format!("there are more algorithms than the limit of {}", limits::ALGORITHMS));
        }
        let Some((algorithm, sets)) = classified(name, turns) else {
            return refuse(
                "this solves no pair, OLL, PLL or CMLL case with the first layer at the bottom".to_owned(),
            );
        };
        known.insert(algorithm.turns.clone());
        self.0.add(algorithm, &sets);
        Ok(())
    }

    /// The text that [`Self::import`] reads back.
    pub fn export(&self) -> String {
        let line =
            |algorithm: &Algorithm| with_comment(&cube::print(&algorithm.turns), &algorithm.name) + "\n";
        format!("{HEADING}{FORMAT}\n") + &self.algorithms().iter().map(line).collect::<String>()
    }

    /// The algorithms, in the order that they were added.
    pub fn algorithms(&self) -> &[Algorithm] {
        self.0.algorithms()
    }

    /// Removes one of [`Self::algorithms`].
    pub fn remove(&mut self, index: usize) {
        let old = std::mem::take(&mut self.0).algorithms.into_iter().enumerate();
        let kept = old.filter(|(at, _)| *at != index).filter_map(|(_, old)| classified(&old.name, old.turns));
        kept.for_each(|(algorithm, sets)| self.0.add(algorithm, &sets));
    }
}

/// An algorithm with every set that it serves: one for OLL also solves a case of CMLL, and perhaps of ZBLL.
fn classified(name: &str, turns: Vec<Turn>) -> Option<(Algorithm, Vec<AlgSet>)> {
    let algorithm = Algorithm { set: AlgSet::Pair, name: name.to_owned(), group: String::new(), turns };
    let sets: Vec<AlgSet> = AlgSet::ALL.into_iter().filter(|&set| !algorithm.cases(set).is_empty()).collect();
    Some((Algorithm { set: *sets.first()?, ..algorithm }, sets))
}

fn name_and_moves(line: &str) -> (&str, std::ops::Range<usize>) {
    let (code, comment) = line.split_once("//").unwrap_or((line, ""));
    let blank = |c: char| c.is_whitespace() || is_invisible(c);
    let is_label = |&(at, c): &(usize, char)| {
        let (before, after) = (&code[..at], &code[at + c.len_utf8()..]);
        match narrow(c) {
            ':' => !before.contains('['),
            '\t' => {
                !after.trim_matches(blank).is_empty()
                    && !cube::standard().read_moves(before, limits::ALGORITHM_MOVES).mistakes.is_empty()
            }
            _ => false,
        }
    };
    match code.char_indices().take(LABEL_LENGTH).find(is_label) {
        Some((at, c)) => (code[..at].trim_matches(blank), at + c.len_utf8()..code.len()),
        None => (comment.trim_matches(blank), 0..code.len()),
    }
}
