//! Writing SVG, and measuring its text in the typeface that it is drawn with.

use std::sync::LazyLock;

use glam::Vec2;
use hypertwist_puzzle::color::Rgb;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

/// The typeface, in regular and semibold.
pub(super) static FONTS: [&[u8]; 2] = [
    include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
];

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f32,
    pub bold: bool,
    /// Added to each space, so that moves stand apart.
    pub spacing: f32,
}

impl Font {
    fn advance(self, c: char) -> f32 {
        static METRICS: LazyLock<[(Charmap, GlyphMetrics); 2]> = LazyLock::new(|| {
            let fonts = FONTS.map(|data| FontRef::new(data).expect("the embedded typeface"));
            fonts.map(|font| (font.charmap(), font.glyph_metrics(Size::new(1000.0), LocationRef::default())))
        });
        let (glyphs, metrics) = &METRICS[usize::from(self.bold)];
        glyphs.map(c).and_then(|glyph| metrics.advance_width(glyph)).map_or(1.0, |width| width / 1000.0)
            * self.size
            + if c == ' ' { self.spacing } else { 0.0 }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// Rows no wider than `width`, broken between words where that is possible. If there would be more than
    /// `most`, the last ends in an ellipsis.
    pub fn wrap(self, text: &str, width: f32, most: usize) -> Vec<String> {
        let (mut rows, mut row, mut used) = (Vec::new(), String::new(), 0.0);
        for word in text.split_whitespace() {
            let mut needed = self.width(word);
            for c in [' '].into_iter().chain(word.chars()) {
                if used + needed + self.advance(c) > width && !row.is_empty() {
                    if rows.len() + 1 >= most {
                        rows.push(row + "…");
                        return rows;
                    }
                    rows.push(std::mem::take(&mut row));
                    used = 0.0;
                }
                if c != ' ' || !row.is_empty() {
                    row.push(c);
                    used += self.advance(c);
                }
                needed = 0.0;
            }
        }
        rows.extend((!row.is_empty()).then_some(row));
        rows
    }
}

/// Which part of some text lies at the given point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// The elements of a picture, in the order that they are painted.
#[derive(Default)]
pub(super) struct Svg(String);

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes text for XML, and drops the characters that XML forbids.
fn escaped(text: &str) -> String {
    let allowed: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Svg {
    pub fn rect(&mut self, Vec2 { x, y }: Vec2, size: Vec2, radius: f32, fill: Rgb) {
        let (width, height, fill) = (size.x, size.y, hex(fill));
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" fill=\"{fill}\"/>\n"
        );
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, fill: Rgb) {
        let points: Vec<String> = points.into_iter().map(|Vec2 { x, y }| format!("{x:.2},{y:.2}")).collect();
        self.0 += &format!("<polygon points=\"{}\" fill=\"{}\"/>\n", points.join(" "), hex(fill));
    }

    /// `y` is the baseline.
    pub fn text(&mut self, Vec2 { x, y }: Vec2, anchor: Anchor, font: Font, fill: Rgb, text: &str) {
        let anchor = ["", " text-anchor=\"middle\"", " text-anchor=\"end\""][anchor as usize];
        let weight = if font.bold { " font-weight=\"600\"" } else { "" };
        let spacing =
            if font.spacing > 0.0 { format!(" word-spacing=\"{}\"", font.spacing) } else { String::new() };
        let (size, fill, text) = (font.size, hex(fill), escaped(text));
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\"{weight}{spacing}{anchor} fill=\"{fill}\">{text}</text>\n"
        );
    }

    /// The document, on a background that shades from the top down.
    pub fn finish(self, size: Vec2, title: &str, background: [Rgb; 2]) -> String {
        let ([width, height], [top, bottom], title) =
            (size.ceil().to_array(), background.map(hex), escaped(title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n\
             <title>{title}</title>\n\
             <linearGradient id=\"ground\" x2=\"0\" y2=\"1\">\
             <stop stop-color=\"{top}\"/><stop offset=\"1\" stop-color=\"{bottom}\"/></linearGradient>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"url(#ground)\"/>\n{}</svg>\n",
            self.0
        )
    }
}
