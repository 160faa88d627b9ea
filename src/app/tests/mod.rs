//! The plugins together in a headless app, driven by window events on a clock of the test's own.

mod activities;
mod aids;
mod desk;
mod files;
mod library;
mod macros;
mod restarts;
mod saves;
mod solving;
mod studio;
mod timer;
mod touch;
mod twisting;
mod view;

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Puzzle, State, StickerPosition};
use hypertwist_storage::Step;

use crate::action::Action;
use crate::animation::{Flight, Queue};
use crate::congratulations::Cheer;
use crate::cubies::{Cubie, Paint, Pose, Sticker};
use crate::loading::Loader;
use crate::projection::View;
use crate::scrambling::Scrambling;
use crate::solver::Solver;
use crate::twisting::Session;

const WINDOW: Entity = Entity::PLACEHOLDER;

#[derive(Deref, DerefMut)]
struct Game(#[deref] App, Option<tempfile::TempDir>);

#[derive(Resource, Default)]
struct Cheers(usize);

impl Game {
    fn unopened() -> Self {
        let (mut game, home) = (Self::homeless(), tempfile::tempdir().unwrap());
        crate::settings::keep_in(&mut game, hypertwist_storage::DataDir::at(home.path()));
        game.1 = Some(home);
        game
    }

    fn homeless() -> Self {
        let mut game = Self(App::new(), None);
        game.add_plugins((MinimalPlugins, crate::rules))
            .init_resource::<Cheers>()
            .insert_resource(crate::twisting::Seeds(1));
        game.add_systems(Last, |mut cheers: MessageReader<Cheer>, mut count: ResMut<Cheers>| {
            count.0 += cheers.read().count()
        });
        game.set_frame(Duration::from_millis(16));
        game
    }

    /// As the game starts when it is given no arguments.
    fn at_home(folder: &std::path::Path) -> Self {
        let mut game = Self::homeless();
        crate::begin(&mut game, hypertwist_storage::DataDir::at(folder), None);
        game.settle_after_input();
        game
    }

    fn new(id: &str) -> Self {
        let mut game = Self::unopened();
        game.act(Action::Load(PuzzleSource::find(id, &[]).unwrap()));
        game.settle();
        game
    }

    fn set(&mut self, change: impl FnOnce(&mut hypertwist_storage::Settings)) {
        change(&mut self.world_mut().resource_mut::<crate::settings::Settings>());
        self.update();
    }

    fn set_frame(&mut self, time: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    fn get<T: Resource>(&self) -> &T {
        self.world().resource::<T>()
    }

    fn puzzle(&self) -> &Puzzle {
        &self.get::<Session>().puzzle
    }

    fn act<A: Into<Action>>(&mut self, action: A) {
        self.world_mut().write_message(action.into());
        self.update();
        self.run_until(|game| !game.get::<Scrambling>().is_busy());
    }

    fn type_moves(&mut self, moves: &str) {
        let twists = self.puzzle().parse_moves(moves).unwrap();
        self.act(Action::Named(twists));
    }

    #[track_caller]
    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..60_000 {
            if done(self) {
                return;
            }
            self.update();
            // Leaves the pool's threads some of a small machine.
            std::thread::sleep(Duration::from_micros(500));
        }
        panic!("it never happened");
    }

    /// Lets time pass, in one frame.
    fn wait(&mut self, seconds: u64) {
        self.set_frame(Duration::from_secs(seconds));
        self.update();
        self.set_frame(Duration::from_millis(16));
    }

    /// As when the window is closed.
    fn close(&mut self) {
        self.world_mut().write_message(AppExit::Success);
        self.update();
    }

    /// Runs until nothing moves.
    #[track_caller]
    fn rest(&mut self) {
        self.run_until(|game| {
            let solver = game.get::<Solver>();
            let busy = [
                solver.is_searching() || solver.playback.as_ref().is_some_and(|playback| playback.playing),
                game.get::<Scrambling>().is_busy() || game.get::<Loader>().is_busy(),
                game.get::<crate::saving::Saving>().is_busy()
                    || game.get::<crate::desk::Desk>().is_searching(),
                !game.get::<Queue>().is_idle() || game.get::<View>().is_gliding,
            ];
            !busy.contains(&true)
        });
        self.update();
    }

    /// Runs until nothing moves, and checks that the picture then shows the state.
    #[track_caller]
    fn settle(&mut self) {
        self.rest();
        assert_eq!(&self.picture(), self.get::<Session>().state());
        assert_eq!(self.flight(), Flight::default());
    }

    fn picture(&mut self) -> State {
        let mut colors = vec![None; self.puzzle().stickers().len()];
        let mut stickers = self.world_mut().query::<(&Sticker, &Paint, &ChildOf)>();
        for (sticker, paint, child_of) in stickers.iter(self.world()) {
            let cubie = self.world().entity(child_of.parent());
            assert_eq!(cubie.get::<Cubie>().unwrap().0, self.puzzle().sticker(sticker.0).piece);
            assert_eq!(cubie.get::<Pose>(), Some(&Pose::Resting));
            colors[sticker.0.index()] = Some(paint.0);
        }
        State::from_colors(colors.into_iter().collect::<Option<Vec<_>>>().unwrap())
    }

    fn flight(&mut self) -> Flight {
        *self.world_mut().query::<&Flight>().single(self.world()).unwrap()
    }

    /// The twists since the last scramble or reset.
    fn moves(&self) -> String {
        let mut twists = Vec::new();
        for step in self.get::<Session>().history.steps() {
            match step {
                Step::Twist(twist, _) => twists.push(*twist),
                Step::Regrip(rotations) => twists.extend(rotations),
                _ => twists.clear(),
            }
        }
        self.puzzle().print_moves(&twists)
    }

    fn event(&mut self, event: impl Into<WindowEvent>) {
        self.world_mut().write_message(event.into());
    }

    fn drop_file(&mut self, path: &std::path::Path) {
        self.event(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: path.to_owned() });
        self.settle_after_input();
    }

    fn key(&mut self, key_code: KeyCode, text: &str, state: ButtonState) {
        let logical_key = Key::Character(text.into());
        self.event(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW });
    }

    fn point_at(&mut self, position: Vec2) {
        self.event(CursorMoved { window: WINDOW, position, delta: None });
    }

    fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.event(MouseButtonInput { button, state, window: WINDOW });
    }

    fn click(&mut self, button: MouseButton, slot: usize) {
        self.point_at(self.pixel(slot));
        self.button(button, ButtonState::Pressed);
        self.button(button, ButtonState::Released);
        self.settle_after_input();
    }

    /// Presses and moves, and does not let go.
    fn drag(&mut self, from: Vec2, by: Vec2) {
        self.point_at(from);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.point_at(from + by);
        self.update();
    }

    fn let_go(&mut self) {
        self.button(MouseButton::Left, ButtonState::Released);
        self.settle_after_input();
    }

    fn settle_after_input(&mut self) {
        self.update();
        self.settle();
    }

    fn pixel(&self, slot: usize) -> Vec2 {
        self.get::<View>().pixel_of(self.get::<Session>(), StickerPosition::new(slot))
    }
}
