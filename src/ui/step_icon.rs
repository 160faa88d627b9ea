//! Paints a step's icon.

use hypertwist_recon::Icon;

use crate::drawing::Palette;
use crate::ui::prelude::*;

pub fn paint(painter: &Painter, icon: &Icon, square: Rect, palette: &Palette) {
    if !painter.clip_rect().intersects(square) {
        return;
    }
    for shape in icon.shapes() {
        let points = shape.points.iter().map(|&[x, y]| square.lerp_inside(vec2(x, y))).collect();
        let fill = theme::rgb(shape.paint.rgb(|color| palette.shown(color)));
        painter.add(Shape::convex_polygon(points, fill, Stroke::NONE));
    }
}
