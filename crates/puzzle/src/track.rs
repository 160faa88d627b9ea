//! Track puzzles, whose twists slide rings of stickers round a cube that stays still.

use glam::DVec4;

use crate::definition::Motion;
use crate::{AxisId, Layers, Puzzle, StickerPosition, Twist};

impl Puzzle {
    /// Whether its layers are rings of stickers that slide. Each sticker is then a piece.
    pub fn is_track(&self) -> bool {
        self.motion == Motion::Track
    }

    /// Whether a twist slides rings. A track puzzle's other twists turn it whole, as a rigid body.
    pub fn slides(&self, twist: Twist) -> bool {
        self.slides_about(self.grip(twist.grip).axis)
    }

    pub(crate) fn slides_about(&self, axis: AxisId) -> bool {
        self.is_track() && !self.axis(axis).cuts.is_empty()
    }

    /// The whole-puzzle rotation about a twist's axis, in the same sense and by as many steps.
    pub fn as_rotation(&self, twist: Twist) -> Option<Twist> {
        let axis = self.axis_of(twist);
        if !self.slides(twist) {
            return Some(Twist { layers: Layers::outer(axis.layer_count()), ..twist });
        }
        self.axes.iter().filter(|rigid| rigid.cuts.is_empty()).find_map(|rigid| {
            let sense = rigid.direction.dot(axis.direction);
            let amount = twist.amount * sense.signum() as i16;
            (sense.abs() > 1.0 - 1e-9).then(|| Twist { grip: rigid.grips[0], layers: Layers::OUTER, amount })
        })
    }

    /// One clockwise step along a ring of this axis, as a sticker sets out; `None` on the two faces that stay.
    pub fn ring_step(&self, slot: StickerPosition, axis: AxisId) -> Option<DVec4> {
        let (axis, plane) = (self.axis(axis), self.face(self.sticker(slot).face).plane);
        let ahead = plane.normal.truncate().cross(axis.direction.truncate()).extend(0.0);
        (ahead.length() > 0.5).then(|| ahead * 2.0 * plane.distance / axis.layer_count() as f64)
    }

    /// Where one clockwise step of its ring takes a sticker.
    pub(crate) fn next_in_ring(&self, slot: StickerPosition, axis: AxisId) -> StickerPosition {
        let Some(step) = self.ring_step(slot, axis) else { return slot };
        let sticker = self.sticker(slot);
        let inwards = -self.face(sticker.face).plane.normal * step.length();
        let [straight_on, round_the_edge] =
            [step, (step + inwards) / 2.0].map(|offset| self.sticker_centres.find(sticker.centre + offset));
        StickerPosition::new(
            straight_on.or(round_the_edge).expect("a track puzzle's stickers are equal squares"),
        )
    }
}
