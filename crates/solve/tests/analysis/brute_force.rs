//! The count against a list of every position, on puzzles whose faces share a few colours.

use hypertwist_puzzle::{ColorId, Face, Puzzle, State, StickerPosition};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use crate::{count, from_fields};

/// Puzzles with more positions than this are passed over.
const LISTED: usize = 8_000;

/// Mostly one colour, which keeps the lists short.
const PALETTE: [&str; 6] = ["#fff", "#fff", "#fff", "#f00", "#f00", "#00f"];

const PUZZLES: [&str; 15] = [
    "shape: Regular([4, 3]), cuts: [(axes: Faces, at: [0])]",
    "shape: Regular([4, 3]), cuts: [(axes: Vertices, at: [0])]",
    "shape: Regular([4, 3]), cuts: [(axes: Edges, at: [0])]",
    "shape: Regular([4, 3]), cuts: [(axes: Vertices, at: [\"1/3\"])]",
    "shape: Regular([4, 3]), cuts: [(axes: Edges, through: [Faces(1)])]",
    "shape: Regular([4, 3]), cuts: [(axes: List([[0, 1, 0]]), layers: 3)]",
    "shape: Regular([4, 3]), cuts: [(axes: Faces, layers: 2)], motion: Track",
    "shape: Regular([3, 3]), cuts: [(axes: Edges, at: [0])]",
    "shape: Regular([3, 3]), cuts: [(axes: Faces, at: [0])]",
    "shape: Regular([3, 4]), cuts: [(axes: Vertices, at: [0.6])]",
    "shape: Regular([3, 4]), cuts: [(axes: Faces, at: [0])]",
    "shape: Product([Regular([4]), Scaled(2, Regular([]))]), cuts: [(axes: Faces, layers: 2)]",
    "shape: Product([Regular([3]), Regular([])]), cuts: [(axes: Faces, at: [0])]",
    "shape: Regular([4, 3, 3]), cuts: [(axes: List([[0, 1, 0, 0]]), at: [0])]",
    "shape: Regular([3, 3, 3]), cuts: [(axes: Vertices, at: [0.8])]",
];

/// Each position is listed as the least of its rotations.
fn list_positions(puzzle: &Puzzle) -> Option<usize> {
    let slots = || (0..puzzle.stickers().len()).map(StickerPosition::new);
    let rotations: Vec<Vec<StickerPosition>> = puzzle
        .symmetries()
        .iter()
        .map(|by| slots().map(|slot| puzzle.slot_after(slot, by)).collect())
        .collect();
    let least = |state: &State| {
        let turned = |rotation| colors_after(state, rotation);
        let best =
            rotations.iter().min_by(|a, b| turned(a).cmp(turned(b))).expect("the identity is a rotation");
        State::from_colors(turned(best).collect::<Vec<_>>())
    };
    let mut waiting = vec![least(&puzzle.solved())];
    let mut seen: FxHashSet<State> = waiting.iter().cloned().collect();
    while let Some(state) = waiting.pop().filter(|_| seen.len() <= LISTED) {
        let next = puzzle.basic_twists().iter().map(|&twist| least(&puzzle.after(&state, [twist])));
        waiting.extend(next.filter(|next| seen.insert(next.clone())));
    }
    (seen.len() <= LISTED).then_some(seen.len())
}

fn colors_after<'a>(state: &'a State, rotation: &'a [StickerPosition]) -> impl Iterator<Item = ColorId> + 'a {
    rotation.iter().map(|&slot| state.color(slot))
}

#[test]
fn shared_colours_give_the_count_that_a_full_list_has() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut compared = 0;
    for fields in PUZZLES {
        let plain = from_fields(fields);
        for _ in 0..12 {
            let mut colors: Vec<&str> =
                plain.faces().iter().map(|_| PALETTE[random.next_u32() as usize % PALETTE.len()]).collect();
            // A puzzle needs two colours.
            if colors.iter().all(|&color| color == colors[0]) {
                colors[0] = "#0f0";
            }
            let entry = |(face, color): (&Face, &str)| format!("{:?}: {color:?}", face.name);
            let colors: Vec<String> = plain.faces().iter().zip(colors).map(entry).collect();
            let fields = format!("{fields}, colors: {{{}}}", colors.join(", "));
            let puzzle = from_fields(&fields);
            let counted = count(&puzzle);
            match list_positions(&puzzle) {
                Some(listed) => {
                    assert_eq!(counted, listed.into(), "{fields}");
                    compared += 1;
                }
                None => assert!(counted > LISTED.into(), "{fields}"),
            }
        }
    }
    assert!(compared >= 80, "only {compared} puzzles were small enough");
}
