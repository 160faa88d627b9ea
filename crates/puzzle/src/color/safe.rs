//! Colours that colour-blind players can tell apart.

use glam::{Mat3, Vec3};

use super::defaults::{DARKEST, grid};
use super::{Rgb, from_linear, oklab, to_linear};
use crate::Puzzle;

/// Full protanopia, deuteranopia and tritanopia in linear light, by rows (Machado, Oliveira and Fernandes, 2009).
const DEFICIENCIES: [[[f32; 3]; 3]; 3] = [
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
];
/// With more colours than this there is no room to keep them near the usual ones.
const FEW: usize = 8;
/// Colours this far apart in OKLab are told apart at a glance.
const AMPLE: f32 = 0.17;
const PASSES: usize = 24;

/// A colour, and how it looks with full colour vision and with each deficiency.
#[derive(Clone, Copy)]
struct Swatch {
    rgb: Rgb,
    labs: [Vec3; 4],
}

impl Swatch {
    fn new(rgb: Rgb) -> Self {
        let [protan, deutan, tritan] = DEFICIENCIES.map(|rows| {
            let light = Mat3::from_cols_array_2d(&rows).transpose() * to_linear(rgb);
            oklab(from_linear(light.clamp(Vec3::ZERO, Vec3::ONE)))
        });
        Self { rgb, labs: [oklab(rgb), protan, deutan, tritan] }
    }

    /// The least difference between two colours under any of the four kinds of vision.
    fn contrast(&self, other: &Self) -> f32 {
        self.labs.iter().zip(&other.labs).map(|(a, b)| a.distance_squared(*b)).fold(f32::MAX, f32::min).sqrt()
    }

    /// The square of the difference with full colour vision. Lightness counts least: a darker red is still red.
    fn drift(&self, other: &Self) -> f32 {
        ((self.labs[0] - other.labs[0]) * Vec3::new(0.5, 1.0, 1.0)).length_squared()
    }
}

/// One colour for each of the puzzle's, chosen to stay distinct without red, green or blue cones.
pub fn color_blind_safe(puzzle: &Puzzle) -> Vec<Rgb> {
    let usual: Vec<Swatch> = puzzle.colors().iter().map(|color| Swatch::new(color.rgb)).collect();
    let mut palette: Vec<Swatch> = grid().map(Swatch::new).collect();
    palette.retain(|swatch| swatch.labs[0].x >= DARKEST);
    let scheme = if usual.len() <= FEW {
        nudge_apart(&usual, &palette)
    } else {
        share_out(farthest_points(&palette, usual.len()), &usual)
    };
    scheme.iter().map(|swatch| swatch.rgb).collect()
}

/// Moves one colour at a time. The penalty for low contrast grows with each pass, so that every colour
/// moves a little rather than one a long way.
fn nudge_apart(usual: &[Swatch], palette: &[Swatch]) -> Vec<Swatch> {
    let mut scheme = usual.to_vec();
    for pass in 1..=PASSES {
        for (index, own) in usual.iter().enumerate() {
            let cost = |swatch: &Swatch| {
                let others = scheme[..index].iter().chain(&scheme[index + 1..]);
                let crowding: f32 =
                    others.map(|other| (AMPLE - swatch.contrast(other)).max(0.0).powi(2)).sum();
                swatch.drift(own) + 0.3 * pass as f32 * crowding
            };
            let costed = palette.iter().chain([own]).map(|swatch| (cost(swatch), swatch));
            scheme[index] = *costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(own, |(_, swatch)| swatch);
        }
    }
    scheme
}

/// `count` colours, each the farthest from those before it. Ties go to the last, so white is first.
fn farthest_points(palette: &[Swatch], count: usize) -> Vec<Swatch> {
    let mut spare: Vec<(f32, Swatch)> = palette.iter().map(|&swatch| (f32::MAX, swatch)).collect();
    let next = || {
        let (_, best) = *spare.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        spare.iter_mut().for_each(|(nearest, swatch)| *nearest = nearest.min(swatch.contrast(&best)));
        Some(best)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// Gives each usual colour in turn the most similar of those left.
fn share_out(mut spare: Vec<Swatch>, usual: &[Swatch]) -> Vec<Swatch> {
    let take = |own: &Swatch| {
        let nearest = (0..spare.len()).min_by(|&a, &b| spare[a].drift(own).total_cmp(&spare[b].drift(own)));
        nearest.map_or(*own, |index| spare.swap_remove(index))
    };
    usual.iter().map(take).collect()
}
