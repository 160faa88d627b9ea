//! A newcomer learns to solve in four dimensions, by clicking only where the coach's ring is drawn.

use crate::driver::Game;

/// Twists land at once, which saves nine frames in ten.
fn without_motion(puzzle: &str) -> Game {
    let mut game = Game::open(Some(puzzle));
    game.write("settings.ron", "(format: 1, reduced_motion: true)");
    game.restart(Some(puzzle));
    game
}

fn follow_the_rings(game: &mut Game) {
    for _ in 0..10_000 {
        let now = game.until(|now| now["ring"].is_object() || now["banner"].is_number());
        if now["banner"].is_number() {
            game.rest();
            return;
        }
        game.click_the_ring(&now["ring"]);
    }
    panic!("the rings lead nowhere");
}

#[test]
fn the_whole_course_of_the_smallest_hypercube_is_won() {
    let mut game = without_motion("3x3");
    for button in ["Home", "Learn to solve", "2×2×2×2", "Reading the picture"] {
        game.press(button);
    }
    let mut lessons = 0;
    while game.shows("Retry") {
        follow_the_rings(&mut game);
        game.press("Next");
        lessons += 1;
    }
    assert_eq!(lessons, 6);
    follow_the_rings(&mut game);
    assert!(game.now()["solved"] == true && game.shows("Save a card…"));
    game.restart(None);
    assert_eq!(game.file("progress.ron").matches("course/2x2x2x2/").count(), 7);
}

#[test]
fn a_full_scramble_of_the_hypercube_is_solved_even_after_straying() {
    let mut game = without_motion("3^4");
    game.press("Scramble");
    game.press("Hint");
    game.press("Play the step");
    for way_on in ["Take me back", "Go on from here"] {
        let before = game.now()["state"].clone();
        game.type_into("Type moves", "RU FO LD");
        game.edit_key(bevy_egui::egui::Key::Enter);
        assert!(game.now()["ring"].is_null());
        game.press(way_on);
        assert_eq!(game.now()["state"] == before, way_on == "Take me back");
    }
    follow_the_rings(&mut game);
    assert_eq!(game.now()["solved"], true);
}

#[test]
fn on_a_phone_tapping_anywhere_in_each_ring_wins_a_lesson() {
    let mut game = without_motion("3x3");
    for button in ["Home", "Learn to solve", "2×2×2×2", "4-colour pieces: one step"] {
        game.press(button);
    }
    game.resize(390.0, 720.0);
    for _ in 0..100 {
        let Some(at) = game.rest()["ring"]["at"].as_array().cloned() else { break };
        game.click_at(&serde_json::json!([at[0].as_f64().unwrap() + 9.0, at[1].as_f64().unwrap() - 7.0]));
    }
    assert_eq!(game.now()["solved"], true);
}
