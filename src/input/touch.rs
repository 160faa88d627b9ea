//! Fingers: one works as the left button does, and two zoom and rotate.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::intent::Action;
use super::keys::Keys;
use super::pointer::{Pointer, RADIANS_PER_PIXEL, Scene};
use crate::projection::MoveCamera;

#[derive(Resource, Default)]
pub struct Fingers {
    /// Whether there has been any touch in this run.
    pub have_touched: bool,
    down: Vec<(u64, Vec2)>,
    /// Two have been down since the last time that none was, so the one that is left must not twist.
    were_two: bool,
}

impl Fingers {
    pub(super) fn follow(
        &mut self,
        touch: &TouchInput,
        pointer: &mut Pointer,
        keys: &Keys,
        scene: &Scene,
    ) -> Vec<Action> {
        self.have_touched = true;
        let before = self.pair();
        let index = self.down.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, index) {
            (TouchPhase::Started, None) if scene.is_free(touch.position) => {
                self.down.push((touch.id, touch.position))
            }
            (TouchPhase::Moved, Some(index)) => self.down[index].1 = touch.position,
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => _ = self.down.remove(index),
            _ => return Vec::new(),
        }
        let were_two = self.were_two || self.down.len() > 1;
        self.were_two = were_two && !self.down.is_empty();
        let actions = match touch.phase {
            TouchPhase::Moved if were_two => {
                before.zip(self.pair()).map_or([None, None], |(from, to)| pinch(from, to, scene))
            }
            _ if were_two || touch.phase == TouchPhase::Canceled => [pointer.abandon(), pointer.leave()],
            TouchPhase::Started => {
                [pointer.move_to(touch.position, keys, scene), pointer.press(MouseButton::Left, scene)]
            }
            TouchPhase::Moved => [pointer.move_to(touch.position, keys, scene), None],
            // A finger that has lifted hovers over nothing.
            _ => [pointer.release(MouseButton::Left, keys, scene), pointer.leave()],
        };
        actions.into_iter().flatten().collect()
    }

    fn pair(&self) -> Option<[Vec2; 2]> {
        Some([self.down.first()?.1, self.down.get(1)?.1])
    }
}

fn pinch([a, b]: [Vec2; 2], [c, d]: [Vec2; 2], scene: &Scene) -> [Option<Action>; 2] {
    let angles = (c.midpoint(d) - a.midpoint(b)) * Vec2::new(1.0, -1.0) * RADIANS_PER_PIXEL;
    let turn = if scene.picture.puzzle().dimension() == 4 { MoveCamera::Rotate4d } else { MoveCamera::Orbit };
    [
        Some(Action::Camera(MoveCamera::Zoom(c.distance(d).max(1.0) / a.distance(b).max(1.0)))),
        Some(Action::Camera(turn(angles))),
    ]
}
