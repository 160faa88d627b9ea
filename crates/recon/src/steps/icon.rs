//! A step's picture, as polygons that anything can paint.

use std::array::from_fn;

use glam::Vec2;
use hypertwist_cube3::{Face, Place, Turn};
use hypertwist_puzzle::ColorId;
use hypertwist_puzzle::color::{PLASTIC, Rgb};

use crate::cube::CubeView;
use crate::cube::masks::{ALL, CENTRES, TOP_CORNERS};

const BLANK: Rgb = [0x4a, 0x50, 0x62];

/// A small picture of the cube with the pieces of one step coloured.
#[derive(Clone, Debug, PartialEq)]
pub struct Icon {
    /// The top, front and right faces from their corner; or else the top from above, with its sides.
    from_corner: bool,
    paints: [Paint; 54],
    /// Arrows, each from one facelet of the top to another.
    arrows: Vec<[usize; 2]>,
}

/// What a polygon is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The cube's body.
    Plastic,
    /// A sticker that does not matter.
    Blank,
    /// A sticker of the step.
    Sticker(ColorId),
    /// A sticker that is shown only for context.
    Faded(ColorId),
}

impl Paint {
    /// The colour to fill with, given how the puzzle's colours are shown.
    pub fn rgb(self, shown: impl Fn(ColorId) -> Rgb) -> Rgb {
        match self {
            Self::Plastic => PLASTIC,
            Self::Blank => BLANK,
            Self::Sticker(color) => shown(color),
            Self::Faded(color) => {
                from_fn(|i| ((2 * u16::from(shown(color)[i]) + 3 * u16::from(BLANK[i])) / 5) as u8)
            }
        }
    }
}

/// A convex polygon in the unit square, clockwise as seen, with y down.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its corners.
    pub points: Vec<[f32; 2]>,
    /// Its fill.
    pub paint: Paint,
}

impl Icon {
    /// The top, front and right of a view, with some stickers bright and some faded.
    pub(super) fn corner(view: &CubeView, bright: u64, faded: u64) -> Self {
        let paint = |index: usize| match ColorId::new(view.colors.0[index].index()) {
            color if bright >> index & 1 == 1 => Paint::Sticker(color),
            color if faded >> index & 1 == 1 => Paint::Faded(color),
            _ => Paint::Blank,
        };
        Self { from_corner: true, paints: from_fn(paint), arrows: Vec::new() }
    }

    /// The centres alone, which show the cube's orientation.
    pub(super) fn orientation(view: &CubeView) -> Self {
        Self::corner(view, CENTRES, 0)
    }

    pub(super) fn top(view: &CubeView, bright: u64) -> Self {
        Self { from_corner: false, ..Self::corner(view, bright, 0) }
    }

    /// The bottom layer, tipped up to be seen.
    pub(super) fn bottom(view: &CubeView, bright: u64) -> Self {
        let upright = Self::top(view, bright | CENTRES);
        Self { paints: Turn::X.twice().permute(&upright.paints), ..upright }
    }

    /// An oriented last layer, with an arrow for each piece that has to move.
    pub(super) fn permutation(view: &CubeView) -> Self {
        const SIDES: [Face; 4] = [Face::F, Face::R, Face::B, Face::L];
        let cube = view.relative.cubies().expect("turns keep the pieces whole");
        // The edge above a side, or with two sides the corner between that one and the next.
        let place = |first: usize, sides: usize| -> Place {
            (first..first + sides).map(|side| SIDES[side % 4]).chain([Face::U]).collect()
        };
        let arrows = |auf: usize| {
            let arrow = |(first, sides): (usize, usize)| {
                [cube.locate(place(first, sides)).0, place(first + auf, sides)]
                    .map(|at| at.facelet(Face::U, 3))
            };
            let pieces = [1, 2].into_iter().flat_map(|sides| (0..4).map(move |first| (first, sides)));
            pieces.map(arrow).filter(|[from, to]| from != to).collect::<Vec<_>>()
        };
        // Of the four ways that the layer may end, cubers draw the one that moves least, and edges before corners.
        let fewest = (0..4)
            .map(arrows)
            .min_by_key(|all| (all.len(), all.iter().filter(|[from, _]| from % 2 == 0).count()));
        Self { arrows: fewest.unwrap_or_default(), ..Self::top(view, ALL) }
    }

    /// Which way the top edges are flipped.
    pub(super) fn edges(view: &CubeView) -> Self {
        Self::top(view, (view.relative.showing(Face::U) | view.relative.showing(Face::D)) & !TOP_CORNERS)
    }

    pub(crate) fn faded(&self) -> Self {
        let fade = |paint| if let Paint::Sticker(color) = paint { Paint::Faded(color) } else { paint };
        Self { paints: self.paints.map(fade), ..self.clone() }
    }

    /// The polygons, to be painted in order.
    pub fn shapes(&self) -> Vec<Shape> {
        if self.from_corner { self.corner_shapes() } else { self.top_shapes() }
    }

    fn corner_shapes(&self) -> Vec<Shape> {
        const HALF_WIDTH: f32 = 0.45;
        const GAP: f32 = 0.075;
        let (right, left, down) =
            (Vec2::new(HALF_WIDTH, -0.24), Vec2::new(-HALF_WIDTH, -0.24), Vec2::Y * 0.5);
        let near = Vec2::new(0.5, 0.49);
        let rim = [left + right, right, right + down, down, left + down, left];
        let mut shapes =
            vec![Shape { points: rounded(&rim.map(|at| near + at * 1.02), 0.1), paint: Paint::Plastic }];
        // Each face's first facelet, and the directions of its rows and columns.
        let faces = [(near + left + right, -left, -right), (near, right, down), (near + left, -left, down)];
        for (face, (origin, across, along)) in faces.into_iter().enumerate() {
            for cell in 0..9 {
                let (column, row) = ((cell % 3) as f32, (cell / 3) as f32);
                let corners = square([column + GAP, row + GAP], [column + 1.0 - GAP, row + 1.0 - GAP]);
                let points = rounded(&corners.map(|at| origin + (across * at.x + along * at.y) / 3.0), 0.16);
                shapes.push(Shape { points, paint: self.paints[face * 9 + cell] });
            }
        }
        shapes
    }

    fn top_shapes(&self) -> Vec<Shape> {
        /// Where each column, and each row, starts and ends.
        const BANDS: [[f32; 2]; 5] =
            [[0.03, 0.135], [0.165, 0.37], [0.3975, 0.6025], [0.63, 0.835], [0.865, 0.97]];
        const NONE: usize = usize::MAX;
        const FACELETS: [[usize; 5]; 5] = [
            [NONE, 47, 46, 45, NONE],
            [36, 0, 1, 2, 11],
            [37, 3, 4, 5, 10],
            [38, 6, 7, 8, 9],
            [NONE, 18, 19, 20, NONE],
        ];
        let mut shapes =
            vec![Shape { points: rounded(&square([0.0; 2], [1.0; 2]), 0.2), paint: Paint::Plastic }];
        for ([top, bottom], row) in BANDS.into_iter().zip(FACELETS) {
            for ([left, right], facelet) in BANDS.into_iter().zip(row) {
                // The sides are left bare where they do not matter, so that the case stands out.
                let paint =
                    self.paints.get(facelet).copied().filter(|&paint| facelet < 9 || paint != Paint::Blank);
                let points = rounded(&square([left, top], [right, bottom]), 0.2);
                shapes.extend(paint.map(|paint| Shape { points, paint }));
            }
        }
        let middle = |facelet: usize| {
            Vec2::from([facelet % 3, facelet / 3].map(|at| BANDS[at + 1][0].midpoint(BANDS[at + 1][1])))
        };
        shapes.extend(self.arrows.iter().flat_map(|&[from, to]| arrow(middle(from), middle(to))));
        shapes
    }
}

/// A shaft and a head. The shaft starts far enough out to end in the head of an arrow that points back.
fn arrow(from: Vec2, to: Vec2) -> [Shape; 2] {
    let along = (to - from).normalize();
    let (tail, neck, side) = (from + along * 0.04, to - along * 0.08, along.perp());
    let [thin, wide] = [0.018, 0.062].map(|half_width| side * half_width);
    let outlines = [
        vec![tail - thin, neck - thin, neck + thin, tail + thin],
        vec![neck - wide, to + along * 0.03, neck + wide],
    ];
    outlines
        .map(|outline| Shape { points: outline.iter().map(Vec2::to_array).collect(), paint: Paint::Plastic })
}

fn square([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> [Vec2; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]].map(Vec2::from)
}

/// A polygon with each corner rounded over this fraction of its shorter side.
fn rounded(corners: &[Vec2], fraction: f32) -> Vec<[f32; 2]> {
    let count = corners.len();
    let arc = |index: usize| {
        let corner = corners[index];
        let sides = [count - 1, 1].map(|step| corners[(index + step) % count] - corner);
        let reach = fraction * sides[0].length().min(sides[1].length());
        let [from, to] = sides.map(|side| corner + side.normalize() * reach);
        [0.0, 0.33, 0.67, 1.0].map(|t| from.lerp(corner, t).lerp(corner.lerp(to, t), t).to_array())
    };
    (0..count).flat_map(arc).collect()
}
