//! A log as a solve.

use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::{Cancelled, Job, Puzzle, State, TextError, Twist};

use super::grips::Grips;
use super::legacy::{self, Positions};
use super::scanner::{Item, Scanner};
use super::symbol::{Shape, Symbol};
use super::{MACRO_CLOSE, MACRO_OPEN, MAGIC, MARK_BOOKMARK, SCRAMBLE_END, SET_UP, SET_UP_BOOKMARK, view};
use crate::files::{ReaderError, build, report};
use crate::{Author, History, Save, Step};

/// Whether a text starts as a log does, or as a list of old moves that has lost its first line.
pub(crate) fn is_log(text: &str) -> bool {
    Scanner::new(text).line().next() == Some(MAGIC) || legacy::is_bare_history(Scanner::new(text))
}

pub(crate) fn read_log(text: &str, job: &Job) -> Result<Save, ReaderError> {
    let mut scanner = Scanner::new(text);
    let version = version(&mut scanner)?;
    scanner.number::<i64>("the state of the scramble")?;
    scanner.number::<i64>("the count of twists")?;

    scanner.peek();
    let start = scanner.at;
    let shape = if version == 3 { scanner.field("the puzzle", Shape::parse)? } else { Shape::Hypercube };
    let length = if version == 1 {
        legacy::length(scanner)?
    } else {
        scanner.field("the length", Symbol::parse_length)?
    };
    let lacking = |message| scanner.mistake(start..scanner.at, message);
    let source = Symbol { shape, length }.source().map_err(lacking)?;
    let puzzle = Arc::new(build(&source, job, lacking)?);
    let grips = Grips::new(shape, &puzzle);

    let (mut view, mut colors) = (None, None);
    let items = if version == 3 {
        view = view::camera(&view_rows(&mut scanner)?, shape, &puzzle);
        scanner.items(&grips, Scanner::plain_move, job)?
    } else {
        if legacy::has_colors(scanner) {
            colors = Some(legacy::colors(&mut scanner, &puzzle, length)?);
        }
        let positions = Positions::new(&grips);
        scanner.items(&grips, |scanner| positions.read_move(scanner), job)?
    };
    Ok(Save { view, ..Save::new(source, history(puzzle, &items, colors, job)?) })
}

/// Reads the first two fields, and sees that the first line has as many as that version needs.
fn version(scanner: &mut Scanner) -> Result<u8, TextError> {
    let mut after_line = *scanner;
    let fields = after_line.line().count();
    scanner.field("its first line", |word| match word {
        MAGIC => Ok(()),
        _ => Err(format!(
            "these moves have no first line to say which puzzle they are for; \
             put `{MAGIC} 2 0 0 N` above them, with the hypercube's length for N"
        )),
    })?;
    let (version, needed) = scanner.field("its version", |word| match word {
        "1" => Ok((1, 4)),
        "2" => Ok((2, 5)),
        "3" => Ok((3, 6)),
        _ => Err("Hypertwist reads versions 1 to 3 of MagicCube4D's log, and this is another".to_owned()),
    })?;
    if fields != needed && after_line.peek().is_some() {
        let message = format!("the first line has {fields} fields, and version {version} needs {needed}");
        return Err(scanner.mistake(scanner.at..scanner.at, message));
    }
    Ok(version)
}

/// Reads up to the `*` that the moves follow.
fn view_rows(scanner: &mut Scanner) -> Result<[[f64; 4]; 4], TextError> {
    let mut rows = [[0.0; 4]; 4];
    for number in rows.as_flattened_mut() {
        *number = scanner.number("a number of the view")?;
    }
    let after_view = scanner.at;
    scanner.take_while(|c| c != '*');
    match scanner.eat('*') {
        true => Ok(rows),
        false if scanner.text_from(after_view).trim().is_empty() => Err(scanner.cut_short("its moves")),
        false => {
            Err(scanner.mistake(after_view..after_view, "a `*` must stand between the view and the moves"))
        }
    }
}

/// `colors`, if the log has them, are where the history must end.
fn history(
    puzzle: Arc<Puzzle>,
    items: &[Item],
    colors: Option<State>,
    job: &Job,
) -> Result<History, Cancelled> {
    let scramble_end = items.iter().position(|&item| item == Item::Mark(SCRAMBLE_END));
    let (scramble, solve) = scramble_end.map_or((&[][..], items), |end| (&items[..end], &items[end + 1..]));
    let unexplained = colors.filter(|colors| *colors != puzzle.after(&puzzle.solved(), Item::twists(items)));
    let opening = match unexplained {
        Some(end) => {
            Some(Step::Start(puzzle.after(&end, Item::twists(solve).rev().map(|t| puzzle.inverse(t)))))
        }
        None => scramble_end.map(|_| Step::Scramble(Item::twists(scramble).collect::<Vec<_>>().into())),
    };

    let mut history = History::new(puzzle);
    if let Some(step) = opening {
        history.push(step, Duration::ZERO);
    }
    let mut at = 0;
    while let Some(&item) = solve.get(at) {
        report(job, "Making the twists", at, solve.len())?;
        at += 1;
        match item {
            Item::Twist(twist) => _ = history.push(Step::Twist(twist, Author::Player), Duration::ZERO),
            Item::Mark(MACRO_OPEN) => {
                let twists = group(&solve[at..]);
                history.push_group("", &twists, Duration::ZERO);
                at += twists.len();
            }
            Item::Mark(MACRO_CLOSE) => {}
            Item::Mark(SET_UP) => history.add_bookmark(SET_UP_BOOKMARK),
            Item::Mark(other) => history.add_bookmark(&format!("{MARK_BOOKMARK}{other}")),
        }
    }
    Ok(history)
}

/// The twists before the next mark, if that closes a macro. Real logs have brackets that are never closed.
fn group(items: &[Item]) -> Vec<Twist> {
    match items.iter().position(|item| matches!(item, Item::Mark(_))) {
        Some(end) if items[end] == Item::Mark(MACRO_CLOSE) => Item::twists(&items[..end]).collect(),
        _ => Vec::new(),
    }
}
