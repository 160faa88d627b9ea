//! Takes the manual's pictures. `scripts/pictures` runs this.

use std::path::Path;
use std::process::Command;

use crate::driver::{BINARY, Window};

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
    let mut draw = Command::new(BINARY);
    draw.args(["recon", "crates/recon/tests/samples/solve.txt", "--image", "docs/pictures/card.png"]);
    assert!(draw.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap().status.success());
}
