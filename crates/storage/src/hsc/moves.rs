//! Puzzles and moves as Hyperspeedcube names them.

use std::ops::Range;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text::shorten;
use hypertwist_puzzle::{Layers, Puzzle, Twist};

/// The cells in the order of version 1's numbers, each beside its opposite.
const CELLS: [char; 8] = ['R', 'L', 'U', 'D', 'F', 'B', 'O', 'I'];
const CUBE_DIRECTIONS: [&str; 4] = ["", "'", "2", "2'"];
/// What follows the letter of the inner cell.
const HYPERCUBE_DIRECTIONS: [&str; 32] = [
    "R", "L", "U", "D", "F", "B", "R2", "L2", "U2", "D2", "F2", "B2", "UF", "DB", "UR", "DL", "FR", "BL",
    "DF", "UB", "UL", "DR", "BR", "FL", "UFR", "DBL", "UFL", "DBR", "DFR", "UBL", "UBR", "DFL",
];

/// A cube or a hypercube.
pub(super) fn source(dimension: usize, layers: &str) -> Result<PuzzleSource, String> {
    let layers: u32 =
        layers.parse().map_err(|_| format!("`{}` is not a number of layers", shorten(layers)))?;
    PuzzleSource::find(&format!("{layers}^{dimension}"), &[]).map_err(|error| error.to_string())
}

/// Where each move of a text lies. A group in round brackets counts as one.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c: char| !c.is_whitespace())?;
        let mut depth = 0;
        let is_end = |c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth <= 0 && c.is_whitespace()
        };
        at = text[start..].find(is_end).map_or(text.len(), |length| start + length);
        Some(start..at)
    })
}

/// A move or a group without the layers that the puzzle lacks, which Hyperspeedcube logs and does not turn.
/// Nothing if it names no such layer.
pub(super) fn clipped(text: &str, puzzle: &Puzzle) -> Option<String> {
    let is_between_moves = |c: char| c.is_whitespace() || c == '(' || c == ')';
    let (mut clipped, mut is_count) = (String::new(), false);
    for part in text.split_inclusive(is_between_moves) {
        let (word, after) = part.split_at(part.trim_end_matches(is_between_moves).len());
        clipped += clipped_move(word, puzzle).filter(|_| !is_count).as_deref().unwrap_or(word);
        clipped += after;
        is_count = after == ")";
    }
    (clipped != text).then_some(clipped)
}

/// Empty if none of its layers is left. Nothing if it is no move with layer numbers, or needs no change.
fn clipped_move(word: &str, puzzle: &Puzzle) -> Option<String> {
    let (prefix, name) = word.split_at(word.find(char::is_alphabetic)?);
    let [twist] = puzzle.parse_moves(name).ok()?[..] else { return None };
    let count = puzzle.axis_of(twist).layer_count();
    let set = prefix.strip_prefix('{').and_then(|set| set.strip_suffix('}'));
    let is_depth = set.is_none() && twist.layers != Layers::OUTER;
    let span = |span: &str| match span.split_once('-').or_else(|| span.split_once("..")) {
        Some((first, last)) => first.parse::<usize>().ok().zip(last.parse::<usize>().ok()),
        None => span.parse().ok().map(|layer| (if is_depth { 1 } else { layer }, layer)),
    };
    let spans: Vec<_> = set.unwrap_or(prefix).split_terminator(',').map(span).collect::<Option<_>>()?;
    if set != Some("") && spans.iter().all(|&(first, last)| first.max(last) <= count) {
        return None;
    }
    let kept = spans.iter().filter(|(first, last)| *first.min(last) <= count);
    let kept: Vec<_> =
        kept.map(|&(first, last)| format!("{}-{}", first.min(count), last.min(count))).collect();
    Some(if kept.is_empty() { String::new() } else { format!("{{{}}}{name}", kept.join(",")) })
}

/// A move of version 1 as we spell it. On a cube `r` is the second layer alone, and `M` all the inner ones.
pub(super) fn respelt(word: &str, puzzle: &Puzzle) -> String {
    match word.chars().next().filter(|_| puzzle.dimension() == 3) {
        Some('r' | 'l' | 'u' | 'd' | 'f' | 'b') => format!("2{}", word.to_uppercase()),
        Some('M' | 'E' | 'S') => word.to_lowercase(),
        _ => word.to_owned(),
    }
}

/// A twist of a scramble of version 1: `cell,direction,mask`.
pub(super) fn numbered(word: &str, puzzle: &Puzzle) -> Result<Twist, String> {
    let numbers: Option<Vec<usize>> = word.split(',').map(|number| number.parse().ok()).collect();
    let Some(&[cell, direction, mask]) = numbers.as_deref() else {
        return Err(format!("`{}` is not a twist of a scramble, such as `0,0,1`", shorten(word)));
    };
    let twist = || {
        let name = name(cell, direction, puzzle.dimension())?;
        let twist = *puzzle.parse_moves(&name).ok()?.first()?;
        let layers = 1..=Layers::outer(puzzle.axis_of(twist).layer_count()).bits();
        layers.contains(&(mask as u64)).then_some(Twist { layers: Layers::from_bits(mask as u64), ..twist })
    };
    twist().ok_or_else(|| format!("the {} has no twist `{}`", puzzle.name(), shorten(word)))
}

fn name(cell: usize, direction: usize, dimension: usize) -> Option<String> {
    let own = *CELLS[..2 * dimension].get(cell)?;
    if dimension == 3 {
        return Some(format!("{own}{}", CUBE_DIRECTIONS.get(direction)?));
    }
    let seen_from_cell = |letter: char| match CELLS.iter().position(|&other| other == letter) {
        Some(index) if own == 'O' => CELLS[index ^ 1],
        Some(index) if index == cell => 'O',
        Some(index) if index == cell ^ 1 => 'I',
        _ => letter,
    };
    Some([own].into_iter().chain(HYPERCUBE_DIRECTIONS.get(direction)?.chars().map(seen_from_cell)).collect())
}
