//! Lets the window tests and the script that takes pictures wait on what the game shows, not on time.
//!
//! When `HYPERTWIST_PROBE` names a file, each frame describes itself there; on a page, it does so in the global
//! `hypertwistProbe`, if there is one. The format is internal.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use hypertwist_puzzle::Slot;
use hypertwist_record::Step;
use hypertwist_record::timer::Grip;
use serde_json::json;

use crate::activity::Activity;
use crate::aids::Seen;
use crate::animation::{Flight, Queue};
use crate::congratulations::Celebration;
use crate::desk::Desk;
use crate::input::{Claims, Input};
use crate::library::Library;
use crate::loading::Loader;
use crate::macros::Macros;
use crate::notice::{Notice, Topic};
use crate::projection::View;
use crate::redraw::{self, Redraw};
use crate::saving::Saving;
use crate::scrambling::Scrambling;
use crate::settings::Achievements;
use crate::solver::Solver;
use crate::studio::Studio;
use crate::timer::Timer;
use crate::twisting::Session;
use crate::ui::Landmarks;

pub fn plugin(app: &mut App) {
    if let Some(probe) = Probe::asked_for() {
        app.insert_resource(probe).add_systems(
            Last,
            describe.after(redraw::schedule_next_frame).run_if(resource_exists::<Session>),
        );
    }
}

/// Takes each description.
#[derive(Resource)]
struct Probe(Box<dyn Fn(&str) -> std::io::Result<()> + Send + Sync>);

impl Probe {
    #[cfg(not(target_family = "wasm"))]
    fn asked_for() -> Option<Self> {
        let path = std::path::PathBuf::from(std::env::var_os("HYPERTWIST_PROBE")?);
        Some(Self(Box::new(move |text| {
            // By renaming, so that a reader never sees half a file.
            let unfinished = path.with_extension("part");
            std::fs::write(&unfinished, text)?;
            std::fs::rename(unfinished, &path)
        })))
    }

    #[cfg(target_family = "wasm")]
    fn asked_for() -> Option<Self> {
        let describe = |text: &str| {
            crate::web::describe_frame(text);
            Ok(())
        };
        crate::web::is_probed().then(|| Self(Box::new(describe)))
    }
}

fn describe(
    (probe, macros, input, saving, timer): (Res<Probe>, Res<Macros>, Res<Input>, Res<Saving>, Res<Timer>),
    (time, studio, session, desk, seen): (Res<Time<Real>>, Res<Studio>, Res<Session>, Res<Desk>, Res<Seen>),
    (view, activity, achievements): (Res<View>, Res<Activity>, Res<Achievements>),
    (queue, flight): (Res<Queue>, Single<&Flight>),
    (loader, solver, library, scrambling): (Res<Loader>, Res<Solver>, Res<Library>, Res<Scrambling>),
    (celebration, notice, landmarks): (Res<Celebration>, Res<Notice>, Res<Landmarks>),
    (frame, redraw, claims, window): (Res<FrameCount>, Res<Redraw>, Res<Claims>, Single<&Window>),
) -> Result {
    let puzzle = &session.puzzle;
    let pixel = |slot: usize| view.pixel_of(&session, Slot::new(slot)).round().to_array();
    let step = |step: &Step| match step {
        Step::Twist(twist, _) => puzzle.print_move(*twist),
        Step::Scramble(scramble) => format!("({})", puzzle.print_moves(&scramble.twists)),
        Step::Start(_) => "start".to_owned(),
        Step::Regrip(twists) => puzzle.print_moves(twists),
        Step::Reset => "reset".to_owned(),
    };
    let next_twist = match &*activity {
        Activity::Challenge(attempt) => attempt.setup.solution.get(attempt.moves).copied(),
        Activity::Lesson(class) => class.next_twist(puzzle),
        Activity::Desk => desk.following.as_ref().and_then(|it| Some(it.guide.current()?.twist)),
        _ => None,
    };
    let steps: Vec<String> = session.history().steps().rev().take(1000).map(step).collect();
    let busy = loader.is_busy()
        || solver.is_searching()
        || library.is_busy()
        || scrambling.is_busy()
        || desk.is_searching()
        || studio.suggestions.is_searching()
        || studio.exports.is_busy()
        || saving.is_busy()
        || timer.scrambles.is_busy();
    let playback = solver.playback.as_ref().map(|it| json!([it.position, it.twists.len(), it.playing]));
    let notice = [Topic::File, Topic::Play, Topic::Saving, Topic::Undoable, Topic::Done]
        .into_iter()
        .find_map(|topic| notice.about(topic));
    let description = json!({
        "frame": frame.0,
        "puzzle": puzzle.name(),
        "state": puzzle.print_state(session.state()),
        "pictured": seen.state.as_ref().map(|state| state.colors().iter().map(|color| color.index()).collect::<Vec<_>>()),
        "picking": macros.picking.is_some(),
        "hovered": input.pointed_at.map(Slot::index),
        "kept": !session.is_behind(),
        "armed": timer.stopwatch.grip(time.elapsed()) == Grip::Armed,
        "solved": session.is_solved(),
        "history": steps.iter().rev().map(String::as_str).collect::<Vec<_>>().join(" "),
        "still": queue.is_idle() && !view.is_gliding && !busy,
        "asleep": redraw.is_asleep(),
        "pointer": window.cursor_position().map(|pixel| pixel.to_array()),
        "typing": claims.typing,
        "steps": flight.steps,
        "playback": playback,
        "banner": celebration.banner.map(|win| win.moves),
        "notice": notice,
        "stars": achievements.total_stars(),
        "next": next_twist.map(|twist| puzzle.print_move(twist)),
        "buttons": landmarks.0,
        "stickers": (0..puzzle.stickers().len().min(600)).map(pixel).collect::<Vec<_>>(),
    });
    Ok((probe.0)(&description.to_string())?)
}
