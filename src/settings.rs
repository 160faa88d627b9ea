//! The player's preferences.

use bevy::prelude::*;
use hypertwist_solve::Method;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    /// How many times faster than usual a twist turns.
    pub animation_speed: f32,
    /// How many times faster than usual a solution plays.
    pub playback_speed: f32,
    /// From 0 to 1.
    pub volume: f32,
    pub method: Method,
}

impl Default for Settings {
    fn default() -> Self {
        Self { animation_speed: 1.0, playback_speed: 1.0, volume: 0.6, method: Method::Auto }
    }
}

impl Settings {
    /// How long one of the player's twists takes.
    pub fn twist_seconds(&self) -> f32 {
        0.15 / self.animation_speed
    }
}
