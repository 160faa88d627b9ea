//! The coach's step, in three parts, and how much of the puzzle is done.

use hypertwist_puzzle::piece_finder::Tally;

use super::layout::SIDE_WIDTH;
use crate::drawing::Picture;
use crate::solver::{Advice, AskCoach, Coach};
use crate::ui::prelude::*;

/// In the modes that have no panel of their own to show it in.
pub fn show(mut layout: ResMut<Layout>, coach: Res<Coach>, picture: Picture) {
    let Some(advice) = &coach.advice else { return };
    layout.scrolled_side("step", SIDE_WIDTH, |ui| {
        let close = |ui: &mut Ui| _ = Button::icon("Close", icon::X, Look::Plain).send(ui, AskCoach::Close);
        let title = |ui: &mut Ui| {
            ui.set_min_height(theme::target_height(ui.ctx()));
            widgets::label(ui, &advice.stage, bold(16.0), TEXT);
        };
        widgets::ends(ui, title, close);
        step(ui, advice, &picture);
    });
}

pub fn step(ui: &mut Ui, advice: &Advice, picture: &Picture) {
    let Advice { step, directions, .. } = advice;
    if !directions.is_on_track() {
        widgets::paragraph(ui, "That was not the twist shown.", GOLD);
        Button::accent("Take me back")
            .before(icon::REWIND)
            .enabled(advice.can_take_back(&picture.session))
            .send(ui, AskCoach::TakeBack);
        widgets::muted(ui, "Or keep it. Pieces that were home may then have to be solved again.");
        Button::filled("Go on from here").send(ui, AskCoach::Advise);
        return;
    }
    let (puzzle, view) = (picture.puzzle(), picture.view.rotation_as_seen(picture.puzzle()));
    // Without a named piece, an explanation may speak of the front and the right as they were when it was given.
    if step.taught.is_some() || !directions.is_turned(&view) {
        widgets::paragraph(ui, &step.explanation, TEXT);
    }
    if let Some(taught) = &step.taught {
        let legend = if taught.piece == taught.destination {
            "The piece outlined in blue has to be turned."
        } else {
            "The piece outlined in blue will take the place of the one in gold."
        };
        widgets::muted(ui, legend);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = (ui.available_width() - 4.0) / 2.0;
        Button::filled("Turn it for me").exact_width(width).command(ui, Command::Hint);
        Button::filled("Play the step").exact_width(width).send(ui, AskCoach::PlayStep);
    });
    let (twists, setup) =
        (directions.twists(puzzle, &view), step.taught.as_ref().map_or(0, |it| it.setup_len));
    let parts = [
        ("Set-up", 0..setup),
        (step.routine.as_deref().unwrap_or("Twists"), setup..twists.len() - setup),
        ("Undo the set-up", twists.len() - setup..twists.len()),
    ];
    for (title, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
        widgets::section(ui, title);
        let made = directions.done().checked_sub(part.start);
        ui.label(widgets::moves_at_size(puzzle, &twists[part], made, 16.0));
    }
    ui.separator();
    for tally in &advice.tallies {
        let (name, count) = tally_in_words(tally);
        let color = if tally.home == tally.total { GOOD } else { MUTED };
        let word = |ui: &mut Ui, words: &str| _ = widgets::label(ui, words, regular(SMALL), color);
        widgets::ends(ui, |ui| word(ui, &name), |ui| word(ui, &count));
    }
}

pub fn tally_in_words(tally: &Tally) -> (String, String) {
    (format!("{}-colour pieces", tally.colors), format!("{} of {}", tally.home, tally.total))
}
