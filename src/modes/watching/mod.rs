//! "Watch it solve": one puzzle after another is scrambled and solves itself, until the player joins in.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_storage::{Author, Step};

use super::free_play::Adopt;
use crate::animation::AnimationQueue;
use crate::platform::Redraw;
use crate::session::{Loader, Loading, Mode, Permission, Place, Seeds};
use crate::solver::Solver;
use crate::storage::Settings;
use crate::twisting::HistoryChanged;
use crate::ui::prelude::*;
use crate::ui::{play_bar, play_screen};

pub const WATCHING: Mode = Mode::new(
    "Watch it solve",
    &[Permission::Twist, Permission::Scramble, Permission::Solve, Permission::Playback],
);

/// Each puzzle, with the twists that scramble it: a full scramble where its solution is short enough to watch.
const PROGRAMME: [(&str, Option<usize>); 10] = [
    ("2x2x2", None),
    ("3^4", Some(4)),
    ("pyraminx", None),
    ("one-cube-3", Some(4)),
    ("3x3x3", None),
    ("hyperskewb", Some(3)),
    ("megaminx", Some(5)),
    ("skewb", None),
    ("2^4", Some(5)),
    ("fto", Some(6)),
];
/// How long a scrambled or a solved puzzle is left to be looked at.
const PAUSE_SECONDS: f32 = 1.2;

pub fn plugin(app: &mut App) {
    super::register(app, WATCHING);
    play_screen::use_usual_screen(app, WATCHING);
    app.add_observer(load)
        .add_systems(Update, advance.in_set(WATCHING))
        .add_systems(Panels, controls.in_set(WATCHING));
    app.add_observer(join_by_twisting.run_if(in_state(WATCHING)))
        .add_observer(join_or_stop.run_if(in_state(WATCHING)));
}

/// Starts from this place in the programme.
#[derive(Event)]
pub struct Watch(pub usize);

#[derive(Resource)]
struct Demo {
    number: usize,
    pause: f32,
    /// None once it has been stopped.
    next: Option<Next>,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Solve,
    Puzzle,
}

fn load(watch: On<Watch>, mut loading: Loading, mut seeds: ResMut<Seeds>) {
    let (number, mut scrambler) = (watch.0, Scrambler::new(seeds.next()));
    let (id, twists) = PROGRAMME[number % PROGRAMME.len()];
    loading.build(WATCHING, PuzzleSource::built_in(id).expect("the programme is built in"), move |setup| {
        let scramble =
            scrambler.scramble(&setup.session.puzzle, twists).map_err(|error| error.to_string())?;
        let demo = Demo { number, pause: PAUSE_SECONDS, next: Some(Next::Solve) };
        Ok(setup.starting_with(Step::Scramble(scramble.into()), &[]).with(demo))
    });
}

/// Looking round, undoing and redoing are still only watching.
fn join_by_twisting(_: On<HistoryChanged>, session: Res<Session>, mut commands: Commands) {
    let has_joined = match session.history.steps().next_back() {
        Some(&Step::Twist(twist, author)) => author == Author::Player && !session.puzzle.is_rotation(twist),
        step => matches!(step, Some(Step::Reset | Step::Scramble(_))) && session.history.position() > 1,
    };
    if has_joined {
        commands.trigger(Adopt);
    }
}

fn join_or_stop(command: On<Command>, mut demo: ResMut<Demo>, mut commands: Commands) {
    match *command {
        Command::TakeOver | Command::Hint | Command::Scramble => commands.trigger(Adopt),
        Command::ClosePlayback | Command::CancelSearch => {}
        _ => return,
    }
    demo.next = None;
}

fn advance(
    mut demo: ResMut<Demo>,
    (solver, loader, session, queue): (Res<Solver>, Res<Loader>, Res<Session>, Res<AnimationQueue>),
    (place, time, redraw): (Place, Res<Time>, Res<Redraw>),
    mut commands: Commands,
) {
    // Without a search or a playback, an unsolved puzzle would never move on.
    let is_stuck = !session.is_solved() && !solver.is_searching() && solver.playback.is_none();
    demo.next
        .take_if(|next| (*next == Next::Puzzle && is_stuck) || !place.shows_puzzle() || loader.is_busy());
    let is_over = session.is_solved() && queue.is_idle() && !solver.is_searching();
    let Some(next) = demo.next.filter(|&next| next == Next::Solve || is_over) else { return };
    redraw.keep_drawing();
    demo.pause -= time.delta_secs();
    if demo.pause <= 0.0 {
        match next {
            Next::Solve => commands.trigger(Command::Solve),
            Next::Puzzle => commands.trigger(Watch(demo.number + 1)),
        }
        (demo.next, demo.pause) = ((next == Next::Solve).then_some(Next::Puzzle), PAUSE_SECONDS);
    }
}

fn controls(mut layout: ResMut<Layout>, demo: Res<Demo>, session: Res<Session>, settings: Res<Settings>) {
    layout.top_row(WATCHING.exit, |ui| {
        play_bar::puzzle_button(ui, &session);
        let next = Button::filled(if demo.next.is_some() { "Next puzzle" } else { "Watch on" });
        next.after(icon::SKIP_FORWARD).or_icon(icon::SKIP_FORWARD).send(ui, Watch(demo.number + 1));
    });
    layout.bar("bar", |ui| _ = ui.horizontal(|ui| play_bar::buttons(ui, &session, &settings)));
}
