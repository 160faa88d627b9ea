//! Writes a solve's files, on a thread of its own where there are threads.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use hypertwist_puzzle::{Puzzle, State};
use web_time::SystemTime;

use super::folder::{SOLVES, STATE, SUMMARY, SolveFolder, Summary};
use crate::data_dir::file_stem;
use crate::ron_writer::readable;
use crate::save::Seconds;
use crate::{DataDir, write_atomically};

/// Changes that come sooner than this after a write share the next one.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// What has yet to reach the disk.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The lines are a whole journal, for a folder that takes the place of the present one.
    pub is_full_journal: bool,
    pub lines: String,
    pub summary: Option<Summary>,
    pub state: Option<(Arc<Puzzle>, State)>,
}

impl Changes {
    fn add(&mut self, later: Self) {
        if later.is_full_journal || self.lines.is_empty() {
            self.lines = later.lines;
        } else {
            self.lines += &later.lines;
        }
        self.is_full_journal |= later.is_full_journal;
        self.summary = later.summary.or(self.summary.take());
        self.state = later.state.or(self.state.take());
    }
}

/// What the game's thread and the writer's pass between them. It is never locked during a write.
#[derive(Debug, Default)]
pub(super) struct WriteQueue {
    changes: Changes,
    pub is_behind: bool,
    /// Why the last write failed.
    pub last_error: Option<String>,
    /// The journal has gone, and only the game can say what was in it.
    pub needs_full_journal: bool,
}

/// The writer thread's side: the solve's folder, and the changes that it has taken but not yet written.
#[derive(Debug)]
struct SolveFiles {
    data_dir: DataDir,
    folder: Option<SolveFolder>,
    /// To be removed once the new folder is complete.
    replaced: Vec<SolveFolder>,
    unwritten: Changes,
}

impl SolveFiles {
    fn write(&mut self) -> io::Result<()> {
        let unwritten = &mut self.unwritten;
        let Some(summary) = &mut unwritten.summary else { return Ok(()) };
        if mem::take(&mut unwritten.is_full_journal) {
            self.replaced.extend(self.folder.take());
        }
        let folder = match &mut self.folder {
            Some(folder) => folder,
            none => none.insert(SolveFolder::create(&self.data_dir, &file_stem(&summary.puzzle.id))?),
        };
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        (summary.saved, summary.bytes) =
            (Seconds(now.as_millis() as u64), folder.bytes + unwritten.lines.len() as u64);
        let (path, text) = (folder.path.join(SUMMARY), readable("Solve", summary));

        // A folder is a solve once it has a journal, so a new one gets that last. After that the summary
        // goes last, and never speaks of lines that are not there.
        let is_new = folder.bytes == 0;
        if is_new {
            write_atomically(&path, &text)?;
        }
        folder.append(&unwritten.lines)?;
        unwritten.lines = String::new();
        if !is_new {
            write_atomically(&path, &text)?;
        }
        if let Some((puzzle, state)) = &unwritten.state {
            hypertwist_vfs::write(folder.path.join(STATE), puzzle.print_state(state))?;
        }
        *unwritten = Changes::default();
        // An old folder that cannot be removed is only a spare copy.
        self.replaced.drain(..).for_each(|old| _ = old.remove());
        Ok(())
    }
}

#[derive(Debug)]
struct Shared {
    queue: Mutex<WriteQueue>,
    /// `None` once the writer is closed.
    files: Mutex<Option<SolveFiles>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn write(&self) -> Result<(), String> {
        let mut files = lock(&self.files);
        let Some(files) = &mut *files else { return Ok(()) };
        files.unwritten.add(mem::take(&mut lock(&self.queue).changes));
        let is_lost = !files.unwritten.is_full_journal
            && files.folder.as_ref().is_some_and(SolveFolder::has_lost_its_journal);
        let written = if is_lost { Err(io::Error::other("its journal has gone")) } else { files.write() };
        let written = written.map_err(|error| {
            let folder = files.data_dir.path(SOLVES);
            format!(
                "The solve cannot be saved in {}: {error}. Saving is being tried again.",
                folder.display()
            )
        });
        let mut queue = lock(&self.queue);
        queue.is_behind = written.is_err() || queue.changes.summary.is_some();
        queue.needs_full_journal = is_lost && !queue.changes.is_full_journal;
        queue.last_error = written.clone().err();
        written
    }

    fn run(&self, wake: &Receiver<()>) {
        while wake.recv().is_ok() {
            while self.write().is_err() && wake.try_recv() != Err(TryRecvError::Disconnected) {
                thread::sleep(RETRY_INTERVAL);
            }
            thread::sleep(WRITE_INTERVAL);
        }
    }
}

/// The game's handle on the writer thread. Dropping it writes what is queued.
#[derive(Debug)]
pub(super) struct DiskWriter {
    shared: Arc<Shared>,
    /// `None` where there are no threads.
    wake: Option<SyncSender<()>>,
}

impl DiskWriter {
    pub fn start(data_dir: &DataDir, folder: Option<SolveFolder>) -> Self {
        let files = SolveFiles {
            data_dir: data_dir.clone(),
            folder,
            replaced: Vec::new(),
            unwritten: Changes::default(),
        };
        let shared = Arc::new(Shared { queue: Mutex::default(), files: Mutex::new(Some(files)) });
        let ((wake, wakes), worker) = (mpsc::sync_channel(1), shared.clone());
        let thread = thread::Builder::new().name("autosave".to_owned()).spawn(move || worker.run(&wakes));
        Self { shared, wake: thread.is_ok().then_some(wake) }
    }

    pub fn queue(&self) -> MutexGuard<'_, WriteQueue> {
        lock(&self.shared.queue)
    }

    pub fn send(&self, changes: Changes) {
        let mut queue = self.queue();
        queue.needs_full_journal &= !changes.is_full_journal;
        queue.is_behind = true;
        queue.changes.add(changes);
        drop(queue);
        match &self.wake {
            // A full channel means that the thread is due to wake already.
            Some(wake) => _ = wake.try_send(()),
            None => _ = self.flush(),
        }
    }

    pub fn flush(&self) -> Result<(), String> {
        self.shared.write()
    }
}

impl Drop for DiskWriter {
    fn drop(&mut self) {
        _ = self.flush();
        *lock(&self.shared.files) = None;
    }
}
