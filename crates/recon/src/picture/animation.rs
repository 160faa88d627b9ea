//! A solve of any puzzle as an animated GIF.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use hypertwist_puzzle::color::Rgb;
use hypertwist_puzzle::{Cancelled, Job, Puzzle, State, Twist};
use hypertwist_view::SoftwareRenderer;

use super::{Style, ThemeColors};
use crate::limits;

/// The side of the square picture, in pixels.
const SIZE: usize = 360;
const BAR_HEIGHT: usize = 4;
/// The frames for each twist, when there are frames to spare.
const FRAMES_PER_TWIST: usize = 6;
/// How long the first frame, each in between and the last are shown, in hundredths of a second.
const DELAYS: [u16; 3] = [100, 5, 200];

/// The palette's learnt colours are followed by the background, the bar and "as in the frame before".
const LEARNT: usize = 253;
const BACKGROUND: u8 = 253;
const BAR: u8 = 254;
const UNCHANGED: u8 = 255;

/// The contents of a GIF file that plays the twists from `start`, over and over, with a bar for progress.
///
/// There are at most [`limits::FRAMES`]. Past that a twist gets fewer frames, and then some land unseen.
pub fn animation(
    puzzle: &Puzzle,
    start: &State,
    twists: &[Twist],
    style: &Style,
    job: &Job,
) -> Result<Vec<u8>, Cancelled> {
    let renderer = SoftwareRenderer::new(puzzle, &style.stickers);
    let theme = style.theme.colors();
    let keyframes = keyframes(twists.len());
    let pose = |made: usize, part: f32| {
        let eased = part * part * (3.0 - 2.0 * part);
        let twist = twists.get(made).filter(|_| part > 0.0);
        // A count of several whole turns would only flicker.
        let short = |&twist: &Twist| {
            if twist.amount.abs() < puzzle.grip(twist.grip).order {
                twist
            } else {
                puzzle.shortest_way(twist)
            }
        };
        twist.map(short).map(|twist| (twist, eased * f32::from(twist.amount)))
    };

    job.report("Drawing the animation", 0.0);
    // Moments from all through the solve show each colour in many lights.
    let samples = (0..=8).flat_map(|eighth| {
        let made = twists.len() * eighth / 8;
        renderer.frame(&puzzle.after(start, twists[..made].iter().copied()), pose(made, 0.5), SIZE / 3)
    });
    let mut palette = Palette::learn(&samples.collect::<Vec<u8>>(), &theme);
    let mut file = Vec::new();
    let mut encoder =
        Encoder::new(&mut file, SIZE as u16, SIZE as u16, &palette.bytes(&theme)).expect("writing to memory");
    encoder.set_repeat(Repeat::Infinite).expect("writing to memory");

    let (mut state, mut landed, mut shown) = (start.clone(), 0, vec![UNCHANGED; SIZE * SIZE]);
    for (index, &(made, part)) in keyframes.iter().enumerate() {
        job.check()?;
        let progress = index as f32 / (keyframes.len() - 1).max(1) as f32;
        job.report("Drawing the animation", progress);
        twists[landed..made].iter().for_each(|&twist| puzzle.apply(&mut state, twist));
        landed = made;
        let rgba = renderer.frame(&state, pose(made, part), SIZE);
        let mut pixels: Vec<u8> = rgba.as_chunks().0.iter().map(|&pixel| palette.index(pixel)).collect();
        for row in pixels.rchunks_mut(SIZE).take(BAR_HEIGHT) {
            row[..(progress * SIZE as f32) as usize].fill(BAR);
        }
        for (pixel, shown) in pixels.iter_mut().zip(&mut shown) {
            if std::mem::replace(shown, *pixel) == *pixel {
                *pixel = UNCHANGED;
            }
        }
        let frame = Frame {
            width: SIZE as u16,
            height: SIZE as u16,
            delay: DELAYS[usize::from(index > 0) + usize::from(index + 1 == keyframes.len())],
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(pixels),
            ..Frame::default()
        };
        encoder.write_frame(&frame).expect("writing to memory");
    }
    drop(encoder);
    Ok(file)
}

/// For each frame, how many twists have landed and how much of the next is made.
fn keyframes(twists: usize) -> Vec<(usize, f32)> {
    let between = limits::FRAMES - 2;
    let each = (between / twists.max(1)).min(FRAMES_PER_TWIST);
    let turning: Vec<_> = match each {
        0 | 1 => (0..between.min(twists)).map(|frame| (frame * twists / between.min(twists), 0.45)).collect(),
        _ => (1..twists * each).map(|frame| (frame / each, (frame % each) as f32 / each as f32)).collect(),
    };
    [(0, 0.0)].into_iter().chain(turning).chain((twists > 0).then_some((twists, 0.0))).collect()
}

/// One palette for every frame, so that nothing shimmers.
struct Palette {
    learnt: NeuQuant,
    background: Rgb,
    /// A cache of palette indices, by the top six bits of each channel.
    nearest: Vec<u8>,
}

impl Palette {
    fn learn(rgba: &[u8], theme: &ThemeColors) -> Self {
        let background = theme.panel;
        let drawn = rgba.as_chunks().0.iter().filter(|pixel: &&[u8; 4]| pixel[3] > 0);
        let opaque: Vec<u8> = drawn.flat_map(|&pixel| over(pixel, background)).collect();
        Self { learnt: NeuQuant::new(1, LEARNT, &opaque), background, nearest: vec![UNCHANGED; 1 << 18] }
    }

    fn bytes(&self, theme: &ThemeColors) -> Vec<u8> {
        [&self.learnt.color_map_rgb()[..], &self.background, &theme.accent, &self.background].concat()
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        if pixel[3] == 0 {
            return BACKGROUND;
        }
        let color = over(pixel, self.background);
        let known = &mut self.nearest
            [color[..3].iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))];
        if *known == UNCHANGED {
            *known = self.learnt.index_of(&color) as u8;
        }
        *known
    }
}

fn over(pixel: [u8; 4], background: Rgb) -> [u8; 4] {
    let alpha = u16::from(pixel[3]);
    let blend =
        |at: usize| ((u16::from(pixel[at]) * alpha + u16::from(background[at]) * (255 - alpha)) / 255) as u8;
    [blend(0), blend(1), blend(2), u8::MAX]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_solve_goes_faster_and_still_ends() {
        for twists in [0, 1, 66, 67, 199, 200, 398, 399, 1_000_000] {
            let keyframes = keyframes(twists);
            assert!(keyframes.len() <= limits::FRAMES && keyframes.is_sorted(), "{twists}");
            assert_eq!((keyframes[0], keyframes[keyframes.len() - 1]), ((0, 0.0), (twists, 0.0)));
        }
    }
}
