//! A challenge's panel, its bar, and the arrow of a hint.

use std::time::Duration;

use hypertwist_puzzle::words;

use super::chapters::Chapters;
use super::{Attempt, CHALLENGE, StartChallenge};
use crate::drawing::Picture;
use crate::platform::Redraw;
use crate::session::Go;
use crate::storage::{Achievements, Settings};
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::prelude::*;
use crate::ui::textures::Textures;
use crate::ui::{guides, play_bar};

pub fn show(
    mut layout: ResMut<Layout>,
    (attempt, chapters, achievements): (Res<Attempt>, Res<Chapters>, Res<Achievements>),
    (picture, mut textures): (Picture, ResMut<Textures>),
    (settings, time, redraw): (Res<Settings>, Res<Time<Real>>, Res<Redraw>),
) {
    // A player's very first twist is shown without being asked for.
    let is_first = achievements.stars.is_empty() && !picture.session.can_undo();
    let first = attempt.setup.solution.first().copied().filter(|_| is_first && attempt.setup.par == 1);
    let hand = is_first.then(|| Some(time.elapsed_secs()).filter(|_| !settings.reduced_motion));
    let arrow = first
        .or(attempt.hinted(picture.puzzle()))
        .and_then(|twist| guides::show_drag(&layout.context, &picture, twist, hand));
    if arrow.and(hand.flatten()).is_some() {
        redraw.wake_every(Duration::from_millis(30));
    }

    layout.counter = Some(format!("{} · {}", words::moves(attempt.moves), attempt.setup.par_text()));
    layout.top_row(CHALLENGE.exit, |_| {});
    let best = achievements.stars_for(&attempt.challenge.id);
    layout.scrolled_side("coach", SIDE_WIDTH, |ui| task(ui, &attempt, best, &picture, &mut textures));
    layout.bar("bar", |ui| widgets::flow(ui, |ui| buttons(ui, &attempt, &picture.session, &chapters)));
}

fn task(ui: &mut Ui, attempt: &Attempt, best: u8, picture: &Picture, textures: &mut Textures) {
    widgets::heading(ui, picture.puzzle().name(), &attempt.challenge.title);
    widgets::paragraph(ui, &attempt.challenge.tip, TEXT);
    ui.separator();
    let aim = if attempt.goal_picture.is_some() { "Make this in" } else { "Solve it in" };
    let aim = format!("{aim} {}", words::moves(attempt.setup.par));
    widgets::ends(
        ui,
        |ui| _ = widgets::label(ui, &aim, bold(BODY), TEXT),
        |ui| _ = ui.label(widgets::stars(best, 16.0)).on_hover_text("Your best so far"),
    );
    if picture.puzzle().cube_size().is_some_and(|size| size > 2) {
        widgets::muted(ui, "A middle layer counts as two moves.");
    }
    if let Some(name) = attempt.hint_as_seen(picture.puzzle(), &picture.view) {
        widgets::label(ui, &format!("Hint: {name}"), bold(16.0), ACCENT);
    }
    if let Some(pixels) = &attempt.goal_picture {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 180.0), Sense::hover());
        textures.paint(ui, Id::new((&attempt.challenge.id, &attempt.setup.goal)), pixels, rect);
    }
}

fn buttons(ui: &mut Ui, attempt: &Attempt, session: &Session, chapters: &Chapters) {
    play_bar::again_button(ui, "Retry").then(|| StartChallenge::Retry(attempt.challenge.clone())).send(ui);
    play_bar::undo_button(ui, session);
    let label =
        if attempt.hinted(&session.puzzle).is_some() { "Turn it for me" } else { "Hint · costs a star" };
    let hint = Button::plain(label);
    let hint = if is_phone(ui.ctx()) { hint } else { hint.before(icon::LIGHTBULB).min_width(168.0) };
    hint.enabled(attempt.can_hint()).command(ui, Command::Hint);
    if play_bar::onward_button(ui, "Next", attempt.stars.is_some()) {
        match chapters.after(&attempt.challenge.id) {
            Some(next) => StartChallenge::Open(next.clone()).send(ui),
            None => Go::To(CHALLENGE.exit).send(ui),
        }
    }
}
