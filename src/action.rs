//! What the player can ask for. Input and the interface only send these; other plugins act on them.

use std::path::PathBuf;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{FaceId, PieceId, Slot, Twist};

use hypertwist_recon::trainer::DrillKind;
use hypertwist_record::KeptSolve;
use hypertwist_solve::Method;

use crate::activity::Start;
use crate::dialog::Dialog;
use crate::screen::Screen;
use crate::twisting::timeline;
use crate::{desk, macros, studio, timer};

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
    /// A scramble that was pasted, or is tried again.
    ScrambleWith(Vec<Twist>),
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    ScrambleFromLink(Vec<Twist>),
    /// Solves by this method, whichever is the usual one.
    SolveBy(Method),
    /// Moves playback to just after this many of the solution's twists.
    Seek(usize),
    Orbit(Vec2),
    Rotate4d(Vec2),
    Zoom(f32),
    Centre(FaceId),
    Load(Source),
    Open(PathBuf),
    OpenChallenges(PathBuf),
    /// A save, or another program's log.
    OpenSolve(PathBuf),
    Resume(KeptSolve),
    SaveTo(PathBuf),
    Ask(Dialog),
    /// Goes on with any attempt that was left unfinished.
    Begin(Start),
    /// Drops such an attempt.
    BeginAfresh(Start),
    SkipTour,
    ShowDrillTimes(DrillKind),
    /// Back to free play, on the puzzle last played.
    Continue,
    /// Marks the piece in this place, to follow it; or unmarks it.
    Mark(PieceId),
    /// A sticker is pointed out, where the pointer does not twist.
    Pick(Slot),
    Desk(desk::Request),
    Timeline(timeline::Request),
    Macro(macros::Request),
    Timer(timer::Request),
    Studio(studio::Request),
    Go(Screen),
    /// Shows a puzzle's details in the browser.
    Choose(Source),
    CopyAndEdit(Source),
    Command(Command),
}

/// The actions that have a button or a key. Changed keys are stored under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Scramble,
    Reset,
    Undo,
    Redo,
    Solve,
    /// Plays the history backwards.
    Rewind,
    /// Sets the speed so that the solution ends in half a minute.
    Hurry,
    Hint,
    /// Undoes until a lesson's earlier stages are whole again.
    Mend,
    TypeMoves,
    ResetView,
    TurnLeft,
    TurnRight,
    TurnOver,
    NextFilter,
    PreviousFilter,
    Unmark,
    OpenFile,
    Save,
    SaveAs,
    ExportLog,
    Bookmark,
    ToScramble,
    ToEnd,
    /// Stops the solve's clock and hides the colours, or goes on.
    Pause,
    /// Starts to record one, or stops.
    RecordMacro,
    BeginSetUp,
    EndSetUp,
    UndoSetUp,
    FinishCommutator,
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
    CloseBanner,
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
    (Command::TurnLeft, "Turn it to the left", &["Ctrl+Left"]),
    (Command::TurnRight, "Turn it to the right", &["Ctrl+Right"]),
    (Command::TurnOver, "Turn to the far side", &["Ctrl+Up"]),
    (Command::NextFilter, "Next filter", &["]"]),
    (Command::PreviousFilter, "Previous filter", &["["]),
    (Command::Unmark, "Clear the marks", &[]),
    (Command::Rewind, "Rewind", &["Ctrl+Backspace"]),
    (Command::Hurry, "Finish in 30 seconds", &[]),
    (Command::Hint, "Hint", &["Ctrl+H"]),
    (Command::Mend, "Take me back", &[]),
    (Command::OpenFile, "Open a file", &["Ctrl+O"]),
    (Command::Save, "Save", &["Ctrl+S"]),
    (Command::SaveAs, "Save as…", &["Ctrl+Shift+S"]),
    (Command::ExportLog, "Export for MagicCube4D…", &[]),
    (Command::Bookmark, "Bookmark", &["Ctrl+B"]),
    (Command::ToScramble, "To the scramble", &["Ctrl+Home"]),
    (Command::ToEnd, "To the last move", &["Ctrl+End"]),
    (Command::Pause, "Pause the clock", &["Ctrl+P"]),
    (Command::RecordMacro, "Record a macro", &["Ctrl+M"]),
    (Command::BeginSetUp, "Begin set-up", &["F2"]),
    (Command::EndSetUp, "End set-up", &["F3"]),
    (Command::UndoSetUp, "Undo set-up", &["F4"]),
    (Command::FinishCommutator, "Finish commutator", &["F5"]),
    (Command::PlayPause, "Play or pause", &["Space"]),
    (Command::StepBack, "Step back", &["Left"]),
    (Command::StepOn, "Step on", &["Right"]),
    (Command::LetMeTry, "Let me try", &[]),
    (Command::Help, "Controls", &["?", "F1"]),
    (Command::Back, "Go back", &["Escape"]),
    (Command::CancelLoad, "Cancel", &[]),
    (Command::CancelSearch, "Cancel", &[]),
    (Command::ClosePlayer, "Close", &[]),
    (Command::CloseBanner, "Dismiss", &[]),
];

impl Command {
    pub fn label(self) -> &'static str {
        COMMANDS.iter().find(|(command, ..)| *command == self).map_or("", |(_, label, _)| label)
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::StepBack | Self::StepOn)
    }
}
