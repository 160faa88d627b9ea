//! Whether an entry is a cube that can be solved, and if not, why.

use hypertwist_puzzle::StickerPosition;
use hypertwist_solve::list_in_words;

use crate::layout::{BLANK, Scheme, Seen};
use crate::reading::{Assembly, counts, twins};
use crate::{Cube, FaceletInput, Fix, fixes};

/// Why an entry cannot be solved.
#[derive(Clone, Debug)]
pub struct InvalidCube {
    /// The kind of trouble.
    pub fault: InvalidKind,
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
struct Complaint {
    slots: Vec<usize>,
    sentence: String,
}

impl FaceletInput {
    /// The cube, if it can be solved. Finding the fixes takes some milliseconds: call this after a change.
    pub fn check(&self) -> Result<Cube, InvalidCube> {
        let (layout, paints) = (&*self.layout, &self.filled[..]);
        if !self.is_complete() {
            let slots: Vec<StickerPosition> =
                (0..paints.len()).filter(|&slot| paints[slot] == BLANK).map(StickerPosition::new).collect();
            let sentence = match slots[..] {
                [slot] => format!("The sticker {} has no colour yet.", layout.sticker_words(slot.index())),
                _ => format!("{} stickers have no colour yet.", slots.len()),
            };
            return Err(InvalidCube { fault: InvalidKind::Incomplete, sentence, slots, fixes: Vec::new() });
        }
        if let Some(scheme) = layout.legal_scheme(paints) {
            return Ok(Cube::new(self, &scheme));
        }
        let best = layout.scheme_faults(paints).into_iter().min_by_key(|&(faults, _)| faults);
        let (_, scheme) = best.expect("there are schemes");
        let complaints = self.complaints(&scheme);
        let assembly = layout.assembly(paints, &scheme).filter(|_| complaints.is_empty());
        let (fault, sentence) = match assembly {
            Some(assembly) => (InvalidKind::Assembly, assembly_sentence(assembly)),
            None => (InvalidKind::Pieces, self.pieces_sentence(&complaints)),
        };
        let mut slots: Vec<StickerPosition> =
            complaints.into_iter().flat_map(|one| one.slots).map(StickerPosition::new).collect();
        slots.sort_unstable();
        Err(InvalidCube { fault, sentence, slots, fixes: fixes::find(self, assembly.map(|_| &scheme)) })
    }

    fn complaints(&self, scheme: &Scheme) -> Vec<Complaint> {
        let (layout, paints, names) = (&*self.layout, &self.filled[..], &self.names);
        let mut complaints = Vec::new();
        for slot in layout.stray_middles(paints, scheme) {
            let (name, spot) = (names.of(paints[slot]), layout.sticker_words(slot));
            let sentence = format!("The {name} sticker {spot} does not fit the other pieces.");
            complaints.push(Complaint { slots: vec![slot], sentence });
        }
        for orbit in &layout.orbits {
            let seen: Vec<Seen> = orbit.read(paints, scheme).collect();
            for (place, slots) in orbit.places.iter().enumerate() {
                let same: Vec<usize> = twins(&seen, place).collect();
                let (colors, kind) = (names.at(paints, slots), layout.kind_words(slots));
                if seen[place] == Seen::Nothing {
                    let order = if slots.len() == 3 { " in that order" } else { "" };
                    let spot = layout.place_words(slots);
                    let sentence = format!("The {spot} shows {colors}, and no real {kind} has those{order}.");
                    complaints.push(Complaint { slots: slots.clone(), sentence });
                } else if same.len() > 1 && same[0] == place {
                    let slots = same.iter().flat_map(|&twin| orbit.places[twin].clone()).collect();
                    let sentence = format!("The same {colors} {kind} is in {} places.", same.len());
                    complaints.push(Complaint { slots, sentence });
                }
            }
        }
        for orbit in &layout.centres {
            let counts = counts(orbit.iter().map(|&slot| paints[slot]));
            for (paint, count) in (0..).zip(counts).filter(|&(_, count)| count > 4) {
                let slots = orbit.iter().copied().filter(|&slot| paints[slot] == paint).collect();
                let name = names.of(paint);
                let sentence =
                    format!("{count} centre pieces of one kind are {name}, and a cube has only 4.");
                complaints.push(Complaint { slots, sentence });
            }
        }
        complaints
    }

    fn pieces_sentence(&self, complaints: &[Complaint]) -> String {
        let area = self.layout.area();
        let miscounts = (0..).zip(self.counts()).filter(|&(_, count)| count != area);
        let miscounts = list_in_words(miscounts.map(|(paint, n)| format!("{n} {}", self.names.of(paint))));
        let mut sentences = Vec::new();
        if !miscounts.is_empty() {
            sentences.push(format!("Each colour needs {area} stickers, but there are {miscounts}."));
        }
        sentences.extend(complaints.first().map(|complaint| complaint.sentence.clone()));
        if complaints.len() > 1 {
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
