//! Takes the manual's pictures. `scripts/pictures` runs this.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::driver::{BINARY, Window};

const SOLVE: &str = "\
Title: The first suggestion, every time
Time: 9.84
Scramble: D2 L' B2 U' F R2 D B' U2 L F2 D' R B2 U F' L2 D R' U2
Solution:
z2
D2 B R D' L'
R2 U' R' U R2
y R' F' U2 F R
L U2 L' U L U' L'
U' L' U2 L U' F U F'
M U R U R' U' M' R' F R F'
U'";

fn picture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures").join(name)
}

fn save(window: &Window, name: &str) {
    let path = picture(name);
    window.screenshot(&path);
    assert!(path.metadata().unwrap().len() > 20_000, "{name} is blank");
}

#[test]
#[ignore = "writes into docs/"]
fn a_cube_solving_itself() {
    let window = Window::open(&["--puzzle", "3x3"]);
    window.type_moves("F2 D' L U2 B R' D F U' L2 B' R2 D2 F' U R");
    window.press("Methods");
    window.press("Layer by layer");
    window.press("Middle edges");
    window.press("Next");
    window.press("Next");
    window.send("mousemove 100 400");
    window.rest();
    save(&window, "solving.png");
}

#[test]
#[ignore = "writes into docs/"]
fn the_hypercube() {
    let window = Window::open(&["--puzzle", "3^4"]);
    window.type_moves("UF RO IUR");
    window.until(|now| now["history"] != "");
    window.rest();
    save(&window, "hypercube.png");
}

#[test]
#[ignore = "writes into docs/"]
fn the_coach() {
    let window = Window::open(&["--puzzle", "3^4"]);
    window.type_moves("UF RO IUR FR DO LU BR IF RU2 UO");
    window.press("Hint");
    window.press("Play the step");
    window.rest();
    window.press("Play the step");
    window.send("mousemove 100 400");
    window.rest();
    save(&window, "coach.png");
}

#[test]
#[ignore = "writes into docs/"]
fn the_puzzle_picker() {
    let window = Window::open(&["--puzzle", "megaminx"]);
    window.press("Puzzles");
    window.until(|now| now["buttons"]["Positions"].is_array());
    window.rest();
    save(&window, "puzzles.png");
}

#[test]
#[ignore = "writes into docs/"]
fn home() {
    let window = Window::open(&["--puzzle", "3x3"]);
    window.press("Home");
    window.until(|now| now["buttons"]["Watch it solve"].is_array());
    window.rest();
    save(&window, "home.png");
}

/// Frames are drawn in software and cannot be filmed, so the solution is played slowly and sampled as it turns.
#[test]
#[ignore = "writes into docs/"]
fn a_hypercube_solving_itself() {
    const FRAMES_A_TWIST: f64 = 7.0;
    let mut window = Window::open(&["--puzzle", "3^4"]);
    let frames = tempfile::tempdir().unwrap();
    std::fs::write(window.path("settings.ron"), "(format: 1, playback_speed: 0.25)").unwrap();
    window.restart(&["--puzzle", "3^4"]);
    window.type_moves("UF RO IU' FR");
    window.until(|now| now["solved"] == false);
    window.rest();
    window.press("Solve");
    window.xdotool("mousemove 100 400");
    let mut taken = Vec::new();
    while !window.until(|now| now["playback"].is_array())["buttons"]["Replay"].is_array()
        || window.now()["still"] == false
    {
        let now = window.now();
        let moment = (now["playback"][0].as_u64(), (now["steps"].as_f64().unwrap() * FRAMES_A_TWIST) as i64);
        if !taken.contains(&moment) {
            window.screenshot(&frames.path().join(format!("{:03}.miff", taken.len())));
            taken.push(moment);
        }
    }
    assert_eq!(window.rest()["solved"], true);
    window.screenshot(&frames.path().join("solved.png"));
    let mut convert = Command::new("convert");
    convert.current_dir(frames.path()).args([
        "-delay",
        "70",
        "000.miff",
        "-delay",
        "7",
        "*.miff",
        "-delay",
        "200",
        "solved.png",
    ]);
    convert.args(["-resize", "800", "+dither", "-layers", "optimize"]);
    assert!(convert.arg(picture("solve-4d.gif")).status().unwrap().success());
}

#[test]
#[ignore = "writes into docs/"]
fn a_card() {
    let solve = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&solve, SOLVE).unwrap();
    let mut draw = Command::new(BINARY);
    draw.arg("recon").arg(solve.path()).args(["--image", "docs/pictures/card.png"]);
    assert!(draw.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap().status.success());
}
