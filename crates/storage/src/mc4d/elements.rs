//! The corners, edges, faces and cells of a shape, in the order in which MagicCube4D numbers them.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use glam::{DMat4, DVec4};
use hypertwist_puzzle::Puzzle;
use hypertwist_puzzle::geometry::centroid;

use super::symbol::Shape;
use super::tables::{CELL_120, DODECAHEDRON, SIMPLEX, SORT_DIRECTION, Table};

#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub dimension: usize,
    pub centre: DVec4,
}

/// The whole of a shape, or of a factor of it.
fn body(dimension: usize) -> Element {
    Element { dimension, centre: DVec4::ZERO }
}

/// The rotation from MagicCube4D's coordinates to ours.
pub(super) fn frame(shape: Shape) -> DMat4 {
    match shape {
        Shape::Hypercube | Shape::Duoprism(..) => DMat4::IDENTITY,
        Shape::Simplex => DMat4::from_cols_array_2d(&SIMPLEX.frame),
        Shape::Cell120 => DMat4::from_cols_array_2d(&CELL_120.frame),
        Shape::DodecahedralPrism => DMat4::from_cols_array_2d(&DODECAHEDRON.frame),
    }
}

/// The elements of `puzzle`, which has this shape, lowest dimension first.
pub(super) fn elements(shape: Shape, puzzle: &Puzzle) -> Vec<Element> {
    let corners = puzzle.solid().points();
    let factors = match shape {
        Shape::Hypercube => [DVec4::W, DVec4::Z, DVec4::Y, DVec4::X].map(segment).to_vec(),
        Shape::Duoprism(p, q) => vec![polygon(p, [DVec4::X, DVec4::Y]), polygon(q, [DVec4::Z, DVec4::W])],
        Shape::Simplex => vec![regular(&SIMPLEX, puzzle)],
        Shape::Cell120 => vec![regular(&CELL_120, puzzle)],
        Shape::DodecahedralPrism => {
            let top = corners.filter(|corner| corner.w > 0.0).map(|corner| corner.with_w(0.0));
            let mut dodecahedron = from_table(&DODECAHEDRON, top);
            dodecahedron.push(body(3));
            vec![dodecahedron, segment(DVec4::W * puzzle.solid().reach(DVec4::W).0.abs())]
        }
    };
    let mut elements = factors.iter().fold(vec![body(0)], |outer, inner| product(&outer, inner));
    elements.sort_by_key(|element| element.dimension);
    let radius = elements[0].centre.length();
    elements.iter_mut().for_each(|element| element.centre /= radius);
    elements
}

fn product(outer: &[Element], inner: &[Element]) -> Vec<Element> {
    let pair = |a: &Element, b: &Element| Element {
        dimension: a.dimension + b.dimension,
        centre: a.centre + b.centre,
    };
    outer.iter().flat_map(|a| inner.iter().map(move |b| pair(a, b))).collect()
}

fn segment(end: DVec4) -> Vec<Element> {
    vec![Element { dimension: 0, centre: -end }, body(1), Element { dimension: 0, centre: end }]
}

/// With sides of length 2.
fn polygon(sides: usize, [across, up]: [DVec4; 2]) -> Vec<Element> {
    let half_step = PI / sides as f64;
    let first = if sides == 4 { 0.75 * PI } else { 1.5 * PI + half_step };
    let corner = |index: usize| {
        let (sin, cos) = (first + 2.0 * half_step * index as f64).sin_cos();
        (across * cos + up * sin) / half_step.sin()
    };
    from_walks(&(0..sides).map(corner).collect::<Vec<_>>(), [(0..sides).collect()])
}

fn regular(table: &Table, puzzle: &Puzzle) -> Vec<Element> {
    let cells = sorted(puzzle.faces().iter().map(|face| face.centre));
    let mut elements = from_table(table, puzzle.solid().points());
    elements
        .extend(table.cells.iter().map(|&cell| Element { dimension: 3, centre: cells[usize::from(cell)] }));
    elements
}

fn sorted(points: impl Iterator<Item = DVec4>) -> Vec<DVec4> {
    let mut points: Vec<DVec4> = points.collect();
    points.sort_by(|a, b| a.dot(SORT_DIRECTION).total_cmp(&b.dot(SORT_DIRECTION)));
    points
}

fn from_table(table: &Table, corners: impl Iterator<Item = DVec4>) -> Vec<Element> {
    let corners = sorted(corners);
    // In a regular polygon, the chord across three sides is parallel to the middle one, and this much longer.
    let chord = 1.0 + 2.0 * (TAU / table.sides as f64).cos();
    let complete = |start: &[u16]| {
        let mut walk: Vec<usize> = start.iter().map(|&corner| corner.into()).collect();
        for last in 2..table.sides - 1 {
            let [a, b, c] = [2, 1, 0].map(|back| corners[walk[last - back]]);
            let next = a + (c - b) * chord;
            walk.extend(corners.iter().position(|corner| corner.abs_diff_eq(next, 1e-6)));
        }
        walk
    };
    from_walks(&corners, table.walks.chunks(3).map(complete))
}

/// The elements as walks round some polygons first meet them: an edge after its ends, a polygon after its edges.
fn from_walks(corners: &[DVec4], walks: impl IntoIterator<Item = Vec<usize>>) -> Vec<Element> {
    let (mut elements, mut met) = (Vec::new(), HashSet::new());
    let mut meet = |dimension: usize, members: &[usize]| {
        let mut key = members.to_vec();
        key.sort_unstable();
        if met.insert(key) {
            elements
                .push(Element { dimension, centre: centroid(members.iter().map(|&corner| corners[corner])) });
        }
    };
    for walk in walks {
        for (&from, &to) in walk.iter().zip(walk.iter().cycle().skip(1)) {
            meet(0, &[from]);
            meet(0, &[to]);
            meet(1, &[from, to]);
        }
        meet(2, &walk);
    }
    elements
}
