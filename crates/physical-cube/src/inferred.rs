//! The stickers that follow from those painted.
//!
//! Filling in all that logic allows would turn one wrong sticker into a different cube that passes the check.
//! So a sticker is filled only in ways that leave any one mistake showing. Wings and centres never are: with
//! no parity to betray it, a wrong one would simply trade places with the one filled in.

use crate::layout::{BLANK, Layout, Orbit, PieceMatch, Scheme};
use crate::pieces::{OrbitInvariants, colors_by_face, duplicates};

/// With more of the midges' stickers blank than this, the search is not worth making.
const MOST_BLANK_MIDGES: usize = 6;

/// `painted`, with the inferred stickers filled in.
pub(crate) fn fill(layout: &Layout, painted: &[u8]) -> Vec<u8> {
    let plausible = layout.scheme_faults(painted).into_iter().filter(|&(faults, _)| faults <= 1);
    let schemes: Vec<Scheme> = plausible.map(|(_, scheme)| scheme).collect();
    let agreed = schemes.iter().map(|scheme| fill_under(layout, painted, scheme)).reduce(|mut all, one| {
        all.iter_mut().zip(one).filter(|(all, one)| **all != *one).for_each(|(all, _)| *all = BLANK);
        all
    });
    let mut filled = agreed.unwrap_or_else(|| painted.to_vec());
    if let ([scheme], Some(midges)) = (&schemes[..], layout.midges())
        && let Some(corners) = layout.corners().invariants(&filled, scheme)
    {
        fill_midges(midges, &mut filled, scheme, corners.odd);
    }
    filled
}

/// Infers the fixed centres and each corner's third sticker. A misread corner shows up later as a duplicate.
fn fill_under(layout: &Layout, painted: &[u8], scheme: &Scheme) -> Vec<u8> {
    let (mut filled, colors) = (painted.to_vec(), colors_by_face(scheme));
    let mut offer = |slot: usize, face: usize| {
        if filled[slot] == BLANK {
            filled[slot] = colors[face];
        }
    };
    layout.fixed_centres.iter().enumerate().for_each(|(face, &slot)| offer(slot, face));
    let matches: Vec<PieceMatch> = layout.corners().read(painted, scheme).collect();
    for (place, slots) in layout.corners().places.iter().enumerate() {
        if let (PieceMatch::Piece(piece), 1) = (matches[place], duplicates(&matches, place).count()) {
            slots.iter().zip(piece.faces).for_each(|(&slot, face)| offer(slot, face.into()));
        }
    }
    filled
}

/// Fills the stickers on which all solvable cubes agree that differ from the painted midges in one at most.
fn fill_midges(midges: &Orbit, filled: &mut [u8], scheme: &Scheme, odd: bool) {
    let slots = midges.places.concat();
    let shown: Vec<u8> = slots.iter().map(|&slot| scheme[usize::from(filled[slot])]).collect();
    if !(1..=MOST_BLANK_MIDGES).contains(&shown.iter().filter(|&&face| face == BLANK).count()) {
        return;
    }
    let mut search = Completions { midges, shown: &shown, odd, faces: [0; 24], possible: [0; 24] };
    search.extend(0, OrbitInvariants::default(), 1);
    let colors = colors_by_face(scheme);
    for (slot, possible) in slots.into_iter().zip(search.possible) {
        if filled[slot] == BLANK && possible.is_power_of_two() {
            filled[slot] = colors[possible.trailing_zeros() as usize];
        }
    }
}

struct Completions<'a> {
    midges: &'a Orbit,
    shown: &'a [u8],
    odd: bool,
    faces: [u8; 24],
    /// For each sticker, as bits, the faces that it has in some completion.
    possible: [u8; 24],
}

impl Completions<'_> {
    fn extend(&mut self, sticker: usize, invariants: OrbitInvariants, mistakes_left: usize) {
        if sticker == self.faces.len() {
            if invariants.odd == self.odd && invariants.twist.is_multiple_of(2) {
                self.possible.iter_mut().zip(self.faces).for_each(|(set, face)| *set |= 1 << face);
            }
            return;
        }
        for &piece in &self.midges.placements {
            let pairs = self.shown[sticker..sticker + 2].iter().zip(piece.faces);
            let mistakes = pairs.filter(|&(&shown, face)| shown != BLANK && shown != face).count();
            if let (Some(left), Some(invariants)) =
                (mistakes_left.checked_sub(mistakes), invariants.with(piece))
            {
                self.faces[sticker..sticker + 2].copy_from_slice(&piece.faces[..2]);
                self.extend(sticker + 2, invariants, left);
            }
        }
    }
}
