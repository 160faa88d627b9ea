//! The real window, under Xvfb.
#![cfg(all(feature = "game", target_os = "linux"))]
#![allow(clippy::unwrap_used)]

mod driver;
mod long_solve;

mod pictures;

use std::process::Command;

use driver::{BINARY, Window};

/// The bottom right sticker of a 3×3×3's front face.
const FRONT_CORNER: usize = 26;

#[test]
fn drag_scramble_and_solve() {
    let window = Window::open(&["--puzzle", "3x3"]);
    let sticker = window.rest()["stickers"][FRONT_CORNER].clone();
    let [red, green, blue] = window.color_at(&sticker);
    assert!(green > 140 && red < 90 && blue < 130, "the front is green, not {red} {green} {blue}");

    window.point_at(&sticker);
    window.send("mousedown 1 mousemove_relative -- 0 -180");
    window.until(|now| now["steps"].as_f64().is_some_and(|steps| (0.55..0.95).contains(&steps)));
    window.send("mouseup 1");
    window.until(|now| now["history"] == "R");
    window.rest();
    let [red, green, blue] = window.color_at(&sticker);
    assert!(red > 190 && green > 160 && blue < 110, "R brings yellow to the front, not {red} {green} {blue}");

    window.press("Scramble");
    window.until(|now| now["history"].as_str().unwrap().starts_with("R ("));
    window.press("Solve");
    window.press("Pause");
    let paused = window.until(|now| now["playback"][2] == false);
    assert_eq!(paused["solved"], false);
    window.point_at(&paused["buttons"]["Position"]);
    window.send("mousedown 1 mousemove_relative 300 0");
    window.until(|now| now["playback"][0].as_f64() > now["playback"][1].as_f64().map(|total| total * 0.85));
    window.send("mouseup 1");
    window.press("Play");
    let end = window.until(|now| now["buttons"]["Replay"].is_array());
    assert!(end["solved"] == true && end["banner"].is_null());
}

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
fn a_file_with_a_mistake_opens_the_game_which_loads_the_fix() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let text = "Puzzle(format: 1, name: \"Mine\", shape: Regular([3, 4]), cuts: [(axes: Vertices, at: [2])])";
    std::fs::write(&path, text).unwrap();
    let window = Window::open(&[path.to_str().unwrap()]);
    assert!(window.rest()["notice"].as_str().unwrap().contains("outside the shape"));
    std::fs::write(&path, text.replace("[2]", "[0.5]")).unwrap();
    window.until(|now| now["puzzle"] == "Mine" && now["notice"].is_null());
}

#[test]
fn a_machine_that_cannot_show_the_game_is_told_so() {
    for (display, backend, expected) in [
        ("", "vulkan", "no display"),
        ("nonsense", "vulkan", "display cannot be opened"),
        ("nonsense", "dx12", "graphics adapter"),
    ] {
        let mut game = Command::new(BINARY);
        let output = game
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WGPU_BACKEND", backend)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(expected) && !message.contains("panicked"),
            "{message}"
        );
    }
}
