//! Aids to seeing, and other ways of handling the puzzle.

use bevy::input::ButtonState::{Pressed, Released};
use hypertwist_puzzle::piece_finder::Filter;
use hypertwist_puzzle::{ColorId, FaceId};
use hypertwist_storage::{KeyPreset, NamedFilter};

use super::*;
use crate::drawing::{Aids, DisplayedState, Palette};
use crate::input::{KeyAction, Rebinding};
use crate::projection::Viewport;
use crate::session::Geometry;

impl Game {
    /// The faces of each place whose cubie has a mark, such as "URF".
    fn marked(&self, has: impl Fn(&Highlights) -> bool) -> Vec<String> {
        let (puzzle, marks) = (self.puzzle(), &self.get::<DisplayedState>().highlights);
        let name = |slot: &StickerPosition| puzzle.face(puzzle.sticker(*slot).face).name.as_str();
        puzzle
            .pieces()
            .iter()
            .zip(marks)
            .filter(|(_, marks)| has(marks))
            .map(|(piece, _)| piece.slots.iter().map(name).collect())
            .collect()
    }

    pub(super) fn tap(&mut self, key_code: KeyCode, text: &str) {
        self.key(key_code, text, Pressed);
        self.key(key_code, text, Released);
        self.settle_after_input();
    }
}

#[test]
fn a_piece_is_followed_found_and_shown_its_home() {
    let mut game = Game::new("3x3");
    game.key(KeyCode::ShiftLeft, "", Pressed);
    game.click(MouseButton::Left, 20);
    game.get_mut::<Aids>().wanted = vec![ColorId::new(2), ColorId::new(3)];
    game.set(|settings| settings.show_destination = true);
    game.type_moves("R D");
    game.settle();
    assert_eq!(game.marked(|marks| marks.followed), ["URB"]);
    assert_eq!(game.marked(|marks| marks.found), ["RD"]);
    assert_eq!(game.marked(|marks| marks.destination), ["RFD"]);
}

#[test]
fn one_key_steps_through_the_saved_filters() {
    let mut game = Game::new("3x3");
    let cross = Filter { with: vec!["U".into()], hidden_types: vec![3], ..default() };
    game.set(|settings| {
        settings.puzzles.entry("3x3x3".into()).or_default().filters =
            vec![NamedFilter { name: "Cross".into(), filter: cross }]
    });
    game.type_moves("F2");
    game.tap(KeyCode::BracketRight, "]");
    assert_eq!(game.marked(|marks| !marks.faded), ["UB", "UL", "U", "UR", "FD"]);
    game.tap(KeyCode::BracketRight, "]");
    assert!(game.marked(|marks| marks.faded).is_empty());
}

#[test]
fn faded_pieces_let_the_pointer_through_to_the_middle_of_a_cell() {
    let mut game = Game::new("6^4");
    game.get_mut::<Aids>().filter.hidden_types = vec![2, 3, 4];
    game.update();
    let mut lit = Vec::new();
    for step in 0..20 {
        game.point_at(game.get::<View>().centre + Vec2::splat(2.0 * step as f32));
        game.update();
        lit.extend(game.marked(|marks| marks.hovered));
    }
    assert!(!lit.is_empty() && lit.iter().all(|cells| cells == "I"), "{lit:?}");
}

#[test]
fn the_blindfold_comes_down_at_the_first_move_and_lifts_at_the_last() {
    let mut game = Game::new("3x3");
    game.get_mut::<Aids>().blindfold = true;
    for (moves, blind) in [("y", false), ("R", true), ("R'", false)] {
        game.type_moves(moves);
        let palette = game.get::<Palette>();
        assert_eq!(palette.shown(ColorId::new(0)) == palette.shown(ColorId::new(1)), blind);
    }
}

#[test]
fn an_edited_colour_is_kept_for_its_puzzle_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::at_home(folder.path());
    game.set(|settings| {
        _ = settings.puzzles.entry("megaminx".into()).or_default().colors.insert("U".into(), "#123456".into())
    });
    let mut game = Game::at_home(folder.path());
    for (id, edited) in [("megaminx", true), ("gigaminx", false)] {
        game.act(load(id));
        game.settle();
        assert_eq!(game.get::<Palette>().chosen[0] == [0x12, 0x34, 0x56], edited);
    }
}

#[test]
fn a_colour_edited_on_a_puzzle_file_is_kept_for_that_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [mine, twin] = ["mine.ron", "twin.ron"].map(|name| folder.path().join(name));
    let text =
        "Puzzle(format: 1, name: \"Mine\", shape: Regular([3, 5]), cuts: [(axes: Vertices, at: [0.5])])";
    [&mine, &twin].into_iter().for_each(|path| std::fs::write(path, text).unwrap());
    let mut game = Game::at_home(folder.path());
    game.drop_file(&mine);
    let (source, face) = (game.session().source.clone(), game.puzzle().face(FaceId::new(0)).name.clone());
    let mut settings = game.get_mut::<Settings>();
    settings.of_mut(&source).colors.insert(face, "#123456".into());
    game.close();
    let mut game = Game::at_home(folder.path());
    for (path, edited) in [(mine, true), (twin, false)] {
        game.drop_file(&path);
        assert_eq!(game.get::<Palette>().chosen[0] == [0x12, 0x34, 0x56], edited);
    }
}

#[test]
fn the_net_can_be_dragged() {
    let mut game = Game::new("3x3");
    game.insert_resource(Viewport { shows_solid: false, net: Some(Viewport::default().solid), ..default() });
    let net = game.get::<Geometry>().net.as_ref().unwrap();
    let frame = game.get::<Viewport>().net_frame(net).unwrap();
    let middle = |slot: usize| {
        frame.to_pixel(net.stickers[slot].iter().sum::<Vec2>() / net.stickers[slot].len() as f32)
    };
    let (from, to) = (middle(26), middle(20));
    game.drag(from, to - from);
    game.let_go();
    assert_eq!(game.moves(), "R");
}

#[test]
fn view_turns_are_steps_that_cost_no_move() {
    let mut game = Game::new("3x3");
    [Command::TurnLeft, Command::TurnOver, Command::TurnRight, Command::Undo]
        .into_iter()
        .for_each(|command| game.act(command));
    game.settle();
    assert_eq!((game.moves().as_str(), game.session().history.progress().moves), ("y y2", 0));
}

#[test]
fn with_reduced_motion_a_twist_lands_at_once() {
    let mut game = Game::new("3x3");
    game.set(|settings| settings.reduced_motion = true);
    game.type_moves("R U");
    assert_eq!(&game.picture(), game.session().state());
}

#[test]
fn cstimer_keys_go_by_position_and_each_press_counts_once() {
    let mut game = Game::new("5x5");
    game.set(|settings| settings.keys_3d = KeyPreset::CsTimer);
    for screen in [Screen::Home, Screen::Play].repeat(3) {
        game.act(Go::To(screen));
    }
    // What Dvorak types with those keys.
    for (position, typed) in [
        (KeyCode::KeyJ, "h"),
        (KeyCode::Digit7, "7"),
        (KeyCode::KeyM, "m"),
        (KeyCode::KeyD, "e"),
        (KeyCode::Digit5, "5"),
    ] {
        game.tap(position, typed);
    }
    assert_eq!(game.moves(), "U 3Rw' L M");
}

#[test]
fn what_the_keys_did_to_a_pocket_cube_is_what_its_replay_does() {
    let mut game = Game::new("2x2");
    game.set(|settings| settings.keys_3d = KeyPreset::CsTimer);
    game.scramble_with("L'");
    game.settle();
    let mut seen = vec![game.picture()];
    for (position, typed) in [(KeyCode::Digit5, "5"), (KeyCode::KeyD, "d")] {
        game.tap(position, typed);
        seen.push(game.picture());
    }
    seen.dedup();
    let attempt = game.session().history.attempt();
    let mut replayed = vec![attempt.start];
    for (twist, _) in attempt.twists {
        replayed.push(game.puzzle().after(replayed.last().unwrap(), [twist]));
    }
    assert!(replayed == seen && game.session().is_solved());
}

#[test]
fn a_grip_is_held_and_twisted() {
    let mut game = Game::new("3^4");
    game.set(|settings| settings.keys_4d = KeyPreset::Grips);
    game.tap(KeyCode::KeyI, "i");
    game.key(KeyCode::KeyF, "f", Pressed);
    game.tap(KeyCode::KeyI, "i");
    assert_eq!(game.marked(|marks| !marks.dimmed).len(), 27);
    game.key(KeyCode::ShiftLeft, "", Pressed);
    game.tap(KeyCode::KeyL, "L");
    assert_eq!(game.moves(), "RO {1-2}RU'");
}

#[test]
fn a_key_is_changed_by_pressing_it() {
    let mut game = Game::new("3x3");
    game.insert_resource(Rebinding::Key(KeyAction::Move("R".into())));
    for (position, typed) in
        [(KeyCode::KeyU, "u"), (KeyCode::KeyU, "u"), (KeyCode::KeyR, "r"), (KeyCode::KeyF, "f")]
    {
        game.tap(position, typed);
    }
    assert_eq!(game.moves(), "R F");
}

#[test]
fn hiding_solved_pieces_leaves_those_that_a_twist_has_moved() {
    let mut game = Game::new("3x3");
    game.get_mut::<Aids>().filter.hide_solved = true;
    game.type_moves("R y");
    game.settle();
    assert_eq!(game.marked(|marks| !marks.faded).len(), 8);
}
