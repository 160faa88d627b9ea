//! A solve laid out on a card: title, scramble, steps and totals.

use glam::{Vec2, vec2};
use hypertwist_puzzle::Puzzle;
use hypertwist_puzzle::color::{PLASTIC, Rgb};
use hypertwist_view::Net;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::svg::{Anchor, FONTS, Font, Svg};
use super::{Style, ThemeColors};
use crate::{Draft, Icon, Line, Recon, limits, time};

const WIDTH: f32 = 760.0;
const MARGIN: f32 = 40.0;
const RIGHT: f32 = WIDTH - MARGIN;
const PADDING: f32 = 20.0;
const ICON: f32 = 48.0;
const NET: Vec2 = vec2(200.0, 132.0);
/// The width of the column of counts, and of times.
const COLUMN: f32 = 72.0;
const SCRAMBLE_ROWS: usize = 12;
/// A card taller than this gets one pixel to the point rather than two.
const TALL: f32 = 3_000.0;

const TITLE: Font = Font { size: 28.0, bold: true, spacing: 0.0 };
const FIGURE: Font = Font { size: 22.0, bold: true, spacing: 0.0 };
const MOVES: Font = Font { size: 19.0, bold: false, spacing: 4.0 };
const SCRAMBLE: Font = Font { size: 17.0, ..MOVES };
const BODY: Font = Font { size: 16.0, bold: false, spacing: 0.0 };
const NOTE: Font = Font { size: 13.0, bold: false, spacing: 0.0 };
const LABEL: Font = Font { size: 13.0, bold: true, spacing: 0.0 };

/// A reconstruction, drawn.
#[derive(Clone, Debug)]
pub struct Card {
    svg: String,
}

/// An opaque picture, as a clipboard takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// The pixels in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Red, green, blue and alpha, in rows from the top.
    pub rgba: Vec<u8>,
}

impl Card {
    /// Lays it out. `recon` is the draft's.
    pub fn new(puzzle: &Puzzle, draft: &Draft, recon: &Recon, style: &Style) -> Self {
        let mut layout = CardLayout {
            puzzle,
            draft,
            recon,
            style,
            theme: style.theme.colors(),
            svg: Svg::default(),
            y: MARGIN,
        };
        let untitled = format!("{} solve", puzzle.name());
        let title = Some(draft.title.trim()).filter(|title| !title.is_empty()).unwrap_or(&untitled);
        let title = layout.heading(title);
        if !recon.scramble.twists().is_empty() {
            layout.scramble();
        }
        layout.solution();
        layout.totals();
        Self { svg: layout.svg.finish(vec2(WIDTH, layout.y), &title, layout.theme.background) }
    }

    /// The contents of an SVG file. Its words are text, in Inter or the nearest that the viewer has.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The contents of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.render().encode_png().expect("writing to memory")
    }

    /// The pixels of that file.
    pub fn pixels(&self) -> Pixels {
        let pixmap = self.render();
        Pixels { width: pixmap.width() as usize, height: pixmap.height() as usize, rgba: pixmap.take() }
    }

    fn render(&self) -> Pixmap {
        let mut options = usvg::Options::default();
        FONTS.iter().for_each(|font| options.fontdb_mut().load_font_data(font.to_vec()));
        let tree = usvg::Tree::from_str(&self.svg, &options).expect("the card is well-formed");
        let scale = if tree.size().height() > TALL { 1.0 } else { 2.0 };
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|length| (length * scale) as u32);
        let mut pixmap = Pixmap::new(width, height).expect("a card has an area");
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}

/// A card that is being filled from the top.
struct CardLayout<'a> {
    puzzle: &'a Puzzle,
    draft: &'a Draft,
    recon: &'a Recon,
    style: &'a Style,
    theme: ThemeColors,
    svg: Svg,
    /// Where the next part starts.
    y: f32,
}

impl CardLayout<'_> {
    /// Writes rows from `top` down, and gives the bottom of the last.
    fn rows(&mut self, top: Vec2, font: Font, fill: Rgb, rows: &[String]) -> f32 {
        for (index, row) in rows.iter().enumerate() {
            self.svg.text(
                top + Vec2::Y * (font.size + index as f32 * line_height(font)),
                Anchor::Start,
                font,
                fill,
                row,
            );
        }
        top.y + rows.len() as f32 * line_height(font)
    }

    /// Draws the title, the time and the summary, and gives as much of the title as fits.
    fn heading(&mut self, title: &str) -> String {
        let time = self.recon.time_ms.map(time::print).unwrap_or_default();
        let large = Font { size: 40.0, ..TITLE };
        self.svg.text(vec2(RIGHT, self.y + 40.0), Anchor::End, large, self.theme.accent, &time);
        let room = RIGHT - MARGIN - large.width(&time) - 2.0 * PADDING;
        let rows = TITLE.wrap(title, room, 3);
        self.y = self.rows(vec2(MARGIN, self.y - 4.0), TITLE, self.theme.text, &rows);

        let mut facts =
            Vec::from_iter(Some(self.puzzle.name().to_owned()).filter(|name| !title.contains(name)));
        facts.extend(self.recon.method().map(|method| method.to_string()));
        facts.push(moves(self.recon.counts.stm));
        facts.extend((!self.recon.solved).then(|| "unfinished".to_owned()));
        let facts = BODY.wrap(&facts.join(" · "), room, 1);
        self.y = self.rows(vec2(MARGIN, self.y), BODY, self.theme.muted, &facts) + PADDING;
        rows.join(" ")
    }

    fn scramble(&mut self) {
        let parsed = &self.recon.scramble;
        let net = Net::new(self.puzzle).map(|net| ((NET / net.size).min_element(), net));
        let net_size = net.as_ref().map_or(Vec2::ZERO, |(scale, net)| net.size * *scale);
        let text = parsed.lines().iter().map(|line| parsed.written(line)).collect::<Vec<_>>().join(" ");
        let rows = SCRAMBLE.wrap(&text, RIGHT - MARGIN - 3.0 * PADDING - net_size.x, SCRAMBLE_ROWS);
        let text_height = line_height(LABEL) + 4.0 + rows.len() as f32 * line_height(SCRAMBLE);
        let height = text_height.max(net_size.y - PADDING / 2.0) + 2.0 * PADDING;
        self.svg.rect(vec2(MARGIN, self.y), vec2(RIGHT - MARGIN, height), 12.0, self.theme.panel);
        let top = vec2(MARGIN + PADDING, self.y + (height - text_height) / 2.0);
        let below = self.rows(top, LABEL, self.theme.muted, &["Scramble".to_owned()]);
        self.rows(top.with_y(below + 4.0), SCRAMBLE, self.theme.text, &rows);
        if let Some((scale, net)) = net {
            let origin = vec2(RIGHT - PADDING - net_size.x, self.y + (height - net_size.y) / 2.0);
            let colors = self.recon.start.colors().iter().map(|color| self.style.stickers[color.index()]);
            let plates = net.plates.iter().map(|plate| (plate, PLASTIC));
            for (outline, fill) in plates.chain(net.stickers.iter().zip(colors)) {
                self.svg.polygon(outline.iter().map(|&point| origin + point * scale), fill);
            }
        }
        self.y += height + PADDING;
    }

    fn solution(&mut self) {
        let parsed = &self.recon.solution;
        let is_shown = |line: &Line| !parsed.text()[line.span.clone()].trim().is_empty();
        let lines: Vec<_> = parsed.lines().iter().enumerate().filter(|(_, line)| is_shown(line)).collect();
        if lines.is_empty() {
            return;
        }
        let timed = lines.iter().any(|&(index, _)| self.draft.split(index).is_some());
        let counts_at = if timed { RIGHT - COLUMN } else { RIGHT };
        let baseline = self.y + LABEL.size;
        self.svg.text(vec2(MARGIN, baseline), Anchor::Start, LABEL, self.theme.muted, "Solution");
        self.svg.text(vec2(counts_at, baseline), Anchor::End, LABEL, self.theme.muted, "Moves");
        if timed {
            self.svg.text(vec2(RIGHT, baseline), Anchor::End, LABEL, self.theme.muted, "Time");
        }
        self.y += line_height(LABEL) + 6.0;
        let mut rows_left = limits::CARD_ROWS;
        for (shown, &(index, line)) in lines.iter().enumerate() {
            self.svg.rect(vec2(MARGIN, self.y), vec2(RIGHT - MARGIN, 1.0), 0.0, self.theme.rule);
            if rows_left == 0 {
                let rest = moves(lines[shown..].iter().map(|(_, line)| line.counts.stm).sum());
                self.y = self.rows(
                    vec2(MARGIN, self.y + 12.0),
                    BODY,
                    self.theme.muted,
                    &[format!("and {rest} more")],
                );
                break;
            }
            rows_left = rows_left.saturating_sub(self.line(index, line, counts_at, rows_left));
        }
        self.y += 12.0;
    }

    /// Draws one line of the solution, and gives the number of rows that it takes.
    fn line(&mut self, index: usize, line: &Line, counts_at: f32, most_rows: usize) -> usize {
        let (parsed, step) = (&self.recon.solution, self.recon.step(index));
        let left = if self.recon.steps.is_empty() { MARGIN } else { MARGIN + ICON + PADDING };
        let room = counts_at - COLUMN - left;
        let label = step.map(|step| step.label()).unwrap_or_default();
        let comment = Some(parsed.comment(line)).filter(|comment| !comment.eq_ignore_ascii_case(&label));
        let comment = comment.unwrap_or_default();
        let indent = if label.is_empty() { 0.0 } else { LABEL.width(&label) + 10.0 };
        let is_beside = indent + NOTE.width(&comment) <= room;
        let notes = NOTE.wrap(&comment, room, 6);
        let note_rows = usize::from(!label.is_empty()) + notes.len()
            - usize::from(is_beside && indent > 0.0).min(notes.len());
        let rows = MOVES.wrap(&parsed.written(line), room, most_rows);

        let text_height = note_rows as f32 * line_height(NOTE) + rows.len() as f32 * line_height(MOVES);
        let height = if step.is_some() { text_height.max(ICON) } else { text_height } + PADDING;
        let top = vec2(left, self.y + (height - text_height) / 2.0 + 1.0);
        self.rows(top, LABEL, self.theme.accent, &LABEL.wrap(&label, room, 1));
        let beside =
            if is_beside || label.is_empty() { Vec2::X * indent } else { Vec2::Y * line_height(NOTE) };
        self.rows(top + beside, NOTE, self.theme.muted, &notes);
        self.rows(top + Vec2::Y * note_rows as f32 * line_height(NOTE), MOVES, self.theme.text, &rows);
        if let Some(step) = step {
            self.icon(&step.icon, vec2(MARGIN, self.y + (height - ICON) / 2.0));
        }
        let baseline = self.y + height / 2.0 + 6.0;
        if line.counts.stm > 0 {
            self.svg.text(
                vec2(counts_at, baseline),
                Anchor::End,
                BODY,
                self.theme.muted,
                &line.counts.stm.to_string(),
            );
        }
        if let Some(ms) = self.draft.split(index) {
            self.svg.text(vec2(RIGHT, baseline), Anchor::End, BODY, self.theme.text, &time::print(ms));
        }
        self.y += height;
        (note_rows + rows.len()).max(1)
    }

    fn icon(&mut self, icon: &Icon, origin: Vec2) {
        for shape in icon.shapes() {
            let fill = shape.paint.rgb(|color| self.style.stickers[color.index()]);
            self.svg.polygon(shape.points.iter().map(|&point| origin + Vec2::from(point) * ICON), fill);
        }
    }

    fn totals(&mut self) {
        const HEIGHT: f32 = 72.0;
        let counts = self.recon.counts;
        let metrics = [("STM", counts.stm), ("HTM", counts.htm), ("QTM", counts.qtm), ("ETM", counts.etm)];
        let mut figures = metrics.map(|(name, count)| (name, count.to_string())).to_vec();
        figures.extend(self.recon.tps().map(|tps| ("Turns a second", format!("{tps:.2}"))));
        self.svg.rect(vec2(MARGIN, self.y), vec2(RIGHT - MARGIN, HEIGHT), 12.0, self.theme.panel);
        for (index, (name, figure)) in figures.iter().enumerate() {
            let x = MARGIN + (RIGHT - MARGIN) * (index as f32 + 0.5) / figures.len() as f32;
            self.svg.text(vec2(x, self.y + 35.0), Anchor::Middle, FIGURE, self.theme.text, figure);
            self.svg.text(vec2(x, self.y + 55.0), Anchor::Middle, NOTE, self.theme.muted, name);
        }
        self.y += HEIGHT;
        self.svg.text(vec2(RIGHT, self.y + 28.0), Anchor::End, LABEL, self.theme.muted, "Hypertwist");
        self.y += MARGIN + 8.0;
    }
}

/// The distance from one row's baseline to the next.
fn line_height(font: Font) -> f32 {
    (font.size * 1.42).round()
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
