//! The hypercube unfolded about its middle cell, each cell in slices from front to back.
//!
//! ```text
//!    U  B
//! L  I  R
//! F  D  O
//! ```

use glam::{DVec4, Vec2};

use super::{Layout, Sheet};
use hypertwist_puzzle::{FaceId, Puzzle, StickerPosition};

// As fractions of a slice's width.
const SLICE_GAP: f32 = 0.1;
const CELL_GAP: f32 = 0.55;
const LABEL_SIZE: f32 = 0.36;

pub(super) fn layout(puzzle: &Puzzle) -> Option<Layout> {
    let size = hypercube_size(puzzle)?;
    let half = puzzle.faces()[0].plane.distance;
    let width = 2.0 * half as f32;
    // In one row, a big cell's slices would make the net too wide to read.
    let columns = if size <= 4 { size } else { (1.5 * size as f32).sqrt().ceil() as usize };
    let pitch = width * (1.0 + SLICE_GAP);
    let block = Vec2::new(columns as f32, size.div_ceil(columns) as f32) * pitch - width * SLICE_GAP;

    let mut layout = Layout {
        sheets: Vec::new(),
        tiles: vec![Vec::new(); puzzle.stickers().len()],
        labels: Vec::new(),
        label_size: width * LABEL_SIZE,
    };
    for (index, cell) in puzzle.faces().iter().enumerate() {
        let normal = cell.plane.normal.round();
        let [right, up, front] = unfolded_axes(normal);
        let corner = place_in_grid(normal) * (block + width * CELL_GAP);
        layout.labels.push((FaceId::new(index), corner + Vec2::new(block.x / 2.0, -0.6 * layout.label_size)));

        let depth = |slot: &StickerPosition| puzzle.sticker(*slot).centre.dot(front);
        let mut slots: Vec<StickerPosition> = cell.slots.clone().map(StickerPosition::new).collect();
        slots.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        let rectangle = |centre: DVec4, across: f64, high: f64| {
            [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)]
                .map(|(x, y)| centre + right * x * across + up * y * high)
        };
        for (slice, slots) in slots.chunks(size * size).enumerate() {
            let centre = cell.centre + front * depth(&slots[0]);
            let sheet = Sheet {
                slots: slots.to_vec(),
                corners: rectangle(centre, half, half).to_vec(),
                centre,
                at: corner
                    + Vec2::new((slice % columns) as f32, (slice / columns) as f32) * pitch
                    + width / 2.0,
                axes: [right, -up],
            };
            for &slot in slots {
                let sticker = puzzle.sticker(slot);
                let [across, high] =
                    [right, up].map(|axis| sticker.shape.reach(axis).1 - sticker.centre.dot(axis));
                layout.tiles[slot.index()] =
                    rectangle(sticker.centre, across, high).map(|point| sheet.place(point)).to_vec();
            }
            layout.sheets.push(sheet);
        }
    }
    Some(layout)
}

/// N, if this is a hypercube with N layers under each cell and no other cuts.
fn hypercube_size(puzzle: &Puzzle) -> Option<usize> {
    let (size, half) = (puzzle.axes().first()?.layer_count(), puzzle.faces().first()?.plane.distance);
    let is_hypercube = puzzle.is_box()
        && puzzle.axis_pairs().all(|(_, axis)| axis.face.is_some() && axis.layer_count() == size)
        && puzzle
            .faces()
            .iter()
            .all(|cell| (cell.plane.distance - half).abs() < 1e-9 && cell.slots.len() == size.pow(3));
    is_hypercube.then_some(size)
}

/// The directions in a cell that point right, up and to the front once it is unfolded. O hangs from R.
fn unfolded_axes(normal: DVec4) -> [DVec4; 3] {
    if normal == DVec4::W {
        return [DVec4::NEG_X, DVec4::Y, DVec4::Z];
    }
    [DVec4::X, DVec4::Y, DVec4::Z].map(|axis| axis + (DVec4::W - normal) * axis.dot(normal))
}

/// A cell's column and row, counted from I. Depth runs diagonally, as in an oblique drawing.
fn place_in_grid(normal: DVec4) -> Vec2 {
    let normal = normal.as_vec4();
    Vec2::new(normal.x - normal.z, normal.z - normal.y) + normal.w.max(0.0)
}
