//! The camera, and clicking in four dimensions.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::window::WindowFocused;
use hypertwist_view::Camera;

use super::*;

/// On the 3^4, the sticker in the middle of the top of the U cell.
const TOP_FACE_STICKER: usize = 14;

#[test]
fn a_click_twists_a_cell_about_the_sticker() {
    let mut game = Game::new("3^4");
    game.click(MouseButton::Left, TOP_FACE_STICKER);
    game.click(MouseButton::Right, TOP_FACE_STICKER);
    game.key(KeyCode::Digit2, "2", Pressed);
    game.click(MouseButton::Right, TOP_FACE_STICKER);
    assert_eq!(game.moves(), "UO' UO {2}UO");

    let mut cubies = game.world_mut().query::<(&Cubie, &Highlights)>();
    let lit: Vec<_> =
        cubies.iter(game.world()).filter(|(_, marks)| marks.hovered).map(|(cubie, _)| cubie.0).collect();
    assert_eq!(lit, [game.puzzle().sticker(StickerPosition::new(TOP_FACE_STICKER)).piece]);
}

#[test]
fn held_keys_are_let_go_when_the_window_loses_focus() {
    let mut game = Game::new("3^4");
    game.key(KeyCode::Digit2, "2", Pressed);
    game.event(WindowFocused { window: WINDOW, focused: false });
    game.event(WindowFocused { window: WINDOW, focused: true });
    game.click(MouseButton::Right, TOP_FACE_STICKER);
    assert_eq!(game.moves(), "UO");
}

#[test]
fn the_symmetric_view_always_comes_back() {
    let mut game = Game::new("3^4");
    game.type_moves("IUR");
    let stray_drag = |game: &mut Game| {
        game.key(KeyCode::ShiftLeft, "", Pressed);
        game.drag(Vec2::splat(30.0), Vec2::X * 37.0);
        game.key(KeyCode::ShiftLeft, "", Released);
        game.let_go();
    };
    let is_symmetric = |game: &Game| {
        let view = game.get::<View>().camera.rotor.matrix();
        game.puzzle().symmetries().iter().any(|symmetry| symmetry.as_mat4().abs_diff_eq(view, 1e-4))
    };
    stray_drag(&mut game);
    assert!(!is_symmetric(&game));
    game.act(Command::ResetView);
    game.settle();
    assert_eq!(game.get::<View>().camera, Camera::home(game.puzzle()));

    stray_drag(&mut game);
    game.key(KeyCode::ControlLeft, "", Pressed);
    game.click(MouseButton::Left, TOP_FACE_STICKER);
    assert!(is_symmetric(&game));
    assert!(game.get::<View>().camera.rotor.matrix().y_axis.w < -0.999, "U is in the middle");
    assert_eq!(game.moves(), "IUR");
}

#[test]
fn after_an_orbit_r_is_still_the_face_on_the_right() {
    let mut game = Game::new("3x3");
    game.act(MoveCamera::Orbit(Vec2::NEG_X * 1.5));
    let red_centre = game.pixel(13);
    game.type_moves("R");
    game.settle();
    assert_eq!(game.moves(), "y R");
    assert!(game.pixel(22).distance(red_centre) < 0.1, "the front centre is where the red one was seen");
    assert_eq!(game.session().history.progress().moves, 1);
}

#[test]
fn undo_and_redo_pass_over_a_regrip_unseen() {
    let mut game = Game::new("3x3");
    game.type_moves("F");
    game.act(MoveCamera::Orbit(Vec2::NEG_X * 1.5));
    let orbit = game.get::<View>().camera.orbit;
    game.type_moves("R");
    for (command, moves) in [(Command::Undo, ""), (Command::Redo, "F y R"), (Command::Undo, "")] {
        game.act(command);
        game.act(command);
        game.settle();
        assert_eq!(game.moves(), moves);
    }
    assert!(game.get::<View>().camera.orbit.angle_between(orbit) < 1e-2);
}

#[test]
fn a_key_pressed_with_command_is_let_go_with_it() {
    let mut game = Game::new("3^4");
    // A Mac sends no release for a key while Command is down.
    game.key(KeyCode::SuperLeft, "", Pressed);
    game.key(KeyCode::Digit3, "3", Pressed);
    game.key(KeyCode::SuperLeft, "", Released);
    game.settle_after_input();
    game.click(MouseButton::Right, TOP_FACE_STICKER);
    assert_eq!(game.moves(), "UO");
}

#[test]
fn a_drag_turns_a_cell_unless_every_drag_is_set_to_look_round() {
    for drag_anywhere in [false, true] {
        let mut game = Game::new("3^4");
        game.set(|settings| settings.drag_anywhere = drag_anywhere);
        let camera = game.get::<View>().camera;
        game.drag(game.pixel(TOP_FACE_STICKER), Vec2::X * 150.0);
        game.let_go();
        assert_eq!(
            (game.moves().is_empty(), game.get::<View>().camera != camera),
            (drag_anywhere, drag_anywhere)
        );
    }
}
