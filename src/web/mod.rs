//! The game on a page. `web/` holds the page's side, and `docs/browser.md` describes both.

pub(crate) mod files;
mod link;

use std::cell::{Cell, OnceCell};

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;
use hypertwist_record::Home;
use wasm_bindgen::prelude::*;

use self::link::Link;
use crate::redraw::{self, Redraw};
use crate::twisting::Session;
use crate::window;

#[wasm_bindgen(raw_module = "./shell.js")]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = isMac)]
    pub(crate) fn is_mac() -> bool;
    #[wasm_bindgen(js_name = isProbed)]
    pub(crate) fn is_probed() -> bool;
    #[wasm_bindgen(js_name = describeFrame)]
    pub(crate) fn describe_frame(json: &str);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

thread_local! {
    static WAKER: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
    static IS_WOKEN: Cell<bool> = const { Cell::new(false) };
}

/// Runs as the module is loaded, on the page and in each worker.
pub fn load() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// The page's entry point, once it has restored the player's files. The rest is what its address asks for.
#[wasm_bindgen]
pub fn play(puzzle: Option<String>, scramble: Option<String>, solution: Option<String>) {
    let mut app = App::new();
    let canvas = Window { canvas: Some("#game".into()), fit_canvas_to_parent: true, ..default() };
    app.add_plugins((window::engine(canvas), crate::game, files::plugin));
    app.add_systems(First, stay_awake).add_systems(Last, show_once_drawn.run_if(resource_exists::<Session>));
    let waker = redraw::waker(app.world().get_resource::<EventLoopProxyWrapper>());
    WAKER.with(|cell| _ = cell.set(Box::new(waker)));

    let requested = Link { puzzle, scramble, solution }.follow(&mut app);
    crate::begin(&mut app, Home::at(files::HOME.as_ref()), requested);
    files::forget_old(app.world().resource());
    app.run();
}

/// Asks for frames, after something that Bevy's window does not hear of: a paste, a file, a phone's keyboard.
#[wasm_bindgen]
pub fn wake() {
    IS_WOKEN.set(true);
    WAKER.with(|cell| cell.get().into_iter().for_each(|wake| wake()));
}

fn stay_awake(mut redraw: ResMut<Redraw>) {
    if IS_WOKEN.take() {
        redraw.keep_drawing();
    }
}

/// The first frames lack their fonts and shaders, so the progress bar stays over them.
fn show_once_drawn(mut frames: Local<u8>) {
    *frames = frames.saturating_add(1);
    if *frames == 4 {
        show_game();
    }
}
