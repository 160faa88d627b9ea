//! The commands: everything that a key can be given to, besides moves.

use bevy::prelude::*;

/// What has a button or a key. Each plugin or mode observes those that it handles.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Scramble,
    Reset,
    Undo,
    Redo,
    Solve,
    /// Plays the history backwards.
    Rewind,
    /// Sets the speed so that the solution ends in half a minute.
    SpeedUp,
    Hint,
    /// Undoes until a lesson's earlier stages are whole again.
    UndoToLastStage,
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
    /// Starts to record a macro, or stops.
    RecordMacro,
    BeginSetUp,
    EndSetUp,
    UndoSetUp,
    FinishCommutator,
    PlayPause,
    StepBack,
    StepForward,
    TakeOver,
    Help,
    /// Closes or cancels whatever is in front.
    Back,
    CancelLoad,
    CancelSearch,
    ClosePlayback,
    CloseBanner,
}

/// The one table behind the buttons, the keys and the help: each command's name in `settings.ron`, which
/// may never change, its label, and its usual keys, of which the first is shown.
pub const COMMANDS: &[(Command, &str, &str, &[&str])] = &[
    (Command::Scramble, "Scramble", "Scramble", &["Ctrl+F"]),
    (Command::Reset, "Reset", "Reset", &["Ctrl+R"]),
    (Command::Undo, "Undo", "Undo", &["Ctrl+Z"]),
    (Command::Redo, "Redo", "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"]),
    (Command::Solve, "Solve", "Solve", &["Ctrl+Enter"]),
    (Command::TypeMoves, "TypeMoves", "Type moves", &["Enter"]),
    (Command::ResetView, "ResetView", "Reset view", &["Home"]),
    (Command::TurnLeft, "TurnLeft", "Turn it to the left", &["Ctrl+Left"]),
    (Command::TurnRight, "TurnRight", "Turn it to the right", &["Ctrl+Right"]),
    (Command::TurnOver, "TurnOver", "Turn to the far side", &["Ctrl+Up"]),
    (Command::NextFilter, "NextFilter", "Next filter", &["]"]),
    (Command::PreviousFilter, "PreviousFilter", "Previous filter", &["["]),
    (Command::Unmark, "Unmark", "Clear the marks", &[]),
    (Command::Rewind, "Rewind", "Rewind", &["Ctrl+Backspace"]),
    (Command::SpeedUp, "Hurry", "Finish in 30 seconds", &[]),
    (Command::Hint, "Hint", "Hint", &["Ctrl+H"]),
    (Command::UndoToLastStage, "Mend", "Take me back", &[]),
    (Command::OpenFile, "OpenFile", "Open a file", &["Ctrl+O"]),
    (Command::Save, "Save", "Save", &["Ctrl+S"]),
    (Command::SaveAs, "SaveAs", "Save as…", &["Ctrl+Shift+S"]),
    (Command::ExportLog, "ExportLog", "Export for MagicCube4D…", &[]),
    (Command::Bookmark, "Bookmark", "Bookmark", &["Ctrl+B"]),
    (Command::ToScramble, "ToScramble", "To the scramble", &["Ctrl+Home"]),
    (Command::ToEnd, "ToEnd", "To the last move", &["Ctrl+End"]),
    (Command::Pause, "Pause", "Pause the clock", &["Ctrl+P"]),
    (Command::RecordMacro, "RecordMacro", "Record a macro", &["Ctrl+M"]),
    (Command::BeginSetUp, "BeginSetUp", "Begin set-up", &["F2"]),
    (Command::EndSetUp, "EndSetUp", "End set-up", &["F3"]),
    (Command::UndoSetUp, "UndoSetUp", "Undo set-up", &["F4"]),
    (Command::FinishCommutator, "FinishCommutator", "Finish commutator", &["F5"]),
    (Command::PlayPause, "PlayPause", "Play or pause", &["Space"]),
    (Command::StepBack, "StepBack", "Step back", &["Left"]),
    (Command::StepForward, "StepOn", "Step on", &["Right"]),
    (Command::TakeOver, "LetMeTry", "Let me try", &[]),
    (Command::Help, "Help", "Controls", &["?", "F1"]),
    (Command::Back, "Back", "Go back", &["Escape"]),
    (Command::CancelLoad, "CancelLoad", "Cancel", &[]),
    (Command::CancelSearch, "CancelSearch", "Cancel", &[]),
    (Command::ClosePlayback, "ClosePlayer", "Close", &[]),
    (Command::CloseBanner, "CloseBanner", "Dismiss", &[]),
];

impl Command {
    pub fn label(self) -> &'static str {
        COMMANDS.iter().find(|(command, ..)| *command == self).map_or("", |(_, _, label, _)| label)
    }

    pub fn stored_name(self) -> &'static str {
        COMMANDS.iter().find(|(command, ..)| *command == self).map_or("", |(_, name, ..)| name)
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::StepBack | Self::StepForward)
    }
}
