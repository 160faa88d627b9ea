//! A 3D puzzle's faces, hinged open along a tree of their edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec4, Vec2};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use super::outline::{bounds, depth, overlap, sides};
use super::{Layout, Sheet};
use crate::mesh::anticlockwise;
use crate::polygon::Polygon;
use hypertwist_puzzle::geometry::{longest_direction, reject, sort_key};
use hypertwist_puzzle::{Face, FaceId, Puzzle, Sticker, StickerPosition};

/// The width over the height of the room that a net is likely to get.
const ASPECT: f32 = 1.7;
/// Faces are drawn a little small, so that the folds show.
const FACE_SIZE: f64 = 0.955;
/// Faces laid down in the search for a compact net, over all its attempts.
const SEARCH_BUDGET: usize = 2_400;
/// The height of a face's name, as a fraction of the net's width.
const LABEL_SIZE: f32 = 0.045;

pub(super) fn layout(puzzle: &Puzzle) -> Option<Layout> {
    let surface = Surface::new(puzzle)?;
    let mut sheets = if puzzle.is_box() { surface.cross() } else { surface.most_compact()? };
    sheets.iter_mut().for_each(|sheet| sheet.axes = sheet.axes.map(|axis| axis * FACE_SIZE));
    let tile = |sticker: &Sticker| {
        let (sheet, corners) = (&sheets[sticker.face.index()], Polygon::of_sticker(sticker).corners);
        corners.iter().map(|corner| sheet.place(corner.extend(0.0))).collect()
    };
    let tiles = puzzle.stickers().iter().map(tile).collect();
    let (low, high) = bounds(sheets.iter().flat_map(Sheet::outline));
    let label_size = LABEL_SIZE * (high - low).x;
    Some(Layout { labels: labels(&sheets, label_size), label_size, sheets, tiles })
}

/// A place for each name: outside the highest side of its face that has room, or else in the middle.
fn labels(sheets: &[Sheet], size: f32) -> Vec<(FaceId, Vec2)> {
    let outlines: Vec<Vec<Vec2>> = sheets.iter().map(Sheet::outline).collect();
    let mut labels: Vec<(FaceId, Vec2)> = Vec::new();
    for (face, outline) in outlines.iter().enumerate() {
        // A name must be clearly nearer to its own face than to any other.
        let has_room = |at: &Vec2| {
            outlines
                .iter()
                .enumerate()
                .all(|(other, outline)| other == face || depth(outline, *at) < -0.7 * size)
                && labels.iter().all(|(_, other)| other.distance(*at) > size)
        };
        let beside = sides(outline).map(|(middle, out)| middle + out * 0.6 * size).filter(has_room);
        let highest = beside.min_by_key(|at| [at.y, at.x].map(|part| (part * 100.0).round() as i32));
        labels.push((FaceId::new(face), highest.unwrap_or(sheets[face].at)));
    }
    labels
}

/// The faces, and how they join.
struct Surface<'a> {
    puzzle: &'a Puzzle,
    outlines: Vec<Vec<DVec4>>,
    /// For each face, its neighbours and the edges that it shares with them.
    hinges: Vec<Vec<(usize, [DVec4; 2])>>,
    /// The face that looks most to the front, which is laid down first.
    front: usize,
}

impl<'a> Surface<'a> {
    fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let polygons = puzzle.solid().polygons();
        let outline = |face: &Face| {
            let on_face =
                |polygon: &&Vec<DVec4>| polygon.iter().all(|&point| face.plane.height(point).abs() < 1e-6);
            Some(anticlockwise(polygons.iter().find(on_face)?.clone(), DVec4::ZERO, DVec4::NEG_W))
        };
        let outlines: Vec<Vec<DVec4>> = puzzle.faces().iter().map(outline).collect::<Option<_>>()?;
        let edges = |face: usize| {
            outlines[face].iter().zip(outlines[face].iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
        };
        // Each edge is walked once in each direction, and its ends are copies of the same numbers.
        let key = |edge: [DVec4; 2]| edge.map(|end| end.to_array().map(f64::to_bits));
        let owners: FxHashMap<_, usize> =
            (0..outlines.len()).flat_map(|face| edges(face).map(move |edge| (key(edge), face))).collect();
        let hinge = |[from, to]: [DVec4; 2]| Some((*owners.get(&key([to, from]))?, [from, to]));
        let hinges = (0..outlines.len()).map(|face| edges(face).filter_map(hinge).collect()).collect();
        let front = (0..outlines.len()).min_by_key(|&face| -sort_key(puzzle.faces()[face].plane.normal.z))?;
        Some(Self { puzzle, outlines, hinges, front })
    }

    fn normal(&self, face: usize) -> DVec4 {
        self.puzzle.faces()[face].plane.normal
    }

    /// A box: F with its four neighbours round it, and B beyond R.
    fn cross(&self) -> Vec<Sheet> {
        self.unfold(|from, _| if from == self.front { 0 } else { 2 - u32::from(self.normal(from).x > 0.5) })
    }

    /// The best of many random trees, turned to lie landscape.
    fn most_compact(&self) -> Option<Vec<Sheet>> {
        let centres = self.flower_centres();
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let attempts = (0..SEARCH_BUDGET.div_ceil(self.outlines.len())).filter_map(|_| {
            let is_petal = |from, to| centres.contains(&from) || centres.contains(&to);
            let sheets =
                self.unfold(|from, to| if is_petal(from, to) { 0 } else { random.next_u32().max(1) });
            Some((self.best_turn(&sheets)?, sheets))
        });
        let ((_, turn), mut sheets) = attempts.min_by_key(|((cost, _), _)| *cost)?;
        sheets.iter_mut().for_each(|sheet| sheet.turn(turn));
        Some(sheets)
    }

    /// The front and back faces, if all faces are alike and each is one of these or beside one.
    /// The net is then two flowers, as a Megaminx's usually is.
    fn flower_centres(&self) -> Vec<usize> {
        let mut faces = 0..self.outlines.len();
        let back = faces.clone().find(|&face| self.normal(face).dot(self.normal(self.front)) < 1e-9 - 1.0);
        let centres: Vec<usize> = back.into_iter().chain([self.front]).collect();
        let fits = |face: usize| {
            self.outlines[face].len() == self.outlines[self.front].len()
                && (centres.contains(&face)
                    || self.hinges[face].iter().any(|(other, _)| centres.contains(other)))
        };
        if faces.all(fits) { centres } else { Vec::new() }
    }

    /// Of the turns that make a side of the front face level or upright, the one that shows the net largest,
    /// and then keeps that face most upright. Comes with its cost.
    fn best_turn(&self, sheets: &[Sheet]) -> Option<([i32; 3], Vec2)> {
        let corners: Vec<Vec2> = sheets.iter().flat_map(Sheet::outline).collect();
        let cost = |turn: Vec2| {
            let (low, high) = bounds(corners.iter().map(|&corner| turn.rotate(corner)));
            let size = high - low;
            [size.y.max(size.x / ASPECT), size.x * size.y, -turn.x].map(|part| (part * 100.0).round() as i32)
        };
        let front = sheets[self.front].outline();
        let undoing = sides(&front).map(|(_, out)| Vec2::new(out.x, -out.y));
        let turns = undoing.flat_map(|turn| [turn, turn.perp(), -turn, -turn.perp()]);
        turns.map(|turn| (cost(turn), turn)).min_by_key(|(cost, _)| *cost)
    }

    /// Lays faces down by the cheapest hinge that causes no overlap. A face with none starts a new island.
    fn unfold(&self, mut cost: impl FnMut(usize, usize) -> u32) -> Vec<Sheet> {
        let mut laid: Vec<Option<(Sheet, Vec<Vec2>)>> = vec![None; self.outlines.len()];
        let mut open = BinaryHeap::new();
        let mut next = Some((self.front, self.upright(self.front)));
        while let Some((face, sheet)) = next {
            let hinges = self.hinges[face].iter().enumerate();
            open.extend(hinges.map(|(hinge, (other, _))| Reverse((cost(face, *other), face, hinge))));
            let outline = sheet.outline();
            laid[face] = Some((sheet, outline));

            let hinged = std::iter::from_fn(|| open.pop()).find_map(|Reverse((_, from, hinge))| {
                let (face, edge) = self.hinges[from][hinge];
                let (parent, _) = laid[from].as_ref().filter(|_| laid[face].is_none())?;
                let sheet = self.hinged(face, edge, parent);
                let outline = sheet.outline();
                laid.iter().flatten().all(|(_, other)| !overlap(&outline, other)).then_some((face, sheet))
            });
            next = hinged.or_else(|| {
                let face = laid.iter().position(Option::is_none)?;
                let (_, high) = bounds(laid.iter().flatten().flat_map(|(_, outline)| outline).copied());
                let mut sheet = self.upright(face);
                sheet.at.x = high.x - bounds(sheet.outline()).0.x;
                Some((face, sheet))
            });
        }
        laid.into_iter().flatten().map(|(sheet, _)| sheet).collect()
    }

    /// A face at the origin, the way up that it is on the puzzle.
    fn upright(&self, face: usize) -> Sheet {
        let down = [DVec4::NEG_Y, DVec4::Z * 1e-3].map(|unit| reject(unit, &[self.normal(face)]));
        let mut sheet = self.sheet(face, longest_direction(down));
        sheet.turn(Vec2::Y);
        sheet
    }

    /// A face laid against the neighbour that shares this edge.
    fn hinged(&self, face: usize, [from, to]: [DVec4; 2], neighbour: &Sheet) -> Sheet {
        let mut sheet = self.sheet(face, (to - from).normalize());
        sheet.turn((neighbour.place(to) - neighbour.place(from)).normalize());
        sheet.at = neighbour.place(from) - sheet.place(from);
        sheet
    }

    /// A face at the origin, seen from outside with this direction to the right.
    fn sheet(&self, face: usize, right: DVec4) -> Sheet {
        let Face { slots, centre, plane, .. } = &self.puzzle.faces()[face];
        Sheet {
            slots: slots.clone().map(StickerPosition::new).collect(),
            corners: self.outlines[face].clone(),
            centre: *centre,
            at: Vec2::ZERO,
            axes: [right, right.truncate().cross(plane.normal.truncate()).extend(0.0)],
        }
    }
}
