//! The player's preferences, as `settings.ron` holds them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::piece_finder::Filter;
use serde::{Deserialize, Serialize};

use crate::Document;

/// Everything that the player can set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The version of the file's format.
    pub format: u32,
    /// How many times faster than usual a twist turns.
    pub animation_speed: f32,
    /// How many times faster than usual a solution plays.
    pub playback_speed: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// The solving method, as the command line names it.
    pub method: String,
    /// The 3×3×3 is solved with the large tables, once they are made.
    pub large_tables: bool,
    /// The timer gives fifteen seconds to look before each solve.
    pub inspection: bool,
    /// How many times larger than usual the interface is.
    pub interface_scale: f32,
    /// Twists, the camera and confetti do not move.
    pub reduced_motion: bool,
    /// Each sticker shows its colour's letter.
    pub letters: bool,
    /// Colours start from the scheme that colour-blind players can tell apart.
    pub color_blind: bool,
    /// Which pictures of the puzzle are shown.
    pub layout: Layout,
    /// A 3D puzzle's hidden faces float behind it.
    pub floating_hints: bool,
    /// 4D stickers have dark edges.
    pub outlines: bool,
    /// Pointing at a piece lights up the place where it belongs.
    pub show_destination: bool,
    /// In 4D a drag looks round even from a sticker, as in MagicCube4D, and never turns a cell.
    pub drag_anywhere: bool,
    /// The keys for 3D puzzles.
    pub keys_3d: KeyPreset,
    /// The keys for 4D puzzles.
    pub keys_4d: KeyPreset,
    /// The keys that the player has changed, by what they do. An empty key is none.
    pub changed_keys: BTreeMap<String, String>,
    /// By the puzzle's id, or for a file of the player's own its path.
    pub puzzles: BTreeMap<String, PuzzleSettings>,
}

/// The solid puzzle, its flat net, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// The puzzle alone.
    Solid,
    /// Side by side.
    Both,
    /// The net alone.
    Net,
}

/// A ready-made set of keys for moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyPreset {
    /// Each move's own letter.
    Letters,
    /// Those of csTimer's virtual cube, by position.
    CsTimer,
    /// The left hand grips a cell and the right hand twists it, by position.
    Grips,
}

/// What is set for one puzzle alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleSettings {
    /// As `#rrggbb`, by the colour's symbol.
    pub colors: BTreeMap<String, String>,
    /// In place of the puzzle's own.
    pub lens: Option<LensSettings>,
    /// In the order that a key steps through them.
    pub filters: Vec<NamedFilter>,
}

/// How a 4D puzzle is pulled apart, and from how far it is seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LensSettings {
    /// The size at which each cell is drawn.
    pub cell_size: f32,
    /// The size at which each sticker is drawn.
    pub sticker_size: f32,
    /// In the puzzle's radii.
    pub eye_4d: f32,
    /// In the picture's radii.
    pub eye_3d: f32,
}

/// A saved piece filter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NamedFilter {
    /// As the player typed it.
    pub name: String,
    /// The pieces that it shows.
    pub filter: Filter,
}

impl Settings {
    /// The range of [`Self::animation_speed`].
    pub const ANIMATION_SPEEDS: RangeInclusive<f32> = 0.125..=4.0;
    /// The range of [`Self::interface_scale`].
    pub const INTERFACE_SCALES: RangeInclusive<f32> = 0.75..=2.0;

    /// What is set for a puzzle, if anything is.
    pub fn of(&self, source: &PuzzleSource) -> Option<&PuzzleSettings> {
        self.puzzles.get(&source.location())
    }

    /// The same, to be changed.
    pub fn of_mut(&mut self, source: &PuzzleSource) -> &mut PuzzleSettings {
        self.puzzles.entry(source.location()).or_default()
    }

    /// How long one of the player's twists takes.
    pub fn twist_seconds(&self) -> f32 {
        0.15 / self.animation_speed
    }
}

impl LensSettings {
    /// The range of both sizes.
    pub const SIZES: RangeInclusive<f32> = 0.15..=1.0;
    /// The range of [`Self::eye_4d`].
    pub const EYES_4D: RangeInclusive<f32> = 0.5..=4.0;
    /// The range of [`Self::eye_3d`].
    pub const EYES_3D: RangeInclusive<f32> = 2.0..=20.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            animation_speed: 1.0,
            playback_speed: 1.0,
            volume: 0.6,
            method: "auto".to_owned(),
            large_tables: false,
            inspection: false,
            interface_scale: 1.0,
            reduced_motion: false,
            letters: false,
            color_blind: false,
            layout: Layout::Solid,
            floating_hints: false,
            outlines: true,
            show_destination: false,
            drag_anywhere: false,
            keys_3d: KeyPreset::Letters,
            keys_4d: KeyPreset::Letters,
            changed_keys: BTreeMap::new(),
            puzzles: BTreeMap::new(),
        }
    }
}

impl Document for Settings {
    const NAME: &str = "settings";
    const FORMAT: u32 = 1;

    fn clamp(&mut self) {
        let clamp = |value: &mut f32, range: RangeInclusive<f32>| {
            *value = if value.is_nan() { 1.0 } else { *value }.clamp(*range.start(), *range.end());
        };
        self.format = Self::FORMAT;
        clamp(&mut self.animation_speed, Self::ANIMATION_SPEEDS);
        clamp(&mut self.playback_speed, 0.25..=8.0);
        clamp(&mut self.volume, 0.0..=1.0);
        clamp(&mut self.interface_scale, Self::INTERFACE_SCALES);
        for lens in self.puzzles.values_mut().filter_map(|puzzle| puzzle.lens.as_mut()) {
            clamp(&mut lens.cell_size, LensSettings::SIZES);
            clamp(&mut lens.sticker_size, LensSettings::SIZES);
            clamp(&mut lens.eye_4d, LensSettings::EYES_4D);
            clamp(&mut lens.eye_3d, LensSettings::EYES_3D);
        }
    }

    fn merge(&mut self, on_disk: Self, _: &Self) {
        for (puzzle, settings) in on_disk.puzzles {
            self.puzzles.entry(puzzle).or_insert(settings);
        }
    }
}
