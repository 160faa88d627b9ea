//! The mistakes that would explain an impossible cube.
//!
//! Each small mistake is undone in turn, and kept if the cube is then solvable. One mixed cube is as likely as
//! another, so they rank by how often people make each. Those odds are estimates, not measurements.

use hypertwist_puzzle::StickerPosition;

use crate::FaceletInput;
use crate::layout::{BLANK, Layout, Scheme, opposite};
use crate::words::FACES;

mod mend;

const MOST_FIXES: usize = 8;

// The share of all mistakes that each kind has, to be divided among its cases.
const WRONG_STICKER: f64 = 0.5;
const TURNED_FACE: f64 = 0.2;
const EXCHANGED_NEIGHBOURS: f64 = 0.1;
const TWO_TURNED_FACES: f64 = 0.05;
const EXCHANGED_FACES: f64 = 0.04;
const EXCHANGED_ON_A_FACE: f64 = 0.02;
const EXCHANGED_ANYWHERE: f64 = 0.01;
/// For each fault of the real cube.
const MISASSEMBLED: f64 = 0.03;

/// How much likelier it is to confuse red with orange, or white with yellow, than two other paints.
const LOOKALIKE: f64 = 8.0;

/// One change that makes the cube solvable; see [`FaceletInput::apply`].
#[derive(Clone, Debug)]
pub struct Fix {
    /// What went wrong.
    pub mistake: Mistake,
    /// The same for the player.
    pub sentence: String,
    /// The stickers that change.
    pub slots: Vec<StickerPosition>,
    pub(crate) paints: Vec<u8>,
}

/// The kinds of [`Fix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// One sticker has the wrong paint.
    WrongSticker,
    /// Two stickers have each other's paint.
    ExchangedStickers,
    /// One face was entered turned.
    TurnedFace,
    /// Two faces were.
    TwoTurnedFaces,
    /// Two faces were entered in each other's place.
    ExchangedFaces,
    /// The entry is right, and the real cube must be mended by hand as the sentence says.
    RealCube,
}

struct Search<'a> {
    entry: &'a FaceletInput,
    layout: &'a Layout,
    found: Vec<(f64, Fix)>,
}

/// `whole` is the scheme under which every piece is there, if there is one.
pub(crate) fn find(entry: &FaceletInput, whole: Option<&Scheme>) -> Vec<Fix> {
    let layout = &*entry.layout;
    let mut search = Search { entry, layout, found: Vec::new() };
    if entry.counts() == [layout.area(); 6] {
        search.exchanged_stickers();
        search.misplaced_faces();
    } else {
        search.wrong_stickers();
    }
    if let Some((faults, sentence, paints)) =
        whole.and_then(|scheme| mend::by_hand(layout, &entry.filled, scheme))
    {
        search.consider(&paints, Mistake::RealCube, || (MISASSEMBLED.powi(faults), sentence));
    }
    // Among equals, a partly solved cube tells which it was.
    let mut found: Vec<_> =
        search.found.into_iter().map(|(odds, fix)| (odds, neatness(layout, &fix.paints), fix)).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let mut fixes: Vec<Fix> = Vec::new();
    for (_, _, fix) in found {
        if fixes.len() < MOST_FIXES && fixes.iter().all(|kept| kept.paints != fix.paints) {
            fixes.push(fix);
        }
    }
    fixes
}

impl Search<'_> {
    /// `describe` gives the odds and the sentence.
    fn consider(&mut self, paints: &[u8], mistake: Mistake, describe: impl FnOnce() -> (f64, String)) {
        if self.layout.legal_scheme(paints).is_some() {
            let changed = (0..paints.len()).filter(|&slot| paints[slot] != self.entry.filled[slot]);
            let (slots, (odds, sentence)) = (changed.map(StickerPosition::new).collect(), describe());
            self.found.push((odds, Fix { mistake, sentence, slots, paints: paints.to_vec() }));
        }
    }

    fn wrong_stickers(&mut self) {
        let Self { entry, layout, .. } = *self;
        let with_count = |count| entry.counts().iter().position(|&n| n == count).map(|paint| paint as u8);
        let (Some(wrong), Some(right)) = (with_count(layout.area() + 1), with_count(layout.area() - 1))
        else {
            return;
        };
        let mut paints = entry.filled.clone();
        for slot in (0..paints.len()).filter(|&slot| entry.painted[slot] == wrong) {
            paints[slot] = right;
            self.consider(&paints, Mistake::WrongSticker, || {
                let (spot, names) = (layout.sticker_words(slot), &entry.names);
                let sentence =
                    format!("The {} sticker {spot} is probably {}.", names.of(wrong), names.of(right));
                (WRONG_STICKER * likeness(wrong, right) / (30 * layout.area()) as f64, sentence)
            });
            paints[slot] = wrong;
        }
    }

    fn exchanged_stickers(&mut self) {
        let Self { entry, layout, .. } = *self;
        let mut paints = entry.filled.clone();
        let painted = |slots: std::ops::Range<usize>| slots.filter(|&slot| entry.painted[slot] != BLANK);
        for second in painted(0..paints.len()) {
            for first in painted(0..second).filter(|&first| entry.filled[first] != entry.filled[second]) {
                paints.swap(first, second);
                self.consider(&paints, Mistake::ExchangedStickers, || {
                    let [one, other] = [first, second].map(|slot| {
                        format!(
                            "{} sticker {}",
                            entry.names.of(entry.filled[slot]),
                            layout.sticker_words(slot)
                        )
                    });
                    let sentence = format!("The {one} and the {other} are probably the other way round.");
                    (exchange_odds(layout, &paints, first, second), sentence)
                });
                paints.swap(first, second);
            }
        }
    }

    fn misplaced_faces(&mut self) {
        let Self { entry, layout, .. } = *self;
        let turned = |mut paints: Vec<u8>, face, quarters| {
            layout.turn_face(&mut paints, face, quarters);
            paints
        };
        // The top and the bottom are the ones that people lose their way to.
        let ease = |face: usize| if face.is_multiple_of(3) { 2.0 } else { 0.5 };
        let needs = |face: usize, quarters: usize| {
            let turn =
                ["a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise"][quarters - 1];
            format!("the {} face needs {turn}", FACES[face])
        };
        for (face, quarters) in (0..6).flat_map(|face| (1..4).map(move |quarters| (face, quarters))) {
            let once = turned(entry.filled.clone(), face, quarters);
            self.consider(&once, Mistake::TurnedFace, || {
                let sentence = format!("A face was probably entered turned: here {}.", needs(face, quarters));
                (TURNED_FACE * ease(face) / 18.0, sentence)
            });
            for (other, more) in (0..face).flat_map(|other| (1..4).map(move |more| (other, more))) {
                self.consider(&turned(once.clone(), other, more), Mistake::TwoTurnedFaces, || {
                    let (one, another) = (needs(other, more), needs(face, quarters));
                    let sentence =
                        format!("Two faces were probably entered turned: here {one}, and {another}.");
                    (TWO_TURNED_FACES * ease(face) * ease(other) / 135.0, sentence)
                });
            }
        }
        for (first, second) in (0..6).flat_map(|second| (0..second).map(move |first| (first, second))) {
            let mut exchanged = entry.filled.clone();
            layout.face_slots(first).zip(layout.face_slots(second)).for_each(|(a, b)| exchanged.swap(a, b));
            for turns in 0..16 {
                let paints = turned(turned(exchanged.clone(), first, turns / 4), second, turns % 4);
                self.consider(&paints, Mistake::ExchangedFaces, || {
                    let (odds, also) = if turns == 0 { (1.0, "") } else { (0.02, ", and turned") };
                    let cases = if second == opposite(first) { 4.0 } else { 48.0 };
                    let (one, other) = (FACES[first], FACES[second]);
                    let sentence = format!(
                        "The {one} and {other} faces were probably entered in each other's place{also}."
                    );
                    (EXCHANGED_FACES * odds / cases, sentence)
                });
            }
        }
    }
}

/// The paints are white, red, green, yellow, orange and blue.
fn likeness(one: u8, other: u8) -> f64 {
    match (one.min(other), one.max(other)) {
        (0, 3) | (1, 4) => LOOKALIKE,
        _ => 1.0,
    }
}

fn exchange_odds(layout: &Layout, paints: &[u8], first: usize, second: usize) -> f64 {
    let ((face, row, column), (other_face, other_row, other_column)) =
        (layout.locate(first), layout.locate(second));
    let (count, area) = (paints.len() as f64, layout.area() as f64);
    let misread = EXCHANGED_ANYWHERE * likeness(paints[first], paints[second]) / (count * count / 2.0);
    let misplaced = match (face == other_face, row.abs_diff(other_row) + column.abs_diff(other_column)) {
        (true, 1) => EXCHANGED_NEIGHBOURS / (2.0 * count),
        (true, _) => EXCHANGED_ON_A_FACE / (count * area / 2.0),
        (false, _) => 0.0,
    };
    misread + misplaced
}

/// How many pairs of neighbours on a face have the same paint.
fn neatness(layout: &Layout, paints: &[u8]) -> usize {
    let matches = |slot: usize| {
        let (_, row, column) = layout.locate(slot);
        usize::from(column > 0 && paints[slot - 1] == paints[slot])
            + usize::from(row > 0 && paints[slot - layout.size] == paints[slot])
    };
    (0..paints.len()).map(matches).sum()
}
