//! The screens that have no puzzle in play: Home, the puzzle picker, and the lists of challenges and lessons.

mod cards;
mod courses;
mod home;
mod levels;
pub mod puzzle_picker;
pub mod solves;
pub mod thumbnails;

use bevy::prelude::*;

use crate::session::Screen;
use crate::ui::{Panels, Part};

pub fn plugin(app: &mut App) {
    app.add_plugins((thumbnails::plugin, puzzle_picker::plugin, solves::plugin));
    let pages = (
        home::show.run_if(in_state(Screen::Home)),
        puzzle_picker::show.run_if(in_state(Screen::Puzzles)),
        levels::challenges.run_if(in_state(Screen::Challenges)),
        levels::lessons.run_if(in_state(Screen::Lessons)),
    );
    app.add_systems(Panels, pages.chain().after(Part::Prepare).before(Part::Overlays));
}
