//! What the puzzle browser shows: every puzzle's picture, and the facts of the chosen one, made in the background.

use std::path::{Path, PathBuf};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use hypertwist_puzzle::catalogue::{self, Source};
use hypertwist_puzzle::scramble::Scrambler;
use hypertwist_puzzle::view::picture;
use hypertwist_puzzle::{Job, Puzzle, Status};
use hypertwist_record::Home;
use hypertwist_solve::analysis::{self, BigUint, PieceType};
use serde::{Deserialize, Serialize};

use crate::Phase;
use crate::action::Action;
use crate::activity::Activity;
use crate::loading::{self, Loaded, Loader};
use crate::notice::{Notice, Topic};
use crate::redraw::Redraw;
use crate::screen::Screen;
use crate::settings::{Achievements, Files};
use crate::task::Running;
use crate::twisting::Session;

/// Pixels across a picture: enough for the chosen puzzle's large one.
pub const PICTURE_SIZE: usize = 256;
/// The puzzles on the home screen, those to show first where there is little room.
pub const FEATURED: [&str; 9] =
    ["2x2x2", "3x3x3", "3x3x3x3", "pyraminx", "megaminx", "one-cube-3", "5x5x5", "2x2x2x2", "hyperskewb"];
pub const OWN_FOLDER: &str = "puzzles";

pub fn plugin(app: &mut App) {
    app.init_resource::<Library>();
    let systems =
        (list.run_if(resource_changed::<Screen>.or_eager(on_message::<Loaded>)), obey, finish_jobs).chain();
    app.add_systems(Update, systems.in_set(Phase::Present));
}

/// A puzzle in a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Solved,
    /// Only the featured puzzles have this.
    Mixed,
}

#[derive(Resource, Default)]
pub struct Library {
    /// The built-in puzzles, then the player's own.
    pub entries: Vec<Source>,
    /// The player's files that cannot be read, each with the reason.
    pub broken: Vec<(PathBuf, String)>,
    /// The player's files that others of the same name have replaced.
    pub replaced: Vec<PathBuf>,
    pub chosen: Option<Source>,
    /// What is known of each puzzle so far, by its fingerprint.
    known: HashMap<u64, Result<Facts, String>>,
    studying: Option<Running<Vec<(u64, Result<Facts, String>)>>>,
    counting: Option<Running<(u64, Result<BigUint, String>)>>,
}

#[derive(Serialize, Deserialize)]
pub struct Facts {
    /// RGBA.
    solved: Vec<u8>,
    mixed: Option<Vec<u8>>,
    pub pieces: Vec<PieceType>,
    pub stickers: usize,
    pub colors: usize,
    #[serde(skip)]
    pub positions: Option<Result<BigUint, String>>,
}

impl Facts {
    pub fn picture(&self, pose: Pose) -> &[u8] {
        self.mixed.as_ref().filter(|_| pose == Pose::Mixed).unwrap_or(&self.solved)
    }

    fn of(puzzle: &Puzzle) -> Self {
        let after = |twists| picture(puzzle, &puzzle.after(&puzzle.solved(), twists), PICTURE_SIZE);
        let scramble =
            FEATURED[..3].contains(&puzzle.id()).then(|| Scrambler::new(4).scramble(puzzle, Some(6)));
        Self {
            solved: after(Vec::new()),
            mixed: scramble.and_then(Result::ok).map(after),
            pieces: analysis::piece_types(puzzle),
            stickers: puzzle.stickers().len(),
            colors: puzzle.colors().len(),
            positions: None,
        }
    }
}

impl Library {
    /// Nothing while it is being built; then the facts, or why it cannot be built.
    pub fn facts(&self, source: &Source) -> Option<&Result<Facts, String>> {
        self.known.get(&source.fingerprint())
    }

    pub fn counting(&self) -> Option<Status> {
        self.counting.as_ref()?.status()
    }

    pub fn is_busy(&self) -> bool {
        self.studying.is_some() || self.counting.is_some()
    }

    /// A few at a time, so that pictures appear as they are ready and the chosen puzzle never waits long.
    fn study_next(&mut self) {
        let unknown = |source: &&Source| self.facts(source).is_none();
        let batch: Vec<Source> = match self.chosen.as_ref().filter(unknown) {
            Some(chosen) => vec![chosen.clone()],
            None => self.entries.iter().filter(unknown).take(4).cloned().collect(),
        };
        let fingerprints: Vec<u64> = batch.iter().map(Source::fingerprint).collect();
        self.studying = (!batch.is_empty()).then(|| {
            Running::apart_then(batch, study, |studied| match studied {
                Ok(facts) => fingerprints.into_iter().zip(facts).collect(),
                Err(error) => fingerprints.into_iter().map(|puzzle| (puzzle, Err(error.clone()))).collect(),
            })
        });
    }

    fn count_chosen(&mut self) {
        let uncounted =
            |source: &Source| matches!(self.facts(source), Some(Ok(Facts { positions: None, .. })));
        let Some(source) = self.chosen.clone().filter(uncounted) else { return };
        let fingerprint = source.fingerprint();
        self.counting =
            Some(Running::apart_then(source, count, move |digits| (fingerprint, digits.map(BigUint::new))));
    }
}

fn study(batch: Vec<Source>, job: &Job) -> Result<Vec<Result<Facts, String>>, String> {
    let facts =
        |source: &Source| source.build(job).map(|puzzle| Facts::of(&puzzle)).map_err(|error| error.brief());
    Ok(batch.iter().map(facts).collect())
}

/// The digits of the number of positions.
fn count(source: Source, job: &Job) -> Result<Vec<u32>, String> {
    let puzzle = source.build(job).map_err(|error| error.brief())?;
    Ok(analysis::positions(&puzzle, job).map_err(|error| error.to_string())?.to_u32_digits())
}

/// Reads the player's folder afresh each time the browser opens.
fn list(
    mut library: ResMut<Library>,
    screen: Res<Screen>,
    files: Res<Files>,
    session: Res<Session>,
    loader: Res<Loader>,
    (activity, achievements): (Res<Activity>, Res<Achievements>),
) {
    (library.studying, library.counting) = (None, None);
    library.chosen = Some(loading::last_puzzle(loader.free_play(Some(&session), &activity), &achievements));
    if *screen != Screen::Puzzles {
        library.entries = FEATURED.iter().filter_map(|id| Source::find(id, &[]).ok()).collect();
        return;
    }
    (library.entries, library.broken) = (catalogue::entries(), Vec::new());
    library.replaced = files.replaced_in(OWN_FOLDER);
    let mut paths = files.files_in(OWN_FOLDER);
    paths.extend(session.source.path().map(Path::to_owned).filter(|path| !paths.contains(path)));
    for path in paths {
        match Source::open(&path) {
            Ok(source) => library.entries.push(source),
            Err(error) => library.broken.push((path, error.brief())),
        }
    }
}

fn obey(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    mut library: ResMut<Library>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
) {
    let mut next = None;
    for action in actions.p0().read() {
        match action {
            Action::Choose(source) => (library.chosen, library.counting) = (Some(source.clone()), None),
            Action::CopyAndEdit(source) => match copy(source, &files) {
                Ok(copy) => next = Some(Action::Load(copy)),
                Err(message) => notice.show(Topic::File, message),
            },
            _ => {}
        }
    }
    actions.p1().write_batch(next);
}

fn copy(source: &Source, home: &Home) -> Result<Source, String> {
    let written = home.add_file(OWN_FOLDER, &format!("my-{}", source.stem()), &source.text_for_a_copy());
    let path = written.map_err(|error| {
        format!("the copy cannot be written to {}: {error}", home.path(OWN_FOLDER).display())
    })?;
    let params: Vec<(String, i64)> = source.params().clone().into_iter().collect();
    Source::open(&path).and_then(|copy| copy.with_params(&params)).map_err(|error| error.brief())
}

fn finish_jobs(mut library: ResMut<Library>, screen: Res<Screen>, mut redraw: ResMut<Redraw>) {
    if !matches!(*screen, Screen::Home | Screen::Puzzles) {
        return;
    }
    let library = &mut *library;
    library.known.extend(Running::finish(&mut library.studying, &mut redraw).into_iter().flatten());
    if let Some((fingerprint, positions)) = Running::finish(&mut library.counting, &mut redraw)
        && let Some(Ok(facts)) = library.known.get_mut(&fingerprint)
    {
        facts.positions = Some(positions);
    }
    if library.studying.is_none() {
        library.study_next();
    }
    if library.counting.is_none() && *screen == Screen::Puzzles {
        library.count_chosen();
    }
}
