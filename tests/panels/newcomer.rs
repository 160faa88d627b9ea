//! A newcomer's first visit, by mouse alone, and their return.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle, StickerPosition};
use serde_json::Value;

use crate::driver::Game;

fn puzzle(id: &str) -> Puzzle {
    PuzzleSource::find(id, &[]).unwrap().build(&Job::default()).unwrap()
}

/// Drags out a face turn of a cube, a quarter at a time, along a row of a face that is in sight.
fn drag(game: &mut Game, cube: &Puzzle, name: &str) {
    let twist = cube.parse_moves(name).unwrap()[0];
    let (nudge, axis) = (cube.turn(twist.grip, 0.01 * f64::from(twist.amount.signum())), cube.axis_of(twist));
    let face = ["F", "U"].map(|name| cube.faces().iter().find(|face| face.name == name).unwrap());
    let face = face.into_iter().find(|face| face.plane.normal.dot(axis.direction).abs() < 0.5).unwrap();
    let mut row: Vec<usize> = face
        .slots
        .clone()
        .filter(|&slot| cube.turns_piece(twist, cube.sticker(StickerPosition::new(slot)).piece))
        .collect();
    let along = |slot: &usize| cube.stickers()[*slot].centre.dot(nudge * face.centre - face.centre);
    row.sort_by(|a, b| along(a).total_cmp(&along(b)));

    for _ in 0..twist.amount.abs() {
        let before = game.now();
        let [from, to] = [row[0], row[row.len() - 1]].map(|slot| &before["stickers"][slot]);
        game.drag(from, to, 1.4 * row.len() as f32 / (2 * (row.len() - 1)) as f32);
        assert_ne!(game.now()["history"], before["history"]);
    }
}

fn is_won(now: &Value) -> bool {
    now["buttons"]["Dismiss"].is_array()
}

#[test]
fn five_challenges_one_in_4d_and_a_lesson_are_won_and_the_stars_are_there_after_a_restart() {
    let mut game = Game::open(None);
    for level in 1..=5 {
        let mut now = game.until(|now| now["next"].is_string() && now["still"] == true);
        let cube = puzzle(now["puzzle"].as_str().unwrap());
        while let Some(name) = now["next"].as_str() {
            drag(&mut game, &cube, name);
            now = game.now();
        }
        assert_eq!(game.until(is_won)["stars"], 3 * level);
        game.press("Next");
    }

    game.press("Challenges");

    let first_4d = hypertwist_challenges::chapters()
        .iter()
        .flat_map(|chapter| &chapter.challenges)
        .find(|level| level.id == "hypercube-one");
    game.scroll_to(&first_4d.unwrap().title);

    game.press("Skip all");
    let now = game.until(|now| now["next"] == "IU'" && now["still"] == true);
    let hypercube = puzzle("3^4");
    let on_i_and_u = |slot: &usize| {
        let piece = hypercube.piece(hypercube.stickers()[*slot].piece);
        piece.slots.iter().map(|&slot| &*hypercube.face(hypercube.sticker(slot).face).name).eq(["U", "I"])
    };
    game.click_at(&now["stickers"][hypercube.faces()[7].slots.clone().find(on_i_and_u).unwrap()]);
    assert_eq!(game.until(is_won)["stars"], 18);

    for button in
        ["Challenges", "Back", "Learn to solve", hypertwist_challenges::LESSONS[2].title, "Show me how"]
    {
        game.press(button);
    }
    let cube = puzzle("3x3");
    let mut now = game.until(|now| now["next"].is_string());
    while let Some(name) = now["next"].as_str() {
        if name.starts_with(['x', 'y', 'z']) {
            game.press("Turn it for me");
            game.until(|later| later["history"] != now["history"]);
        } else {
            drag(&mut game, &cube, name);
        }
        now = game.now();
    }
    game.until(is_won);

    game.restart(None);
    assert!(
        game.shows("Watch it solve")
            && game.file("progress.ron").contains(hypertwist_challenges::LESSONS[2].id)
    );
    assert_eq!(game.now()["stars"], 18);
}
