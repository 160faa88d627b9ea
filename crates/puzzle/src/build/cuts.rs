//! Where a definition's cuts lie, and the rotations that keep them.

use std::collections::BTreeMap;

use glam::{DMat4, DVec4};

use super::Reader;
use super::shape::{Feature, Shape};
use crate::definition::{Axes, Cut, Fault, Place, Through};
use crate::geometry::{APART, EQUAL, PointSet};
use crate::limits;

/// Parallel cuts closer than this, in a shape of radius 1, are taken for a mistake.
const THINNEST_LAYER: f64 = 1e-4;
/// A direction this near to a feature of the shape, about a degree, means that feature.
const SNAP: f64 = 0.02;

/// One cutting plane, and the part of the file that asked for it.
#[derive(Clone)]
pub(super) struct Slice {
    pub offset: f64,
    pub place: Place,
}

pub(super) struct Cuts {
    /// Every axis. With one end of a line comes the other, if the file or a symmetry gives it.
    pub directions: PointSet,
    /// For each axis, its cuts and those of its opposite, outermost first.
    pub slices: Vec<Vec<Slice>>,
    /// For each axis, the rule that first named it.
    pub places: Vec<Place>,
    /// The shape's rotations that keep the cuts.
    pub symmetries: Vec<DMat4>,
}

pub(super) fn place(rules: &[Cut], shape: &Shape, reader: &Reader) -> Result<Cuts, Fault> {
    let list = Place::top("cuts");
    if !(1..=limits::CUT_RULES).contains(&rules.len()) {
        let limit = limits::CUT_RULES;
        return Err(
            list.fault(format!("a puzzle needs 1 to {limit} entries here, such as (axes: Faces, layers: 3)"))
        );
    }
    // Lines are entered from both ends, so that a symmetry can be looked up whichever way it leaves them.
    let (mut ends, mut slices): (PointSet, Vec<Vec<Slice>>) = (PointSet::strict(), Vec::new());
    let mut named: BTreeMap<usize, Place> = BTreeMap::new();
    let features = Features::new(shape);
    for (index, rule) in rules.iter().enumerate() {
        let place = list.item(index);
        for direction in directions(&rule.axes, &features, reader, &place.field("axes"))? {
            let (end, other_end) = (ends.insert(direction), ends.insert(-direction));
            slices.resize(ends.points().len(), Vec::new());
            named.entry(end).or_insert_with(|| place.field("axes"));
            if slices.len() > limits::AXES {
                return Err(place.fault(format!("this makes more axes than the limit of {}", limits::AXES)));
            }
            for slice in slices_along(direction, rule, &features, reader, &place)? {
                add(&mut slices[other_end], Slice { offset: -slice.offset, ..slice.clone() })?;
                add(&mut slices[end], slice)?;
            }
        }
    }

    let cut_alike = |a: usize, b: usize| {
        slices[a].len() == slices[b].len()
            && slices[a].iter().zip(&slices[b]).all(|(a, b)| (a.offset - b.offset).abs() < EQUAL)
    };
    let keeps_cuts = |rotation: &&DMat4| {
        named
            .keys()
            .all(|&end| ends.find(**rotation * ends.points()[end]).is_some_and(|image| cut_alike(end, image)))
    };
    // Every other kind of axes is as symmetric as the shape.
    let lopsided = rules.iter().any(|rule| matches!(rule.axes, Axes::List(_)));
    let symmetries: Vec<DMat4> =
        shape.rotations.iter().filter(|rotation| !lopsided || keeps_cuts(rotation)).copied().collect();
    if lopsided {
        for (end, place) in named.clone() {
            for image in symmetries.iter().filter_map(|rotation| ends.find(*rotation * ends.points()[end])) {
                named.entry(image).or_insert_with(|| place.clone());
            }
        }
    }
    Ok(Cuts {
        directions: PointSet::strict().with(named.keys().map(|&end| ends.points()[end])),
        slices: named.keys().map(|&end| slices[end].clone()).collect(),
        places: named.into_values().collect(),
        symmetries,
    })
}

fn add(slices: &mut Vec<Slice>, new: Slice) -> Result<(), Fault> {
    let gap = slices.iter().map(|slice| (slice.offset - new.offset).abs()).fold(f64::MAX, f64::min);
    if gap < EQUAL {
        return Ok(());
    }
    if gap < THINNEST_LAYER {
        return Err(new
            .place
            .fault("this cut nearly coincides with another; write both the same way, as in \"1/3\""));
    }
    if slices.len() + 1 == limits::LAYERS {
        return Err(new
            .place
            .fault(format!("this makes more layers on an axis than the limit of {}", limits::LAYERS)));
    }
    slices.insert(slices.partition_point(|slice| slice.offset > new.offset), new);
    Ok(())
}

/// A shape's features, each kind found on first use.
struct Features<'a> {
    shape: &'a Shape,
    centres: [std::cell::OnceCell<Vec<DVec4>>; 4],
}

impl<'a> Features<'a> {
    fn new(shape: &'a Shape) -> Self {
        Self { shape, centres: Default::default() }
    }

    fn centres(&self, feature: Feature, place: &Place) -> Result<&[DVec4], Fault> {
        if feature == Feature::Cells && self.shape.dimension == 3 {
            return Err(place.fault("only a 4D shape has cells; use `Faces`"));
        }
        Ok(self.centres[feature as usize].get_or_init(|| self.shape.centres(feature)))
    }

    fn directions(&self, feature: Feature, place: &Place) -> Result<Vec<DVec4>, Fault> {
        let centres = self.centres(feature, place)?;
        if feature == self.shape.sides() {
            return Ok(self.shape.directions(feature));
        }
        Ok(centres.iter().map(|centre| centre.normalize()).collect())
    }
}

fn directions(axes: &Axes, features: &Features, reader: &Reader, place: &Place) -> Result<Vec<DVec4>, Fault> {
    let snapper = || -> Result<_, Fault> {
        let kinds = [Feature::Vertices, Feature::Edges, Feature::Faces, Feature::Cells];
        let exact: Vec<Vec<DVec4>> = kinds[..reader.dimension]
            .iter()
            .map(|&kind| features.directions(kind, place))
            .collect::<Result<_, _>>()?;
        Ok(move |rough: DVec4| {
            let nearest = exact
                .iter()
                .flatten()
                .min_by(|a, b| a.distance_squared(rough).total_cmp(&b.distance_squared(rough)));
            nearest.copied().filter(|exact| exact.distance(rough) < SNAP).unwrap_or(rough)
        })
    };
    match axes {
        Axes::Vertices => features.directions(Feature::Vertices, place),
        Axes::Edges => features.directions(Feature::Edges, place),
        Axes::Faces => features.directions(Feature::Faces, place),
        Axes::Cells => features.directions(Feature::Cells, place),
        Axes::Orbit(direction) => {
            let direction = snapper()?(reader.direction(direction, &place.item(0))?);
            let images = features.shape.rotations.iter().map(|rotation| *rotation * direction);
            Ok(PointSet::strict().with(images).points().to_vec())
        }
        Axes::List(list) if !(1..=limits::AXES).contains(&list.len()) => {
            Err(place.fault(format!("a list needs 1 to {} directions", limits::AXES)))
        }
        Axes::List(list) => {
            let snap = snapper()?;
            let read =
                |(index, direction)| reader.direction(direction, &place.item(0).item(index)).map(&snap);
            list.iter().enumerate().map(read).collect()
        }
    }
}

fn slices_along(
    axis: DVec4,
    rule: &Cut,
    features: &Features,
    reader: &Reader,
    place: &Place,
) -> Result<Vec<Slice>, Fault> {
    let (bottom, top) = features.shape.solid.reach(axis);
    let inside = |offset: f64| offset > bottom + THINNEST_LAYER && offset < top - THINNEST_LAYER;
    let mut slices = Vec::new();
    if rule.at.len() + rule.through.len() >= limits::LAYERS {
        return Err(
            place.fault(format!("this makes more layers on an axis than the limit of {}", limits::LAYERS))
        );
    }

    for (index, fraction) in rule.at.iter().enumerate() {
        let place = place.field("at").item(index);
        let fraction = reader.number(fraction, &place)?;
        if !inside(fraction * top) {
            let lowest = (bottom / top * 1000.0).round() / 1000.0;
            return Err(place.fault(format!(
                "a cut at {fraction} is outside the shape; it must lie between {lowest} and 1"
            )));
        }
        slices.push(Slice { offset: fraction * top, place });
    }

    if let Some(layers) = &rule.layers {
        let place = place.field("layers");
        let layers = layers
            .whole(reader.params, "`layers`", 2, limits::LAYERS)
            .map_err(|message| place.fault(message))?;
        // The layers share out the depth of the next ring of corners. If the shape goes on below that
        // ring, the lower half of them belongs to the axes on the far side.
        let ring = levels(features.centres(Feature::Vertices, &place)?, axis, top)[0];
        let count = if ring - bottom < APART { layers - 1 } else { layers / 2 };
        let offset = |k: usize| top - (top - ring) * k as f64 / layers as f64;
        slices.extend((1..=count).map(|k| Slice { offset: offset(k), place: place.clone() }));
    }

    for (index, through) in rule.through.iter().enumerate() {
        let place = place.field("through").item(index);
        let (feature, ring) = match *through {
            Through::Vertices(ring) => (Feature::Vertices, ring),
            Through::Edges(ring) => (Feature::Edges, ring),
            Through::Faces(ring) => (Feature::Faces, ring),
            Through::Cells(ring) => (Feature::Cells, ring),
        };
        let mut rings = levels(features.centres(feature, &place)?, axis, top);
        rings.retain(|&offset| inside(offset));
        let offset = ring.checked_sub(1).and_then(|index| rings.get(index)).ok_or_else(|| {
            place
                .fault(format!("there is no such ring: {} lie inside the shape, counted from 1", rings.len()))
        })?;
        slices.push(Slice { offset: *offset, place });
    }

    if slices.is_empty() {
        return Err(place.fault("this says nothing of where to cut; add `at`, `layers` or `through`"));
    }
    Ok(slices)
}

/// The distinct heights of some points along an axis that lie below `top`, highest first.
fn levels(points: &[DVec4], axis: DVec4, top: f64) -> Vec<f64> {
    let mut heights: Vec<f64> =
        points.iter().map(|point| point.dot(axis)).filter(|&height| height < top - APART).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.dedup_by(|a, b| (*a - *b).abs() < APART);
    heights
}
