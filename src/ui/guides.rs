//! Shows what a click would do, where the sticker alone does not say: the axis, and the way the sticker would go.

use bevy::math::{DVec4, Vec4};
use bevy_egui::egui::{self, Color32, LayerId, Pos2, Shape, Stroke, pos2};

use super::{Game, theme};

const PATH_POINTS: usize = 16;

pub fn show(context: &egui::Context, game: &Game) {
    let puzzle = &game.session.puzzle;
    let Some(offer) = game.input.offer else { return };
    let (grip, axis) = (puzzle.grip(offer.twist.grip), puzzle.axis_of(offer.twist));
    if axis.face.is_some() && axis.layer_count() > 2 {
        return;
    }
    let (sticker, lens) = (puzzle.sticker(offer.hit.slot), game.session.model.lens);
    let cell = puzzle.face(sticker.face);
    let projection = game.view.projection(lens);
    let pixel = |point: Vec4| {
        let pixel = game.view.to_pixel(projection.to_stage(point));
        pos2(pixel.x, pixel.y)
    };
    let in_cell = |point: DVec4| lens.shrink(point.as_vec4(), point.as_vec4(), cell.centre.as_vec4());

    let painter = context.layer_painter(LayerId::background());
    let outlined = |points: Vec<Pos2>, color: Color32| {
        painter.add(Shape::line(points.clone(), Stroke::new(5.5, theme::STAGE_EDGE)));
        painter.add(Shape::line(points, Stroke::new(2.5, color)));
    };

    // Within this cell, the line through the axis's end and the grip's handle stays still.
    let tip = axis.direction * cell.plane.distance / axis.direction.dot(cell.plane.normal);
    let along = (grip.handle - tip).normalize();
    let (back, on) = if axis.face.is_some() { (0.0, 1.25 * grip.handle.distance(tip)) } else { (0.15, 1.0) };
    outlined(vec![pixel(in_cell(tip - along * back)), pixel(in_cell(tip + along * on))], theme::TEXT);
    painter.circle(pixel(in_cell(tip)), 6.0, theme::TEXT, Stroke::new(2.0, theme::STAGE_EDGE));

    // Part of the way that a left click takes it.
    let start = lens.shrink(offer.hit.point.as_vec4(), sticker.centre.as_vec4(), cell.centre.as_vec4());
    let steps = |index: usize| -0.3 * f64::from(grip.order) * index as f64 / PATH_POINTS as f64;
    let path: Vec<Pos2> = (0..=PATH_POINTS)
        .map(|index| pixel(puzzle.turn(offer.twist.grip, steps(index)).as_mat4() * start))
        .collect();
    let (end, heading) = (path[PATH_POINTS], (path[PATH_POINTS] - path[PATH_POINTS - 1]).normalized() * 8.0);
    outlined(path, theme::ACCENT);
    let head = vec![
        end + heading,
        end - heading * 0.6 + heading.rot90() * 0.8,
        end - heading * 0.6 - heading.rot90() * 0.8,
    ];
    painter.add(Shape::convex_polygon(head, theme::ACCENT, Stroke::new(1.5, theme::STAGE_EDGE)));
}
