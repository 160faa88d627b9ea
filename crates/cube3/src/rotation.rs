//! The 24 rotations of the whole cube.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Color, ColorScheme, Face, Facelets, Turn};

/// A rotation of the whole cube.
#[derive(Debug)]
pub struct Rotation {
    /// The fewest of `x`, `y` and `z` that make it.
    pub turns: Vec<Turn>,
    /// For each facelet, where its sticker comes from.
    pub(super) sources: [u8; 54],
}

impl Rotation {
    /// All 24, the easiest first.
    pub fn all() -> &'static [Self] {
        static ROTATIONS: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
            let single = Turn::all_of("yxz");
            let double =
                single.iter().rev().flat_map(|&first| single.iter().map(move |&second| vec![first, second]));
            let mut rotations: Vec<Rotation> = Vec::new();
            for turns in [vec![]].into_iter().chain(single.iter().map(|&turn| vec![turn])).chain(double) {
                let sources = turns.iter().fold(from_fn(|index| index as u8), |all, turn| turn.permute(&all));
                if rotations.iter().all(|known| known.sources != sources) {
                    rotations.push(Rotation { turns, sources });
                }
            }
            rotations
        });
        &ROTATIONS
    }

    /// The four that bring the centre of this colour to this face, the easiest first.
    pub fn bringing(cube: &Facelets, color: Color, face: Face) -> impl Iterator<Item = &'static Self> {
        let centre = face.index() * 9 + 4;
        Self::all().iter().filter(move |rotation| cube.0[usize::from(rotation.sources[centre])] == color)
    }

    /// The one that makes the centres show this scheme.
    pub fn to_scheme(cube: &Facelets, scheme: ColorScheme) -> &'static Self {
        let mut rotations = Self::bringing(cube, scheme.color(Face::U), Face::U);
        rotations.find(|rotation| cube.rotated(rotation).scheme() == scheme).unwrap_or(&Self::all()[0])
    }
}
