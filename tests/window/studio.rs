//! A speedcuber times solves, and types one into the studio.

use crate::driver::Window;

#[test]
fn a_real_solve_is_timed_by_the_space_bar() {
    let window = Window::open(&["--puzzle", "3x3"]);
    window.press("Home");
    window.press("Timer");
    window.until(|now| now["buttons"]["Clock"].is_array() && now["still"] == true);
    window.send("keydown space");
    window.until(|now| now["armed"] == true);
    window.send("keyup space");
    window.send("key a");
    window.press("Solve 1");
    window.press("DNF");
    window.until(|_| window.file("times.jsonl").contains("dnf"));
    window.look("timer");
}

#[test]
fn a_solve_is_typed_and_finished_with_tab() {
    let window = Window::open(&["--puzzle", "3x3"]);
    window.press("Home");
    window.press("Studio");
    window.type_into("Scramble box", "R U2 R' U' R U' R' F R U' R' F' D2 L");
    window.type_into("Solution box", "L' D2");
    window.send("key Return");
    window.until(|now| now["buttons"]["Suggestion 1"].is_array());
    window.look("studio");
    while window.rest()["buttons"]["Suggestion 1"].is_array() {
        window.send("key Tab");
    }
    let pictured = window.rest()["pictured"].as_array().unwrap().clone();
    assert!(pictured.chunks(9).all(|face| face.iter().all(|color| *color == face[0])));
    window.until(|_| window.file("studio.ron").contains("D2\\n"));
    window.look("studio-solved");
}

#[test]
fn on_a_phone_a_scramble_is_whole_or_says_that_it_scrolls() {
    for (puzzle, scrolls) in [("7x7", false), ("13x13", true)] {
        let window = Window::open(&["--puzzle", puzzle]);
        window.press("Home");
        window.press("Timer");
        window.send("search --name ^Hypertwist windowsize 390 720");
        window.until(|now| now["buttons"]["Clock"][0].as_f64() < Some(200.0));
        assert_eq!(window.rest()["buttons"]["Scroll for the whole scramble"].is_array(), scrolls);
    }
}
