//! Puts the axes in order, pairs them into lines, and names them.

use glam::{DMat4, DVec4};
use rustc_hash::FxHashSet;

use super::cuts::{Cuts, Slice};
use super::faces::feature_name;
use super::shape::Shape;
use super::{Reader, check_name, letter_names};
use crate::definition::{Fault, Notation, Place};
use crate::geometry::direction_key;
use crate::{Axis, AxisId, AxisPairId, Face};

/// More faces than this at a corner make too long a name. A change would rename stored twists.
const FACES_IN_A_NAME: usize = 5;

/// The cuts of one line, seen from its first axis.
pub(super) struct Stack {
    pub direction: DVec4,
    pub slices: Vec<Slice>,
}

/// The symmetries that leave a direction where it is.
pub(super) fn fixing(direction: DVec4, symmetries: &[DMat4]) -> impl Iterator<Item = &DMat4> {
    symmetries.iter().filter(move |rotation| (**rotation * direction).distance_squared(direction) < 1e-14)
}

/// The axes, with no grips yet, and each line's cuts.
pub(super) fn build(
    notation: &Notation,
    cuts: &Cuts,
    shape: &Shape,
    faces: &[Face],
    reader: &Reader,
) -> Result<(Vec<Axis>, Vec<Stack>), Fault> {
    let directions = cuts.directions.points();
    let mut order: Vec<usize> = Vec::new();
    let mut names: Vec<String> = Vec::new();
    for (index, (name, direction)) in notation.axes.iter().enumerate() {
        let place = Place::top("notation").field("axes").item(index);
        check_name(name, &place)?;
        let axis = reader.pointed_at(direction, directions, "axis", &place)?;
        if let Some(earlier) = order.iter().position(|&other| other == axis) {
            return Err(place.fault(format!("this axis is already called \"{}\"", names[earlier])));
        }
        order.push(axis);
        names.push(name.to_owned());
    }
    let mut unnamed: Vec<usize> = (0..directions.len()).filter(|axis| !order.contains(axis)).collect();
    unnamed.sort_by_key(|&axis| direction_key(directions[axis]));
    let mut taken: FxHashSet<String> = names.iter().cloned().collect();
    for &axis in &unnamed {
        let meeting = shape.faces_at(shape.exit(DVec4::ZERO, directions[axis]));
        let usual = feature_name(&meeting[..meeting.len().min(FACES_IN_A_NAME)], faces);
        let others = letter_names(26).map(|letter| format!("{usual}_{letter}"));
        names.extend([usual.clone()].into_iter().chain(others).find(|name| taken.insert(name.clone())));
    }
    order.extend(unnamed);

    let (mut axes, mut stacks): (Vec<Axis>, Vec<Stack>) = (Vec::new(), Vec::new());
    for (&source, name) in order.iter().zip(names) {
        let direction = directions[source];
        if fixing(direction, &cuts.symmetries).nth(1).is_none() {
            let axis = reader.describe(direction);
            let message = format!(
                "the axis {axis} has no twist: no rotation about it keeps the shape and all its cuts"
            );
            return Err(cuts.places[source].fault(message));
        }
        let opposite =
            cuts.directions.find(-direction).and_then(|other| order.iter().position(|&axis| axis == other));
        let earlier = opposite.and_then(|opposite| axes.get(opposite));
        let pair = earlier.map_or(AxisPairId::new(stacks.len()), |earlier| earlier.pair);
        let primary = earlier.is_none();
        if primary {
            stacks.push(Stack { direction, slices: cuts.slices[source].clone() });
        }
        axes.push(Axis {
            name,
            direction,
            cuts: cuts.slices[source].iter().map(|slice| slice.offset).collect(),
            face: faces
                .iter()
                .position(|face| face.plane.normal.abs_diff_eq(direction, 1e-9))
                .map(crate::FaceId::new),
            opposite: opposite.map(AxisId::new),
            pair,
            primary,
            grips: Vec::new(),
        });
    }

    for (pair, (name, direction)) in (stacks.len()..).zip(rotation_axes(notation, cuts, shape, reader)?) {
        let (pair, cuts, grips) = (AxisPairId::new(pair), Vec::new(), Vec::new());
        axes.push(Axis { name, direction, cuts, face: None, opposite: None, pair, primary: true, grips });
    }
    Ok((axes, stacks))
}

/// The named whole-puzzle rotations of a 3D puzzle: the file's, then those of x, y and z that it has.
fn rotation_axes(
    notation: &Notation,
    cuts: &Cuts,
    shape: &Shape,
    reader: &Reader,
) -> Result<Vec<(String, DVec4)>, Fault> {
    let order = |direction: DVec4| fixing(direction, &cuts.symmetries).count();
    let mut axes = Vec::new();
    for (index, (name, direction)) in notation.rotations.iter().enumerate() {
        let place = Place::top("notation").field("rotations").item(index);
        if shape.dimension == 4 {
            return Err(place.fault("a 4D rotation is no turn about one direction; give it as an alias"));
        }
        check_name(&name.to_uppercase(), &place)?;
        let mut candidates = shape.rotation_axes();
        candidates.retain(|&direction| order(direction) > 1);
        axes.push((
            name.to_owned(),
            candidates[reader.pointed_at(direction, &candidates, "axis of rotation", &place)?],
        ));
    }
    if shape.dimension == 3 {
        for (name, direction) in [("x", DVec4::X), ("y", DVec4::Y), ("z", DVec4::Z)] {
            // On other shapes x and z would mean half turns that nobody writes.
            let wanted =
                if shape.is_box() || name == "y" { order(direction) > 1 } else { order(direction) > 2 };
            if wanted && !notation.rotations.contains_key(name) {
                axes.push((name.to_owned(), direction));
            }
        }
    }
    Ok(axes)
}
