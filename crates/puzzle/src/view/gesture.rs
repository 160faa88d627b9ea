//! The twist that a drag or a click means.

use std::f64::consts::TAU;

use glam::{DVec4, Mat2, Vec2};

use super::{Hit, Projection};
use crate::geometry::{longest_direction, reject};
use crate::{AxisId, Face, GripId, Layers, PiecePosition, Puzzle, Twist};

/// A layer held by the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    /// One clockwise step of what is held.
    pub twist: Twist,
    /// How far across the stage the pointer goes for that step.
    pub stride: Vec2,
}

impl Drag {
    /// The steps turned once the pointer has travelled this far.
    pub fn steps(&self, travel: Vec2) -> f32 {
        travel.dot(self.stride) / self.stride.length_squared()
    }

    /// The stop where a layer let go at `steps` settles: the nearest, or after a flick the next one on.
    pub fn stop(steps: f32, steps_per_second: f32) -> i16 {
        /// Slower than this is no flick.
        const FLICK: f32 = 2.0;
        /// A flick that has only just passed a stop was aimed at that stop.
        const OVERSHOOT: f32 = 0.3;
        let heading = steps_per_second.signum();
        let ahead = steps * heading;
        let stop = match steps_per_second.abs() >= FLICK {
            true if ahead > 1.0 => (ahead - OVERSHOOT).ceil() * heading,
            true => ahead.ceil() * heading,
            false => steps.round(),
        };
        stop as i16
    }
}

impl Puzzle {
    /// What a drag across a 3D puzzle takes hold of. `wide` takes the layers outside it too.
    pub fn drag(&self, hit: Hit, travel: Vec2, projection: &Projection, wide: bool) -> Option<Drag> {
        self.drag_as_drawn(hit, travel, |point| projection.to_stage(point.as_vec4()), wide)
    }

    /// The same on any drawing of the puzzle, given where that puts the points of the face that was hit.
    pub(super) fn drag_as_drawn(
        &self,
        hit: Hit,
        travel: Vec2,
        draw: impl Fn(DVec4) -> Vec2,
        wide: bool,
    ) -> Option<Drag> {
        let sticker = self.sticker(hit.slot);
        let normal = self.face(sticker.face).plane.normal;
        let on_stage = |velocity: DVec4| {
            let at = |time: f64| draw(hit.point + velocity * time);
            (at(0.01) - at(-0.01)) / 0.02
        };
        // Directions are compared on the face, where they are not foreshortened.
        let u = longest_direction([DVec4::X, DVec4::Y].map(|unit| reject(unit, &[normal])));
        let v = normal.truncate().cross(u.truncate()).extend(0.0);
        let along =
            (Mat2::from_cols(on_stage(u), on_stage(v)).inverse() * travel).try_normalize()?.as_dvec2();
        let heading = u * along.x + v * along.y;

        let candidate = |(id, axis): (AxisId, &crate::Axis)| {
            let grip = self.grip(axis.grips[0]);
            let layer = self.layer_of(sticker.piece, id);
            let twist = Twist { grip: axis.grips[0], layers: Layers::single(layer), amount: 1 };
            if self.is_track() {
                return self.ring_step(hit.slot, id).map(|step| (step.dot(heading).abs(), twist, step));
            }
            let [from, to] = grip.plane;
            let velocity = reject(to * hit.point.dot(from) - from * hit.point.dot(to), &[normal]);
            // People drag along the cuts that they can see, and do not mean to turn most of the puzzle.
            let on_cut =
                |point: &DVec4| axis.cuts.iter().any(|cut| (axis.direction.dot(*point) - cut).abs() < 1e-6);
            let visible = if sticker.shape.points().filter(on_cut).count() >= 2 { 1.0 } else { 0.6 };
            let inner = (1..axis.cuts.len()).contains(&layer);
            let bulky = 2 * self.layer_sizes(id)[layer] + usize::from(inner) > self.pieces().len();
            let score = velocity.try_normalize()?.dot(heading).abs() * visible - f64::from(u8::from(bulky));
            // Near its axis a point hardly moves, and following it exactly would spin the layer wildly.
            let velocity = velocity.clamp_length_min(0.4) * TAU / f64::from(grip.order);
            Some((score, twist, velocity))
        };
        let (_, twist, velocity) = self.lines().filter_map(candidate).max_by(|a, b| a.0.total_cmp(&b.0))?;

        let named = self.simplest_name(twist);
        let (axis, layer) = (self.axis_of(named), named.layers.iter().next()?);
        // A tip cannot stay behind when the layer under it turns.
        let carries_tip = axis.opposite.is_none() && layer < axis.cuts.len();
        let layers = if wide || carries_tip { Layers::outer(layer + 1) } else { named.layers };
        // A ring keeps pace with the pointer, however small its stickers, unless its face is seen edge on.
        let shortest = if self.is_track() { 0.4 * velocity.length() as f32 } else { 0.3 };
        let stride = (on_stage(velocity) * f32::from(named.amount)).clamp_length_min(shortest);
        Some(Drag { twist: Twist { grip: named.grip, layers, amount: 1 }, stride })
    }

    /// What a click on a 4D sticker turns about: the sticker itself, or failing that the part of it clicked.
    pub fn grip_at(&self, hit: Hit) -> Option<GripId> {
        let sticker = self.sticker(hit.slot);
        let cell = self.face(sticker.face);
        let of_cell = self.axes().iter().filter(|axis| axis.face.is_none_or(|face| face == sticker.face));
        let mut grips: Vec<GripId> = of_cell.flat_map(|axis| &axis.grips).copied().collect();
        grips.retain(|&grip| cell.plane.height(self.grip(grip).handle).abs() < 1e-6);

        if grips.iter().all(|&grip| self.axis(self.grip(grip).axis).face.is_some()) {
            let holds = |handle: DVec4| {
                self.lines().all(|(id, axis)| {
                    let (layer, height) = (self.layer_of(sticker.piece, id), axis.direction.dot(handle));
                    axis.cuts
                        .iter()
                        .enumerate()
                        .all(|(index, cut)| (height - cut) * if index < layer { -1.0 } else { 1.0 } > -1e-6)
                })
            };
            // A big puzzle's edge pieces all turn about their edge, and its face pieces about their face.
            let piece = &self.piece(sticker.piece).slots;
            let same_cells = |handle: DVec4| {
                let meeting = self.faces().iter().filter(|face| face.plane.height(handle).abs() < 1e-6);
                meeting.count() == piece.len()
                    && piece
                        .iter()
                        .all(|&slot| self.face(self.sticker(slot).face).plane.height(handle).abs() < 1e-6)
            };
            let tests: [&dyn Fn(DVec4) -> bool; 2] = [&holds, &same_cells];
            if let Some(test) =
                tests.into_iter().find(|test| grips.iter().any(|&grip| test(self.grip(grip).handle)))
            {
                grips.retain(|&grip| test(self.grip(grip).handle));
            }
        } else {
            let own: Vec<GripId> =
                grips.iter().copied().filter(|&grip| self.belongs_to(grip, sticker.piece)).collect();
            if !own.is_empty() {
                grips = own;
            }
        }
        // Finer turns are the ones most used, so they get a larger share of the sticker.
        let remoteness = |&grip: &GripId| {
            let grip = self.grip(grip);
            grip.handle.distance(hit.point) / if grip.order > 3 { 1.6 } else { 1.0 }
        };
        grips.into_iter().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
    }

    /// Whether a grip at a corner or an edge is one of a piece's: it carries the piece, and its handle lies
    /// on none but the piece's cells. A handle inside a cell is left to the pieces of one colour.
    fn belongs_to(&self, grip: GripId, piece: PiecePosition) -> bool {
        let (grip, slots) = (self.grip(grip), &self.piece(piece).slots);
        let at_handle = |cell: &&Face| cell.plane.height(grip.handle).abs() < 1e-6;
        let meeting = self.faces().iter().filter(at_handle).count();
        let own = slots.iter().map(|&slot| self.face(self.sticker(slot).face)).filter(at_handle).count();
        self.layer_of(piece, grip.axis) == 0 && own == meeting && meeting >= slots.len().min(2)
    }
}
