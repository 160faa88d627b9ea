//! A newcomer's first visit, by mouse alone, and their return.

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle, StickerPosition};
use serde_json::Value;

use crate::driver::Window;

fn puzzle(id: &str) -> Puzzle {
    PuzzleSource::find(id, &[]).unwrap().build(&Job::default()).unwrap()
}

/// Drags out a face turn of a cube, a quarter at a time, along a row of a face that is in sight.
fn drag(window: &Window, cube: &Puzzle, name: &str) {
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
        let before = window.until(|now| now["still"] == true);
        let [from, to] = [row[0], row[row.len() - 1]].map(|slot| &before["stickers"][slot]);
        let length = 1.4 * row.len() as f64 / (2 * (row.len() - 1)) as f64;
        let [x, y] = [0, 1].map(|i| ((to[i].as_f64().unwrap() - from[i].as_f64().unwrap()) * length).round());
        window.point_at(from);
        window.send(&format!("mousedown 1 mousemove_relative -- {x} {y} mouseup 1"));
        window.until(|now| now["history"] != before["history"]);
    }
}

fn is_won(now: &Value) -> bool {
    now["buttons"]["Dismiss"].is_array()
}

#[test]
fn five_challenges_one_in_4d_and_a_lesson_are_won_and_the_stars_are_there_after_a_restart() {
    let mut window = Window::open(&[]);
    for level in 1..=5 {
        let mut now = window.until(|now| now["next"].is_string() && now["still"] == true);
        let cube = puzzle(now["puzzle"].as_str().unwrap());
        while let Some(name) = now["next"].as_str() {
            drag(&window, &cube, name);
            now = window.now();
        }
        assert_eq!(window.until(is_won)["stars"], 3 * level);
        window.look("won");
        window.press("Next");
    }

    window.press("Challenges");
    window.look("challenges");
    window.send("mousemove 640 500");
    let first_4d = hypertwist_challenges::chapters()
        .iter()
        .flat_map(|chapter| &chapter.challenges)
        .find(|level| level.id == "hypercube-one");
    window.scroll_to(&first_4d.unwrap().title);
    window.until(|now| now["buttons"]["Skip all"].is_array());
    window.look("tour");
    window.press("Skip all");
    let now = window.until(|now| now["next"] == "IU'" && now["still"] == true);
    let hypercube = puzzle("3^4");
    let on_i_and_u = |slot: &usize| {
        let piece = hypercube.piece(hypercube.stickers()[*slot].piece);
        piece.slots.iter().map(|&slot| &*hypercube.face(hypercube.sticker(slot).face).name).eq(["U", "I"])
    };
    window.point_at(&now["stickers"][hypercube.faces()[7].slots.clone().find(on_i_and_u).unwrap()]);
    window.send("click 1");
    assert_eq!(window.until(is_won)["stars"], 18);

    for button in
        ["Challenges", "Back", "Learn to solve", hypertwist_challenges::LESSONS[2].title, "Show me how"]
    {
        window.press(button);
    }
    let cube = puzzle("3x3");
    let mut now = window.until(|now| now["next"].is_string());
    window.look("lesson");
    while let Some(name) = now["next"].as_str() {
        if name.starts_with(['x', 'y', 'z']) {
            window.press("Turn it for me");
            window.until(|later| later["history"] != now["history"]);
        } else {
            drag(&window, &cube, name);
        }
        now = window.now();
    }
    window.until(is_won);
    window.until(|_| window.file("progress.ron").contains(hypertwist_challenges::LESSONS[2].id));

    window.restart(&[]);
    assert_eq!(window.until(|now| now["buttons"]["Watch it solve"].is_array())["stars"], 18);
    window.rest();
    window.look("home");
}
