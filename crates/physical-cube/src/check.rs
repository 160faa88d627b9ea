//! Whether an input is a cube that can be solved, and if not, why.

use hypertwist_puzzle::StickerPosition;
use hypertwist_solve::list_in_words;

use crate::layout::{BLANK, PieceMatch, Scheme};
use crate::pieces::{Assembly, counts, duplicates};
use crate::{Cube, FaceletInput, Fix, fixes};

/// Why an input cannot be solved.
#[derive(Clone, Debug)]
pub struct InvalidCube {
    /// The kind of fault.
    pub kind: InvalidKind,
    /// What is wrong, for a newcomer.
    pub sentence: String,
    /// The stickers to mark. None for [`InvalidKind::Assembly`], which any piece may have caused.
    pub slots: Vec<StickerPosition>,
    /// Changes that each make the cube solvable, likeliest first. There may be none.
    pub fixes: Vec<Fix>,
}

/// The kinds of [`InvalidCube`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidKind {
    /// Some stickers are blank.
    Incomplete,
    /// Some pieces do not exist, or are there too often.
    Pieces,
    /// Every piece is there, but one is twisted or flipped, or two are swapped.
    Assembly,
}

/// Some stickers that cannot all be right.
struct BadStickers {
    slots: Vec<usize>,
    sentence: String,
}

impl FaceletInput {
    /// The cube, if it can be solved. Finding the fixes takes some milliseconds: call this after a change.
    pub fn check(&self) -> Result<Cube, InvalidCube> {
        let (layout, colors) = (&*self.layout, &self.filled[..]);
        if !self.is_complete() {
            let slots: Vec<StickerPosition> =
                (0..colors.len()).filter(|&slot| colors[slot] == BLANK).map(StickerPosition::new).collect();
            let sentence = match slots[..] {
                [slot] => format!("The sticker {} has no colour yet.", layout.sticker_words(slot.index())),
                _ => format!("{} stickers have no colour yet.", slots.len()),
            };
            return Err(InvalidCube { kind: InvalidKind::Incomplete, sentence, slots, fixes: Vec::new() });
        }
        if let Some(scheme) = layout.legal_scheme(colors) {
            return Ok(Cube::new(self, &scheme));
        }
        let best = layout.scheme_faults(colors).into_iter().min_by_key(|&(faults, _)| faults);
        let (_, scheme) = best.expect("there are schemes");
        let bad_stickers = self.bad_stickers(&scheme);
        let assembly = layout.assembly(colors, &scheme).filter(|_| bad_stickers.is_empty());
        let (kind, sentence) = match assembly {
            Some(assembly) => (InvalidKind::Assembly, assembly_sentence(assembly)),
            None => (InvalidKind::Pieces, self.pieces_sentence(&bad_stickers)),
        };
        let mut slots: Vec<StickerPosition> =
            bad_stickers.into_iter().flat_map(|one| one.slots).map(StickerPosition::new).collect();
        slots.sort_unstable();
        Err(InvalidCube { kind, sentence, slots, fixes: fixes::find(self, assembly.map(|_| &scheme)) })
    }

    fn bad_stickers(&self, scheme: &Scheme) -> Vec<BadStickers> {
        let (layout, colors, names) = (&*self.layout, &self.filled[..], &self.names);
        let mut bad_stickers = Vec::new();
        for slot in layout.stray_fixed_centres(colors, scheme) {
            let (name, spot) = (names.of(colors[slot]), layout.sticker_words(slot));
            let sentence = format!("The {name} sticker {spot} does not fit the other pieces.");
            bad_stickers.push(BadStickers { slots: vec![slot], sentence });
        }
        for orbit in &layout.orbits {
            let matches: Vec<PieceMatch> = orbit.read(colors, scheme).collect();
            for (place, slots) in orbit.places.iter().enumerate() {
                let same: Vec<usize> = duplicates(&matches, place).collect();
                let (shown, kind) = (names.at(colors, slots), layout.kind_words(slots));
                if matches[place] == PieceMatch::Nothing {
                    let order = if slots.len() == 3 { " in that order" } else { "" };
                    let spot = layout.place_words(slots);
                    let sentence = format!("The {spot} shows {shown}, and no real {kind} has those{order}.");
                    bad_stickers.push(BadStickers { slots: slots.clone(), sentence });
                } else if same.len() > 1 && same[0] == place {
                    let slots = same.iter().flat_map(|&duplicate| orbit.places[duplicate].clone()).collect();
                    let sentence = format!("The same {shown} {kind} is in {} places.", same.len());
                    bad_stickers.push(BadStickers { slots, sentence });
                }
            }
        }
        for orbit in &layout.centres {
            let counts = counts(orbit.iter().map(|&slot| colors[slot]));
            for (color, count) in (0..).zip(counts).filter(|&(_, count)| count > 4) {
                let slots = orbit.iter().copied().filter(|&slot| colors[slot] == color).collect();
                let name = names.of(color);
                let sentence =
                    format!("{count} centre pieces of one kind are {name}, and a cube has only 4.");
                bad_stickers.push(BadStickers { slots, sentence });
            }
        }
        bad_stickers
    }

    fn pieces_sentence(&self, bad_stickers: &[BadStickers]) -> String {
        let area = self.layout.area();
        let miscounts = (0..).zip(self.counts()).filter(|&(_, count)| count != area);
        let miscounts = list_in_words(miscounts.map(|(color, n)| format!("{n} {}", self.names.of(color))));
        let mut sentences = Vec::new();
        if !miscounts.is_empty() {
            sentences.push(format!("Each colour needs {area} stickers, but there are {miscounts}."));
        }
        sentences.extend(bad_stickers.first().map(|group| group.sentence.clone()));
        if bad_stickers.len() > 1 {
            sentences.push("The other marked pieces do not fit either.".into());
        }
        sentences.join(" ")
    }
}

fn assembly_sentence(Assembly { twisted, flipped, swapped }: Assembly) -> String {
    let faults = [
        (twisted, "a corner is twisted"),
        (flipped, "an edge is flipped"),
        (swapped, "two pieces are swapped"),
    ];
    let faults = list_in_words(faults.into_iter().filter(|&(found, _)| found).map(|(_, words)| words));
    format!(
        "All the pieces are there, but {faults}, which no turning can mend. \
         Either some stickers were entered wrongly, or the cube itself needs mending."
    )
}
