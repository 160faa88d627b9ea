//! Reassembling a real cube that was put together wrongly.

use super::matching_neighbours;
use crate::layout::{Layout, Scheme};
use crate::pieces::Assembly;

/// The number of faults, what to do about them, and the cube afterwards.
///
/// Any piece of the right kind will do, so this takes the one that leaves the cube looking most solved.
pub(super) fn by_hand(layout: &Layout, colors: &[u8], scheme: &Scheme) -> Option<(i32, String, Vec<u8>)> {
    let (mut colors, mut steps) = (colors.to_vec(), Vec::new());
    let corners = &layout.corners().places[..];
    let midges = layout.midges().map_or(&[][..], |midges| &midges.places);
    let faults: [fn(Assembly) -> bool; 3] = [|a| a.swapped, |a| a.flipped, |a| a.twisted];
    for (kind, has_fault) in faults.into_iter().enumerate() {
        if !has_fault(layout.assembly(&colors, scheme)?) {
            continue;
        }
        let repairs = match kind {
            0 => [swaps(layout, &colors, corners), swaps(layout, &colors, midges)].concat(),
            1 => flips(layout, &colors, midges),
            _ => twists(layout, &colors, corners),
        };
        let (step, after_repair) = repairs
            .into_iter()
            .filter(|(_, after_repair)| {
                layout.assembly(after_repair, scheme).is_some_and(|after| !has_fault(after))
            })
            .max_by_key(|(_, after_repair)| matching_neighbours(layout, after_repair))?;
        steps.push(step);
        colors = after_repair;
    }
    let sentence = format!(
        "If the colours match your cube, it has been twisted or put together wrongly. \
         Hold it as you did for the front face, and {}.",
        steps.join("; then ")
    );
    Some((steps.len() as i32, sentence, colors))
}

type Repair = (String, Vec<u8>);

/// `colors` after the stickers in `slots` have each moved `by` along them.
fn cycled(colors: &[u8], slots: &[usize], by: usize) -> Vec<u8> {
    let mut after = colors.to_vec();
    (0..slots.len()).for_each(|from| after[slots[(from + by) % slots.len()]] = colors[slots[from]]);
    after
}

fn middle(layout: &Layout, slots: &[usize]) -> String {
    let words = layout.place_words(slots);
    if layout.size > 3 && slots.len() == 2 { format!("middle {words}") } else { words }
}

fn swaps(layout: &Layout, colors: &[u8], places: &[Vec<usize>]) -> Vec<Repair> {
    let pairs =
        places.iter().enumerate().flat_map(|(index, one)| places[..index].iter().map(move |b| (one, b)));
    let swap = |(one, other): (&Vec<usize>, &Vec<usize>)| {
        let facing = |slots: &[usize]| layout.face_of(slots[0]).word();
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
        (words, cycled(colors, &[&one[..], other].concat(), one.len()))
    };
    pairs.map(swap).collect()
}

fn flips(layout: &Layout, colors: &[u8], midges: &[Vec<usize>]) -> Vec<Repair> {
    let flip = |slots: &Vec<usize>| {
        let words = format!("ease out the {} and put it back the other way round", middle(layout, slots));
        (words, cycled(colors, slots, 1))
    };
    midges.iter().map(flip).collect()
}

fn twists(layout: &Layout, colors: &[u8], corners: &[Vec<usize>]) -> Vec<Repair> {
    let twist = |slots: &Vec<usize>, by: usize| {
        let [from, to] = [0, by].map(|side| layout.face_of(slots[side]).word());
        let place = layout.place_words(slots);
        let words =
            format!("twist the {place} in its place, so that its {from} sticker goes to the {to} face");
        (words, cycled(colors, slots, by))
    };
    corners.iter().flat_map(|slots| [twist(slots, 1), twist(slots, 2)]).collect()
}
