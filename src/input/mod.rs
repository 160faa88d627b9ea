//! Turns the window's events into actions, in the order that they happened.

mod keymap;
mod keys;
mod pointer;
mod touch;

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use hypertwist_puzzle::view::Hit;
use hypertwist_puzzle::{PieceId, Slot, Twist};
use hypertwist_record::macros::pieces_moved;

pub use self::keymap::{Keymap, Meaning};
use self::keys::Keys;
pub use self::keys::{Pad, Tap};
use self::pointer::{Pointer, Scene, Touch};
use self::touch::Fingers;
use crate::Phase;
use crate::action::{Action, Command};

use crate::activity::Activity;
use crate::animation::Flight;
use crate::cubies::{Cubies, Marks};
use crate::loading::Loaded;
use crate::macros;
use crate::notice::{Notice, Topic};
use crate::screen::Screen;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::timer::{self, Timer};
use crate::twisting::Session;

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>().init_resource::<Input>().init_resource::<Claims>();
    app.add_systems(Update, read_events.run_if(resource_exists::<Session>).in_set(Phase::Input));
    app.add_systems(Update, hover.in_set(Hovering).in_set(Phase::Present));
}

/// Marks the cubie under the pointer.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hovering;

/// What the interface keeps for itself.
#[derive(Resource, Default)]
pub struct Claims {
    /// Where the pointer is not on the puzzle.
    pub areas: Vec<Rect>,
    /// A press anywhere only closes an open menu.
    pub menu_open: bool,
    /// Keys go to a text box.
    pub typing: bool,
}

#[derive(Resource, Default)]
pub struct Input {
    keys: Keys,
    pointer: Pointer,
    fingers: Fingers,
    pub has_been_touched: bool,
    /// The place of the piece under the pointer.
    pub hovered: Option<PieceId>,
    /// And its sticker there.
    pub pointed_at: Option<Slot>,
    pub offer: Option<Offer>,
    /// The next key pressed is bound to this.
    pub rebinding: Option<Meaning>,
    /// Or to this macro.
    pub binding_macro: Option<usize>,
}

/// What a right click here would do to a 4D puzzle; a left click does the inverse.
#[derive(Clone, Copy)]
pub struct Offer {
    pub hit: Hit,
    pub twist: Twist,
}

/// What decides the meaning of a key.
#[derive(SystemParam)]
struct KeyContext<'w> {
    settings: ResMut<'w, Settings>,
    notice: ResMut<'w, Notice>,
    solver: Res<'w, Solver>,
    timer: Res<'w, Timer>,

    screen: Res<'w, Screen>,
}

impl Input {
    pub fn pad(&mut self) -> &mut Pad {
        &mut self.keys.pad
    }
    fn key(&mut self, key: &KeyboardInput, scene: &Scene, context: &mut KeyContext) -> Option<Action> {
        self.keys.track(key);
        if matches!(*scene.activity, Activity::Trainer(_))
            && key.key_code == KeyCode::Space
            && context.screen.shows_puzzle()
        {
            return (key.state.is_pressed() && !key.repeat).then(|| timer::Request::Press.into());
        }
        let on_timer = matches!(*context.screen, Screen::Timer | Screen::Stopwatch) && !scene.claims.typing;
        if let Some(request) =
            timer_key(key, *context.screen, &context.timer, &scene.session).filter(|_| on_timer)
        {
            return Some(request.into());
        }
        if !key.state.is_pressed() || scene.claims.typing {
            return None;
        }
        let keymap = Keymap::new(&context.settings, &scene.session.puzzle);
        let name = self.keys.name(key, keymap.is_physical());
        if let Some(index) = self.binding_macro {
            let name = name?;
            self.binding_macro = None;
            return (name != "Escape")
                .then(|| macros::Request::Bind(index, Some(name).filter(|name| name != "Delete")).into());
        }
        if let Some(meaning) = &self.rebinding {
            match name?.as_str() {
                "Escape" => {}
                "Delete" => keymap.rebind(&mut context.settings, meaning, ""),
                name => {
                    let loser = [false, true].into_iter().find_map(|watching| {
                        keymap
                            .meaning(name, watching)
                            .filter(|other| *other != meaning && meaning.applies(watching))
                    });
                    if let Some(loser) = loser {
                        context.notice.show(
                            Topic::Play,
                            format!("The key {name} was that of `{}`, which has lost it.", loser.label()),
                        );
                    }
                    keymap.rebind(&mut context.settings, meaning, name);
                }
            }
            self.rebinding = None;
            return None;
        }
        if let Some(index) =
            scene.macros.all().iter().position(|sequence| name.is_some() && sequence.key == name)
        {
            return (!key.repeat && context.screen.shows_puzzle())
                .then(|| macros::Request::Play(index).into());
        }
        let watching = context.solver.playback.is_some();
        match self.keys.press(
            key,
            &keymap,
            &scene.session.puzzle,
            watching || !scene.activity.takes_twists(),
        )? {
            action @ Action::Command(Command::Back | Command::Help | Command::OpenFile) => Some(action),
            _ if !context.screen.shows_puzzle() => None,
            Action::Command(Command::Undo) if watching => Some(Command::StepBack.into()),
            Action::Command(Command::Redo) if watching => Some(Command::StepOn.into()),
            action => Some(action).filter(|action| scene.activity.allows(action)),
        }
    }
}

/// The stopwatch takes every key while it runs. On the screen, Space scrambles unless a solve is in hand.
fn timer_key(
    key: &KeyboardInput,
    screen: Screen,
    timer: &Timer,
    session: &Session,
) -> Option<timer::Request> {
    let (is_space, pressed) = (key.key_code == KeyCode::Space, key.state.is_pressed() && !key.repeat);
    match screen {
        Screen::Stopwatch if is_space && !key.state.is_pressed() => Some(timer::Request::Release),
        _ if !pressed => None,
        Screen::Stopwatch if is_space => Some(timer::Request::Press),
        Screen::Stopwatch if timer.stopwatch.is_live() => {
            Some(if key.key_code == KeyCode::Escape { timer::Request::Cancel } else { timer::Request::Stop })
        }
        Screen::Timer if is_space && session.is_solved() => Some(timer::Request::Press),
        _ => None,
    }
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut loaded: MessageReader<Loaded>,
    mut input: ResMut<Input>,
    mut writer: MessageWriter<Action>,
    mut context: KeyContext,
    scene: Scene,
) {
    let input = &mut *input;
    if loaded.read().count() > 0 {
        input.pointer.abandon();
    }
    for event in events.read() {
        let action = match event {
            WindowEvent::KeyboardInput(key) => {
                let action = input.key(key, &scene, &mut context);
                // A key that twists or undoes takes the layer out of the hand.
                writer.write_batch(action.as_ref().and_then(|_| input.pointer.abandon()));
                action
            }
            WindowEvent::CursorMoved(moved) => input.pointer.move_to(moved.position, &input.keys, &scene),
            WindowEvent::TouchInput(touch) => {
                input.has_been_touched = true;
                writer.write_batch(input.fingers.follow(touch, &mut input.pointer, &input.keys, &scene));
                None
            }
            WindowEvent::CursorLeft(_) => input.pointer.leave(),
            WindowEvent::MouseButtonInput(change) if change.state.is_pressed() => {
                (input.rebinding, input.binding_macro) = (None, None);
                input.pointer.press(change.button, &scene)
            }
            WindowEvent::MouseButtonInput(change) => {
                input.pointer.release(change.button, &input.keys, &scene)
            }
            WindowEvent::MouseWheel(wheel) => input.pointer.scroll(wheel, &scene),
            // Releases that happen in another window never arrive.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                input.keys.let_go_of_all();
                writer.write(timer::Request::LetGo.into());
                input.pointer.abandon()
            }
            _ => None,
        };
        writer.write_batch(action);
    }
}

fn hover(
    mut input: ResMut<Input>,
    mut cubies: Cubies,
    scene: Scene,
    flight: Single<&Flight>,
    mut preview: Local<(Vec<Twist>, Vec<bool>)>,
) {
    let puzzle = &scene.session.puzzle;
    let hit = if flight.twist.is_none() { input.pointer.hovered(&scene) } else { None };
    input.pointed_at = hit.map(|hit| hit.slot);
    input.hovered = hit.map(|hit| puzzle.sticker(hit.slot).piece);
    input.offer = hit.filter(|_| puzzle.dimension() == 4 && scene.touch() == Touch::Twists).and_then(|hit| {
        Some(Offer { hit, twist: input.keys.on_layers(puzzle, pointer::one_step(puzzle.grip_at(hit)?))? })
    });
    // A cell is plain to see, but what turns about a corner or an edge is not; nor is a grip.
    let pointed = input.offer.map(|offer| offer.twist).filter(|&twist| puzzle.axis_of(twist).face.is_none());
    let gripped = input.keys.spin(puzzle, 'x');
    let foreseen = scene.macros.foreseen(puzzle, input.pointed_at);
    if let Some(twists) =
        foreseen.as_ref().filter(|&twists| *twists != preview.0 || preview.1.len() != puzzle.pieces().len())
    {
        *preview = (twists.clone(), vec![false; puzzle.pieces().len()]);
        pieces_moved(puzzle, twists).into_iter().for_each(|piece| preview.1[piece.index()] = true);
    }
    let left_behind = |cubie: PieceId| match foreseen {
        Some(_) => !preview.1[cubie.index()],
        None => gripped.or(pointed).is_some_and(|twist| !puzzle.turns_piece(twist, cubie)),
    };
    cubies.mark(|cubie, marks| Marks {
        hovered: Some(cubie) == input.hovered,
        left_behind: left_behind(cubie),
        ..marks
    });
}
