//! A file of macros as ours.

use std::sync::Arc;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle, StickerPosition, TextError};

use super::MAGIC;
use super::grips::{Grips, NumberedGrip};
use super::scanner::{Item, Scanner};
use super::symbol::{Shape, Symbol};
use crate::files::{ImportedMacros, ReaderError, build};
use crate::macros::{Macro, References};

const REFERENCES: usize = 3;
/// On all the puzzles of one file, each of which is built and kept.
const MOST_STICKERS: usize = 100_000;

/// The first line of a log has more fields.
pub(crate) fn is_macros(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let fields: Vec<&str> = scanner.line().take(3).collect();
    match scanner.peek() {
        Some('@') => matches!(fields[..], [MAGIC, _]),
        Some(_) => false,
        None => fields == [MAGIC, "2"],
    }
}

/// Each macro goes to the puzzle that it was recorded on, and to `open` too if only their lengths differ.
pub(crate) fn read_macros(
    text: &str,
    open: Option<&PuzzleSource>,
    job: &Job,
) -> Result<Vec<ImportedMacros>, ReaderError> {
    let mut scanner = Scanner::new(text);
    scanner.field("its first line", |_| Ok(()))?;
    scanner.field("its version", |version| match version {
        "2" => Ok(()),
        _ => Err("Hypertwist reads version 2 of MagicCube4D's macros, and this is another".to_owned()),
    })?;

    let open = open.and_then(Symbol::of);
    let mut found: Vec<(Symbol, ImportedMacros)> = Vec::new();
    while scanner.peek().is_some() {
        let name = name(&mut scanner)?;
        let start = scanner.at;
        let shape = scanner.field("the macro's puzzle", Shape::parse)?;
        let recorded_on = Symbol { shape, length: scanner.field("its length", Symbol::parse_length)? };
        let body = scanner;
        let lacking = |message| body.mistake(start..body.at, message);
        let also = open.filter(|open| open.shape == shape && *open != recorded_on);
        for symbol in [recorded_on].into_iter().chain(also) {
            let index = found.iter().position(|(other, _)| *other == symbol).unwrap_or(found.len());
            if index == found.len() {
                let source = symbol.source().map_err(lacking)?;
                let puzzle = Arc::new(build(&source, job, lacking)?);
                found.push((symbol, ImportedMacros { source, puzzle, macros: Vec::new() }));
                if found.iter().map(|(_, one)| one.puzzle.stickers().len()).sum::<usize>() > MOST_STICKERS {
                    let message =
                        format!("this file's puzzles have more stickers than the limit of {MOST_STICKERS}");
                    return Err(lacking(message).into());
                }
            }
            let ImportedMacros { puzzle, macros, .. } = &mut found[index].1;
            let grips = Grips::new(shape, puzzle);
            scanner = body;
            let references = stickers(puzzle, &reference_grips(&mut scanner, &grips)?);
            let twists: Vec<_> = Item::twists(&scanner.items(&grips, Scanner::plain_move, job)?).collect();
            macros.extend(
                Some(Macro::new(puzzle, name, &references, &twists)).filter(|new| !new.twists.is_empty()),
            );
        }
    }
    Ok(found.into_iter().map(|(_, macros)| macros).filter(|of_one| !of_one.macros.is_empty()).collect())
}

/// Reads `@name@@`.
fn name<'a>(scanner: &mut Scanner<'a>) -> Result<&'a str, TextError> {
    scanner.expect('@', "the `@` that starts a macro")?;
    let name = scanner.take_while(|c| c != '@' && c != '\n');
    for _ in 0..2 {
        scanner.expect('@', "the `@@` after the macro's name")?;
    }
    Ok(name.trim())
}

/// Reads `@(g 4 1 7)`.
fn reference_grips(scanner: &mut Scanner, grips: &Grips) -> Result<Vec<NumberedGrip>, TextError> {
    const WHAT: &str = "the macro's three grips, as in `@(g 4 1 7)`,";
    scanner.expect('@', WHAT)?;
    scanner.expect('(', WHAT)?;
    if !scanner.eat('s') {
        scanner.expect('g', WHAT)?;
    }
    let mut numbered_grips = Vec::new();
    for _ in 0..REFERENCES {
        scanner.peek();
        let start = scanner.at;
        let number = scanner.take_while(|c| c.is_ascii_digit()).parse().map_err(|_| scanner.missing(WHAT))?;
        numbered_grips
            .push(*grips.numbered(number).map_err(|message| scanner.mistake(start..scanner.at, message))?);
    }
    scanner.expect(')', "the `)` after the macro's three grips")?;
    Ok(numbered_grips)
}

/// The stickers at some grips. Where several share a grip, as on the 2×2×2×2, one that tells the most.
fn stickers(puzzle: &Puzzle, numbered_grips: &[NumberedGrip]) -> Vec<StickerPosition> {
    let mut references = References::new(puzzle);
    for numbered in numbered_grips {
        let slots = puzzle.face(numbered.cell).slots.clone().map(StickerPosition::new);
        let distance = |slot: StickerPosition| puzzle.sticker(slot).centre.distance(numbered.centre);
        let least = slots.clone().map(distance).fold(f64::MAX, f64::min);
        slots.filter(|&slot| distance(slot) < least + 1e-6).find(|&slot| references.pick(puzzle, slot));
    }
    references.slots().to_vec()
}
