//! A 4D solver records a macro by mouse and applies it elsewhere; then the game is killed.

use serde_json::Value;

use crate::driver::Window;

/// Clicks stickers in sight, each different, for as long as the game asks for them.
fn pick(window: &Window, first: usize) {
    let stickers = window.until(|now| now["picking"] == true)["stickers"].clone();
    for slot in (first..216).chain(0..first) {
        window.point_at(&stickers[slot]);
        if window.now()["hovered"] == slot {
            window.send("click 1");
            if window.rest()["picking"] == false {
                return;
            }
        }
    }
    panic!("no stickers would do");
}

fn twists(now: &Value) -> usize {
    now["history"].as_str().unwrap().split_whitespace().count()
}

#[test]
fn a_macro_is_recorded_and_applied_and_all_of_it_outlives_a_kill() {
    let mut window = Window::open(&["--puzzle", "3^4"]);
    window.press("Macros");
    window.press("Record a macro");
    window.rest();
    pick(&window, 0);
    window.type_moves("RO UF RO'");
    window.until(|now| twists(now) == 3);
    window.look("macro-recording");
    window.press("Stop");
    window.press("Macro 1");
    window.look("macro-placing");
    pick(&window, 54);
    let history = window.until(|now| twists(now) == 6 && now["kept"] == true)["history"].clone();
    assert_ne!(history, "RO UF RO' RO UF RO'");
    window.press("History");
    window.look("history");

    window.restart(&[]);
    window.look("home");
    window.press("Continue");
    window.until(|now| now["history"] == history);
    window.press("Macros");
    window.until(|now| now["buttons"]["Macro 1"].is_array());
}
