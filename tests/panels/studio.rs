//! A speedcuber types a solve into the studio, and reads a scramble on a phone.

use bevy_egui::egui::Key;

use crate::driver::Game;

#[test]
fn a_solve_is_typed_and_finished_with_tab() {
    let mut game = Game::open(Some("3x3"));
    game.press("Home");
    game.press("Studio");
    game.type_into("Scramble box", "R U2 R' U' R U' R' F R U' R' F' D2 L");
    game.type_into("Solution box", "L' D2");
    game.edit_key(Key::Enter);
    assert!(game.shows("Suggestion 1"));
    for _ in 0..10 {
        game.edit_key(Key::Tab);
    }
    let pictured = game.now()["pictured"].as_array().unwrap().clone();
    assert!(pictured.chunks(9).all(|face| face.iter().all(|color| *color == face[0])));
    game.restart(None);
    assert!(game.file("studio.ron").contains("D2\\n"));
}

#[test]
fn on_a_phone_a_scramble_is_whole_or_says_that_it_scrolls() {
    for (puzzle, scrolls) in [("7x7", false), ("13x13", true)] {
        let mut game = Game::open(Some(puzzle));
        game.press("Home");
        game.press("Timer");
        game.resize(390.0, 720.0);
        assert_eq!((game.shows("Clock"), game.shows("Scroll for the whole scramble")), (true, scrolls));
    }
}
