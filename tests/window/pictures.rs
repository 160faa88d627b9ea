//! Takes the manual's pictures. `scripts/pictures` runs this.

use std::path::Path;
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

fn save(window: &Window, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures").join(name);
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
fn the_browser() {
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

#[test]
#[ignore = "writes into docs/"]
fn a_card() {
    let solve = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&solve, SOLVE).unwrap();
    let mut draw = Command::new(BINARY);
    draw.arg("recon").arg(solve.path()).args(["--image", "docs/pictures/card.png"]);
    assert!(draw.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap().status.success());
}
