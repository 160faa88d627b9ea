//! What the player can ask for. Input and the interface only send these; other plugins act on them.

use std::path::PathBuf;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{FaceId, Twist};

#[derive(Message, Clone, Debug)]
pub enum Action {
    /// A layer is held by the pointer, this many steps round.
    Hold {
        twist: Twist,
        steps: f32,
    },
    /// A twist made by pointing, already `from` steps on its way. An amount of 0 lets a held layer go.
    Twist {
        twist: Twist,
        from: f32,
    },
    /// Twists by name, which mean the faces as they now stand on the screen.
    Named(Vec<Twist>),
    /// A scramble of a few twists.
    ScrambleLightly(usize),
    /// Moves playback to just after this many of the solution's twists.
    Seek(usize),
    Orbit(Vec2),
    Rotate4d(Vec2),
    Zoom(f32),
    Centre(FaceId),
    Load(Source),
    Open(PathBuf),
    Command(Command),
}

/// The actions that have a button or a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Scramble,
    Reset,
    Undo,
    Redo,
    Solve,
    TypeMoves,
    ResetView,
    OpenFile,
    PlayPause,
    StepBack,
    StepOn,
    LetMeTry,
    Help,
    /// Closes or cancels whatever is in front.
    Back,
    CancelLoad,
    CancelSearch,
    ClosePlayer,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

/// The one table behind the buttons, the keys and the help. A command's first key is the one shown.
pub const COMMANDS: &[(Command, &str, &[&str])] = &[
    (Command::Scramble, "Scramble", &["Ctrl+F"]),
    (Command::Reset, "Reset", &["Ctrl+R"]),
    (Command::Undo, "Undo", &["Ctrl+Z"]),
    (Command::Redo, "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"]),
    (Command::Solve, "Solve", &["Ctrl+Enter"]),
    (Command::TypeMoves, "Type moves", &["Enter"]),
    (Command::ResetView, "Reset view", &["Home"]),
    (Command::OpenFile, "Open a file", &["Ctrl+O"]),
    (Command::PlayPause, "Play or pause a solution", &["Space"]),
    (Command::StepBack, "Previous move of a solution", &["Left"]),
    (Command::StepOn, "Next move of a solution", &["Right"]),
    (Command::LetMeTry, "Let me try", &[]),
    (Command::Help, "Controls", &["?", "F1"]),
    (Command::Back, "Close or cancel", &["Escape"]),
    (Command::CancelLoad, "Cancel", &[]),
    (Command::CancelSearch, "Cancel", &[]),
    (Command::ClosePlayer, "Done", &[]),
];

impl Command {
    pub fn for_key(key: &str) -> Option<Self> {
        COMMANDS.iter().find(|(_, _, keys)| keys.contains(&key)).map(|(command, ..)| *command)
    }

    pub fn label(self) -> &'static str {
        COMMANDS.iter().find(|(command, ..)| *command == self).map_or("", |(_, label, _)| label)
    }

    pub fn key(self) -> Option<&'static str> {
        COMMANDS.iter().find(|(command, ..)| *command == self)?.2.first().copied()
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::StepBack | Self::StepOn)
    }
}
