//! The reconstruction studio: a draft, what follows from it, and the puzzle that follows its caret.

mod exports;
mod notebook;
mod reel;
mod suggestions;

use std::path::PathBuf;

use bevy::prelude::*;
use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::text;
use hypertwist_recon::picture::Theme;
use hypertwist_recon::{Draft, OwnAlgorithms, Recon, Rewrite, limits};

pub use self::exports::Exports;
use self::notebook::Pages;
pub use self::notebook::{Notebook, is_blank};
pub use self::reel::Reel;
pub use self::suggestions::Suggestions;
use crate::Phase;
use crate::action::{Action, Command};
use crate::activity::{Activity, Start};
use crate::loading::Loaded;
use crate::notice::{Notice, Topic};

use crate::twisting::{self, Session};

const EARLIER_KEPT: usize = 50;

pub fn plugin(app: &mut App) {
    let in_studio = |activity: Res<Activity>| matches!(*activity, Activity::Studio);
    app.init_resource::<Studio>().add_systems(Update, open.in_set(Phase::Load));
    let systems =
        ((edit, suggestions::suggest, reel::turn).chain().run_if(in_studio), exports::export).chain();
    app.add_systems(Update, systems.after(twisting::apply_actions).in_set(Phase::Apply));
}

#[derive(Clone, Debug)]
pub enum Request {
    /// Goes to the studio, with the draft that was open.
    Enter,
    /// Goes there with a new draft.
    Open(Box<Draft>),
    /// The same, from a link or other text.
    Read(String),
    ReadFile(PathBuf),
    /// Goes back to one of the notebook's drafts.
    Turn(u64),
    SetPuzzle(Box<Source>),
    Title(String),
    Scramble(String),
    Solution(String),
    Time(Option<u64>),
    Split(usize, Option<u64>),
    Caret(Caret),
    Rewrite(Rewrite),
    WriteSteps,
    Clear,
    /// Opens a draft that was emptied, by its place in the list of those.
    BringBack(usize),
    Accept(usize),
    /// The text of the box for new algorithms.
    TypeAlgorithms(String),
    /// Takes those in the box, and leaves the refused lines there.
    AddAlgorithms,
    RemoveAlgorithm(usize),
    ImportAlgorithms(PathBuf),
    ExportAlgorithms(PathBuf),
    /// A picture, an animation or the draft itself, by the file's ending.
    Export(PathBuf),
    CancelExports,
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Studio(request)
    }
}

/// A byte of one of the two boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caret {
    Scramble(usize),
    Solution(usize),
}

#[derive(Resource, Default)]
pub struct Studio {
    /// Of the open draft, on the puzzle on the stage.
    pub recon: Option<Recon>,
    pub caret: Option<Caret>,
    /// The caret has been moved from here, and the interface must follow.
    pub moved_caret: Option<usize>,
    pub own: OwnAlgorithms,
    pub suggestions: Suggestions,
    pub reel: Reel,
    pub exports: Exports,
    pub theme: Theme,
    /// The draft that `recon` was made from.
    read: Option<Draft>,
    /// Before each change that was not typed.
    earlier: Vec<Draft>,
}

impl Studio {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn change(&mut self, draft: &mut Draft, changed: Draft) {
        self.earlier.drain(..self.earlier.len().saturating_sub(EARLIER_KEPT));
        self.earlier.extend(Some(std::mem::replace(draft, changed)).filter(|before| before != draft));
    }

    /// Takes in the stored algorithms. A line that was edited into a fault goes to the box, to be mended.
    fn read_algorithms(&mut self, pages: &mut Pages) {
        let stored = pages.algorithms.join("\n");
        self.own.import(&stored);
        let refused = self.own.refused_lines(&stored);
        pages.algorithms.retain(|line| !refused.contains(&line.as_str()));
        pages.put_in_box(refused);
    }

    fn add_algorithms(&mut self, text: &str, pages: &mut Pages) -> Result<String, String> {
        self.read_algorithms(pages);
        let before = self.own.algorithms().len();
        let mistakes = self.own.import(text);
        pages.algorithms = self.own.export().lines().map(str::to_owned).collect();
        let refused = self.own.refused_lines(text);
        pages.put_in_box(refused.iter().copied());
        let added = format!("New algorithms: {}.", self.own.algorithms().len() - before);
        match mistakes.first() {
            None => Ok(added),
            Some(first) => Err(format!(
                "{added} Lines to mend, left in the box: {}. The first: {}",
                refused.len(),
                first.message
            )),
        }
    }
}

/// Chooses the draft, and asks for its puzzle.
fn open(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (mut studio, mut notebook): (ResMut<Studio>, ResMut<Notebook>),
    (mut session, activity): (Option<ResMut<Session>>, Res<Activity>),
    mut notice: ResMut<Notice>,
) {
    let (mut begin, mut is_opened, before) = (None, false, (notebook.open, notebook.draft().puzzle.clone()));
    for action in actions.p0().read() {
        let Action::Studio(request) = action else { continue };
        let read = |text: &str| Draft::read(text).map_err(|error| error.to_string());
        let opened = match request {
            Request::Enter => Ok(()),
            Request::Open(draft) => {
                notebook.add((**draft).clone());
                is_opened = true;
                Ok(())
            }
            Request::Read(text) => read(text).map(|draft| notebook.add(draft)),
            Request::ReadFile(path) => text::read(path, limits::TEXT_BYTES)
                .map_err(|error| error.to_string())
                .and_then(|text| read(&text))
                .map(|draft| notebook.add(draft))
                .map_err(|error| format!("{}: {error}", crate::saving::file_name(path))),
            Request::BringBack(index) => {
                notebook.bring_back(*index);
                Ok(())
            }
            Request::Turn(id) => {
                notebook.open = *id;
                Ok(())
            }
            Request::SetPuzzle(source) => {
                notebook.draft_mut().puzzle = source.reference();
                Ok(())
            }
            _ => continue,
        };
        // The puzzle on the stage may have no file.
        let named = &notebook.draft().puzzle;
        let on_stage =
            session.as_ref().map(|it| it.source.clone()).filter(|source| source.reference() == *named);
        let source = opened.map(|()| on_stage.map_or_else(|| Source::recall(named), Ok));
        match source {
            Ok(Ok(source)) => begin = Some(source),
            // The text is still worth showing.
            Ok(Err(error)) => {
                notice.show(Topic::Saving, error.brief());
                begin = Some(crate::loading::usual_puzzle());
            }
            Err(message) => notice.show(Topic::File, message),
        }
    }
    if let Some(source) = begin {
        // Its suggestions would finish a solve of the cube.
        let is_helped = |it: &&mut ResMut<Session>| {
            matches!(*activity, Activity::Free)
                && it.is_under_way()
                && it.puzzle.cube_size() == Some(3)
                && is_opened
        };
        session.as_mut().filter(is_helped).into_iter().for_each(|session| session.note_help());
        if before != (notebook.open, notebook.draft().puzzle.clone()) {
            studio.earlier.clear();
        }
        actions.p1().write(Action::Begin(Start::Studio(source.into())));
    }
}

fn edit(
    (mut actions, mut loaded): (MessageReader<Action>, MessageReader<Loaded>),
    (mut studio, mut notebook): (ResMut<Studio>, ResMut<Notebook>),
    session: Res<Session>,
    mut notice: ResMut<Notice>,
) {
    let (studio, pages) = (&mut *studio, &mut notebook.0);
    if loaded.read().count() > 0 {
        let (exports, earlier) = (std::mem::take(&mut studio.exports), std::mem::take(&mut studio.earlier));
        *studio = Studio { theme: studio.theme, exports, earlier, ..default() };
        studio.read_algorithms(pages);
    }
    for action in actions.read() {
        let request = match action {
            Action::Command(Command::Undo) => {
                if let Some(draft) = studio.earlier.pop() {
                    pages.emptied.retain(|emptied| *emptied != draft);
                    *pages.draft_mut() = draft;
                }
                continue;
            }
            Action::Studio(request) => request,
            _ => continue,
        };
        // Undo would throw away what is typed now.
        if matches!(
            request,
            Request::Title(_)
                | Request::Scramble(_)
                | Request::Solution(_)
                | Request::Accept(_)
                | Request::Time(_)
                | Request::Split(..)
        ) {
            studio.earlier.clear();
        }
        let mut changed = || pages.draft_mut().clone();
        match request {
            Request::Title(text) => pages.draft_mut().title.clone_from(text),
            Request::Scramble(text) => pages.draft_mut().scramble.clone_from(text),
            Request::Solution(text) => pages.draft_mut().set_solution(text.clone()),
            Request::Time(ms) => pages.draft_mut().time_ms = *ms,
            Request::Split(line, ms) => pages.draft_mut().set_split(*line, *ms),
            Request::Caret(caret) => studio.caret = Some(*caret),
            Request::Rewrite(rewrite) => {
                let mut draft = changed();
                match draft.rewrite(&session.puzzle, *rewrite) {
                    Ok(()) => studio.change(pages.draft_mut(), draft),
                    Err(error) => notice.show(Topic::Play, error),
                }
            }
            Request::WriteSteps => {
                let mut draft = changed();
                draft.set_solution(Recon::new(&session.puzzle, &draft).commented());
                studio.change(pages.draft_mut(), draft);
            }
            Request::Clear => {
                let blank = Draft { puzzle: changed().puzzle, ..default() };
                pages.keep_before_emptying();
                studio.change(pages.draft_mut(), blank);
            }
            Request::Accept(index) => {
                let draft = pages.draft_mut();
                let Some((text, caret)) = studio.suggestions.accept(*index, &draft.solution) else {
                    continue;
                };
                draft.set_solution(text);
                (studio.caret, studio.moved_caret) = (Some(Caret::Solution(caret)), Some(caret));
            }
            Request::TypeAlgorithms(text) => pages.new_algorithms.clone_from(text),
            Request::AddAlgorithms => {
                let text = std::mem::take(&mut pages.new_algorithms);
                notice.report(studio.add_algorithms(&text, pages));
            }
            Request::ImportAlgorithms(path) => {
                let text = text::read(path, limits::TEXT_BYTES)
                    .map_err(|error| format!("{}: {error}", path.display()));
                notice.report(text.and_then(|text| studio.add_algorithms(&text, pages)));
            }
            Request::RemoveAlgorithm(index) => {
                // Another running copy may have added some.
                studio.read_algorithms(pages);
                // So a slip is mended by adding it again.
                let removed = studio.own.export().lines().nth(index + 1).map(str::to_owned);
                pages.put_in_box(removed.as_deref());
                studio.own.remove(*index);
                pages.algorithms = studio.own.export().lines().map(str::to_owned).collect();
            }
            _ => {}
        }
    }
    if studio.read.as_ref() != Some(pages.draft()) {
        (studio.recon, studio.read) =
            (Some(Recon::new(&session.puzzle, pages.draft())), Some(pages.draft().clone()));
        studio.reel.is_stale = true;
    }
}
