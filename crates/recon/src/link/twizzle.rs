//! Reads Twizzle's moves, some of which we lack or mean otherwise by.

use std::f64::consts::TAU;

use glam::{DMat4, DVec4};
use hypertwist_puzzle::{Axis, Layers, Puzzle, Twist, limits};
use rustc_hash::FxHashMap;

/// The same moves in our notation. A move that we read alike, or that Twizzle lacks, stays as it is.
pub(super) fn in_our_notation(puzzle: &Puzzle, text: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_'+-".contains(c);
    let (mut ours, mut known) = (String::new(), FxHashMap::default());
    for line in text.split_inclusive('\n') {
        let (moves, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        for piece in moves.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            ours += known
                .entry(word)
                .or_insert_with(|| respelled(puzzle, word).unwrap_or_else(|| word.to_owned()));
            ours += &piece[word.len()..];
        }
        ours += comment;
    }
    ours
}

fn respelled(puzzle: &Puzzle, word: &str) -> Option<String> {
    let theirs = twists(puzzle, word)?;
    let reads_alike = match (&theirs[..], puzzle.parse_moves(word).as_deref()) {
        (&[theirs], Ok(&[ours])) => puzzle.spellings(theirs).any(|same| same == ours),
        _ => false,
    };
    (!reads_alike).then(|| puzzle.print_moves(&theirs))
}

/// A word is layers, a name and an amount, as in `2-3r2'`.
fn twists(puzzle: &Puzzle, word: &str) -> Option<Vec<Twist>> {
    let (prefix, rest) = word.split_at(word.find(|c: char| c.is_ascii_alphabetic())?);
    let (name, ending) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(rest.len()));
    let (count, sense) = ending.strip_suffix('\'').map_or((ending, 1), |count| (count, -1));
    let is_count = |count: &i16| (0..=limits::AMOUNT).contains(count) && !ending.starts_with(['+', '-']);
    let amount = sense * if count.is_empty() { 1 } else { count.parse().ok().filter(is_count)? };

    if (prefix, name, count, puzzle.faces().len()) == ("", "x", "2", 12) {
        return Some(rotation(puzzle, DVec4::X, 1));
    }
    if let Some(name) = name.strip_suffix('v').filter(|_| prefix.is_empty()) {
        let direction = direction(puzzle, name)?;
        let whole = |(axis, sense): (&Axis, i16)| {
            vec![Twist {
                grip: axis.grips[0],
                layers: Layers::outer(axis.layer_count()),
                amount: amount * sense,
            }]
        };
        return Some(
            axis_along(puzzle, direction).map_or_else(|| rotation(puzzle, direction, amount), whole),
        );
    }

    let bare = name.strip_suffix('w').unwrap_or(name);
    let (axis, sense) = axis_along(puzzle, direction(puzzle, &bare.to_uppercase())?)?;
    // Small letters are wide turns, except at the Pyraminx's corners, where the capitals are.
    let is_small = bare != bare.to_uppercase();
    let is_wide = bare != name || is_small != (puzzle.id() == "pyraminx" && sense > 0);
    let (first, last): (usize, usize) = match prefix.split_once('-') {
        Some((first, last)) => (first.parse().ok()?, last.parse().ok()?),
        None if prefix.is_empty() => (1, 1 + usize::from(is_wide)),
        None => prefix.parse().ok().map(|depth| (if is_wide { 1 } else { depth }, depth))?,
    };
    (1 <= first && first <= last && last <= axis.layer_count()).then_some(())?;
    let layers = Layers::span(first - 1..=last - 1);
    let layers = if sense > 0 { layers } else { layers.reversed(axis.layer_count()) };
    Some(vec![Twist { grip: axis.grips[0], layers, amount: amount * sense }])
}

/// Where a name points: along one of our axes, or at the face, edge or corner where some faces meet.
fn direction(puzzle: &Puzzle, name: &str) -> Option<DVec4> {
    if let Some(axis) = puzzle.axes().iter().find(|axis| axis.name == name && !axis.cuts.is_empty()) {
        return Some(axis.direction);
    }
    // A tetrahedron's side faces are BL and BR there.
    let name = if puzzle.faces().len() == 4 && matches!(name, "BL" | "BR") { &name[1..] } else { name };
    let (mut rest, mut planes) = (name, Vec::new());
    while !rest.is_empty() {
        let face = puzzle
            .faces()
            .iter()
            .filter(|face| rest.starts_with(&face.name))
            .max_by_key(|face| face.name.len())?;
        rest = rest[face.name.len()..].trim_start_matches('_');
        planes.push(face.plane);
    }
    let is_on_all = |corner: &DVec4| planes.iter().all(|plane| plane.height(*corner).abs() < CLOSE);
    puzzle.solid().points().filter(is_on_all).sum::<DVec4>().try_normalize().filter(|_| !planes.is_empty())
}

const CLOSE: f64 = 1e-6;

/// The axis with cuts that points this way (1), or else the other way (-1).
fn axis_along(puzzle: &Puzzle, direction: DVec4) -> Option<(&Axis, i16)> {
    [1, -1].into_iter().find_map(|sense| {
        let points = |axis: &&Axis| axis.direction.abs_diff_eq(direction * f64::from(sense), CLOSE);
        Some((puzzle.axes().iter().filter(|axis| !axis.cuts.is_empty()).find(points)?, sense))
    })
}

/// Our rotations that add up to some steps about a direction that has no axis.
fn rotation(puzzle: &Puzzle, direction: DVec4, steps: i16) -> Vec<Twist> {
    let keeps = |symmetry: &&DMat4| (**symmetry * direction).abs_diff_eq(direction, CLOSE);
    let angle = -TAU * f64::from(steps) / puzzle.symmetries().iter().filter(keeps).count() as f64;
    puzzle.nearest_reorientation(&DMat4::from_axis_angle(direction.truncate(), angle)).1.to_vec()
}
