//! A solve as a log of version 3.

use std::collections::BTreeMap;
use std::fmt::Write;

use hypertwist_puzzle::camera::Camera;
use hypertwist_puzzle::{Job, Layers, Twist};

use super::grips::Grips;
use super::symbol::Symbol;
use super::{MACRO_CLOSE, MACRO_OPEN, MAGIC, MARK_BOOKMARK, SCRAMBLE_END, view};
use crate::{History, Save, Scramble, Step};

const ITEMS_IN_A_LINE: usize = 10;
/// The longest scramble that MagicCube4D calls partial.
const PARTIAL_SCRAMBLE: usize = 8;

/// The steps since the last scramble or reset that are not undone. The error says why a log cannot hold them.
pub(crate) fn log_text(save: &Save) -> Result<String, String> {
    let (history, puzzle) = (&save.history, save.history.puzzle());
    let symbol = symbol(save).ok_or_else(|| {
        format!(
            "MagicCube4D does not have the {}; it has our built-in hypercubes, simplexes, duoprisms, \
             dodecahedral prisms and 120-cells",
            puzzle.name()
        )
    })?;
    let start = history.attempt_start();
    let scramble =
        match start.checked_sub(1).and_then(|position| history.entry(position)).map(|entry| entry.step) {
            Some(Step::Scramble(scramble)) => Some(scramble),
            Some(Step::Start(state)) if *state != puzzle.solved() => {
                return Err(
                    "this solve starts from colours, and a log can start only from a scramble's twists"
                        .to_owned(),
                );
            }
            _ => None,
        };

    let grips = Grips::new(symbol.shape, puzzle);
    let mut list = MoveList { grips, length: symbol.length, text: String::new(), items: 0, counted: 0 };
    if let Some(scramble) = scramble {
        list.twists(&scramble.twists);
        list.mark(SCRAMBLE_END);
        list.counted = 0;
    }
    list.steps(history, start);

    let camera = save.view.unwrap_or_else(|| Camera::home(puzzle));
    let rows =
        view::rows(&camera, symbol.shape).map(|row| row.map(|number| format!("{number:.9}")).join(" "));
    let state = scramble_state(scramble, history);
    Ok(format!("{MAGIC} 3 {state} {} {symbol}\n{}\n*\n{}.\n", list.counted, rows.join("\n"), list.text))
}

/// A copy of a built-in file counts, as long as it turns in the same way.
fn symbol(save: &Save) -> Option<Symbol> {
    let symbol = Symbol::of(&save.source)?;
    let built_in = symbol.source().ok()?;
    let turns_alike =
        || built_in.build(&Job::default()).is_ok_and(|built| built.turns_like(save.history.puzzle()));
    (built_in.text() == save.source.text() || turns_alike()).then_some(symbol)
}

fn scramble_state(scramble: Option<&Scramble>, history: &History) -> u8 {
    // Twisting on after a solve is free play, which has no scramble.
    let progress = history.progress();
    match scramble {
        None => 0,
        Some(_) if progress.finished.is_some() || progress.scrambled_at.is_none() => 3,
        Some(scramble) if scramble.full || scramble.twists.len() > PARTIAL_SCRAMBLE => 2,
        Some(_) => 1,
    }
}

/// The moves and marks, laid out.
struct MoveList<'a> {
    grips: Grips<'a>,
    length: usize,
    text: String,
    items: usize,
    /// The moves that MagicCube4D counts as twists.
    counted: usize,
}

impl MoveList<'_> {
    fn steps(&mut self, history: &History, start: usize) {
        let mut marks = marks_that_were_read(history);
        let mut in_group = false;
        for position in start..=history.position() {
            marks.remove(&position).into_iter().flatten().for_each(|mark| self.mark(mark));
            let Some(entry) = history.entry(position).filter(|_| position < history.position()) else {
                break;
            };
            if entry.group.is_some() && !in_group {
                self.mark(MACRO_OPEN);
            }
            self.twists(entry.step.twists());
            in_group = entry.continues;
            if entry.group.is_some() && !in_group {
                self.mark(MACRO_CLOSE);
            }
        }
    }

    fn twists(&mut self, twists: &[Twist]) {
        let whole = Layers::outer(self.length).bits() as i64;
        for &twist in twists {
            for step in self.grips.moves(twist) {
                self.counted += usize::from(step.mask & whole != whole);
                self.item(step);
            }
        }
    }

    fn mark(&mut self, mark: char) {
        self.item(format_args!("m{mark}"));
    }

    fn item(&mut self, item: impl std::fmt::Display) {
        if self.items > 0 {
            self.text.push(if self.items.is_multiple_of(ITEMS_IN_A_LINE) { '\n' } else { ' ' });
        }
        self.items += 1;
        write!(self.text, "{item}").expect("a string takes any text");
    }
}

/// The bookmarks that came from marks which mean nothing to us, by their positions on the timeline.
fn marks_that_were_read(history: &History) -> BTreeMap<usize, Vec<char>> {
    let mut marks: BTreeMap<usize, Vec<char>> = BTreeMap::new();
    for bookmark in history.bookmarks() {
        let mark = bookmark.name.strip_prefix(MARK_BOOKMARK).and_then(|rest| rest.parse::<char>().ok());
        if let Some((position, mark)) =
            history.position_of(bookmark.node).zip(mark.filter(char::is_ascii_graphic))
        {
            marks.entry(position).or_default().push(mark);
        }
    }
    marks
}
