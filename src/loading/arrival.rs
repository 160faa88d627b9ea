//! The jobs that make a session: from a puzzle, an activity, a file, or a solve that was kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hypertwist_puzzle::catalogue::Source;
use hypertwist_puzzle::{Job, Puzzle};
use hypertwist_record::{Autosave, Home, KeptSolve, Resumed, files};

use crate::activity::{Activity, SavedAttempt, Start};
use crate::saving;
use crate::task::Running;
use crate::twisting::Session;

pub struct Arrival {
    pub session: Session,
    pub activity: Activity,
    /// A solve of this puzzle is still in memory, and goes on.
    pub takes_over: bool,
    /// The file that the solve came from.
    pub file: Option<PathBuf>,
    pub message: Option<String>,
}

/// What stays the same when a puzzle's file is edited.
pub type Place = (Option<PathBuf>, String);

pub fn place(source: &Source) -> Place {
    (source.path().map(Path::to_owned), source.id())
}

impl Arrival {
    fn of(activity: Activity, job: &Job, session: impl FnOnce() -> Session) -> Self {
        job.report("Moulding the pieces", 1.0);
        Self { session: session(), activity, takes_over: false, file: None, message: None }
    }

    fn resumed(Resumed { save, autosave, message }: Resumed, job: &Job) -> Self {
        Self { message, ..Self::of(Activity::Free, job, || Session::new(save, Some(autosave))) }
    }

    /// Free play, where it was left.
    pub fn free(
        source: Source,
        in_play: Vec<(Place, Arc<Puzzle>)>,
        home: &Home,
        job: &Job,
    ) -> Result<Self, String> {
        let puzzle = Arc::new(source.build(job).map_err(|error| error.brief())?);
        if in_play.into_iter().any(|(old_place, old)| old_place == place(&source) && puzzle.turns_like(&old))
        {
            let arrival = Self::of(Activity::Free, job, || Session::set_up(source, puzzle, None));
            return Ok(Self { takes_over: true, ..arrival });
        }
        Ok(Self::resumed(Autosave::open(home, source, puzzle, job), job))
    }

    /// A challenge's par is proved first, and apart, since that is a search.
    pub fn begin(start: Start, seed: u64, earlier: Option<SavedAttempt>) -> Running<Result<Self, String>> {
        let Start::Challenge(challenge) = start else {
            return Running::start(move |job| Self::activity(start, seed, earlier, job));
        };
        Running::apart_then(
            challenge,
            |challenge, job| {
                let puzzle = challenge.source.build(job).map_err(|error| error.brief())?;
                challenge.proved(&puzzle, job).map_err(|error| error.to_string())
            },
            move |proved| Self::activity(Start::Challenge(proved?), seed, earlier, &Job::default()),
        )
    }

    fn activity(start: Start, seed: u64, earlier: Option<SavedAttempt>, job: &Job) -> Result<Self, String> {
        let source = start.source()?;
        let puzzle = Arc::new(source.build(job).map_err(|error| error.brief())?);
        let (activity, step, moves) = start.prepare(&puzzle, seed, earlier, job)?;
        Ok(Self::of(activity, job, || Session::set_up(source, puzzle, step).after(moves)))
    }

    /// A save, or another program's log.
    pub fn file(path: PathBuf, home: &Home, job: &Job) -> Result<Self, String> {
        let save = files::open(&path, job).map_err(|error| error.to_string())?;
        let mut arrival =
            Self::resumed(Resumed { autosave: Autosave::begin(home, &save), save, message: None }, job);
        arrival.session.file = Some(path.clone()).filter(|path| saving::is_own_format(path));
        Ok(Self { file: Some(path), ..arrival })
    }

    pub fn kept(solve: &KeptSolve, home: &Home, job: &Job) -> Result<Self, String> {
        solve.resume(home, job).map(|resumed| Self::resumed(resumed, job))
    }
}
