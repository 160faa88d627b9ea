//! The trend of a list of times, and its histogram.

use crate::ui::prelude::*;

const HEIGHT: f32 = 132.0;
/// For the figures at the left and underneath.
const GUTTER: [f32; 2] = [44.0, 18.0];

/// Points are (the solve's number, milliseconds).
pub struct Series<'a> {
    pub points: &'a [[f64; 2]],
    pub color: Color32,
    /// Joined up, or else dots.
    pub line: bool,
}

fn canvas(ui: &mut Ui) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    (Rect::from_min_max(rect.min + vec2(GUTTER[0], 8.0), rect.max - vec2(4.0, GUTTER[1])), response)
}

fn caption(ui: &Ui, at: Pos2, anchor: Align2, text: &str) {
    ui.painter().text(at, anchor, text, regular(11.0), MUTED);
}

/// Three level lines, each with its figure.
fn levels(ui: &Ui, plot: Rect, figure: impl Fn(f64) -> String) {
    for height in [0.0, 0.5, 1.0] {
        let y = plot.bottom() - height * plot.height();
        ui.painter().hline(plot.x_range(), y, Stroke::new(1.0, BORDER));
        caption(ui, pos2(plot.left() - 6.0, y), Align2::RIGHT_CENTER, &figure(height.into()));
    }
}

pub fn trend(ui: &mut Ui, series: &[Series], time: impl Fn(f64) -> String) {
    let (plot, _) = canvas(ui);
    let range = |axis: usize| {
        let values = series.iter().flat_map(|series| series.points).map(move |point| point[axis]);
        (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max))
    };
    let ((first, last), (quickest, slowest)) = (range(0), range(1));
    let share = |value: f64, low: f64, high: f64| {
        if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 }
    };
    levels(ui, plot, |height| time(quickest + height * (slowest - quickest)));
    caption(ui, plot.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP, &format!("#{first:.0}"));
    caption(ui, plot.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, &format!("#{last:.0}"));
    for Series { points, color, line } in series {
        let place = |&[x, y]: &[f64; 2]| {
            plot.lerp_inside(vec2(share(x, first, last), 1.0 - share(y, quickest, slowest)))
        };
        if *line {
            ui.painter().add(Shape::line(points.iter().map(place).collect(), Stroke::new(2.0, *color)));
        } else {
            points.iter().for_each(|point| _ = ui.painter().circle_filled(place(point), 2.0, *color));
        }
    }
}

/// `edge` gives the time at which a bin starts.
pub fn histogram(ui: &mut Ui, counts: &[usize], edge: impl Fn(usize) -> String) {
    let (plot, response) = canvas(ui);
    let most = counts.iter().copied().max().unwrap_or(0).max(1).next_multiple_of(2);
    levels(ui, plot, |height| format!("{:.0}", height * most as f64));
    let width = plot.width() / counts.len() as f32;
    let pointed = response.hover_pos().map(|pointer| ((pointer.x - plot.left()) / width) as usize);
    for (bin, &count) in counts.iter().enumerate() {
        let (left, top) =
            (plot.left() + bin as f32 * width, plot.bottom() - plot.height() * count as f32 / most as f32);
        let bar = Rect::from_x_y_ranges(left + 1.0..=left + width - 1.0, top..=plot.bottom());
        ui.painter().rect_filled(bar, 2, if pointed == Some(bin) { TEXT } else { ACCENT });
    }
    caption(ui, plot.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP, &edge(0));
    caption(ui, plot.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, &edge(counts.len()));
    if let Some((bin, count)) = pointed.and_then(|bin| Some((bin, counts.get(bin)?))) {
        response.on_hover_text_at_pointer(format!("{count} from {} to {}", edge(bin), edge(bin + 1)));
    }
}
