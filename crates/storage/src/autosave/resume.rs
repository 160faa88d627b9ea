//! Bringing a solve back from the disk.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::{Job, Puzzle};
use hypertwist_vfs::{self as vfs, TryLockError};

use super::folder::{JOURNAL, SolveFolder, Summary};
use super::journal::{Journal, Replayed};
use super::{Autosave, AutosavedSolve};
use crate::format::check_format;
use crate::save::StoredPuzzle;
use crate::{DataDir, History, Save};

/// A resumed solve, and the autosave that follows it.
#[derive(Debug)]
pub struct Resumed {
    /// As it was left, or a solved puzzle.
    pub save: Save,
    /// Already following `save`.
    pub autosave: Autosave,
    /// Something that the player should be told.
    pub message: Option<String>,
}

/// A solve as it was read, on the puzzle that it was saved with.
struct Loaded {
    save: Save,
    /// `None` if the folder must be left alone.
    folder: Option<SolveFolder>,
    is_damaged: bool,
    message: Option<String>,
}

impl Autosave {
    /// The latest solve of this puzzle, or else a new one. This blocks, so it belongs in a job.
    pub fn open(data_dir: &DataDir, source: PuzzleSource, puzzle: Arc<Puzzle>, job: &Job) -> Resumed {
        let mut solves = AutosavedSolve::list(data_dir);
        solves.retain(|solve| solve.is_for(&source));
        solves.iter().skip(1).for_each(AutosavedSolve::expire);
        // After an edit is taken back, the solve from before it fits again.
        let definition = StoredPuzzle::of(&source).checksum();
        let earlier = solves.iter().skip(1).find(|solve| solve.summary.definition == definition);

        let mut message = None;
        for solve in solves.first().into_iter().chain(earlier) {
            match solve.load(Some((&source, &puzzle)), job) {
                Ok(loaded) if puzzle.turns_like(loaded.save.history.puzzle()) => {
                    let resumed = loaded.resume(data_dir, Some((source, puzzle)));
                    return Resumed { message: resumed.message.or(message), ..resumed };
                }
                Ok(_) if solve.summary.finished || earlier.is_some() => {}
                Ok(_) => {
                    let kept = "The puzzle's file has changed, so its last solve no longer fits. That solve is kept.";
                    message = Some(kept.to_owned());
                }
                Err(error) => message = message.or(Some(error)),
            }
        }
        let save = Save::new(source, History::new(puzzle));
        Resumed { autosave: Self::begin(data_dir, &save), save, message }
    }
}

impl AutosavedSolve {
    /// Builds its puzzle and brings it back. This blocks, so it belongs in a job. The error is a sentence.
    pub fn resume(&self, data_dir: &DataDir, job: &Job) -> Result<Resumed, String> {
        let loaded = self.load(None, job)?;
        // The player's file is better than the copy of it, as long as the solve fits.
        let location = &self.summary.puzzle;
        let params: Vec<_> = location.params.clone().into_iter().collect();
        let file = location.path.as_ref().and_then(|path| {
            let source = PuzzleSource::open(Path::new(path)).ok()?.with_params(&params).ok()?;
            let (old, is_same) = (loaded.save.history.puzzle(), is_same(&source, &loaded.save.source));
            let puzzle = if is_same { old.clone() } else { source.build(job).ok()?.into() };
            puzzle.turns_like(old).then_some((source, puzzle))
        });
        Ok(loaded.resume(data_dir, file))
    }

    fn load(&self, built: Option<(&PuzzleSource, &Arc<Puzzle>)>, job: &Job) -> Result<Loaded, String> {
        let place = self.folder.display();
        let refusal =
            |cause: String| format!("The solve in {place} cannot be opened ({cause}). It is left as it is.");
        let claimed = SolveFolder::claim(&self.folder);
        // The summary first: if another copy is writing, the journal can then only be ahead of it.
        let Self { summary, is_guessed, .. } = Self::read(self.folder.clone());
        check_format(summary.format, Summary::FORMAT).map_err(refusal)?;
        let bytes = vfs::read(self.folder.join(JOURNAL)).map_err(|error| refusal(error.to_string()))?;
        let journal = Journal::open(&bytes).map_err(refusal)?;
        let source = journal.puzzle.source().map_err(|error| refusal(error.to_string()))?;
        let puzzle = match built.filter(|(built, _)| is_same(built, &source)) {
            Some((_, puzzle)) => puzzle.clone(),
            None => source.build(job).map_err(|error| refusal(error.to_string()))?.into(),
        };

        let Replayed { reader, bytes, lines } = journal.replay(puzzle);
        let newest = reader.history.tree.newest();
        let cursor = reader.node(summary.at).zip(reader.node(summary.end));
        let (at, end) =
            cursor.filter(|_| summary.node_count == newest.index() + 1).unwrap_or((newest, newest));
        let stickers = reader.history.puzzle().stickers().len();
        let pending = summary.pending.restore(stickers, |number| reader.node(number));
        let mut history = reader.history;
        history.pending = pending;
        history.follow(end);
        history.go_to(at);
        let clock = Duration::from_millis(summary.clock.0).max(history.latest_time());
        let save = Save { source, history, clock, view: summary.view.and_then(|view| view.camera()) };

        // A bad line beyond the length in the summary was torn by a kill, which is not damage.
        let damage = match (bytes as u64) < summary.bytes {
            true => Some(format!("at line {} of its journal", lines + 1)),
            false => is_guessed.then(|| "in its summary".to_owned()),
        };
        let message = match (&damage, &claimed) {
            (Some(damage), _) => Some(format!(
                "The solve in {place} is damaged {damage}. It is left as it is, and you go on with a copy \
                 of the {} steps that could be read.",
                newest.index()
            )),
            (None, Err(TryLockError::WouldBlock)) => Some(
                "This solve is open in another window. What you do here is kept as a solve of its own."
                    .to_owned(),
            ),
            (None, _) => None,
        };
        let mut folder = claimed.ok().filter(|_| damage.is_none());
        folder.iter_mut().for_each(|folder| folder.bytes = bytes as u64);
        Ok(Loaded { save, folder, is_damaged: damage.is_some(), message })
    }
}

impl Loaded {
    /// Goes on, with a newer build of the puzzle if one is given. That must turn as the old one does.
    fn resume(self, data_dir: &DataDir, newer: Option<(PuzzleSource, Arc<Puzzle>)>) -> Resumed {
        let Self { mut save, folder, is_damaged, message } = self;
        let mut is_stale = false;
        if let Some((source, puzzle)) = newer {
            is_stale = !is_same(&source, &save.source);
            save.source = source;
            save.history.puzzle = puzzle;
        }
        if let Some(trimmed) = save.history.trimmed() {
            (save.history, is_stale) = (trimmed, true);
        }
        let is_ours = folder.is_some();
        let mut autosave = Autosave::in_folder(data_dir, folder, &save);
        if is_stale || !is_ours {
            autosave.begin_journal(&save.history);
        }
        if is_damaged || (is_stale && is_ours) {
            autosave.send(&save.history);
        }
        Resumed { save, autosave, message }
    }
}

fn is_same(a: &PuzzleSource, b: &PuzzleSource) -> bool {
    StoredPuzzle::of(a) == StoredPuzzle::of(b)
}
