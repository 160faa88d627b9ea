//! The mistakes that would explain an impossible cube.
//!
//! Each small mistake is undone in turn, and kept if the cube is then solvable. One mixed cube is as likely as
//! another, so they rank by how often people make each. Those odds are estimates, not measurements.

use hypertwist_cube3::Face;
use hypertwist_puzzle::StickerPosition;

use crate::FaceletInput;
use crate::layout::{BLANK, Layout, Scheme};

mod reassemble;

const MOST_FIXES: usize = 8;

// The share of all mistakes that each kind has, to be divided among its cases.
const WRONG_STICKER: f64 = 0.5;
const TURNED_FACE: f64 = 0.2;
const EXCHANGED_NEIGHBOURS: f64 = 0.1;
const TWO_TURNED_FACES: f64 = 0.05;
const EXCHANGED_FACES: f64 = 0.04;
const EXCHANGED_ON_A_FACE: f64 = 0.02;
const EXCHANGED_ANYWHERE: f64 = 0.01;
/// The odds of each fault in the real cube's assembly.
const MISASSEMBLED: f64 = 0.03;

/// How much likelier it is to confuse red with orange, or white with yellow, than two other colours.
const LOOKALIKE: f64 = 8.0;

/// One change that makes the cube solvable; see [`FaceletInput::apply`].
#[derive(Clone, Debug)]
pub struct Fix {
    /// What went wrong.
    pub mistake: Mistake,
    /// What went wrong, in words for the player.
    pub sentence: String,
    /// The stickers that change.
    pub slots: Vec<StickerPosition>,
    pub(crate) colors: Vec<u8>,
}

/// The kinds of [`Fix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// One sticker has the wrong colour.
    WrongSticker,
    /// Two stickers have each other's colour.
    ExchangedStickers,
    /// One face was entered turned.
    TurnedFace,
    /// Two faces were entered turned.
    TwoTurnedFaces,
    /// Two faces were entered in each other's place.
    ExchangedFaces,
    /// The input is right, and the real cube must be reassembled by hand as the sentence says.
    RealCube,
}

struct Search<'a> {
    input: &'a FaceletInput,
    layout: &'a Layout,
    found: Vec<(f64, Fix)>,
}

/// `whole` is the scheme under which every piece is there, if there is one.
pub(crate) fn find(input: &FaceletInput, whole: Option<&Scheme>) -> Vec<Fix> {
    let layout = &*input.layout;
    let mut search = Search { input, layout, found: Vec::new() };
    if input.counts() == [layout.area(); 6] {
        search.exchanged_stickers();
        search.misplaced_faces();
    } else {
        search.wrong_stickers();
    }
    if let Some((faults, sentence, colors)) =
        whole.and_then(|scheme| reassemble::by_hand(layout, &input.filled, scheme))
    {
        search.consider(&colors, Mistake::RealCube, || (MISASSEMBLED.powi(faults), sentence));
    }
    // Of equally likely fixes, the one that leaves the cube looking most solved comes first.
    let mut found: Vec<_> = search
        .found
        .into_iter()
        .map(|(odds, fix)| (odds, matching_neighbours(layout, &fix.colors), fix))
        .collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let mut fixes: Vec<Fix> = Vec::new();
    for (_, _, fix) in found {
        if fixes.len() < MOST_FIXES && fixes.iter().all(|kept| kept.colors != fix.colors) {
            fixes.push(fix);
        }
    }
    fixes
}

impl Search<'_> {
    /// `describe` gives the odds and the sentence.
    fn consider(&mut self, colors: &[u8], mistake: Mistake, describe: impl FnOnce() -> (f64, String)) {
        if self.layout.legal_scheme(colors).is_some() {
            let changed = (0..colors.len()).filter(|&slot| colors[slot] != self.input.filled[slot]);
            let (slots, (odds, sentence)) = (changed.map(StickerPosition::new).collect(), describe());
            self.found.push((odds, Fix { mistake, sentence, slots, colors: colors.to_vec() }));
        }
    }

    fn wrong_stickers(&mut self) {
        let Self { input, layout, .. } = *self;
        let with_count = |count| input.counts().iter().position(|&n| n == count).map(|color| color as u8);
        let (Some(wrong), Some(right)) = (with_count(layout.area() + 1), with_count(layout.area() - 1))
        else {
            return;
        };
        let mut colors = input.filled.clone();
        for slot in (0..colors.len()).filter(|&slot| input.painted[slot] == wrong) {
            colors[slot] = right;
            self.consider(&colors, Mistake::WrongSticker, || {
                let (spot, names) = (layout.sticker_words(slot), &input.names);
                let sentence =
                    format!("The {} sticker {spot} is probably {}.", names.of(wrong), names.of(right));
                (WRONG_STICKER * likeness(wrong, right) / (30 * layout.area()) as f64, sentence)
            });
            colors[slot] = wrong;
        }
    }

    fn exchanged_stickers(&mut self) {
        let Self { input, layout, .. } = *self;
        let mut colors = input.filled.clone();
        let painted = |slots: std::ops::Range<usize>| slots.filter(|&slot| input.painted[slot] != BLANK);
        for second in painted(0..colors.len()) {
            for first in painted(0..second).filter(|&first| input.filled[first] != input.filled[second]) {
                colors.swap(first, second);
                self.consider(&colors, Mistake::ExchangedStickers, || {
                    let [one, other] = [first, second].map(|slot| {
                        format!(
                            "{} sticker {}",
                            input.names.of(input.filled[slot]),
                            layout.sticker_words(slot)
                        )
                    });
                    let sentence = format!("The {one} and the {other} are probably the other way round.");
                    (exchange_odds(layout, &colors, first, second), sentence)
                });
                colors.swap(first, second);
            }
        }
    }

    fn misplaced_faces(&mut self) {
        let Self { input, layout, .. } = *self;
        let turned = |mut colors: Vec<u8>, face, quarters| {
            layout.turn_face(&mut colors, face, quarters);
            colors
        };
        // People most often enter the top and the bottom turned.
        let ease = |face: Face| if face.axis() == Face::U.axis() { 2.0 } else { 0.5 };
        let needs = |face: Face, quarters: usize| {
            let turn =
                ["a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise"][quarters - 1];
            format!("the {} face needs {turn}", face.word())
        };
        let faces_before = |face: Face| Face::ALL.into_iter().take(face.index());
        for (face, quarters) in
            Face::ALL.into_iter().flat_map(|face| (1..4).map(move |quarters| (face, quarters)))
        {
            let once = turned(input.filled.clone(), face, quarters);
            self.consider(&once, Mistake::TurnedFace, || {
                let sentence = format!("A face was probably entered turned: here {}.", needs(face, quarters));
                (TURNED_FACE * ease(face) / 18.0, sentence)
            });
            for (other, more) in faces_before(face).flat_map(|other| (1..4).map(move |more| (other, more))) {
                self.consider(&turned(once.clone(), other, more), Mistake::TwoTurnedFaces, || {
                    let (one, another) = (needs(other, more), needs(face, quarters));
                    let sentence =
                        format!("Two faces were probably entered turned: here {one}, and {another}.");
                    (TWO_TURNED_FACES * ease(face) * ease(other) / 135.0, sentence)
                });
            }
        }
        for (first, second) in
            Face::ALL.into_iter().flat_map(|second| faces_before(second).map(move |first| (first, second)))
        {
            let mut exchanged = input.filled.clone();
            layout.face_slots(first).zip(layout.face_slots(second)).for_each(|(a, b)| exchanged.swap(a, b));
            for turns in 0..16 {
                let colors = turned(turned(exchanged.clone(), first, turns / 4), second, turns % 4);
                self.consider(&colors, Mistake::ExchangedFaces, || {
                    let (odds, also) = if turns == 0 { (1.0, "") } else { (0.02, ", and turned") };
                    let cases = if second == first.opposite() { 4.0 } else { 48.0 };
                    let (one, other) = (first.word(), second.word());
                    let sentence = format!(
                        "The {one} and {other} faces were probably entered in each other's place{also}."
                    );
                    (EXCHANGED_FACES * odds / cases, sentence)
                });
            }
        }
    }
}

/// How easily two colours are confused. They are numbered white, red, green, yellow, orange, blue.
fn likeness(one: u8, other: u8) -> f64 {
    match (one.min(other), one.max(other)) {
        (0, 3) | (1, 4) => LOOKALIKE,
        _ => 1.0,
    }
}

fn exchange_odds(layout: &Layout, colors: &[u8], first: usize, second: usize) -> f64 {
    let ((face, row, column), (other_face, other_row, other_column)) =
        (layout.locate(first), layout.locate(second));
    let (count, area) = (colors.len() as f64, layout.area() as f64);
    let misread = EXCHANGED_ANYWHERE * likeness(colors[first], colors[second]) / (count * count / 2.0);
    let misplaced = match (face == other_face, row.abs_diff(other_row) + column.abs_diff(other_column)) {
        (true, 1) => EXCHANGED_NEIGHBOURS / (2.0 * count),
        (true, _) => EXCHANGED_ON_A_FACE / (count * area / 2.0),
        (false, _) => 0.0,
    };
    misread + misplaced
}

/// How many pairs of neighbours on a face have the same colour.
fn matching_neighbours(layout: &Layout, colors: &[u8]) -> usize {
    let matches = |slot: usize| {
        let (_, row, column) = layout.locate(slot);
        usize::from(column > 0 && colors[slot - 1] == colors[slot])
            + usize::from(row > 0 && colors[slot - layout.size] == colors[slot])
    };
    (0..colors.len()).map(matches).sum()
}
