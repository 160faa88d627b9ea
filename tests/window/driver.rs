//! Runs the real game on a display of its own, and works it with xdotool.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Frames are drawn in software, so games take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(180);

pub const BINARY: &str = env!("CARGO_BIN_EXE_hypertwist");

struct Owned(Child);

impl Owned {
    fn stop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.stop();
    }
}

fn start_game(display: &str, home: &Path, args: &[&str]) -> Owned {
    let mut game = Command::new(BINARY);
    game.args(args).env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
    Owned(game.env("HYPERTWIST_HOME", home).env("HYPERTWIST_PROBE", home.join("probe.json")).spawn().unwrap())
}

pub struct Window {
    game: Owned,
    _server: Owned,
    display: String,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    pub fn open(args: &[&str]) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Owned(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, home) = (format!(":{number}"), tempfile::tempdir().unwrap());

        let window = Self {
            game: start_game(&display, home.path(), args),
            _server: server,
            display,
            home,
            _turn: turn,
        };
        window.focus();
        window
    }

    /// Kills the game, and starts it again on the same home folder.
    pub fn restart(&mut self, args: &[&str]) {
        self.game.stop();
        fs::remove_file(self.home.path().join("probe.json")).unwrap();
        self.game = start_game(&self.display, self.home.path(), args);
        self.focus();
    }

    fn focus(&self) {
        self.rest();
        self.xdotool("search --name ^Hypertwist windowfocus --sync");
    }

    /// Of a file in the game's home folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Empty if it is not there.
    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Leaves a screenshot in the folder that `HYPERTWIST_SCREENSHOTS` names, if it is set.
    pub fn look(&self, name: &str) {
        if let Some(folder) = std::env::var_os("HYPERTWIST_SCREENSHOTS") {
            self.until(|now| now["still"] == true);
            // The interface takes some frames to settle.
            (0..4).for_each(|_| self.send("mousemove_relative 1 0"));
            self.screenshot(&Path::new(&folder).join(name).with_extension("png"));
        }
    }

    pub fn xdotool(&self, words: &str) {
        self.run_xdotool(&words.split(' ').collect::<Vec<_>>());
    }

    fn run_xdotool(&self, words: &[&str]) {
        let status = Command::new("xdotool").args(words).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {words:?}");
    }

    /// The game's account of its latest frame.
    pub fn now(&self) -> Value {
        let text = fs::read_to_string(self.home.path().join("probe.json"));
        text.map_or(Value::Null, |text| serde_json::from_str(&text).unwrap())
    }

    #[track_caller]
    pub fn until(&self, done: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let mut now = self.now();
            if done(&now) {
                return now;
            }
            now["stickers"] = Value::Null;
            assert!(started.elapsed() < PATIENCE, "still waiting, at {now}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the game has nothing left to draw.
    #[track_caller]
    pub fn rest(&self) -> Value {
        self.until(|now| now["still"] == true && now["asleep"] == true)
    }

    /// Sends input, and waits for a frame after it.
    pub fn send(&self, words: &str) {
        let frame = self.now()["frame"].as_u64();
        self.xdotool(words);
        self.until(|now| now["frame"].as_u64() > frame);
    }

    pub fn point_at(&self, place: &Value) {
        let [x, y] = [0, 1].map(|axis| place[axis].as_f64().unwrap().round());
        self.xdotool(&format!("mousemove {x} {y}"));
        self.until(|now| now["pointer"][0] == x && now["pointer"][1] == y);
    }

    /// Clicks a control once it is there and has stopped moving.
    #[track_caller]
    pub fn press(&self, name: &str) {
        loop {
            let place = self.until(|now| now["buttons"][name].is_array())["buttons"][name].clone();
            self.point_at(&place);
            let frame = self.now()["frame"].as_u64().unwrap();
            let later = self.until(|now| now["asleep"] == true || now["frame"].as_u64() > Some(frame + 2));
            if later["buttons"][name] == place {
                return self.send("click 1");
            }
        }
    }

    /// Types into the move box, and presses Enter.
    pub fn type_moves(&self, moves: &str) {
        self.type_into("Type moves", moves);
        self.send("key Return");
    }

    pub fn type_into(&self, name: &str, text: &str) {
        self.press(name);
        self.until(|now| now["typing"] == true);
        self.run_xdotool(&["type", text]);
        self.send("key Shift");
    }

    pub fn screenshot(&self, path: &Path) {
        let mut import = Command::new("import");
        import.args(["-window", "root", "-depth", "8"]).arg(path).env("DISPLAY", &self.display);
        assert!(import.status().expect("ImageMagick is installed").success());
    }

    /// The colour on the screen at a place.
    pub fn color_at(&self, place: &Value) -> [u8; 3] {
        let path = self.home.path().join("screen.rgb");
        self.screenshot(&path);
        let [x, y] = [0, 1].map(|axis| place[axis].as_f64().unwrap() as usize);
        fs::read(path).unwrap().as_chunks::<3>().0[y * 1280 + x]
    }
}
