//! Macros and set-up moves: recording them, picking where they go, and applying them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use hypertwist_puzzle::{Job, Puzzle, Slot, Twist};
use hypertwist_record::Pending;
use hypertwist_record::files::{self, FileKind};
use hypertwist_record::macros::{Fit, Library, Macro, Placing, Recording, References, SetUpStage};

use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::Activity;
use crate::loading::{JoinedIn, Loaded};
use crate::notice::Topic;
use crate::settings::{Files, Settings};
use crate::twisting::{self, Pace, Session, Twister};

const BROKEN_OFF: &str = "The puzzle was scrambled or reset meanwhile, so those moves are gone.";

pub fn plugin(app: &mut App) {
    app.init_resource::<Macros>();
    app.add_systems(
        Update,
        (open_library, obey).chain().in_set(Applying).after(twisting::apply_actions).in_set(Phase::Apply),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Applying;

/// Each `usize` is a macro's place in the library.
#[derive(Clone, Debug)]
pub enum Request {
    /// Begins to pick where it goes.
    Place(usize),
    /// Applies it where it was recorded.
    Play(usize),
    Rename(usize, String),
    Bind(usize, Option<String>),
    Move(usize, usize),
    Delete(usize),
    UndoDelete,
    Export(PathBuf),
    Import(PathBuf),
    /// Drops whatever is being picked or recorded, or else the set-up.
    Cancel,
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Macro(request)
    }
}

#[derive(Resource, Default)]
pub struct Macros {
    pub library: Option<Library>,
    pub picking: Option<Picking>,

    pub inverted: bool,
    pub mirrored: bool,
    /// The macro whose row is under the pointer.
    pub pointed_at: Option<usize>,
    /// The session's revision at which the picks were made.
    picked_at: u64,
}

pub enum Picking {
    References(References),
    Place(Macro, Placing),
}

impl Macros {
    pub fn all(&self) -> &[Macro] {
        self.library.as_ref().map_or(&[], Library::macros)
    }

    /// Whether there is anything for [`Request::Cancel`] to drop.
    pub fn is_busy(&self, session: &Session) -> bool {
        let Pending { recording, set_ups, .. } = session.history().pending();
        self.library.is_some() && (self.picking.is_some() || recording.is_some() || set_ups.stage().is_some())
    }

    /// The twists that a click would make: on this sticker, or on the row under the pointer.
    pub fn foreseen(&self, puzzle: &Puzzle, slot: Option<Slot>) -> Option<Vec<Twist>> {
        match (&self.picking, slot) {
            (Some(Picking::Place(_, placing)), Some(slot)) => {
                let mut placing = placing.clone();
                placing.pick(puzzle, slot);
                placing.twists(puzzle, self.inverted)
            }
            (None, _) => Some(self.all().get(self.pointed_at?)?.as_recorded(puzzle, self.inverted)),
            _ => None,
        }
    }

    fn edit(&mut self, twister: &mut Twister, edit: impl FnOnce(&mut Library) -> Result<(), String>) {
        if let Some(Err(message)) = self.library.as_mut().map(edit) {
            twister.notice.show(Topic::Saving, message);
        }
    }

    fn record_or_stop(&mut self, twister: &mut Twister) {
        self.picking = None;
        let Some(recording) = twister.session.edit_pending(|pending, _| pending.recording.take()) else {
            twister.hold_as_seen();
            self.picking = Some(Picking::References(References::new(&twister.session.puzzle)));
            return;
        };
        match recording.finish(twister.session.history(), &format!("Macro {}", self.all().len() + 1)) {
            Some(sequence) => self.edit(twister, |library| library.add(&[sequence])),
            None => twister.notice.show(Topic::Play, "No twists were recorded, so there is no macro."),
        }
    }

    fn place(&mut self, index: usize, twister: &mut Twister) {
        let Some(sequence) = self.all().get(index).cloned() else { return };
        let placing = Placing::new(&twister.session.puzzle, &sequence, self.mirrored);
        if placing.is_none() {
            twister
                .notice
                .show(Topic::Play, "This puzzle is unlike its mirror image, so no macro can be mirrored.");
        }
        self.picking = placing.map(|placing| Picking::Place(sequence, placing));
    }

    /// Says whether that solved a scramble.
    fn pick(&mut self, slot: Slot, twister: &mut Twister, pace: Pace) -> bool {
        let puzzle = twister.session.puzzle.clone();
        twister.notice.clear(Topic::Play);
        match &mut self.picking {
            Some(Picking::References(references)) => {
                if !references.pick(&puzzle, slot) {
                    twister.notice.show(
                        Topic::Play,
                        "That sticker says nothing new about the place. Try one off the middle.",
                    );
                } else if references.is_enough() {
                    twister.session.edit_pending(|pending, history| {
                        pending.recording = Some(Recording::begin(history, references.slots()))
                    });
                    self.picking = None;
                }
            }
            Some(Picking::Place(sequence, placing)) => {
                if placing.pick(&puzzle, slot) == Fit::Impossible {
                    twister
                        .notice
                        .show(Topic::Play, "That sticker does not match. Pick one of those with a dot.");
                } else if let Some(twists) = placing.twists(&puzzle, self.inverted) {
                    let name = sequence.name.clone();
                    self.picking = None;
                    return self.apply(&name, twists, twister, pace);
                }
            }
            None => {}
        }
        false
    }

    /// Set-up moves that are still being made end here, and are undone after the macro.
    fn apply(&mut self, name: &str, mut twists: Vec<Twist>, twister: &mut Twister, pace: Pace) -> bool {
        twister.session.edit_pending(|Pending { set_ups, .. }, history| {
            if set_ups.stage() == Some(SetUpStage::First) {
                set_ups.end(history);
                twists.extend(set_ups.undo_set_up(history));
            }
        });
        twister.group(name, &twists, pace)
    }

    fn close_set_up(&mut self, command: Command, twister: &mut Twister, pace: Pace) -> bool {
        let (is_broken, twists) = twister.session.edit_pending(|Pending { set_ups, .. }, history| {
            let is_broken = set_ups.stage().is_some() && set_ups.first_part(history).is_none();
            (
                is_broken,
                if command == Command::UndoSetUp {
                    set_ups.undo_set_up(history)
                } else {
                    set_ups.finish_commutator(history)
                },
            )
        });
        if is_broken {
            twister.notice.show(Topic::Play, BROKEN_OFF);
        }
        twister.group(command.label(), &twists, pace)
    }

    fn import(&mut self, path: &Path, twister: &Twister, files: &Files) -> Result<String, String> {
        let source = &twister.session.source;
        let library =
            self.library.as_mut().ok_or("Macros are for free play. Go there, and open the file again.")?;
        if FileKind::of(path) != Some(FileKind::Mc4dMacros) {
            return library
                .import(path)
                .map(|added| format!("New macros for the {}: {added}.", source.name()));
        }
        let mut counts = Vec::new();
        for found in
            files::import_macros(path, Some(source), &Job::default()).map_err(|error| error.to_string())?
        {
            let (mut theirs, _) = Library::open(files, &found.source, found.puzzle);
            let before = theirs.macros().len();
            theirs.add(&found.macros)?;
            counts.push(format!("{} for the {}", theirs.macros().len() - before, found.source.name()));
        }
        library.refresh()?;
        Ok(format!("New macros: {}.", if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }))
    }
}

fn open_library(
    (mut loaded, mut joined): (MessageReader<Loaded>, MessageReader<JoinedIn>),
    mut macros: ResMut<Macros>,
    activity: Res<Activity>,
    mut twister: Twister,
    files: Res<Files>,
) {
    let Some(takes_over) = loaded.read().map(|it| it.takes_over).chain(joined.read().map(|_| false)).last()
    else {
        return;
    };
    (macros.library, macros.picking) = (None, None);
    if matches!(*activity, Activity::Free) {
        if !takes_over {
            *macros = Macros::default();
        }
        let (library, warning) =
            Library::open(&files, &twister.session.source, twister.session.puzzle.clone());
        warning.into_iter().for_each(|message| twister.notice.show(Topic::Saving, message));
        macros.library = Some(library);
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut macros: ResMut<Macros>,
    mut twister: Twister,
    (settings, files): (Res<Settings>, Res<Files>),
) {
    let (macros, pace) = (&mut *macros, Pace::Seconds(settings.twist_seconds()));
    // A twist has moved the stickers that were picked.
    macros.picking.take_if(|_| macros.picked_at != twister.session.revision());
    let mut wins = false;
    for action in actions.read() {
        match action {
            Action::Macro(Request::Import(path)) => {
                let outcome = macros.import(path, &twister, &files);
                twister.notice.report(outcome);
            }
            _ if macros.library.is_none() => {}
            Action::Pick(slot) => wins |= macros.pick(*slot, &mut twister, pace),
            Action::Command(Command::RecordMacro) => macros.record_or_stop(&mut twister),
            Action::Command(Command::BeginSetUp) => {
                twister.session.edit_pending(|it, history| it.set_ups.begin(history))
            }
            Action::Command(Command::EndSetUp) => {
                twister.session.edit_pending(|it, history| it.set_ups.end(history))
            }
            Action::Command(command @ (Command::UndoSetUp | Command::FinishCommutator)) => {
                wins |= macros.close_set_up(*command, &mut twister, pace)
            }
            Action::Macro(request) => match *request {
                Request::Place(index) => macros.place(index, &mut twister),
                Request::Play(index) => {
                    let Some(sequence) = macros.all().get(index).cloned() else { continue };
                    twister.hold_as_seen();
                    let twists = sequence.as_recorded(&twister.session.puzzle, macros.inverted);
                    wins |= macros.apply(&sequence.name, twists, &mut twister, pace);
                }
                Request::Rename(index, ref name) => {
                    macros.edit(&mut twister, |library| library.rename(index, name))
                }
                Request::Bind(index, ref key) => {
                    macros.edit(&mut twister, |library| library.bind(index, key.as_deref()))
                }
                Request::Move(index, to) => macros.edit(&mut twister, |library| library.reorder(index, to)),
                Request::Delete(index) => macros.edit(&mut twister, |library| library.delete(index)),
                Request::UndoDelete => macros.edit(&mut twister, Library::undo_delete),
                Request::Export(ref path) => {
                    let written =
                        macros.library.iter().try_for_each(|library| library.export(library.macros(), path));
                    twister.notice.report(written.map(|()| crate::saving::saved_as(path)));
                }
                Request::Cancel => {
                    twister.session.edit_pending(|pending, _| {
                        if macros.picking.take().is_none() && pending.recording.take().is_none() {
                            pending.set_ups.cancel();
                        }
                    });
                }
                Request::Import(_) => {}
            },
            _ => {}
        }
    }
    macros.picked_at = twister.session.revision();
    if wins {
        twister.congratulate();
    }
}
