//! Mending a real cube that was put together wrongly.

use super::neatness;
use crate::layout::{Layout, Scheme};
use crate::reading::Assembly;

/// The number of faults, what to do about them, and the cube afterwards.
///
/// Any piece of the right kind will do, so this takes the one that leaves the cube looking most solved.
pub(super) fn by_hand(layout: &Layout, paints: &[u8], scheme: &Scheme) -> Option<(i32, String, Vec<u8>)> {
    let (mut paints, mut steps) = (paints.to_vec(), Vec::new());
    let corners = &layout.corners().places[..];
    let midges = layout.midges().map_or(&[][..], |midges| &midges.places);
    let faults: [fn(Assembly) -> bool; 3] = [|a| a.swapped, |a| a.flipped, |a| a.twisted];
    for (kind, has_fault) in faults.into_iter().enumerate() {
        if !has_fault(layout.assembly(&paints, scheme)?) {
            continue;
        }
        let repairs = match kind {
            0 => [swaps(layout, &paints, corners), swaps(layout, &paints, midges)].concat(),
            1 => flips(layout, &paints, midges),
            _ => twists(layout, &paints, corners),
        };
        let (step, mended) = repairs
            .into_iter()
            .filter(|(_, mended)| layout.assembly(mended, scheme).is_some_and(|after| !has_fault(after)))
            .max_by_key(|(_, mended)| neatness(layout, mended))?;
        steps.push(step);
        paints = mended;
    }
    let sentence = format!(
        "If the colours match your cube, it has been twisted or put together wrongly. \
         Hold it as you did for the front face, and {}.",
        steps.join("; then ")
    );
    Some((steps.len() as i32, sentence, paints))
}

type Repair = (String, Vec<u8>);

/// `paints` after the stickers in `slots` have each moved `by` along them.
fn cycled(paints: &[u8], slots: &[usize], by: usize) -> Vec<u8> {
    let mut after = paints.to_vec();
    (0..slots.len()).for_each(|from| after[slots[(from + by) % slots.len()]] = paints[slots[from]]);
    after
}

fn middle(layout: &Layout, slots: &[usize]) -> String {
    let words = layout.place_words(slots);
    if layout.size > 3 && slots.len() == 2 { format!("middle {words}") } else { words }
}

fn swaps(layout: &Layout, paints: &[u8], places: &[Vec<usize>]) -> Vec<Repair> {
    let pairs =
        places.iter().enumerate().flat_map(|(index, one)| places[..index].iter().map(move |b| (one, b)));
    let swap = |(one, other): (&Vec<usize>, &Vec<usize>)| {
        let facing = |slots: &[usize]| crate::words::FACES[slots[0] / layout.area()];
        let words = format!(
            "ease out the {} and the {} and put each in the other's place, \
             so that the first one's {} sticker ends on the {} face and the second one's {} sticker on the {} face",
            middle(layout, one),
            middle(layout, other),
            facing(one),
            facing(other),
            facing(other),
            facing(one)
        );
        (words, cycled(paints, &[&one[..], other].concat(), one.len()))
    };
    pairs.map(swap).collect()
}

fn flips(layout: &Layout, paints: &[u8], midges: &[Vec<usize>]) -> Vec<Repair> {
    let flip = |slots: &Vec<usize>| {
        let words = format!("ease out the {} and put it back the other way round", middle(layout, slots));
        (words, cycled(paints, slots, 1))
    };
    midges.iter().map(flip).collect()
}

fn twists(layout: &Layout, paints: &[u8], corners: &[Vec<usize>]) -> Vec<Repair> {
    let twist = |slots: &Vec<usize>, by: usize| {
        let [from, to] = [0, by].map(|side| crate::words::FACES[slots[side] / layout.area()]);
        let place = layout.place_words(slots);
        let words =
            format!("twist the {place} in its place, so that its {from} sticker goes to the {to} face");
        (words, cycled(paints, slots, by))
    };
    corners.iter().flat_map(|slots| [twist(slots, 1), twist(slots, 2)]).collect()
}
